// Where the players sit, which is the order of their turns and who is on whose left.

import { useState } from "preact/hooks";
import { send } from "../../shared/api";
import { Button, Choices } from "../../shared/controls";
import { Dialog } from "../../shared/Dialog";
import { view } from "../../shared/gmView";
import { byName } from "../../shared/words";
import { namesOf } from "./attendance";

/** She taps the names from left to right, and the last tap sends. */
function Seating() {
  const seated = namesOf(view().party.filter(({ gone }) => !gone));
  const [tapped, setTapped] = useState<string[]>([]);
  const order = tapped.filter((name) => seated.includes(name));
  const add = (name: string) => {
    const next = [...order, name];
    if (next.length < seated.length) setTapped(next);
    else send({ do: "seat", order: next }, () => setTapped([]));
  };
  return (
    <div class="stack tight">
      <p role="status">From the left: {seated.join(", ")}</p>
      <Choices
        legend="To change it, tap everyone from left to right"
        options={[...seated].sort(byName)}
        spent={(name) => order.includes(name)}
        onPick={add}
      />
      <div class="row">
        <Button look="quiet" disabled={!order.length} onClick={() => setTapped([])}>
          Start again
        </Button>
        <span class="muted">{order.join(", ")}</span>
      </div>
    </div>
  );
}

export function SeatingFold() {
  if (view().party.length < 2) return null;
  return (
    <details>
      <summary>Seating order</summary>
      <Seating />
    </details>
  );
}

export function SeatingDialog() {
  return (
    <Dialog title="Seating order">
      <Seating />
    </Dialog>
  );
}
