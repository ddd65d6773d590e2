// Three-way merging of her text with one that was changed elsewhere.
import { diff3Merge } from "node-diff3";

/** A passage that both sides changed, differently. */
export interface Clash {
  mine: string;
  theirs: string;
}
export type Piece = string | Clash;
export type Side = keyof Clash | "both";

// A line takes the blank ones after it, since many identical tokens make the comparison slow.
export const lines = (text: string) => text.match(/[^\n]*\n+|[^\n]+/g) ?? [];
const words = (text: string) => text.match(/\S+\s*|\s+/g) ?? [];
const LONGEST_BY_WORD = 20_000;

function mergeBy(split: (text: string) => string[], mine: string, base: string, theirs: string) {
  return diff3Merge(split(mine), split(base), split(theirs)).map(({ ok, conflict }) =>
    conflict
      ? { mine: conflict.a.join(""), base: conflict.o.join(""), theirs: conflict.b.join("") }
      : ok.join(""),
  );
}

/** Merges by line, and then by word where both changed a line. A clash is given as whole lines. */
export function merge(mine: string, base: string, theirs: string): Piece[] {
  if (theirs === base || theirs === mine) return [mine];
  if (mine === base) return [theirs];
  return mergeBy(lines, mine, base, theirs).map((piece) => {
    if (typeof piece === "string" || piece.mine.length + piece.theirs.length > LONGEST_BY_WORD) return piece;
    const finer = mergeBy(words, piece.mine, piece.base, piece.theirs);
    return finer.every((each) => typeof each === "string") ? finer.join("") : piece;
  });
}

export const clashesIn = (pieces: Piece[]) => pieces.filter((piece) => typeof piece !== "string");

/** The text, with each clash settled as `side` says. */
export function settled(pieces: Piece[], side: (clash: Clash) => Side): string {
  const text = (clash: Clash, chosen: Side) =>
    chosen === "both" ? clash.mine.replace(/([^\n])$/, "$1\n\n") + clash.theirs : clash[chosen];
  return pieces.map((piece) => (typeof piece === "string" ? piece : text(piece, side(piece)))).join("");
}
