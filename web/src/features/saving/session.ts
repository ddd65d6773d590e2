// One mystery's text as she edits it. It saves by itself, and goes on trying after she has left the page.
import { batch, signal } from "@preact/signals";
import type { FileText, OpenedNotes } from "../../generated/types";
import { explain, post, Refused, table } from "../../shared/api";
import { draftKeys, keepDraft, ownKey, readDraft, type Texts } from "./drafts";
import { type Clash, clashesIn, merge, type Side, settled } from "./merge";

/** Milliseconds: the pause that a save waits for, the longest that it waits, and between looks for news. */
const [PAUSE, LONGEST_WAIT, LOOK_EVERY] = [700, 5000, 2500];
const DRAFT_EVERY = 250;
// After sleep or dropped Wi-Fi, a request may never be answered.
const GIVE_UP_AFTER = 20_000;

const textsOf = (files: FileText[]): Texts => Object.fromEntries(files.map(({ name, text }) => [name, text]));

export function inTime<T>(request: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(reject, GIVE_UP_AFTER);
    request.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** What a text file cannot hold: NUL, and half of a surrogate pair. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: it is the character that is looked for
const UNSTORABLE = /[\u0000\ud800-\udfff]/gu;

export class Session {
  /** What the server last had, and her text now. */
  readonly opened;
  readonly files;
  readonly unsaved = signal(false);
  /** Why the last try failed. */
  readonly problem = signal<{ text: string; code: string; offline: boolean } | null>(null);
  /** Notes from elsewhere that clash with her text. Nothing is saved until she has settled it. */
  readonly rival = signal<OpenedNotes | null>(null);
  /** Those who show the text, and must hear when it changes other than by her typing. */
  readonly listeners = new Set<(files: FileText[]) => void>();
  /** False while there is typing that neither the server nor this browser's storage has. */
  safe = true;

  /** The text that hers was changed from. */
  private base: Texts;
  private unanswered: Texts[] = [];
  private merged = false;
  private drafts: string[];
  private work = Promise.resolve();
  private timer: number | undefined;
  private draftTimer: number | undefined;
  private waitingSince = 0;

  constructor(opened: OpenedNotes) {
    this.opened = signal(opened);
    this.files = signal(opened.files);
    this.base = textsOf(opened.files);
    this.drafts = draftKeys(opened.id);
    this.takeUpDraft();
  }

  edit(name: string, text: string): void {
    this.files.value = this.files.value.map((file) => (file.name === name ? { name, text } : file));
    this.unsaved.value = true;
    this.draftTimer ??= setTimeout(() => this.keepDraft(), DRAFT_EVERY);
    this.waitingSince ||= Date.now();
    this.later(Math.min(PAUSE, this.waitingSince + LONGEST_WAIT - Date.now()));
  }

  /** Saves what is unsaved, or else looks for news. It never rejects. */
  sync(): Promise<void> {
    this.work = this.work.then(async () => {
      this.waitingSince = 0;
      try {
        await this.exchange();
        this.problem.value = null;
      } catch (error) {
        const code = error instanceof Refused ? error.code : "";
        this.problem.value = { text: explain(error), code, offline: !(error instanceof Refused) };
      }
      this.keepDraft();
      this.takeUpDraft();
      const pressing = this.unsaved.value && !this.problem.value && !this.rival.value;
      if (!this.waitingSince) this.later(pressing ? PAUSE : LOOK_EVERY);
    });
    return this.work;
  }

  private later(delay: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      if (this.unsaved.value || (this.listeners.size && !document.hidden)) this.sync();
      else if (this.listeners.size) this.later(LOOK_EVERY);
    }, delay);
  }

  private changed(): Texts {
    return textsOf(this.files.value.filter(({ name, text }) => text !== this.base[name]));
  }

  private async exchange(): Promise<void> {
    const { id: notes } = this.opened.value;
    if (this.unanswered.length || this.rival.value || !Object.keys(this.changed()).length) {
      const unless = (this.rival.value ?? this.opened.value).stamp;
      const news = await inTime(post("/screen/writing/open", { notes, unless }));
      const theirs = news.notes ?? this.rival.value;
      if (theirs) this.take(theirs);
    }
    const mine = this.changed();
    if (this.rival.value || !Object.keys(mine).length) return;
    const files = Object.fromEntries(
      Object.entries(mine).map(([name, text]) => [name, text.replace(UNSTORABLE, "\ufffd")]),
    );
    this.unanswered = [...this.unanswered.slice(-2), files];
    this.keepDraft();
    const { version } = this.opened.value;
    const reply = await inTime(post("/screen/writing/save", { notes, version, files, merged: this.merged }));
    if (reply.saved) {
      this.base = { ...this.base, ...mine };
      this.unanswered = [];
      this.merged = false;
    }
    this.take(reply.notes);
  }

  /** Each of their files, merged with hers. */
  private pieces(theirs: OpenedNotes) {
    const mine = this.files.value;
    const gone = mine.filter(({ name }) => !theirs.files.some((file) => file.name === name));
    const fresh = theirs.files.filter(({ name }) => !mine.some((file) => file.name === name));
    // One file gone and one new is a file renamed.
    const renamed = gone.length === 1 && fresh.length === 1 ? gone.pop() : undefined;
    const merged = theirs.files.map(({ name, text }) => {
      const own = mine.find((file) => file.name === name) ?? renamed;
      const wasHers = own && this.unanswered.some((sent) => sent[own.name] === text);
      const base = wasHers ? text : (this.base[own?.name ?? ""] ?? "");
      return { name, pieces: own ? merge(own.text, base, text) : [text] };
    });
    // What she typed in a file that has been removed is offered at the end of the last one.
    for (const { name, text } of gone)
      if (text !== this.base[name]) merged.at(-1)?.pieces.push({ mine: `\n\n${text}`, theirs: "" });
    return merged;
  }

  clashes(): Clash[] {
    const theirs = this.rival.value;
    return theirs ? this.pieces(theirs).flatMap(({ pieces }) => clashesIn(pieces)) : [];
  }

  /** Takes in the server's notes, unless they clash with hers and no `side` says which to keep. */
  private take(theirs: OpenedNotes, side?: (clash: Clash) => Side): void {
    const merged = this.pieces(theirs);
    if (!side && merged.some(({ pieces }) => clashesIn(pieces).length)) {
      this.rival.value = theirs;
      return;
    }
    const files = merged.map(({ name, pieces }) => ({ name, text: settled(pieces, side ?? (() => "mine")) }));
    const before = this.files.value;
    const same = (one: FileText[], other: FileText[]) =>
      one.length === other.length &&
      one.every(({ name, text }, at) => name === other[at]?.name && text === other[at].text);
    this.merged ||= !same(files, theirs.files) && (!!side || !same(files, before));
    this.base = textsOf(theirs.files);
    batch(() => {
      this.opened.value = theirs;
      this.rival.value = null;
      if (!same(files, before)) this.show(files);
    });
  }

  settle(side: (clash: Clash) => Side): void {
    if (this.rival.value) this.take(this.rival.value, side);
    this.sync();
  }

  /** Puts merged text in place of hers, and saves it. */
  replace(files: FileText[]): Promise<void> {
    this.merged = true;
    this.show(files);
    return this.sync();
  }

  private show(files: FileText[]): void {
    this.files.value = files;
    for (const listener of this.listeners) listener(files);
  }

  keepDraft(): void {
    clearTimeout(this.draftTimer);
    this.draftTimer = undefined;
    const mine = this.changed();
    const names = Object.keys(mine);
    const base = Object.fromEntries(names.map((name) => [name, this.base[name] ?? ""]));
    const draft = names.length ? { table, base, mine, unanswered: this.unanswered.slice(-1) } : null;
    this.unsaved.value = !!draft;
    this.safe = keepDraft(ownKey(this.opened.value.id), draft);
  }

  /** Carries on with typing that an earlier page left unsaved. Several drafts are taken one at a time. */
  private takeUpDraft(): void {
    while (!this.unsaved.value && !this.rival.value && this.drafts.length) {
      const key = this.drafts.pop() ?? "";
      const draft = readDraft(key);
      if (!draft) continue;
      const theirs = this.opened.value;
      const renamed = theirs.files.length === 1 && !Object.hasOwn(draft.mine, theirs.files[0]?.name ?? "");
      const texts = { ...(renamed ? {} : this.base), ...draft.mine };
      this.base = { ...this.base, ...draft.base };
      this.unanswered = draft.unanswered;
      this.show(Object.entries(texts).map(([name, text]) => ({ name, text })));
      this.take(theirs);
      this.keepDraft();
      if (this.safe) keepDraft(key, null);
      this.later(0);
    }
  }
}

/** By the mysteries' ids. */
export const sessions = signal<ReadonlyMap<string, Session>>(new Map());

export async function openSession(address: string): Promise<Session> {
  const known = sessions.value.get(address);
  if (known?.unsaved.value) return known;
  const { notes } = await inTime(post("/screen/writing/open", { notes: address }));
  if (!notes) throw new Error("Only a request with a stamp is answered without the notes.");
  const earlier = sessions.value.get(notes.id);
  await earlier?.sync();
  if (earlier) return earlier;
  const session = new Session(notes);
  sessions.value = new Map(sessions.value).set(notes.id, session);
  return session;
}

function keepDrafts(): Session[] {
  const unsaved = [...sessions.value.values()].filter((session) => session.unsaved.value);
  for (const session of unsaved) session.keepDraft();
  return unsaved;
}

addEventListener("pagehide", keepDrafts);
addEventListener("beforeunload", (event) => {
  if (keepDrafts().some((session) => !session.safe)) event.preventDefault();
});
