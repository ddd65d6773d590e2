// Puts it to her when a passage was changed both here and elsewhere.
import "./saving.css";
import { useState } from "preact/hooks";
import { Button, Choices } from "../../shared/controls";
import { close, Dialog, open } from "../../shared/Dialog";
import { counted } from "../../shared/words";
import type { Clash, Side } from "./merge";
import type { Session } from "./session";

const SIDES: Record<Side, string> = { mine: "Keep mine", theirs: "Keep the other", both: "Keep both" };
const keyOf = ({ mine, theirs }: Clash) => JSON.stringify([mine, theirs]);

export function Conflict({ session }: { session: Session }) {
  if (!session.rival.value) return null;
  return (
    <div class="card lit row" role="alert">
      <p class="grow">
        <b>{session.opened.value.title} was changed in another program or tab,</b> in the same place as here.
        Nothing is overwritten. What you type is kept in this browser until you choose.
      </p>
      <Button
        look="primary"
        onClick={() =>
          open(<Compare clashes={() => session.clashes()} settle={(side) => session.settle(side)} />)
        }
      >
        Compare…
      </Button>
    </div>
  );
}

interface CompareProps {
  /** Asked for again at each choice, since either side may have changed once more. */
  clashes: () => Clash[];
  settle: (side: (clash: Clash) => Side) => void;
}

export function Compare({ clashes: current, settle }: CompareProps) {
  const clashes = current();
  const [chosen, setChosen] = useState<Record<string, Side>>({});
  const choose = (clash: Clash, side: Side) => {
    const all = { ...chosen, [keyOf(clash)]: side };
    setChosen(all);
    if (!current().every((each) => all[keyOf(each)])) return;
    settle((each) => all[keyOf(each)] ?? "both");
    close();
  };
  return (
    <Dialog title="Which do you want?" eyebrow={`${counted(clashes.length, "passage")} changed twice`} wide>
      {clashes.map((clash) => (
        <section class="stack tight" key={keyOf(clash)}>
          <div class="clash">
            <Passage title="Mine, typed here" text={clash.mine} />
            <Passage title="The other" text={clash.theirs} />
          </div>
          <Choices
            legend="For this passage"
            options={Object.keys(SIDES) as Side[]}
            chosen={chosen[keyOf(clash)] ?? null}
            show={(side) => SIDES[side]}
            onPick={(side) => choose(clash, side)}
          />
        </section>
      ))}
      <p class="muted small">All the other changes on both sides are kept.</p>
    </Dialog>
  );
}

function Passage({ title, text }: { title: string; text: string }) {
  return (
    <div class="card">
      <h3 class="eyebrow">{title}</h3>
      <p class="prose written">{text.trim() || <i class="muted">Removed</i>}</p>
    </div>
  );
}
