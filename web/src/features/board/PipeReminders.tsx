// Offers to remind the players of an early clue, once the scene in which it matters has come.
import { useState } from "preact/hooks";
import { send, table } from "../../shared/api";
import { Button } from "../../shared/controls";
import { open } from "../../shared/Dialog";
import { view } from "../../shared/gmView";
import { recall, store } from "../../shared/stored";
import { Share } from "./Share";

export function PipeReminders() {
  const { pipes_due, found, shared, here } = view().case;
  const [declined, setDeclined] = useState(recall(`pipes:${table}`).split(" "));
  const key = (id: string) => `${id}@${here.at(-1)}`;
  const decline = (id: string) => {
    store(`pipes:${table}`, [...declined, key(id)].join(" "));
    setDeclined([...declined, key(id)]);
  };
  const clues = pipes_due.filter((id) => !declined.includes(key(id))).flatMap((id) => found[id]?.clue ?? []);
  if (!clues.length) return null;
  return (
    <details class="card">
      <summary>
        {clues.length > 1 ? `${clues.length} earlier clues matter` : "An earlier clue matters"} here
      </summary>
      <div class="stack tight">
        {clues.map((clue) => (
          <div class="row" key={clue.id}>
            <span class="grow">{clue.text}</span>
            {shared[clue.id] ? (
              <Button onClick={() => send({ do: "recall", clue: clue.id })}>Remind them</Button>
            ) : (
              <Button onClick={() => open(<Share clue={clue} />)}>Preview and share…</Button>
            )}
            <Button look="quiet" onClick={() => decline(clue.id)}>
              They remember
            </Button>
          </div>
        ))}
      </div>
    </details>
  );
}
