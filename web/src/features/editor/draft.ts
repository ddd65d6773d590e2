// The notes in the editor: each file's text, what the server last read in them, and changes asked of it.
// Typing never waits. An answer is about the text that was sent, and is moved to fit what she has typed since.
import { isolateHistory } from "@codemirror/commands";
import { EditorState, type Extension, type Text, Transaction, type TransactionSpec } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { batch, computed, signal } from "@preact/signals";
import type { NotesReading, OutlineEntry, OutlineScene, SourceFile } from "../../generated/types";
import { attempt, explain, post, Refused } from "../../shared/api";
import type { Asking } from "../marking/SayWhat";
import { Snapshot } from "./snapshot";
import { setUnderstood, understoodIn } from "./understood";

/** Milliseconds without typing after which the checker is asked, and after which it is asked again if out of reach. */
const PAUSE = 300;
const RETRY = 3000;

/** CodeMirror writes a stylesheet, which the page's policy admits only with this. */
const nonce = EditorView.cspNonce.of(
  document.querySelector<HTMLElement>("link[rel=stylesheet]")?.nonce ?? "",
);

interface Options {
  running: boolean;
  extensions: (draft: Draft) => Extension;
  onEdit: (name: string, text: string) => void;
}

export class Draft {
  readonly view = new EditorView({ extensions: nonce, dispatchTransactions: (all) => this.dispatch(all) });
  /** The name of the file in view. */
  readonly file = signal("");
  readonly cursor = signal(0);
  readonly reading = signal<NotesReading | null>(null);
  /** Why the reading is not of the text as it stands. */
  readonly problem = signal("");
  /** The heading that the cursor is under. */
  readonly section = computed(() => this.sectionAt(this.cursor.value));
  readonly scene = computed(() => this.reading.value?.scenes.find((each) => each === this.section.value));

  private readonly states = new Map<string, EditorState>();
  private readonly snapshots = new Set<Snapshot>();
  private lastRead = new Snapshot([]);
  private timer = 0;
  private reader: "idle" | "busy" | "behind" | "closed" = "idle";

  constructor(private readonly options: Options) {}

  close(): void {
    clearTimeout(this.timer);
    this.reader = "closed";
    this.view.destroy();
  }

  /** Takes the files as they are elsewhere: when first opened, merged or restored. */
  take(files: SourceFile[]): void {
    const before = new Map(this.states);
    this.states.clear();
    for (const { name, text } of files) {
      const state =
        before.get(name) ??
        EditorState.create({ doc: text, extensions: [nonce, this.options.extensions(this)] });
      this.states.set(name, state);
      const changes = difference(state.doc, text);
      if (changes) this.apply(name, { changes, annotations: Transaction.remote.of(true) });
    }
    if (!this.states.has(this.file.peek())) this.show(files[0]?.name ?? "");
    this.read();
  }

  get names(): string[] {
    return [...this.states.keys()];
  }

  show(name: string): void {
    const state = this.states.get(name);
    if (!state || state === this.view.state) return;
    this.view.setState(state);
    batch(() => {
      this.file.value = name;
      this.cursor.value = state.selection.main.head;
    });
  }

  applyToAll(spec: TransactionSpec): void {
    for (const name of this.names) this.apply(name, spec);
  }

  /** Puts the cursor at the end of a line, as the last reading numbers them. */
  goTo(file: string, line: number): void {
    this.show(file);
    const at = this.reading.peek() ? this.lastRead.line(file, line) : 0;
    const { from, to } = this.view.state.doc.lineAt(Math.min(at, this.view.state.doc.length));
    this.view.dispatch({
      selection: { anchor: to },
      effects: EditorView.scrollIntoView(from, { y: "start", yMargin: 12 }),
    });
    this.view.focus();
  }

  /** Opens a paragraph under a scene's heading and its lines of type and links, and puts the cursor there. */
  startWriting({ file, line, field_lines }: OutlineScene): void {
    this.goTo(file, line);
    const from = this.view.state.doc.lineAt(this.lastRead.line(file, field_lines.at(-1) ?? line)).to;
    this.view.dispatch({ changes: { from, insert: "\n\n" }, selection: { anchor: from + 2 } });
  }

