// The notes in the editor: each file's text, what the server last read in them, and changes asked of it.
// Typing never waits. An answer is about the text that was sent, and is moved to fit what she has typed since.
import { isolateHistory } from "@codemirror/commands";
import { EditorState, type Extension, type Text, Transaction, type TransactionSpec } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { batch, computed, signal } from "@preact/signals";
import { diffIndices } from "node-diff3";
import type { NotesReading, OutlineEntry, OutlineScene, SourceFile } from "../../generated/types";
import { attempt, explain, post, Refused } from "../../shared/api";
import type { Asking } from "../marking/SayWhat";
import { lines } from "../saving/merge";
import { inTime } from "../saving/session";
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

export interface Done {
  /** Where the change ends in the file in view. */
  end: number;
  /** Settles when the changed text has been read. */
  read: Promise<void>;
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
  private closed = false;
  /** The last reading that was asked for, and the one that is waiting its turn. */
  private readings = Promise.resolve();
  private waiting: Promise<void> | null = null;

  constructor(private readonly options: Options) {}

  close(): void {
    clearTimeout(this.timer);
    this.closed = true;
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
      // Undo takes back only what she did here.
      const annotations = [Transaction.remote.of(true), Transaction.addToHistory.of(false)];
      if (state.doc.toString() !== text)
        this.apply(name, { changes: difference(state.doc, text), annotations });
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

  /** Asks for a change and makes it, as one step to undo. Null if it was refused. */
  async ask(asking: Asking): Promise<Done | null> {
    const sent = this.snapshot();
    const draft = { files: sent.files, running: this.options.running };
    const reply = await attempt("/screen/editor/changes", { draft, asking });
    this.snapshots.delete(sent);
    if (!reply || this.closed) return null;
    let end = this.cursor.peek();
    for (const name of this.names) {
      const changes = sent.changes(name, reply.answer);
      if (changes) this.apply(name, { changes, annotations: isolateHistory.of("full") });
      if (name === this.file.peek())
        changes?.iterChanges((_from, _to, from, _end, text) => {
          end = from + text.toString().trimEnd().length;
        });
    }
    return { end, read: this.read() };
  }

  /** Has the text read as it now stands. Only one reading is under way at a time. */
  read(): Promise<void> {
    clearTimeout(this.timer);
    this.waiting ??= this.readings.then(() => this.readNow());
    this.readings = this.waiting;
    return this.waiting;
  }

  private async readNow(): Promise<void> {
    this.waiting = null;
    if (this.closed || !this.states.size) return;
    const sent = this.snapshot();
    try {
      const draft = { files: sent.files, running: this.options.running };
      this.understand(sent, await inTime(post("/screen/editor/reading", draft)));
    } catch (error) {
      this.snapshots.delete(sent);
      this.problem.value = explain(error);
      if (!(error instanceof Refused) || error.code === "too_fast") this.readAfter(RETRY);
    }
  }

  private readAfter(wait: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.read(), wait);
  }

  private understand(sent: Snapshot, reading: NotesReading): void {
    if (this.closed) return;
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

/** The changes that turn a document into a text. They are small, so that the cursor stays among her words. */
function difference(doc: Text, text: string) {
  const old = lines(doc.toString());
  const offset = (line: number) => old.slice(0, line).reduce((sum, each) => sum + each.length, 0);
  return diffIndices(old, lines(text)).map(({ buffer1: [line], buffer1Content, buffer2Content }) => {
    const [was, now, from] = [buffer1Content.join(""), buffer2Content.join(""), offset(line)];
    const most = Math.min(was.length, now.length);
    let [head, tail] = [0, 0];
    while (head < most && was[head] === now[head]) head++;
    while (tail < most - head && was.at(-1 - tail) === now.at(-1 - tail)) tail++;
    return { from: from + head, to: from + was.length - tail, insert: now.slice(head, now.length - tail) };
  });
}
