// A QuickShock fight: the foe, the objective and who is in it. The players' phones do the rest.

import { useState } from "preact/hooks";
import type { Adjustment, Command, Foe } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Check, Choices, Select, Ticks } from "../../shared/controls";
import { close, Dialog, open } from "../../shared/Dialog";
import { names, view } from "../../shared/gmView";
import { capital, range, signed } from "../../shared/words";
import { DealtCards } from "../cards/CallHazard";
import { DeckField } from "../cards/DeckField";
import { deck, sameName } from "../cards/deck";
import { Picker } from "../cards/Picker";
import { canAct, rulingFor } from "../cast/attendance";
import { MakeFoe } from "../madeup/MakeFoe";
import { ChanceTable } from "../odds/ChanceTable";
import { PlanFight } from "./PlanFight";
import { StartBrawl } from "./StartBrawl";

const figures = ({ escape: fleeing, other, kill, toll }: Foe) =>
  `Escape ${fleeing}, Other ${other}, Kill ${kill}, Toll ${toll}`;

export function ImproviseFoe({ name = "" }: { name?: string }) {
  return (
    <MakeFoe
      name={name}
      next={{ label: "Keep it, and fight", run: (made) => open(<StartQuickFight name={made} />) }}
    />
  );
}

export function StartQuickFight({ name: written }: { name?: string }) {
  const [name, setName] = useState(written);
  const foe = deck.value.foes.find((each) => sameName(each.name, name ?? ""));
  if (foe) return <Terms foe={foe} />;
  return (
    <Dialog title="Who are they fighting?" wide>
      <Picker
        label="A foe, or a class such as Evenly Matched"
        things={deck.value.foes}
        words={({ rank, minor, major }) => `${rank} ${minor} ${major}`}
        show={figures}
        onPick={(picked) => setName(picked.name)}
        make={{ label: "Make up a foe", run: (typed) => open(<ImproviseFoe name={typed} />) }}
      />
      <div class="row">
        <Button look="quiet accent" onClick={() => open(<StartBrawl />)}>
          Each other…
        </Button>
      </div>
    </Dialog>
  );
}

type Applied = number | string[];
const PARTS = { in: "Fights", out: "Sits out", away: "Excused" };

function Terms({ foe }: { foe: Foe }) {
  const party = view().party.filter(({ gone }) => !gone);
  const [objective, setObjective] = useState("drive away");
  const [parts, setParts] = useState(
    Object.fromEntries(
      party.map((each) => [each.sheet.name, canAct(each) && !each.sheet.cannot_fight ? "in" : "away"]),
    ),
  );
  const [adjustments, setAdjustments] = useState<Record<string, Applied>>({});
  const [harder, setHarder] = useState(0);
  const [bonus, setBonus] = useState(0);
  const [minor, setMinor] = useState("");
  const [major, setMajor] = useState("");
  const playing = (part: string) => names(party).filter((name) => parts[name] === part);
  const who = playing("in");
  const command: Command = {
    do: "quick_fight",
    foe: foe.name,
    objective,
    who,
    waive: playing("away"),
    adjustments,
    harder,
    bonus,
    minor: minor || null,
    major: major || null,
    ...rulingFor(who),
  };
  return (
    <Dialog title={foe.name} eyebrow={[foe.rank, foe.numbers, figures(foe)].filter(Boolean).join(" · ")} wide>
      {foe.notes && <p class="muted">{foe.notes}</p>}
      <Choices
        legend="Their objective. If anyone wants to kill, it is Kill."
        look="slim"
        options={Object.keys(deck.value.objectives)}
        chosen={objective}
        onPick={setObjective}
        show={capital}
      />
      <div class="row">
        {names(party).map((name) => (
          <Select
            key={name}
            label={name}
            value={parts[name] ?? "in"}
            options={Object.entries(PARTS)}
            onPick={(part) => setParts({ ...parts, [name]: part })}
          />
        ))}
      </div>
      {foe.adjustments?.map((each) => (
        <Adjuster
          key={each.when}
          adjustment={each}
          fighters={who}
          applied={adjustments[each.when]}
          set={(applied) => setAdjustments({ ...adjustments, [each.when]: applied })}
        />
      ))}
      <PlanFight />
      <Button look="primary big" disabled={!who.length} onClick={() => send(command, close)}>
        Ask for their spends
      </Button>
      <ChanceTable command={command} />
      <DealtCards minor={minor || foe.minor} major={major || foe.major} />
      <details>
        <summary>Change the Difficulty or the cards</summary>
        <div class="stack">
          <Choices
            legend="Difficulty, for allies or circumstances"
            look="slim"
            options={range(-3, 3)}
            chosen={harder}
            onPick={setHarder}
            show={signed}
          />
          <Choices
            legend="Bonus to every Fighting roll, for a good plan"
            look="slim"
            options={range(0, 2)}
            chosen={bonus}
            onPick={setBonus}
            show={signed}
          />
          <div class="row">
            <DeckField label="Minor card" value={minor} set={setMinor} />
            <DeckField label="Major card" value={major} set={setMajor} />
          </div>
        </div>
      </details>
    </Dialog>
  );
}

interface AdjusterProps {
  adjustment: Adjustment;
  fighters: string[];
  applied: Applied | undefined;
  set: (applied: Applied) => void;
}

function Adjuster({
  adjustment: { when, by, counted, each, personal, roll },
  fighters,
  applied,
  set,
}: AdjusterProps) {
  const label = `${signed(by)} to ${roll ? "the roll" : "the Difficulty"}: ${when}`;
  if (counted) return <p class="muted">{label} (counted for you)</p>;
  if (personal) {
    return (
      <Ticks legend={label} options={fighters} ticked={Array.isArray(applied) ? applied : []} set={set} />
    );
  }
  if (each)
    return (
      <Choices
        legend={`${label}. How many times?`}
        look="slim"
        options={range(0, 7)}
        chosen={Number(applied ?? 0)}
        onPick={set}
      />
    );
  return <Check label={label} on={!!applied} set={(on) => set(Number(on))} />;
}
