// The Markdown that stands on both sides of some words, such as bold or a clue's mark. The editor hides both halves.
import { syntaxTree } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";

export interface Stretch {
  from: number;
  to: number;
}

export interface Pair {
  kind: "bold" | "italic" | "struck" | "code" | "link" | "picture" | "meaning";
  open: Stretch;
  close: Stretch;
  /** A picture's file, or what a mark says between its braces. */
  value: string;
}

const STRESS: Record<string, Pair["kind"]> = {
  StrongEmphasis: "bold",
  Emphasis: "italic",
  Strikethrough: "struck",
  InlineCode: "code",
};
/** As in mystery/parse/meanings.py. */
const BRACKET =
  /\\.|\[|\](?:\{((?:core\s)?(?:clue|test|person|handout|prose|continued)(?:;[^{}\n]{0,600})?)\})?/g;
const WIKI = /(!?)\[\[([^[\]|\n]+)(\|[^[\]\n]*)?\]\]/g;

/** The closing half is drawn, as a label or a picture. */
export const isDrawn = ({ kind }: Pair) => kind === "meaning" || kind === "picture";

function written(text: string, start: number): Pair[] {
  const [pairs, opened]: [Pair[], number[]] = [[], []];
  const stretch = (from: number, to: number) => ({ from: start + from, to: start + to });
  for (const { 0: found, 1: value, index } of text.matchAll(BRACKET)) {
    if (found === "[") opened.push(index);
    const at = found.startsWith("]") ? opened.pop() : undefined;
    if (value && at !== undefined)
      pairs.push({
        kind: "meaning",
        open: stretch(at, at + 1),
        close: stretch(index, index + found.length),
        value,
      });
  }
  for (const { 0: found, 1: picture, 2: value = "", 3: words, index } of text.matchAll(WIKI)) {
    const end = index + found.length;
    const shown = words ? end - 1 - words.length : index + (picture ? 3 : 2);
    pairs.push({
      kind: picture ? "picture" : "link",
      open: stretch(index, shown),
      close: stretch(end - 2, end),
      value,
    });
  }
  return pairs;
}

/** Those in the paragraphs that a stretch touches, inner ones first. */
export function pairsNear(state: EditorState, from: number, to: number): Pair[] {
  const pairs: Pair[] = [];
  const tree = syntaxTree(state);
  tree.iterate({
    from,
    to,
    enter(block) {
      if (!/^(Paragraph|Task|TableCell|ATXHeading\d)$/.test(block.name)) return;
      pairs.push(...written(state.sliceDoc(block.from, block.to), block.from));
      block.node.cursor().iterate(({ name, node }) => {
        const { firstChild: open, lastChild: close } = node;
        const [kind, address] = [STRESS[name], node.getChild("URL")];
        if (kind && open && close) pairs.push({ kind, open, close, value: "" });
        const words = (name === "Link" || name === "Image") && node.getChildren("LinkMark")[1];
        if (open && words && address && !state.sliceDoc(words.from, node.to).includes("\n")) {
          const value = state.sliceDoc(address.from, address.to).replace(/^<|>$/g, "");
          pairs.push({
            kind: name === "Link" ? "link" : "picture",
            open,
            close: { from: words.from, to: node.to },
            value,
          });
        }
      });
      return false;
    },
  });
  return pairs.sort((one, other) => one.close.to - one.open.from - (other.close.to - other.open.from));
}
