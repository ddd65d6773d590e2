// Finds which words of a scene's notes are selected on its page.
import type { Block, Scene, Span } from "../../generated/types";

const blocks = new WeakMap<Element, Block>();

/** Attributes for the element that shows a block's words and no others. */
export const wordsOf = (block: Block) => ({
  "data-words": true,
  ref: (element: Element | null) => void (element && blocks.set(element, block)),
});

/** The server counts code points, and a space after each cell of a row. */
const length = (text: string) => [...text].length;
const spansOf = (block: Block): Span[] => [
  ...(block.spans ?? []),
  ...(block.cells ?? []).flatMap((cell) => [...cell, { text: " " }]),
];

function offsetIn(element: Element, node: Node, offset: number): number {
  const before = new Range();
  before.setStart(element, 0);
  before.setEnd(node, offset);
  const cell = (node instanceof Element ? node : node.parentElement)?.closest("td");
  return length(before.toString()) + (cell?.cellIndex ?? 0);
}

/** Each end is a block's index and a place in its text. `before` is the span that ends just before the first. */
export function pageWords(section: Element, scene: Scene, range: Range) {
  const parts = [...section.querySelectorAll("[data-words]")].flatMap((element) => {
    const block = blocks.get(element);
    const index = block ? (scene.notes ?? []).indexOf(block) : -1;
    if (!block || index < 0 || !range.intersectsNode(element)) return [];
    const { startContainer, startOffset, endContainer, endOffset } = range;
    const letters = spansOf(block).flatMap((span) => [...span.text].map((letter) => ({ letter, span })));
    const from = element.contains(startContainer) ? offsetIn(element, startContainer, startOffset) : 0;
    const to = element.contains(endContainer) ? offsetIn(element, endContainer, endOffset) : letters.length;
    const isWord = ({ letter }: { letter: string }) => /[\p{L}\d]/u.test(letter);
    const inside = letters.slice(from, to);
    const text = inside.map(({ letter }) => letter).join("");
    const spans = inside.filter(isWord).map(({ span }) => span);
    const before = letters.slice(0, from).filter(isWord).at(-1)?.span;
    return spans.length ? [{ index, from, to, text, spans, before }] : [];
  });
  const [first, last] = [parts[0], parts.at(-1)];
  if (!first || !last) return null;
  return {
    first: { block: first.index, at: first.from },
    last: { block: last.index, at: last.to },
    text: parts.map(({ text }) => text).join(" "),
    spans: parts.flatMap(({ spans }) => spans),
    before: first.before,
  };
}
