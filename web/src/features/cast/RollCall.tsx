// Asking who is here, once a night. It stops nothing.
import { useState } from "preact/hooks";
import { send } from "../../shared/api";
import { Button, Ticks } from "../../shared/controls";
import { view } from "../../shared/gmView";
import { isUnpicked, namesOf, rollCallIsStale, takesPart } from "./attendance";

export function RollCall() {
  const { attendance, party, case: progress } = view();
  const living = party.filter(({ gone }) => !gone);
  const due = attendance.roll_call_due || (rollCallIsStale() && living.length > 1);
  return due && progress.here.length > 0 ? <Question /> : null;
}

function Question() {
  const living = view().party.filter(({ gone }) => !gone);
  // Only her changes are kept, so that someone who joins meanwhile is ticked.
  const [changed, setChanged] = useState<Record<string, boolean>>({});
  const likely = namesOf(living.filter((each) => (rollCallIsStale() ? !isUnpicked(each) : takesPart(each))));
  const names = namesOf(living);
  const here = names.filter((name) => changed[name] ?? likely.includes(name));
  const change = (ticked: string[]) => {
    const flipped = names.filter((name) => ticked.includes(name) !== here.includes(name));
    setChanged({ ...changed, ...Object.fromEntries(flipped.map((name) => [name, ticked.includes(name)])) });
  };
  return (
    <div class="card row roll-call">
      <Ticks legend="Who is here tonight?" options={names} ticked={here} set={change} />
      <Button onClick={() => send({ do: "roll_call", here })}>That is everyone</Button>
    </div>
  );
}
