// Sorts the blocks of her notes into passages, and finds what is marked in each.
import type { Block, Span } from "../../generated/types";

/** What is shown as one piece: a paragraph, a whole box, a table or a place. */
export type Passage = [Block, ...Block[]];

/** Splits a list wherever a thing does not belong with the one before it. */
export function runs<T>(things: T[], together: (last: T, next: T) => boolean): [T, ...T[]][] {
  const found: [T, ...T[]][] = [];
  for (const thing of things) {
    const run = found.at(-1);
    if (run && together(run.at(-1) as T, thing)) run.push(thing);
    else found.push([thing]);
  }
  return found;
}

export const bothRows = (last: Block, next: Block) => last.kind === "row" && next.kind === "row";

export const passages = (blocks: Block[]): Passage[] =>
  runs(blocks, (last, next) => {
    if (last.kind === "place" || next.kind === "place") return false;
    if (last.box !== next.box || last.item !== next.item) return false;
    return !!next.box || bothRows(last, next);
  });

export const spansIn = (blocks: Block[]): Span[] =>
  blocks.flatMap((block) => [...(block.spans ?? []), ...(block.cells ?? []).flat()]);

/** The ids of the clues, handouts, foes and Challenges that have a place in these blocks. */
export const markedIn = (blocks: Block[]) =>
  new Set([...blocks.map(({ item }) => item), ...spansIn(blocks).map(({ clue }) => clue)].filter(Boolean));

/** The same for all the words of one link, and empty for words that are none. A person's name opens the book. */
export const linkKey = ({ test, hazard, quick_foe, foe, scene, person, count }: Span) =>
  test || hazard || quick_foe || (foe && count) || (!person && (foe || scene))
    ? JSON.stringify([test, hazard, quick_foe, foe, scene])
    : "";

export const plainText = (block: Block) =>
  [block.spans ?? [], ...(block.cells ?? [])]
    .map((spans) => spans.map((span) => span.text).join(""))
    .join(" ")
    .trim();
