// Shapes on the corkboard, in its own units. A card hangs from its pin, at the middle of its top edge.
import { range } from "../../shared/words";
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

/** The point `t` of the way along a string. With another `u`, the control point of the stretch between the two. */
function along(start: Point, end: Point, t: number, u = t): Point {
  const bow = bowOf(start, end);
  const on = (axis: keyof Point) =>
    (1 - t) * (1 - u) * start[axis] + (t + u - 2 * t * u) * bow[axis] + t * u * end[axis];
  return { x: on("x"), y: on("y") };
}

/** The SVG path of a string, or of a stretch of it. */
export function curve(start: Point, end: Point, from = 0, to = 1): string {
  const point = (t: number, u = t) => Object.values(along(start, end, t, u)).join(" ");
  return `M${point(from)}Q${point(from, to)} ${point(to)}`;
}

const STEPS = range(0, 40).map((step) => step / 40);

/** A string goes under its own two cards, to keep their words clear, and over any other, to show that it only passes. */
export function stretches([start, end]: [Card, Card]): { under: string; over: string } {
  const own = [boxOf(start), boxOf(end)];
  const clear = STEPS.filter((t) => !own.some((box) => holds(box, along(start, end, t), 6)));
  const [from = 0.5, to = 0.5] = [clear[0], clear.at(-1)];
  return { under: curve(start, end, 0, from) + curve(start, end, to, 1), over: curve(start, end, from, to) };
}

const FROM_THE_MIDDLE = STEPS.slice(4, -4).sort((one, other) => Math.abs(one - 0.5) - Math.abs(other - 0.5));

/** Where a string's label goes: as near its middle as covers no card. */
export function labelPlace(start: Point, end: Point, label: string, cards: Box[]): Point {
  const places = FROM_THE_MIDDLE.map((t) => along(start, end, t));
  const reach = Math.min(22 + 4.3 * label.length, 110);
  const clearBy = (across: number, down: number) =>
    places.find(
      ({ x, y }) =>
        !cards.some(
          (box) =>
            x + across > box.left && x - across < box.right && y + down > box.top && y - down < box.bottom,
        ),
    );
  return clearBy(reach, 18) ?? clearBy(reach / 2, 8) ?? clearBy(0, 0) ?? along(start, end, 0.5);
}
