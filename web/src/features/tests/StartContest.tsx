import { useState } from "preact/hooks";
import type { WrittenTest } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Check, Choices, Select } from "../../shared/controls";
import { close, Dialog, open } from "../../shared/Dialog";
import { everyone, generalAbilities, names, view } from "../../shared/gmView";
import { range } from "../../shared/words";
import { remark, rulingFor } from "../cast/attendance";
import { StartChase } from "../chase/StartChase";
import { AddWrittenFoes } from "../fight/AddWrittenFoes";

interface Side {
  who: string | null;
  ability: string;
  difficulty: number;
}

export function StartContest({ written }: { written?: WrittenTest }) {
  const start = {
    who: null,
    ability: written?.ability ?? generalAbilities()[0] ?? "",
    difficulty: written?.difficulty ?? 4,
  };
  const [first, setFirst] = useState<Side>(start);
  const [second, setSecond] = useState<Side>(start);
  const [gun, setGun] = useState("");
  const [atOnce, setAtOnce] = useState(false);
  const { guns } = view().rules;
  const begin = () => {
    if (!first.who || !second.who) return;
    const ability = { [first.who]: first.ability, [second.who]: second.ability };
    const difficulty = { [first.who]: first.difficulty, [second.who]: second.difficulty };
    const between: [string, string] = [first.who, second.who];
    const twists = { gun: gun || null, at_once: atOnce };
    send({ do: "contest", between, ability, difficulty, ...twists, ...rulingFor(between) }, close);
  };
  const changeFirst = (side: Side) => {
    if (second.ability === first.ability) setSecond({ ...second, ability: side.ability });
    setFirst(side);
  };
  return (
    <Dialog title="Contest" eyebrow="They roll in turn, and the first to fail loses" wide>
      <SidePicker
        legend="Who rolls first? In a chase, the one running away."
        side={first}
        set={changeFirst}
      />
      <SidePicker legend="Against whom?" side={second} set={setSecond} />
      <Check label="They move at once, so the lower rating rolls first" on={atOnce} set={setAtOnce} />
      {guns.length > 0 && (
        <Select label="They are wrestling for a gun" value={gun} none="No" options={guns} onPick={setGun} />
      )}
      <AddWrittenFoes />
      <div class="row">
        <Button look="quiet accent" onClick={() => open(<StartChase written={written} />)}>
          A chase with a Lead instead…
        </Button>
      </div>
      <Button look="primary big" disabled={!first.who || !second.who} onClick={begin}>
        Start the contest
      </Button>
    </Dialog>
  );
}

function SidePicker({ legend, side, set }: { legend: string; side: Side; set: (side: Side) => void }) {
  return (
    <div class="card stack tight">
      <Choices
        legend={legend}
        options={names(everyone())}
        show={(name) => {
          const member = everyone().find(({ sheet }) => sheet.name === name);
          return member && remark(member) ? `${name} (${remark(member)})` : name;
        }}
        chosen={side.who}
        onPick={(who) => set({ ...side, who })}
      />
      <div class="row">
        <Select
          label="Ability"
          value={side.ability}
          options={[...new Set([side.ability, ...generalAbilities()])]}
          onPick={(ability) => set({ ...side, ability })}
        />
        <Select
          label="Difficulty"
          value={String(side.difficulty)}
          options={range(1, Math.max(10, side.difficulty)).map(String)}
          onPick={(difficulty) => set({ ...side, difficulty: Number(difficulty) })}
        />
      </div>
    </div>
  );
}
