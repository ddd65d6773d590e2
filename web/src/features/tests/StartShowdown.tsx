import { useState } from "preact/hooks";
import type { Showdown } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Choices, Select, Ticks } from "../../shared/controls";
import { close, Dialog } from "../../shared/Dialog";
import { everyone, generalAbilities } from "../../shared/gmView";
import { range } from "../../shared/words";
import { rulingFor, tickOption } from "../cast/attendance";

type Kind = NonNullable<Showdown["kind"]>;

const KINDS: Record<Kind, string> = {
  showdown: "One roll decides it",
  competitive: "Who manages it first",
  prize: "Only one can have it",
  harm: "It falls on the worst",
};

export function StartShowdown() {
  const [kind, setKind] = useState<Kind>("showdown");
  const [ability, setAbility] = useState(generalAbilities()[0] ?? "");
  const [who, setWho] = useState<string[]>([]);
  const [difficulty, setDifficulty] = useState("");
  const [cap, setCap] = useState("");
  const begin = () =>
    send(
      {
        do: "showdown",
        kind,
        ability,
        who,
        difficulty: Number(difficulty) || null,
        cap: Number(cap) || null,
        ...rulingFor(who),
      },
      close,
    );
  const numbers = range(1, 9).map(String);
  return (
    <Dialog title="Showdown" eyebrow="Spends stay sealed until all are in">
      <Choices
        legend="What is at stake?"
        options={Object.keys(KINDS) as Kind[]}
        chosen={kind}
        onPick={setKind}
        show={(each) => KINDS[each]}
      />
      <div class="row">
        <Select label="Ability" value={ability} options={generalAbilities()} onPick={setAbility} />
        <Select label="Difficulty" value={difficulty} none="None" options={numbers} onPick={setDifficulty} />
        <Select label="Most to spend" value={cap} none="No limit" options={numbers} onPick={setCap} />
      </div>
      <Ticks legend="Between" options={everyone().map(tickOption)} ticked={who} set={setWho} />
      <Button look="primary big" disabled={who.length < 2} onClick={begin}>
        Ask for their spends
      </Button>
    </Dialog>
  );
}