  /** Asks for a change and makes it, as one step to undo. Gives where it ends in the file in view, or null if refused. */
  async ask(asking: Asking): Promise<{ end: number } | null> {
    const sent = this.snapshot();
    const draft = { files: sent.files, running: this.options.running };
    const reply = await attempt("/screen/editor/changes", { draft, asking });
    this.snapshots.delete(sent);
    if (!reply || this.reader === "closed") return null;
    let end = this.cursor.peek();
    for (const name of this.names) {
      const changes = sent.changes(name, reply.answer);
      if (changes) this.apply(name, { changes, annotations: isolateHistory.of("full") });
      if (name === this.file.peek())
        changes?.iterChanges((_from, _to, from, _end, text) => {
          end = from + text.toString().trimEnd().length;
        });
    }
    await this.read();
    return { end };
  }

  /** Has the text read now. Only one reading is under way at a time. */
  async read(): Promise<void> {
    clearTimeout(this.timer);
    if (this.reader === "closed" || !this.states.size) return;
    if (this.reader !== "idle") {
      this.reader = "behind";
      return;
    }
    this.reader = "busy";
    const sent = this.snapshot();
    try {
      this.understand(
        sent,
        await post("/screen/editor/reading", { files: sent.files, running: this.options.running }),
      );
    } catch (error) {
      this.snapshots.delete(sent);
      this.problem.value = explain(error);
      if (!(error instanceof Refused) || error.code === "too_fast") this.readAfter(RETRY);
    }
    const was = this.reader as typeof this.reader | "behind" | "closed";
    if (was !== "closed") this.reader = "idle";
    if (was === "behind") await this.read();
  }

  private readAfter(wait: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.read(), wait);
  }

  private understand(sent: Snapshot, reading: NotesReading): void {
    if (this.reader === "closed") return;
    this.snapshots.delete(this.lastRead);
    this.lastRead = sent;
    batch(() => {
      this.reading.value = reading;
      this.problem.value = "";
      for (const name of this.names)
        this.apply(name, { effects: setUnderstood.of(understoodIn(name, reading, sent)) });
    });
  }

  private sectionAt(at: number): OutlineEntry | OutlineScene | undefined {
    const [reading, file] = [this.reading.value, this.file.value];
    return [...(reading?.background ?? []), ...(reading?.scenes ?? [])]
      .filter((each) => each.file === file && this.lastRead.line(file, each.line) <= at)
      .sort((one, other) => one.line - other.line)
      .at(-1);
  }

  /** Where one of the last reading's places is now. */
  stretch(place: { file: string; start: number; end: number }) {
    return this.lastRead.stretch(place);
  }

  private snapshot(): Snapshot {
    const snapshot = new Snapshot([...this.states].map(([name, state]) => [name, state.doc]));
    this.snapshots.add(snapshot);
    return snapshot;
  }

  private apply(name: string, spec: TransactionSpec): void {
    const state = this.states.get(name);
    if (state === this.view.state) this.view.dispatch(spec);
    else if (state) this.keep(name, state.update(spec));
  }

  private dispatch(all: readonly Transaction[]): void {
    // Kept first, since a listener that the view calls may ask for the text.
    for (const transaction of all) this.keep(this.file.peek(), transaction);
    this.view.update(all);
    this.cursor.value = this.view.state.selection.main.head;
  }

  private keep(name: string, transaction: Transaction): void {
    this.states.set(name, transaction.state);
    if (!transaction.docChanged) return;
    for (const snapshot of this.snapshots) snapshot.follow(name, transaction.changes);
    if (!transaction.annotation(Transaction.remote)) this.options.onEdit(name, transaction.newDoc.toString());
    this.readAfter(PAUSE);
  }
}

/** The one change that turns a document into a text, leaving alone what they start and end with. */
function difference(doc: Text, text: string) {
  const old = doc.toString();
  if (old === text) return;
  const most = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === text[head]) head++;
  while (tail < most - head && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) };
}
