// Shows Markdown as a document: its signs are hidden, and what they mean is drawn.
import { syntaxTree } from "@codemirror/language";
import type { EditorState, Extension, Range } from "@codemirror/state";
import { Decoration, EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { capital } from "../../shared/words";
import { Drawn } from "./drawn";
import { isDrawn, type Pair, pairsNear, type Stretch } from "./pairs";

export interface Surroundings {
  pictureUrl: (written: string) => Promise<string>;
  /** She has tapped the label of these words. */
  onLabel: (words: Stretch) => void;
}

export const PAGE_COMMENT = /^<!-- page (\d+) -->\s*$/;
const FROM_COMMENT = /^<!-- from (.+) -->\s*$/;
const MEANT_COMMENT = /^<!-- meant \([a-z-]+\): (.+) -->\s*$/;
const DECK_ENTRY = /^\[(\w+)\."?(.+?)"?\]\s*$/;

class Look {
  readonly shown: Range<Decoration>[] = [];
  readonly hidden: Range<Decoration>[] = [];
  readonly cells: Range<Decoration>[] = [];
  private readonly state: EditorState;

  constructor(
    private readonly view: EditorView,
    private readonly around: Surroundings,
  ) {
    this.state = view.state;
    const { from, to } = view.viewport;
    this.eachLine({ from, to }, (line) => line.text.trim() || this.line(line.from, "blank"));
    syntaxTree(this.state).iterate({ from, to, enter: (node) => this.node(node.name, node) });
    for (const pair of pairsNear(this.state, from, to)) this.pair(pair);
  }

  private eachLine({ from, to }: Stretch, visit: (line: Stretch & { text: string }) => void): void {
    const { doc } = this.state;
    for (let number = doc.lineAt(from).number; number <= doc.lineAt(to).number; number++)
      visit(doc.line(number));
  }

  private line(at: number, look: string): void {
    this.shown.push(Decoration.line({ class: `md-${look}` }).range(this.state.doc.lineAt(at).from));
  }

  private mark({ from, to }: Stretch, look: string): void {
    if (from < to) this.shown.push(Decoration.mark({ class: look }).range(from, to));
  }

  private hide({ from, to }: Stretch, key = "", instead?: (element: HTMLElement) => VNode): void {
    const spec = instead ? { widget: new Drawn(key, instead) } : {};
    if (from < to) this.hidden.push(Decoration.replace(spec).range(from, to));
  }

  private node(name: string, node: Stretch): void {
    const { from, to } = node;
    const line = this.state.doc.lineAt(from);
    const withSpace = { from, to: to + Number(this.state.sliceDoc(to, to + 1) === " ") };
    const level = /Heading(\d)$/.exec(name)?.[1];
    if (level) this.line(from, `heading md-h${level}`);
    else if (name === "HeaderMark" || name === "QuoteMark") this.hide(withSpace);
    else if (name === "Blockquote") this.eachLine(node, (each) => this.line(each.from, "quote"));
    else if (name === "HorizontalRule") {
      this.line(from, "row md-fence");
      this.hide(node);
    } else if (name === "Escape") this.hide({ from, to: from + 1 });
    else if (name === "Comment" || name === "CommentBlock") this.comment(node, line);
    else if (name === "FencedCode") this.eachLine(node, (each) => this.code(each));
    else if (name === "Table") this.eachLine(node, (each) => this.row(each));
    else if (name === "ListMark" && to === from + 1) {
      this.line(from, "item");
      this.hide(withSpace, "bullet", () => <span class="md-bullet">•</span>);
    }
  }

  private comment(node: Stretch, line: Stretch & { text: string }): void {
    const [page, source, meant] = [PAGE_COMMENT, FROM_COMMENT, MEANT_COMMENT].map(
      (p) => p.exec(line.text)?.[1],
    );
    const askAgain = (element: HTMLElement) => {
      const { from, to } = this.view.state.doc.lineAt(this.view.posAtDOM(element));
      this.view.dispatch({ changes: { from, to: Math.min(to + 1, this.view.state.doc.length) } });
    };
    if (page || source)
      this.hide(line, line.text, () => <span class="tag">{page ? `page ${page}` : `from ${source}`}</span>);
    else if (!meant) this.mark(node, "md-comment");
    else
      this.hide(line, line.text, (element) => (
        <span class="md-meant">
          ✓ Meant: {meant}{" "}
          <button type="button" class="slim" onClick={() => askAgain(element)}>
            Ask again
          </button>
        </span>
      ));
  }

  private code(line: Stretch & { text: string }): void {
    const [fence, entry] = [/^\s*(```|~~~)/.test(line.text), DECK_ENTRY.exec(line.text)];
    this.line(line.from, fence ? "code md-fence" : "code");
    if (fence) this.hide(line);
    else if (entry?.[1] && entry[2]) {
      const [name, kind] = [line.from + line.text.indexOf(entry[2], entry[1].length + 2), capital(entry[1])];
      this.hide({ from: line.from, to: name }, kind, () => <span class="tag accent">{kind}</span>);
      this.mark({ from: name, to: name + entry[2].length }, "md-entry");
      this.hide({ from: name + entry[2].length, to: line.to });
    }
  }

  private row(line: Stretch & { text: string }): void {
    if (/^[\s|:-]+$/.test(line.text) && line.text.includes("-")) {
      this.line(line.from, "fence");
      this.hide(line);
      return;
    }
    this.line(line.from, "row");
    const parts = [...line.text.matchAll(/(?:\\.|[^|\\])+|\|/g)];
    const width = `width: ${Math.floor(98 / parts.filter(([text]) => text !== "|").length)}%`;
    for (const { 0: text, index } of parts) {
      const [from, to] = [line.from + index, line.from + index + text.length];
      if (text === "|") this.hide({ from, to });
      else
        this.cells.push(Decoration.mark({ class: "md-cell", attributes: { style: width } }).range(from, to));
    }
  }

  private pair(pair: Pair): void {
    const { kind, open, close, value } = pair;
    this.hide(open);
    this.mark({ from: open.to, to: close.from }, `words-${kind}`);
    if (!isDrawn(pair)) this.hide(close);
    else if (kind === "picture")
      this.hide(close, value, () => (
        <InlinePicture load={() => this.around.pictureUrl(value)} view={this.view} />
      ));
    else this.hide(close, value, (element) => <Label value={value} onTap={() => this.tapped(element)} />);
  }

  private tapped(element: HTMLElement): void {
    const at = this.view.posAtDOM(element);
    const pair = pairsNear(this.view.state, at, at).find((each) => isDrawn(each) && each.close.from === at);
    if (pair) this.around.onLabel({ from: pair.open.to, to: at });
  }
}

function Label({ value, onTap }: { value: string; onTap: () => void }) {
  const words = value
    .replace(/^core clue/, "core")
    .replaceAll("; leads to ", " → ")
    .replaceAll("; ", " · ");
  return (
    <button
      type="button"
      tabIndex={-1}
      class={`md-label ${value.startsWith("core") ? "core" : ""}`}
      onClick={onTap}
    >
      {words}
    </button>
  );
}

function InlinePicture({ load, view }: { load: () => Promise<string>; view: EditorView }) {
  const [url, setUrl] = useState<string | null>("");
  useEffect(
    () =>
      void load().then(
        (found) => setUrl(found || null),
        () => setUrl(null),
      ),
    [],
  );
  if (url) return <img class="picture" src={url} alt="" onLoad={() => view.requestMeasure()} />;
  return (
    <span class="tag">{url === null ? "This picture is not with your notes" : "Fetching the picture…"}</span>
  );
}

export function documentLook(around: Surroundings): Extension {
  const drawn = (view: EditorView) => {
    const { shown, hidden, cells } = new Look(view, around);
    const set = (ranges: Range<Decoration>[]) => Decoration.set(ranges, true);
    return { all: set([...shown, ...hidden]), hidden: set(hidden), cells: set(cells) };
  };
  return ViewPlugin.define(
    (view) => ({
      look: drawn(view),
      update({ docChanged, viewportChanged, startState, state }: ViewUpdate) {
        if (docChanged || viewportChanged || syntaxTree(startState) !== syntaxTree(state))
          this.look = drawn(view);
      },
    }),
    {
      decorations: ({ look }) => look.all,
      provide: (plugin) => [
        EditorView.atomicRanges.of((view) => view.plugin(plugin)?.look.hidden ?? Decoration.none),
        EditorView.outerDecorations.of((view) => view.plugin(plugin)?.look.cells ?? Decoration.none),
      ],
    },
  );
}
