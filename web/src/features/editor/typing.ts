// Typing among hidden Markdown. She cannot see its signs, so no key may leave half of a pair behind.
import { insertNewlineContinueMarkup } from "@codemirror/lang-markdown";
import { syntaxTree } from "@codemirror/language";
import { EditorState, type Extension, Transaction } from "@codemirror/state";
import { type Command, EditorView, keymap } from "@codemirror/view";
import { isDrawn, type Pair, pairsNear, type Stretch } from "./pairs";

interface Typed extends Stretch {
  insert: string;
}
/** `rest` is inserted too, after the cursor. */
type Mended = Typed & { rest?: string };

const LINE_OPENING = /^(?:#{1,6} |(?:> ?)+|\s*[-*+] |\|)/;
const text = (state: EditorState, { from, to }: Stretch) => state.sliceDoc(from, to);

const spaceAt = (state: EditorState, at: number) =>
  at >= 0 && state.sliceDoc(at, at + 1) === " " ? " " : "";

function replacing(state: EditorState, typed: Typed): Mended {
  let { from, to } = typed;
  let [closers, openers] = ["", ""];
  for (const pair of pairsNear(state, from, to)) {
    const { open, close } = pair;
    // Bold and the like stop working with a space just inside them, so their sign is moved past it.
    const blank = (at: number) =>
      !isDrawn(pair) && !typed.insert.trim() && !!(typed.insert || spaceAt(state, at));
    if (open.to < from && to === close.from && blank(from - 1)) to = close.to;
    if (from === open.to && to < close.from && blank(to)) from = open.from;
    const onlyLabel = isDrawn(pair) && typed.from === close.from && typed.to === close.to;
    const retyped = (typed.insert || pair.kind === "picture") && from >= open.to && to <= close.from;
    if (onlyLabel && pair.kind === "meaning")
      return { from: open.from, to, insert: state.sliceDoc(open.to, close.from) + typed.insert };
    if (onlyLabel || (from <= open.to && to >= close.from && !retyped))
      [from, to] = [Math.min(from, open.from), Math.max(to, close.to)];
    else if (from <= close.from && close.to <= to) closers += text(state, close);
    else if (from <= open.from && open.to <= to) openers = text(state, open) + openers;
  }
  const [before, after] = [closers && spaceAt(state, from - 1), openers && spaceAt(state, to)];
  return {
    from: from - before.length,
    to: to + after.length,
    insert: closers + before + typed.insert,
    rest: after + openers,
  };
}

function inserting(state: EditorState, { from: at, insert }: Typed): Mended {
  const [line, breaks] = [state.doc.lineAt(at), insert.includes("\n")];
  // Words typed on the blank line between two paragraphs are a paragraph of their own.
  const between = !line.length && /^[^\n]\n\n[^\n]$/.test(state.sliceDoc(Math.max(0, at - 2), at + 2));
  if (between && insert.trim() && !within(state, at, "FencedCode"))
    return { from: at, to: at, insert: `\n${insert}`, rest: "\n" };
  const opening = line.from + (LINE_OPENING.exec(line.text)?.[0].length ?? 0);
  if (!breaks && at < opening) at = opening;
  if (!breaks && at === line.to && /^\|.*\|$/.test(line.text)) at--;
  const cut: Pair[] = [];
  const letter = /^[\p{L}\d]$/u.test(insert);
  const isLetter = (from: number) => /[\p{L}\d]/u.test(state.sliceDoc(from, from + 1));
  for (const pair of pairsNear(state, at, at)) {
    const leaves = (edge: RegExp) => breaks || (!isDrawn(pair) && edge.test(insert));
    if (at === pair.close.from && leaves(/^\s/)) at = pair.close.to;
    else if (at === pair.open.to && leaves(/\s$/)) at = pair.open.from;
    // A letter may not touch a sign that has punctuation on its other side, so it goes inside.
    else if (letter && !isDrawn(pair) && at === pair.close.to && !isLetter(pair.close.from - 1))
      at = pair.close.from;
    else if (letter && !isDrawn(pair) && at === pair.open.from && !isLetter(pair.open.to)) at = pair.open.to;
    else if (breaks && pair.open.to < at && at < pair.close.from) {
      if (pair.kind === "picture" || pair.kind === "link") at = pair.close.to;
      else cut.push(pair);
    }
  }
  if (breaks && at === opening && line.text.startsWith("#") && opening < line.to) at = line.from;
  if (!cut.length) return { from: at, to: at, insert };
  // A new paragraph inside a pair makes two pairs of it. Neither may end or start with a space.
  const closers = cut.map(({ close }) => text(state, close)).join("");
  const openers = cut
    .map(({ open }) => text(state, open))
    .reverse()
    .join("");
  const space = (from: number) => spaceAt(state, from).length;
  return { from: at - space(at - 1), to: at + space(at), insert: closers + insert + openers };
}

const keepPairsWhole = EditorState.transactionFilter.of((transaction) => {
  const event = transaction.annotation(Transaction.userEvent) ?? "";
  if (!/^(input|delete)\b/.test(event) || /compose|complete|replace/.test(event)) return transaction;
  const all: Typed[] = [];
  transaction.changes.iterChanges((from, to, _from, _to, insert) =>
    all.push({ from, to, insert: insert.toString() }),
  );
  const [typed] = all;
  if (!typed || all.length > 1) return transaction;
  const { startState } = transaction;
  const spec = ({ from, to, insert, rest = "" }: Mended) => ({
    changes: { from, to, insert: insert + rest },
    selection: { anchor: from + insert.length },
    userEvent: event,
    scrollIntoView: true,
  });
  if (typed.from < typed.to && typed.insert.includes("\n")) {
    const deletion = spec(replacing(startState, { ...typed, insert: "" }));
    const [{ state }, at] = [startState.update({ ...deletion, filter: false }), deletion.selection.anchor];
    return [deletion, { ...spec(inserting(state, { ...typed, from: at, to: at })), sequential: true }];
  }
  const mended = spec((typed.from < typed.to ? replacing : inserting)(startState, typed));
  const { from, to, insert } = mended.changes;
  return from === typed.from && to === typed.to && insert === typed.insert ? transaction : mended;
});

/** A copy that has one half of a pair gets the other too. */
const copyPairsWhole = EditorView.clipboardOutputFilter.of((copied, state) => {
  const { from, to } = state.selection.main;
  const has = (half: Stretch) => from <= half.from && half.to <= to;
  return pairsNear(state, from, to).reduce((words, { open, close }) => {
    if (has(open) === has(close)) return words;
    return has(open) ? words + text(state, close) : text(state, open) + words;
  }, copied);
});

/** Steps over the signs that cannot be seen, so that the key's usual work falls on a letter. */
const stepOver =
  (near: "from" | "to", far: "from" | "to"): Command =>
  (view) => {
    const { head, empty } = view.state.selection.main;
    const unseen = pairsNear(view.state, head, head).flatMap((p) =>
      isDrawn(p) ? [p.open] : [p.open, p.close],
    );
    const beyond = (at: number): number => {
      const half = unseen.find((each) => each[near] === at);
      return half ? beyond(half[far]) : at;
    };
    if (empty && beyond(head) !== head) view.dispatch({ selection: { anchor: beyond(head) } });
    return false;
  };

function within(state: EditorState, at: number, name: string): boolean {
  let node: ReturnType<ReturnType<typeof syntaxTree>["resolve"]> | null = syntaxTree(state).resolve(at, -1);
  while (node && node.name !== name) node = node.parent;
  return !!node;
}

/** Enter starts a paragraph, which in Markdown takes a blank line. In a table it starts a row. */
const newParagraph: Command = (view) => {
  const { state } = view;
  const { head } = state.selection.main;
  const line = state.doc.lineAt(head);
  if (!line.text.trim() || within(state, head, "FencedCode")) return false;
  const inTable = line.text.startsWith("|") && within(state, line.to, "Table");
  if (inTable && /[^\s|]/.test(line.text)) {
    const rule = /^\n[\s|:-]*-[ |:-]*/.exec(state.sliceDoc(line.to, line.to + 300))?.[0] ?? "";
    const [from, row] = [line.to + rule.length, line.text.replace(/(?:\\.|[^|])+/g, "  ")];
    view.dispatch({
      changes: { from, insert: `\n${row}` },
      selection: { anchor: from + 3 },
      scrollIntoView: true,
    });
  } else if (inTable)
    view.dispatch({
      changes: { from: line.from, to: line.to, insert: "\n" },
      selection: { anchor: line.from + 1 },
    });
  else view.dispatch(state.replaceSelection("\n\n"), { userEvent: "input", scrollIntoView: true });
  return true;
};

/** Makes the selected words, or the word at the cursor, bold or italic; or makes them plain again. */
export const stress =
  (kind: "bold" | "italic"): Command =>
  (view) => {
    const { state } = view;
    const { main } = state.selection;
    const pairs = pairsNear(state, main.from, main.to);
    const own = pairs.filter((p) => p.kind === kind && p.open.from < main.to && main.from < p.close.to);
    const sign = kind === "bold" ? "**" : "*";
    const chosen = (main.empty && state.wordAt(main.head)) || main;
    // Each line's words take a pair of their own, without the spaces and signs around them.
    const added = [...text(state, chosen).matchAll(/[\p{L}\d](?:.*[\p{L}\d])?/gu)].flatMap(
      ({ 0: words, index }) => {
        let [from, to] = [chosen.from + index, chosen.from + index + words.length];
        for (const { open, close } of pairs)
          if ((from <= open.from && open.to <= to) !== (from <= close.from && close.to <= to))
            [from, to] = [Math.min(from, open.from), Math.max(to, close.to)];
        return [from, to].map((at) => ({ from: at, insert: sign }));
      },
    );
    const removed = own.flatMap(({ open, close }) => [open, close].map(({ from, to }) => ({ from, to })));
    view.dispatch({ changes: own.length ? removed : added });
    view.focus();
    return true;
  };

export const typingAmongMarkup: Extension = [
  keepPairsWhole,
  copyPairsWhole,
  keymap.of([
    { key: "Backspace", run: stepOver("to", "from") },
    { key: "Delete", run: stepOver("from", "to") },
    { key: "Enter", run: (view) => insertNewlineContinueMarkup(view) || newParagraph(view) },
  ]),
];
