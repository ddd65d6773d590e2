// Making up a QuickShock foe.
import { useState } from "preact/hooks";
import { Button, Choices, Field, Form } from "../../shared/controls";
import { close, Dialog } from "../../shared/Dialog";
import { DeckField } from "../cards/DeckField";
import { addToDeck, deck } from "../cards/deck";

export interface FoeDraft {
  name: string;
  /** Its Escape, Other and Kill Difficulties and its Toll, as typed. */
  figures: string[];
  minor: string;
  major: string;
  notes: string;
}

const FIGURES = ["Escape", "Other", "Kill", "Toll"];

/** A foe of the middle class of the challenge table. */
export function blankFoe(name = ""): FoeDraft {
  const classes = Object.values(deck.value.making.classes);
  const figures = classes[Math.floor((classes.length - 1) / 3)] ?? [3, 4, 5, 1];
  return { name, figures: figures.map(String), minor: "", major: "", notes: "" };
}

export function FoeFields({ foe, set }: { foe: FoeDraft; set: (foe: FoeDraft) => void }) {
  const { classes, default_cards: usual } = deck.value.making;
  const change = (changes: Partial<FoeDraft>) => set({ ...foe, ...changes });
  const figuresOf = (rank: string) => classes[rank]?.map(String) ?? [];
  return (
    <>
      <Field
        label="Name, for your eyes only"
        value={foe.name}
        onInput={(name) => change({ name })}
        focus
        required
      />
      <Choices
        legend="How does it match the investigators?"
        options={Object.keys(classes)}
        chosen={Object.keys(classes).find((rank) => `${figuresOf(rank)}` === `${foe.figures}`) ?? null}
        onPick={(rank) => change({ figures: figuresOf(rank) })}
      />
      <div class="row">
        {FIGURES.map((label, place) => (
          <Field
            key={label}
            label={label}
            type="number"
            value={foe.figures[place] ?? ""}
            onInput={(typed) =>
              change({ figures: foe.figures.map((old, at) => (at === place ? typed : old)) })
            }
            required
          />
        ))}
      </div>
      <div class="row">
        <DeckField
          label="Minor card"
          placeholder={usual[0]}
          value={foe.minor}
          set={(minor) => change({ minor })}
        />
        <DeckField
          label="Major card"
          placeholder={usual.at(-1)}
          value={foe.major}
          set={(major) => change({ major })}
        />
      </div>
      <Field label="Your notes" value={foe.notes} onInput={(notes) => change({ notes })} />
    </>
  );
}

interface Props {
  name?: string;
  /** One to change. */
  start?: FoeDraft;
  /** What to go on to with it, and the words for that. */
  next: { label: string; run: (name: string) => void };
}

export function MakeFoe({ name, start, next }: Props) {
  const [foe, setFoe] = useState(start ?? blankFoe(name));
  const [fleeing = 0, other = 0, kill = 0, toll = 0] = foe.figures.map(Number);
  const cards = { minor: foe.minor.trim() || null, major: foe.major.trim() || null };
  const keep = (done: () => void) =>
    addToDeck(
      { do: "write_foe", name: foe.name, escape: fleeing, other, kill, toll, ...cards, notes: foe.notes },
      done,
    );
  return (
    <Dialog title={start ? "Change a foe" : "Make up a foe"} eyebrow="It is kept, for later cases too" wide>
      <Form submit={next.label} onSubmit={() => keep(() => next.run(foe.name))}>
        <FoeFields foe={foe} set={setFoe} />
        {!start && (
          <div class="row">
            <Button look="quiet accent" onClick={() => keep(close)}>
              Only keep it for later
            </Button>
          </div>
        )}
      </Form>
    </Dialog>
  );
}
