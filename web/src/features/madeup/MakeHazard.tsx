// Making up a hazard.
import { useState } from "preact/hooks";
import { Choices, Field, Form, Select } from "../../shared/controls";
import { Dialog } from "../../shared/Dialog";
import { generalAbilities, view } from "../../shared/gmView";
import { signed } from "../../shared/words";
import { DeckField } from "../cards/DeckField";
import { addToDeck } from "../cards/deck";
import { Difficulty } from "../tests/calling";

export interface HazardDraft {
  name: string;
  ability: string;
  difficulty: number;
  minor: string;
  major: string;
  /** What is added to a die of damage, if it does any. */
  damage: number | null;
  card: string;
  notes: string;
}

export function blankHazard(name = ""): HazardDraft {
  const { on_foot, system } = view().rules;
  const damage = system.turn_based_fights ? 0 : null;
  return { name, ability: on_foot, difficulty: 4, minor: "", major: "", damage, card: "", notes: "" };
}

export function HazardFields({ hazard, set }: { hazard: HazardDraft; set: (hazard: HazardDraft) => void }) {
  const change = (changes: Partial<HazardDraft>) => set({ ...hazard, ...changes });
  const { system, abilities } = view().rules;
  const physical = abilities.find(({ name }) => name === hazard.ability)?.category === "Physical";
  const likely = physical ? "injury" : "shock";
  return (
    <>
      <div class="row">
        <Field label="Name" value={hazard.name} onInput={(name) => change({ name })} focus required />
        <Select
          label="Avoided with"
          value={hazard.ability}
          options={generalAbilities()}
          onPick={(ability) => change({ ability })}
        />
      </div>
      <Difficulty usual={4} chosen={hazard.difficulty} set={(difficulty) => change({ difficulty })} />
      {system.turn_based_fights && (
        <Choices
          legend="Damage on a failure"
          options={[null, -2, -1, 0, 1, 2, 4, 6]}
          chosen={hazard.damage}
          show={(by) => (by === null ? "None" : by ? `Die ${signed(by)}` : "A die")}
          onPick={(damage) => change({ damage })}
        />
      )}
      {system.harm_cards ? (
        <div class="row">
          <DeckField
            label="Minor card"
            likely={likely}
            value={hazard.minor}
            set={(minor) => change({ minor })}
            required
          />
          <DeckField
            label="Major card"
            likely={likely}
            value={hazard.major}
            set={(major) => change({ major })}
            required
          />
        </div>
      ) : (
        <DeckField
          label="A card that failing deals"
          value={hazard.card}
          set={(card) => change({ card })}
          required={hazard.damage === null}
        />
      )}
      <Field label="Your notes" value={hazard.notes} onInput={(notes) => change({ notes })} />
    </>
  );
}

interface Props {
  name?: string;
  /** One to change. */
  start?: HazardDraft;
  done: (name: string) => void;
}

export function MakeHazard({ name, start, done }: Props) {
  const [hazard, setHazard] = useState(start ?? blankHazard(name));
  const { minor, major, card } = hazard;
  const cards = { minor: minor.trim() || null, major: major.trim() || null, card: card.trim() || null };
  return (
    <Dialog
      title={start ? "Change a hazard" : "Make up a hazard"}
      eyebrow="It is kept, for later cases too"
      wide
    >
      <Form
        submit="Keep the hazard"
        onSubmit={() => addToDeck({ do: "write_hazard", ...hazard, ...cards }, () => done(hazard.name))}
      >
        <HazardFields hazard={hazard} set={setHazard} />
      </Form>
    </Dialog>
  );
}
