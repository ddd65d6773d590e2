// A board as the screens use it: each card's words, joined with its pin and its strings.
import type {
  BoardView,
  CorkboardView,
  EntryCardView,
  NoteView,
  Pin,
  StringView,
} from "../../generated/types";
import { capital } from "../../shared/words";

/** The parts of a view that hold a board. */
export interface Boarded {
  board: BoardView;
  corkboard: CorkboardView;
}

export interface Card extends Pin {
  id: string;
  kind: "clue" | "handout" | "note" | "entry" | "theory";
  title: string;
  text: string;
  image: string | null;
  /** Where it came from, in small print. */
  credit: string;
  /** Who holds it, if not everyone. */
  to: string | null;
  notes: NoteView[];
  recalled: boolean;
  theory?: NoteView;
  entry?: EntryCardView;
}

export interface Tie extends StringView {
  ends: [Card, Card];
}

export interface Board {
  heading: string;
  /** Newest first within each kind. */
  cards: Map<string, Card>;
  strings: Tie[];
  groups: Map<string, Card[]>;
}

const CREDITS: Record<string, string> = { handout: "Handout", note: "From the GM", clue: "Clue" };
const BLANK = { title: "", image: null, notes: [], recalled: false };

export function boardOf({ board, corkboard }: Boarded, pins = corkboard.pins): Board {
  const unpinned: Omit<Card, keyof Pin>[] = [
    ...board.items.map((item) => ({
      ...item,
      kind: item.kind as Card["kind"],
      credit: item.credit || (CREDITS[item.kind] ?? ""),
    })),
    ...corkboard.entries.map((entry) => ({
      ...BLANK,
      id: entry.id,
      kind: "entry" as const,
      title: entry.name,
      text: entry.description,
      image: entry.picture?.digest ?? null,
      credit: capital(entry.kind),
      to: entry.to,
      entry,
    })),
    ...[...board.theories].reverse().map((theory) => ({
      ...BLANK,
      id: theory.id,
      kind: "theory" as const,
      text: theory.text,
      credit: `${theory.name}’s theory`,
      to: theory.private ? theory.name : null,
      theory,
    })),
  ];
  const cards = new Map(unpinned.map((card) => [card.id, { x: 0, y: 0, ...card, ...pins[card.id] }]));
  const groups = new Map<string, Card[]>();
  for (const card of cards.values())
    if (card.group) groups.set(card.group, [...(groups.get(card.group) ?? []), card]);
  const strings = corkboard.strings.flatMap((string): Tie[] => {
    const [start, end] = [cards.get(string.start), cards.get(string.end)];
    return start && end ? [{ ...string, ends: [start, end] }] : [];
  });
  return { heading: corkboard.heading || "What we know", cards, strings, groups };
}

/** A few words that tell a card from the others. */
export function nameOf({ caption, title, text }: Card): string {
  const words = caption || title || text || "A picture";
  return words.length > 60 ? `${words.slice(0, 59).trimEnd()}…` : words;
}

export const stringsOn = (board: Board, card: Card) =>
  board.strings.filter(({ ends }) => ends.includes(card));
