import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Command, WrittenTest } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Choices, Select, Ticks } from "../../shared/controls";
import { close, Dialog, open } from "../../shared/Dialog";
import { everyone, generalAbilities, view } from "../../shared/gmView";
import { range } from "../../shared/words";
import { deck } from "../cards/deck";
import { canAct, namesOf, rulingFor, tickOption } from "../cast/attendance";
import { AddWrittenFoes } from "../fight/AddWrittenFoes";
import { useEntrants } from "../fight/useEntrants";
import { ChanceTable } from "../odds/ChanceTable";

interface Props {
  written?: WrittenTest | undefined;
  /** The dialog for running it as a plain contest instead. */
  plain?: VNode;
}

export function StartChase({ written, plain }: Props) {
  const { rules, party, foes } = view();
  const { lead: usualLead = 5, away = 10, difficulty: usual } = rules.chase;
  const [ability, setAbility] = useState(written?.ability ?? rules.on_foot);
  const [difficulty, setDifficulty] = useState(String(written?.difficulty ?? ""));
  const [lead, setLead] = useState(usualLead);
  const [fleeing, setFleeing] = useState(true);
  const [ours, setOurs] = useState(namesOf(party.filter(canAct)));
  const [known] = useState(foes.map(({ id }) => id));
  const [deckFoe, setDeckFoe] = useState("");
  const others = everyone().filter(({ gone, sheet }) => !gone && !ours.includes(sheet.name));
  const [against, setTicked] = useEntrants(others, known, foes);
  const theirs = deckFoe ? [deckFoe] : against;
  const command: Command = {
    do: "chase",
    runners: fleeing ? ours : theirs,
    pursuers: fleeing ? theirs : ours,
    ability,
    lead,
    difficulty: Number(difficulty) || null,
    ...rulingFor([...ours, ...theirs]),
  };
  return (
    <Dialog title="Start a chase" eyebrow="Spends are sealed, and everyone sees the Lead" wide>
      <Ticks legend="Investigators" options={party.map(tickOption)} ticked={ours} set={setOurs} />
      <Choices
        legend="They are"
        options={[true, false]}
        chosen={fleeing}
        onPick={setFleeing}
        show={(runs) => (runs ? "Running from" : "Chasing")}
      />
      {others.length > 0 && !deckFoe && (
        <Ticks
          legend="The other side. The players will see these names."
          options={others.map(tickOption)}
          ticked={against}
          set={setTicked}
        />
      )}
      {deck.value.foes.length > 0 && (
        <Select
          label="A foe, who never rolls"
          value={deckFoe}
          none="Choose"
          options={deck.value.foes.map(({ name }) => name)}
          onPick={setDeckFoe}
        />
      )}
      {rules.system.turn_based_fights && <AddWrittenFoes />}
      <div class="row">
        <Select
          label="Ability"
          value={ability}
          options={[...new Set([ability, ...generalAbilities()])]}
          onPick={setAbility}
        />
        <Select
          label="Difficulty"
          value={difficulty}
          none={deckFoe ? "The foe’s" : `As usual: ${usual}`}
          options={range(2, Math.max(9, Number(difficulty))).map(String)}
          onPick={setDifficulty}
        />
      </div>
      <Choices
        legend={`The Lead. Caught at 0, away at ${away}.`}
        look="numbers"
        options={range(1, away - 1)}
        chosen={lead}
        onPick={setLead}
      />
      {plain && (
        <div class="row">
          <Button look="quiet accent" onClick={() => open(plain)}>
            A plain contest instead…
          </Button>
        </div>
      )}
      <Button
        look="primary big"
        disabled={!ours.length || !theirs.length}
        onClick={() => send(command, close)}
      >
        Start the chase
      </Button>
      {ours.length > 0 && theirs.length > 0 && <ChanceTable command={command} />}
    </Dialog>
  );
}
