// A player's own journal: a page for each session, saved as they type.
import "./private.css";
import { useEffect, useState } from "preact/hooks";
import { explain, get } from "../../shared/api";
import { Field } from "../../shared/controls";
import { connected } from "../../shared/live";
import { type Outbox, outboxOf } from "./pages";

export function Journal({ who }: { who: string }) {
  const [opened, setOpened] = useState<{ outbox: Outbox; session: number } | null>(null);
  const [problem, setProblem] = useState("");
  // A phone reconnects whenever it is woken, and another of its tabs may have written since.
  useEffect(() => {
    const saves = opened?.outbox.saves;
    get("/screen/journal").then(
      ({ seat, session, pages }) => {
        const outbox = outboxOf(seat);
        if (saves === undefined || saves === outbox.saves) outbox.saved.value = pages;
        outbox.resume();
        setOpened({ outbox, session });
      },
      (error) => setProblem(explain(error)),
    );
  }, [connected.value]);
  if (!opened) return <p class="muted">{problem}</p>;

  const { outbox, session } = opened;
  const pages = { ...outbox.saved.value, ...outbox.unsent.value };
  const waiting = Object.keys(outbox.unsent.value).length > 0;
  const page = (number: string) => (
    <Field
      label={`Session ${number}`}
      rows={9}
      value={pages[number] ?? ""}
      placeholder="Suspicions, promises, what to ask next…"
      onInput={(text) => outbox.type(number, text)}
      onDone={() => outbox.send()}
    />
  );
  const others = Object.keys(pages).filter((number) => Number(number) !== session);
  return (
    <div class="stack journal">
      {page(String(session))}
      <p
        class={outbox.problem.value ? "card lit" : "muted small"}
        role={outbox.problem.value ? "alert" : undefined}
      >
        {outbox.problem.value || (waiting ? "Saving…" : "Saved.")}
      </p>
      {others.reverse().map((number) => (
        <details key={number}>
          <summary>Your page of session {number}</summary>
          {page(number)}
        </details>
      ))}
      <p class="muted small">
        Only whoever plays {who} can open this. It is stored with the game, but is on none of the GM’s screens
        and in none of her exports, not even the archive. To keep a copy, save your dossier under Options.
      </p>
    </div>
  );
}
