// Adding or changing an investigator or a foe.

import { useState } from "preact/hooks";
import { send } from "../../shared/api";
import { Button, Check, Field, Form, Select } from "../../shared/controls";
import { close, Dialog, open } from "../../shared/Dialog";
import { castMember, view } from "../../shared/gmView";
import { range } from "../../shared/words";
import { Builder } from "../builder/Builder";
import { Templates } from "../builder/Templates";
import { DeckField } from "../cards/DeckField";
import { ArmsFields, armsOf, typedArms } from "./ArmsFields";
import { FoeTactics, tacticsOf, typedTactics } from "./FoeTactics";
import { NumberRows, numbersOf, type Row, rowsOf } from "./NumberRows";
import { Specialities } from "./Specialities";

export function SheetEditor({
  id = "",
  foe = false,
  from,
  then = close,
}: {
  id?: string;
  foe?: boolean;
  /** A new foe’s name, and the entry in the book that it stands for. */
  from?: { name: string; entry: string };
  then?: () => void;
}) {
  const { rules } = view();
  // The sheet as it was when the editor opened, so that only what she changes is sent.
  const [member] = useState(castMember(id));
  const sheet = member?.sheet;
  const rated = Object.fromEntries(sheet?.abilities.map(({ name, rating }) => [name, rating]) ?? []);
  const [name, setName] = useState(sheet?.name ?? from?.name ?? "");
  const [abilities, setAbilities] = useState<Row[]>(
    rowsOf(sheet ? rated : foe ? rules.new_foe : rules.new_character),
  );
  const [weapons, setWeapons] = useState<Row[]>(
    rowsOf(
      Object.fromEntries(
        sheet?.weapons.filter(({ own }) => own).map((each) => [each.name, each.damage]) ?? [],
      ),
    ),
  );
  const [armor, setArmor] = useState(String(sheet?.armor ?? 0));
  const [arms, setArms] = useState(typedArms(sheet));
  const [threshold, setThreshold] = useState(String(member?.written_threshold ?? ""));
  const [minor, setMinor] = useState(member?.minor ?? !from);
  const [defenses, setDefenses] = useState(member?.written_defenses ?? {});
  const [count, setCount] = useState("1");
  const [description, setDescription] = useState(sheet?.description ?? "");
  const [notes, setNotes] = useState(member?.notes ?? "");
  const [tactics, setTactics] = useState(typedTactics(member?.tactics));
  const [drive, setDrive] = useState(member?.drive ?? "");
  const [templates, setTemplates] = useState<string[]>(member?.templates ?? []);
  const [specialities, setSpecialities] = useState(member?.specialities ?? {});
  const [problem, setProblem] = useState("");
  const [replaces, setReplaces] = useState("");
  const turnBased = rules.system.turn_based_fights;
  const fallen = view().party.filter(({ gone }) => gone);

  const save = () => {
    const typed = numbersOf(abilities);
    const common = {
      name,
      weapons: numbersOf(weapons),
      ...armsOf(arms, Object.keys(numbersOf(weapons))),
      armor: /^\d+$/.test(armor) ? Number(armor) : armor,
      defenses,
      description,
      notes,
    };
    const hit_threshold = Number(threshold) || null;
    if (sheet) {
      const dropped = Object.fromEntries(Object.keys(rated).map((ability) => [ability, 0]));
      const changed = Object.entries({ ...dropped, ...typed }).filter(
        ([ability, rating]) => rated[ability] !== rating,
      );
      const edits = {
        abilities: Object.fromEntries(changed),
        hit_threshold: hit_threshold ?? 0,
        ...(foe ? { minor, ...tacticsOf(tactics) } : { drive, templates, specialities }),
      };
      send(
        { do: "edit_character", who: castMember(id)?.sheet.name ?? sheet.name, ...common, ...edits },
        then,
      );
    } else if (foe)
      send(
        {
          do: "add_foe",
          entry: from?.entry,
          ...common,
          abilities: typed,
          hit_threshold,
          minor,
          count: Number(count),
          ...tacticsOf(tactics),
        },
        then,
      );
    else
      send(
        {
          do: "add_character",
          ...common,
          abilities: typed,
          hit_threshold,
          drive,
          templates,
          specialities,
          cards: problem ? [problem] : [],
          replaces: replaces || null,
        },
        then,
      );
  };
  const armors = [...new Set(["0", ...rules.armor, ...range(1, 6).map(String), armor])];
  return (
    <Dialog title={sheet ? `Edit ${sheet.name}` : foe ? "Improvise a foe" : "Add an investigator"} wide>
      {!sheet && !foe && (
        <Button
          look="quiet accent"
          onClick={() =>
            open(
              <Dialog title="A new investigator">
                <Builder made={close} />
              </Dialog>,
            )
          }
        >
          Build one from a concept, within the budgets…
        </Button>
      )}
      <Form submit={sheet ? "Save" : foe ? "Add the foe" : "Add the investigator"} onSubmit={save}>
        <div class="row">
          <Field label="Name" value={name} onInput={setName} focus required />
          {turnBased && (
            <>
              <Select
                label="Armor"
                value={armor}
                onPick={setArmor}
                options={armors.map((each) => [each, each === "0" ? "none" : each])}
              />
              <Field
                label="Hit Threshold"
                type="number"
                placeholder="by the rules"
                value={threshold}
                onInput={setThreshold}
              />
            </>
          )}
          {rules.defenses.map((figure) => (
            <Field
              key={figure}
              label={figure}
              type="number"
              placeholder="by the rules"
              value={String(defenses[figure] ?? "")}
              onInput={(typed) => {
                const { [figure]: _, ...others } = defenses;
                setDefenses(typed === "" ? others : { ...others, [figure]: Number(typed) });
              }}
            />
          ))}
          {!sheet && rules.system.solo && (
            <DeckField label="Starting Problem" only="problem" value={problem} set={setProblem} />
          )}
          {!sheet && !foe && fallen.length > 0 && (
            <Select
              label="Takes the place of"
              value={replaces}
              onPick={setReplaces}
              none="Nobody"
              options={fallen.map(({ sheet }) => sheet.name)}
            />
          )}
          {foe && !sheet && !from && (
            <Field label="How many" type="number" value={count} onInput={setCount} required />
          )}
        </div>
        {foe && <Check label="Drops at 0 Health" on={minor} set={setMinor} />}
        <NumberRows
          legend="Abilities"
          noun="Ability"
          number="Rating"
          rows={abilities}
          set={setAbilities}
          suggest={rules.catalogue}
        />
        {member?.build?.faults.map((fault) => (
          <p class="muted small" key={fault}>
            As last saved: {fault}
          </p>
        ))}
        {turnBased && (
          <NumberRows
            legend="Own weapons"
            noun="Weapon"
            number="Damage"
            rows={weapons}
            set={setWeapons}
            suggest={rules.weapons}
          />
        )}
        {turnBased && (
          <ArmsFields
            sheet={sheet}
            weapons={Object.keys(numbersOf(weapons))}
            rated={Object.keys(numbersOf(abilities))}
            arms={arms}
            set={setArms}
          />
        )}
        {foe ? (
          <FoeTactics typed={tactics} set={setTactics} />
        ) : (
          <div class="row">
            <Templates
              offered={rules.templates}
              templates={templates}
              drive={drive}
              change={(now) => {
                setTemplates(now.templates);
                setDrive(now.drive);
              }}
            />
            {rules.abilities
              .filter((each) => each.specialities?.length && numbersOf(abilities)[each.name])
              .map((each) => (
                <Specialities
                  key={each.name}
                  label={`${each.name}: which`}
                  named={specialities[each.name] ?? []}
                  set={(named) => setSpecialities({ ...specialities, [each.name]: named })}
                />
              ))}
          </div>
        )}
        <div class="row">
          <Field
            label="Description, which players can read"
            rows={3}
            value={description}
            onInput={setDescription}
          />
          <Field label="Notes, for you alone" rows={3} value={notes} onInput={setNotes} />
        </div>
      </Form>
    </Dialog>
  );
}
