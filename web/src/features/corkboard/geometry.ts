// Shapes on the corkboard, in its own units. A card hangs from its pin, at the middle of its top edge.
import type { Card } from "../board/cards";

export interface Point {
  x: number;
  y: number;
}

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** What a group's outline adds around its cards. */
export const GROUP_MARGIN = 24;

export const shifted = (point: Point, by: Point): Point => ({ x: point.x + by.x, y: point.y + by.y });

export const middleOf = (box: Box): Point => ({
  x: (box.left + box.right) / 2,
  y: (box.top + box.bottom) / 2,
});

export const holds = (box: Box, { x, y }: Point, margin = 0) =>
  x > box.left - margin && x < box.right + margin && y > box.top - margin && y < box.bottom + margin;

/** No larger than rules/corkboard/layout.py allows for. The height of text is an estimate. */
export function boxOf(card: Card, at: Point = card): Box {
  const letters = (card.caption || card.text).length + (card.title && !card.caption ? 22 : 0);
  const ofText = card.image ? 170 : Math.min(52 + 24 * Math.ceil(letters / 20), 170);
  const [width, height] = card.kind === "entry" ? [170, 235] : [240, ofText];
  return { left: at.x - width / 2, top: at.y, right: at.x + width / 2, bottom: at.y + height };
}

export function around(boxes: Box[], margin: number): Box {
  return {
    left: Math.min(...boxes.map(({ left }) => left)) - margin,
    top: Math.min(...boxes.map(({ top }) => top)) - margin,
    right: Math.max(...boxes.map(({ right }) => right)) + margin,
    bottom: Math.max(...boxes.map(({ bottom }) => bottom)) + margin,
  };
}

/** A few degrees either way, the same on every screen. */
export function tiltOf(id: string): number {
  let hash = 7;
  for (const letter of id) hash = (hash * 31 + letter.charCodeAt(0) * 37) % 1009;
  return ((hash % 9) - 4) * 0.55;
}

/** The control point of a string's curve. It bows upward, to clear the cards between two pins in a row. */
function bowOf(start: Point, end: Point): Point {
  const [across, down] = [end.x - start.x, end.y - start.y];
  const length = Math.hypot(across, down) || 1;
  const bow = (Math.min(length * 0.18, 64) / length) * (across < 0 ? -1 : 1);
  return { x: (start.x + end.x) / 2 + down * bow * 0.6, y: (start.y + end.y) / 2 - across * bow };
}

export function curve(start: Point, end: Point): string {
  const bow = bowOf(start, end);
  return `M${start.x} ${start.y}Q${bow.x} ${bow.y} ${end.x} ${end.y}`;
}

const ALONG = [0.5, 0.56, 0.44, 0.62, 0.38, 0.68, 0.32, 0.74, 0.26, 0.8, 0.2, 0.86, 0.14];

/** Where a string's label goes: as near its middle as covers no card. */
export function labelPlace(start: Point, end: Point, cards: Box[]): Point {
  const bow = bowOf(start, end);
  const at = (t: number): Point => ({
    x: (1 - t) ** 2 * start.x + 2 * t * (1 - t) * bow.x + t ** 2 * end.x,
    y: (1 - t) ** 2 * start.y + 2 * t * (1 - t) * bow.y + t ** 2 * end.y,
  });
  const clearBy = (margin: number) =>
    ALONG.find((t) => {
      const point = at(t);
      return !cards.some((box) => holds(box, point, margin));
    });
  return at(clearBy(22) ?? clearBy(8) ?? 0.5);
}
