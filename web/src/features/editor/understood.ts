// What the server read in one file, kept in place as she types: clues, tests, people, links and scenes.
import { type EditorState, type Range, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { Meaning, NotesReading, Place } from "../../generated/types";
import { counted } from "../../shared/words";
import type { Snapshot } from "./snapshot";

interface Understood {
  marks: DecorationSet;
  /** Where each scene's heading and its lines of type and links start. */
  scenes: { id: string; at: number; fields: number[] }[];
}

export const setUnderstood = StateEffect.define<Understood>();

export const understood = StateField.define<Understood>({
  create: () => ({ marks: Decoration.none, scenes: [] }),
  update(now, { effects, changes, docChanged }) {
    for (const effect of effects) if (effect.is(setUnderstood)) return effect.value;
    if (!docChanged) return now;
    const moved = (at: number) => changes.mapPos(at, 1);
    return {
      marks: now.marks.map(changes),
      scenes: now.scenes.map(({ id, at, fields }) => ({ id, at: moved(at), fields: fields.map(moved) })),
    };
  },
  provide: (field) => EditorView.decorations.from(field, ({ marks }) => marks),
});

function described({ core, abilities = [], all_abilities, cost, leads_to = [] }: Meaning): string {
  const finders = abilities.join(all_abilities ? " and " : " or ") || "anyone";
  const parts = [core ? "Core clue" : "Clue", finders, cost && counted(cost, "point")];
  return [...parts, ...leads_to.map((title) => `→ ${title}`)].filter(Boolean).join(" · ");
}

export function understoodIn(file: string, reading: NotesReading, sent: Snapshot): Understood {
  const marks: Range<Decoration>[] = [];
  for (const place of reading.places) {
    const { from, to } = sent.stretch(place);
    if (place.file !== file || from >= to) continue;
    const clue = place.kind === "clue" ? reading.clues[place.id] : undefined;
    const attributes: Record<string, string> = clue ? { title: described(clue) } : {};
    const look = `read-${place.kind} ${clue?.core ? "core" : ""}`;
    marks.push(Decoration.mark({ class: look, attributes, place }).range(from, to));
  }
  const scenes = reading.scenes.filter((scene) => scene.file === file);
  return {
    marks: Decoration.set(marks, true),
    scenes: scenes.map(({ id, line, field_lines }) => ({
      id,
      at: sent.line(file, line),
      fields: field_lines.map((each) => sent.line(file, each)),
    })),
  };
}

/** What is marked in a stretch, in order. */
export function placesBetween(state: EditorState, from: number, to: number) {
  const found: { from: number; to: number; place: Place }[] = [];
  state.field(understood).marks.between(from, to, (start, end, { spec }) => {
    if (start < to && from < end) found.push({ from: start, to: end, place: spec.place });
  });
  return found.sort((one, other) => one.from - other.from);
}
