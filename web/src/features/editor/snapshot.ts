// The text as it was sent to the server, and the way from places in it to places in what she has typed since.
import { ChangeSet, type Text } from "@codemirror/state";
import type { SourceFile } from "../../generated/types";
import type { ReplyOf } from "../../shared/routes";

/** The server counts code points, and the editor UTF-16 units. They differ after each character that takes two. */
const WIDE = /[\u{10000}-\u{10ffff}]/gu;

export const codePoints = (doc: Text, at: number) => at - (doc.sliceString(0, at).match(WIDE)?.length ?? 0);

class SentFile {
  readonly text: string;
  since: ChangeSet;
  /** Where each character of two units is, in code points. */
  private readonly wide: number[];

  constructor(readonly doc: Text) {
    this.text = doc.toString();
    this.since = ChangeSet.empty(doc.length);
    this.wide = [...this.text.matchAll(WIDE)].map(({ index }, before) => index - before);
  }

  units(point: number): number {
    const later = this.wide.findIndex((at) => at >= point);
    return point + (later < 0 ? this.wide.length : later);
  }
}

export class Snapshot {
  private readonly sent: Map<string, SentFile>;

  constructor(docs: [name: string, doc: Text][]) {
    this.sent = new Map(docs.map(([name, doc]) => [name, new SentFile(doc)]));
  }

  get files(): SourceFile[] {
    return [...this.sent].map(([name, { text }]) => ({ name, text }));
  }

  follow(file: string, changes: ChangeSet): void {
    const sent = this.sent.get(file);
    if (sent) sent.since = sent.since.compose(changes);
  }

  /** Where a stretch that the server gave is now. */
  stretch({ file, start, end }: { file: string; start: number; end: number }) {
    const sent = this.sent.get(file);
    const now = (at: number, side: number) => sent?.since.mapPos(sent.units(at), side) ?? 0;
    return { from: now(start, 1), to: now(end, -1) };
  }

  /** Where a line starts now. */
  line(file: string, number: number): number {
    const sent = this.sent.get(file);
    return sent?.since.mapPos(sent.doc.line(Math.max(1, Math.min(number, sent.doc.lines))).from, 1) ?? 0;
  }

  /** The server's changes to one file, as they apply now. */
  changes(file: string, changes: ReplyOf<"/screen/editor/changes">): ChangeSet | undefined {
    const [sent, own] = [this.sent.get(file), changes.filter((change) => change.file === file)];
    if (!sent || !own.length) return;
    const specs = own.map((each) => ({
      from: sent.units(each.start),
      to: sent.units(each.end),
      insert: each.new,
    }));
    return ChangeSet.of(specs, sent.doc.length).map(sent.since);
  }
}
