// Completes the names of abilities, scenes, people, cards and foes as she types them.
import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { type Command, keymap } from "@codemirror/view";
import type { GameTerms, NotesReading } from "../../generated/types";
import { pairsNear } from "./pairs";

type Known = () => { reading: NotesReading | null; terms: GameTerms | undefined };
/** `around` is the Markdown that has the name read as what it is. `least` is how many letters bring it up. */
type Name = [label: string, detail: string, around: string, least: number];

function names(known: Known): Name[] {
  const { reading, terms } = known();
  const each = (labels: string[] = [], detail: string, around: string, least = 3) =>
    labels.map((label): Name => [label, detail, around, least]);
  const cards = [...(reading?.cards ?? []), ...(terms?.cards ?? [])];
  return [
    ...each(reading?.people, "person", "…"),
    ...(terms?.abilities ?? []).map(
      ({ name, investigative }): Name => [name, "ability", investigative ? "**…**" : "…", 3],
    ),
    ...each(
      reading?.scenes.map(({ title }) => title),
      "scene",
      "[[…]]",
    ),
    ...each([...(reading?.foes ?? []), ...(terms?.foes ?? [])], "foe or hazard", "**…**", 4),
    ...cards.map(({ title, deck }): Name => [title, deck, "…", 4]),
  ];
}

const withoutThe = (words: string) => words.toLowerCase().replace(/^the /, "");

function complete({ state, pos, explicit }: CompletionContext, known: Known) {
  const line = state.doc.lineAt(pos);
  const before = state.sliceDoc(Math.max(line.from, pos - 60), pos);
  if (line.text.startsWith("#") || /^[\p{L}\d]/u.test(state.sliceDoc(pos, pos + 1))) return null;
  const inMarkup =
    /[*[]$/.test(before.replace(/[^*[]*$/, "")) &&
    pairsNear(state, pos, pos).some((p) => p.kind !== "meaning" && p.open.to <= pos && pos <= p.close.from);
  const bare = inMarkup || /^\W*Lead/.test(line.text);
  const all = names(known);
  // The longest run of words that some name starts with. Unasked, only a capital letter starts one.
  for (const { index } of before.matchAll(explicit ? /\b\p{L}/gu : /\b\p{Lu}/gu)) {
    const typed = withoutThe(before.slice(index));
    const options = all.flatMap(([label, detail, around, least]): Completion[] => {
      const fits = withoutThe(label).startsWith(typed) && (explicit || typed.length >= least);
      const apply = bare ? label : around.replace("…", () => label);
      return fits && withoutThe(label) !== typed ? [{ label, detail, apply }] : [];
    });
    if (options.length)
      return { from: pos - before.length + index, options: options.slice(0, 8), filter: false };
  }
  return null;
}

/** Nothing is chosen until she presses Tab or an arrow, so Enter goes on meaning a new paragraph. */
const acceptFirst: Command = (view) => {
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
};

export const completion = (known: Known): Extension => [
  autocompletion({
    override: [(context) => complete(context, known)],
    selectOnOpen: false,
    icons: false,
    // By default a key is ignored just after the list opens, and a quick Tab would leave the text.
    interactionDelay: 0,
  }),
  keymap.of([{ key: "Tab", run: acceptFirst }]),
];
