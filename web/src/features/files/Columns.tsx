// The abilities in an import: she can change the kind of each, or leave out a column that is no ability.
import type { Column, ImportChoice } from "../../generated/types";
import { Choices } from "../../shared/controls";

export type Treatments = NonNullable<ImportChoice["columns"]>;

const WORDS = { investigative: "Investigative", general: "General", skip: "Leave out" };
type Treatment = keyof typeof WORDS;

interface Props {
  columns: Column[];
  chosen: Treatments;
  set: (chosen: Treatments) => void;
}

export function Columns({ columns, chosen, set }: Props) {
  const rows = (fresh: boolean) =>
    columns
      .filter((column) => column.new === fresh)
      .map(({ name, kind, fixed }) => (
        <div class="arrival" key={name}>
          <span>{name}</span>
          <Choices
            legend={`${name} is`}
            look="slim"
            options={Object.keys(WORDS) as Treatment[]}
            chosen={chosen[name] ?? kind}
            spent={(each) => fixed && each === "investigative"}
            show={(each) => WORDS[each]}
            onPick={(each) => set({ ...chosen, [name]: each })}
          />
        </div>
      ));
  const [fresh, known] = [rows(true), rows(false)];
  if (!columns.length) return null;
  return (
    <section class="card stack tight" aria-label="Abilities">
      {fresh.length > 0 && <h3>Not among this game’s abilities</h3>}
      {fresh}
      {known.length > 0 && (
        <details>
          <summary>Leave out one of the game’s abilities, or change its kind for everyone</summary>
          <div class="stack tight">{known}</div>
        </details>
      )}
    </section>
  );
}
