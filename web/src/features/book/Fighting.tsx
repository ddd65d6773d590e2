// Bringing someone from the book into a fight, in whichever way this game fights.
import type { EntryRow, EntryView } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Select } from "../../shared/controls";
import { open } from "../../shared/Dialog";
import { castMember, view } from "../../shared/gmView";
import { byName, capital } from "../../shared/words";
import { deck } from "../cards/deck";
import { ImproviseChallenge } from "../challenges/Challenges";
import { StartFight } from "../fight/StartFight";
import { Numbers } from "../fight/StatBlock";
import { StartQuickFight } from "../quickshock/StartQuickFight";
import { SheetEditor } from "../sheet/SheetEditor";

interface Props {
  row: EntryRow;
  entry: EntryView;
  /** Returns to the entry. */
  back: () => void;
}

export function Fighting(props: Props) {
  const { system } = view().rules;
  if (system.turn_based_fights) return <WithFigures {...props} />;
  if (!system.dice_ratings) return <AsFoeOfTheDeck {...props} />;
  return (
    <div class="row">
      <Button onClick={() => open(<ImproviseChallenge />)}>Call a Challenge against them…</Button>
    </div>
  );
}

function WithFigures({ row, entry, back }: Props) {
  const { foes, fight } = view();
  const foe = castMember(entry.foe);
  // The turn order shows a foe's name to the players, so it is the one that they know.
  const name = capital(row.alias || row.name);
  const others = foes.map(({ id }) => id).filter((id) => id !== entry.foe);
  const start = () => open(<StartFight known={others} />);
  const add = (then: () => void) => (foe ? then() : send({ do: "add_foe", name, entry: row.id }, then));
  if (!entry.figures)
    return (
      <div class="row">
        <Button onClick={() => open(<SheetEditor foe from={{ name, entry: row.id }} then={back} />)}>
          Give them figures…
        </Button>
      </div>
    );
  return (
    <section class="stack tight">
      <h3 class="eyebrow">Figures</h3>
      <Numbers sheet={entry.figures} />
      <div class="row">
        <Button onClick={() => add(start)}>
          {fight ? "Bring into the fight…" : "Bring on for a fight…"}
        </Button>
        {foe ? (
          <Button onClick={() => open(<SheetEditor id={foe.id} foe then={back} />)}>
            Change the figures…
          </Button>
        ) : (
          <Button onClick={() => add(() => undefined)}>Have ready, unseen</Button>
        )}
      </div>
    </section>
  );
}

function AsFoeOfTheDeck({ row, entry }: Props) {
  const listed = deck.value.foes.map(({ name }) => name).sort(byName);
  const name = entry.fights_as || (listed.includes(row.name) ? row.name : "");
  return (
    <div class="row end">
      <Select
        label="Fights as"
        value={name}
        none={name ? undefined : "Choose a foe’s figures"}
        options={listed}
        onPick={(fights_as) => send({ do: "edit_entry", entry: row.id, fights_as })}
      />
      <Button disabled={!name} onClick={() => open(<StartQuickFight name={name} />)}>
        Bring on for a fight…
      </Button>
    </div>
  );
}
