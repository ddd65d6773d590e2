// The controls for what a clue or a test is.
import "./marking.css";
import type { ComponentChildren } from "preact";
import type { GameTerms, Meaning } from "../../generated/types";
import { Button } from "../../shared/controls";
import { counted, range } from "../../shared/words";
import { abilitiesOf } from "./terms";

interface Props {
  meaning: Meaning;
  set: (meaning: Meaning) => void;
  terms: GameTerms;
}

/** The titles of the scenes that a clue may lead to. Those that its own scene leads to have buttons. */
export interface Destinations {
  near: string[];
  all: string[];
}

const toggled = (list: string[], one: string) =>
  list.includes(one) ? list.filter((each) => each !== one) : [...list, one];

function Chips({ legend, children }: { legend: string; children: ComponentChildren }) {
  return (
    <fieldset class="chips" aria-label={legend}>
      <span aria-hidden="true">{legend}</span>
      <div>{children}</div>
    </fieldset>
  );
}

/** A list that acts on whatever is picked from it, and then shows its `label` again. */
export function PickOne(props: {
  label: string;
  name?: string;
  options: string[][];
  onPick: (value: string) => void;
}) {
  const { label, name = label, options, onPick } = props;
  if (!options.length) return null;
  return (
    <select
      class="pick-one"
      aria-label={name}
      onChange={({ currentTarget }) => {
        onPick(currentTarget.value);
        currentTarget.value = "";
      }}
    >
      <option value="" hidden>
        {label}
      </option>
      {options.map(([value, shown = value]) => (
        <option key={value} value={value}>
          {shown}
        </option>
      ))}
    </select>
  );
}

function Abilities({ meaning, set, terms }: Props) {
  const [chosen, clue] = [meaning.abilities ?? [], meaning.kind === "clue"];
  const usual = abilitiesOf(terms, clue);
  const lacking = (name: string) => !terms.abilities.some((each) => each.name === name && each.held);
  const pick = (name: string) => set({ ...meaning, abilities: clue ? toggled(chosen, name) : [name] });
  return (
    <Chips legend={clue ? "Found by" : "Test of"}>
      {[...new Set([...usual, ...chosen])].map((name) => (
        <Button
          key={name}
          look={lacking(name) ? "lacking" : ""}
          title={lacking(name) ? "Nobody in the party has it" : undefined}
          pressed={chosen.includes(name)}
          onClick={() => pick(name)}
        >
          {name}
        </Button>
      ))}
      {clue && <PickOne label="General…" options={abilitiesOf(terms, false).map((n) => [n])} onPick={pick} />}
    </Chips>
  );
}

export function ClueFields({ meaning, set, terms, scenes }: Props & { scenes: Destinations }) {
  const { abilities = [], all_abilities = false, core = false, cost = 0, leads_to = [] } = meaning;
  const lead = (title: string) => set({ ...meaning, leads_to: toggled(leads_to, title) });
  const shown = [...new Set([...scenes.near, ...leads_to])];
  const costs = terms.pushes ? [0, cost || 1] : [...new Set([0, 1, 2, 3, cost])];
  return (
    <>
      <Abilities meaning={meaning} set={set} terms={terms} />
      <Chips legend="It is">
        <Button pressed={core} onClick={() => set({ ...meaning, core: !core, cost: core ? cost : 0 })}>
          Core
        </Button>
        {costs.map((each) => (
          <Button
            key={each}
            pressed={each === cost}
            onClick={() => set({ ...meaning, cost: each, core: core && !each })}
          >
            {each ? (terms.pushes ? "A Push" : counted(each, "point")) : "Free"}
          </Button>
        ))}
        {abilities.length > 1 && (
          <Button pressed={all_abilities} onClick={() => set({ ...meaning, all_abilities: !all_abilities })}>
            Found only by all of them
          </Button>
        )}
      </Chips>
      {scenes.all.length > 0 && (
        <Chips legend="Leads to">
          {shown.map((title) => (
            <Button key={title} pressed={leads_to.includes(title)} onClick={() => lead(title)}>
              {title}
            </Button>
          ))}
          <PickOne
            label={shown.length ? "Elsewhere…" : "A scene…"}
            name="Leads to another scene"
            options={scenes.all.filter((title) => !shown.includes(title)).map((title) => [title])}
            onPick={lead}
          />
        </Chips>
      )}
    </>
  );
}

export function TestFields({ meaning, set, terms }: Props) {
  const risky = terms.abilities.some((each) => each.risks_loss && each.name === meaning.abilities?.[0]);
  const figures = (legend: string, field: "difficulty" | "loss", from: number) => (
    <Chips legend={legend}>
      {[...new Set([...range(from, 8), meaning[field] ?? from])].map((each) => (
        <Button
          key={each}
          pressed={meaning[field] === each}
          onClick={() => set({ ...meaning, [field]: meaning[field] === each ? null : each })}
        >
          {each}
        </Button>
      ))}
    </Chips>
  );
  return (
    <>
      <Abilities meaning={meaning} set={(now) => set({ ...now, loss: null })} terms={terms} />
      {figures("Difficulty", "difficulty", 2)}
      {risky && figures("Loss", "loss", 1)}
    </>
  );
}
