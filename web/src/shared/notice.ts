import { signal } from "@preact/signals";

export interface Offer {
  label: string;
  run: () => void;
}

export const notice = signal<{ text: string; offer: Offer | undefined; tone: string; rule: string } | null>(
  null,
);

/** `rule` is the entry of the rules look-up that explains a refusal. */
export function notify(text: string, offer?: Offer, tone: "refused" | "done" = "refused", rule = ""): void {
  notice.value = text ? { text, offer, tone, rule } : null;
}
