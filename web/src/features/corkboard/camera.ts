// Which part of the corkboard a screen is looking at.
import type { Board } from "../board/cards";
import { around, type Box, boxOf, middleOf, type Point } from "./geometry";

const SCALES = { least: 0.02, most: 4 };
/** Pixels kept between the frame and a card that is brought into sight. */
const MARGIN = 55;
const clamped = (value: number, least: number, most: number) => Math.max(least, Math.min(value, most));

export function boundsOf(board: Board): Box {
  const boxes = [...board.cards.values()].map((card) => boxOf(card));
  return boxes.length ? around(boxes, 55) : { left: 0, top: 0, right: 800, bottom: 400 };
}

/** It sets the sheet's transform itself, so that panning draws nothing again. */
export class Camera {
  scale = 1;
  private at: Point = { x: 0, y: 0 };

  constructor(
    readonly frame: HTMLElement,
    private readonly sheet: HTMLElement,
  ) {}

  private set(x: number, y: number, scale: number, glide: boolean): void {
    this.at = { x, y };
    this.scale = scale;
    this.sheet.style.transitionDuration = glide ? "" : "0s";
    this.sheet.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
  }

  /** The point of the board that is under a point of the screen. */
  onBoard({ x, y }: Point): Point {
    const { left, top } = this.frame.getBoundingClientRect();
    return { x: (x - left - this.at.x) / this.scale, y: (y - top - this.at.y) / this.scale };
  }

  pan(across: number, down: number, glide = false): void {
    this.set(this.at.x + across, this.at.y + down, this.scale, glide);
  }

  /** Zooms about a point of the screen, or else glides about the middle. */
  zoom(factor: number, about?: Point): void {
    const fixed = this.onBoard(about ?? middleOf(this.frame.getBoundingClientRect()));
    const scale = clamped(this.scale * factor, SCALES.least, SCALES.most);
    const change = this.scale - scale;
    this.set(this.at.x + fixed.x * change, this.at.y + fixed.y * change, scale, !about);
  }

  /** Shows all of a box, or if that would take a scale under `least`, the part of it around `focus`. */
  show(box: Box, [least, most]: [number, number], focus = middleOf(box), glide = true): void {
    const { clientWidth: width, clientHeight: height } = this.frame;
    const whole = Math.min(width / (box.right - box.left), height / (box.bottom - box.top));
    const scale = clamped(whole, Math.max(least, SCALES.least), most);
    const offset = (room: number, from: number, to: number, wanted: number) => {
      const half = room / scale / 2;
      const middle = to - from <= 2 * half ? (from + to) / 2 : clamped(wanted, from + half, to - half);
      return room / 2 - middle * scale;
    };
    this.set(
      offset(width, box.left, box.right, focus.x),
      offset(height, box.top, box.bottom, focus.y),
      scale,
      glide,
    );
  }

  sees({ left, top, right, bottom }: Box): boolean {
    const { x, y } = this.at;
    const across = x + left * this.scale >= 0 && x + right * this.scale <= this.frame.clientWidth;
    return across && y + top * this.scale >= 0 && y + bottom * this.scale <= this.frame.clientHeight;
  }

  /** Pans no further than it takes to have a box in sight. */
  bringIn(box: Box): void {
    const needed = (at: number, room: number, from: number, to: number) =>
      Math.max(MARGIN - (at + from * this.scale), Math.min(room - MARGIN - (at + to * this.scale), 0));
    const { clientWidth: width, clientHeight: height } = this.frame;
    this.pan(
      needed(this.at.x, width, box.left, box.right),
      needed(this.at.y, height, box.top, box.bottom),
      true,
    );
  }
}
