// A journal's pages on their way to the table. Until it has one, the page is kept in this browser.
import { signal } from "@preact/signals";
import { explain, key, post, Refused, table } from "../../shared/api";
import { recall, store } from "../../shared/stored";

const PAUSE = 700;
const RETRY = 3000;

type Pages = Record<string, string>;

/** One for each investigator, since a phone can change seats with a page still unsent. */
export class Outbox {
  /** By session. */
  readonly unsent = signal<Pages>({});
  readonly saved = signal<Pages | null>(null);
  readonly problem = signal("");
  /** Counts the saves, so that a journal that was fetched before one can be told from a newer. */
  saves = 0;
  private timer: number | undefined;
  private sending = false;
  private seatKey = "";

  constructor(private readonly name: string) {
    this.unsent.value = JSON.parse(recall(name) || "{}");
  }

  /** Call while seated as its investigator. */
  resume(): void {
    this.seatKey = key.value;
    this.send();
  }

  type(session: string, text: string): void {
    this.keep({ ...this.unsent.value, [session]: text });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.send(), PAUSE);
  }

  async send(): Promise<void> {
    const [session, text] = Object.entries(this.unsent.value)[0] ?? [];
    if (this.sending || session === undefined || text === undefined) return;
    this.sending = true;
    let again: number | null = 0;
    try {
      await post("/screen/journal", { session: Number(session), text }, this.seatKey);
      this.saves++;
      this.saved.value &&= { ...this.saved.value, [session]: text };
      const { [session]: latest, ...others } = this.unsent.value;
      if (latest === text) this.keep(others);
      else again = PAUSE;
      this.problem.value = "";
    } catch (error) {
      this.problem.value = `${explain(error)} What you wrote is kept on this phone.`;
      const passes = !(error instanceof Refused) || ["too_fast", "not_stored", "unsure"].includes(error.code);
      again = passes ? RETRY : null;
    }
    this.sending = false;
    if (again !== null) this.timer = setTimeout(() => this.send(), again);
  }

  private keep(pages: Pages): void {
    this.unsent.value = pages;
    store(this.name, JSON.stringify(pages));
  }
}

const outboxes = new Map<string, Outbox>();

export function outboxOf(seat: string): Outbox {
  const outbox = outboxes.get(seat) ?? new Outbox(`journal:${table}:${seat}`);
  outboxes.set(seat, outbox);
  return outbox;
}
