// Fingers and the mouse on the corkboard: one drags what it lands on or else pans, two pinch, and the wheel zooms.
import type { Camera } from "./camera";
import type { Point } from "./geometry";

/** Something that is being dragged. `by` is in the board's units, and `at` is on the screen. */
export interface Drag {
  move(by: Point, at: Point): void;
  drop(by: Point, at: Point): void;
  cancel(): void;
}

/** Pixels that a tap may wander. */
const TAP = 6;

const pointOf = (event: MouseEvent): Point => ({ x: event.clientX, y: event.clientY });

/** `pickUp` says what a press that has begun to move drags, if anything. Returns a function that stops listening. */
export function listen(camera: Camera, pickUp: (press: PointerEvent) => Drag | null, touched: () => void) {
  const { frame } = camera;
  const pointers = new Map<number, Point>();
  let press: PointerEvent | null = null;
  let held: { drag: Drag; from: Point } | null = null;
  let moved = false;

  const travelled = (from: Point, at: Point): Point => {
    const now = camera.onBoard(at);
    return { x: now.x - from.x, y: now.y - from.y };
  };

  function down(event: PointerEvent): void {
    if (event.button > 0) return;
    // A pointer whose release was never heard of must not turn this one into a pinch.
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, pointOf(event));
    held?.drag.cancel();
    held = null;
    moved = pointers.size > 1;
    press = moved ? null : event;
  }

  function move(event: PointerEvent): void {
    const [was, now] = [pointers.get(event.pointerId), pointOf(event)];
    if (!was) return;
    if (press) {
      if (Math.hypot(now.x - was.x, now.y - was.y) < TAP) return;
      const drag = pickUp(press);
      held = drag && { drag, from: camera.onBoard(was) };
      press = null;
      moved = true;
      frame.setPointerCapture(event.pointerId);
    }
    touched();
    pointers.set(event.pointerId, now);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (held) held.drag.move(travelled(held.from, now), now);
    else if (other) pinch(was, now, other);
    else camera.pan(now.x - was.x, now.y - was.y);
  }

  function pinch(was: Point, now: Point, other: Point): void {
    const apart = ({ x, y }: Point) => Math.max(Math.hypot(x - other.x, y - other.y), 1);
    camera.pan((now.x - was.x) / 2, (now.y - was.y) / 2);
    camera.zoom(apart(now) / apart(was), { x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 });
  }

  function up(event: PointerEvent): void {
    if (!pointers.delete(event.pointerId)) return;
    if (event.type === "pointerup") held?.drag.drop(travelled(held.from, pointOf(event)), pointOf(event));
    else held?.drag.cancel();
    held = press = null;
  }

  function wheel(event: WheelEvent): void {
    event.preventDefault();
    touched();
    // A trackpad's pinch comes as small turns of the wheel, with Ctrl.
    const turn = Math.max(-100, Math.min(event.deltaY * (event.ctrlKey ? 5 : 1), 100));
    camera.zoom(Math.exp(-turn / 500), pointOf(event));
  }

  const listening = new AbortController();
  const { signal } = listening;
  frame.addEventListener("pointerdown", down, { signal });
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", up, { signal });
  addEventListener("pointercancel", up, { signal });
  frame.addEventListener("wheel", wheel, { signal, passive: false });
  // The end of a drag is not a tap. `detail` is 0 for the keyboard.
  frame.addEventListener("click", (event) => moved && event.detail && event.stopPropagation(), {
    signal,
    capture: true,
  });
  // The browser scrolls to whatever takes the focus, which is the camera's job.
  frame.addEventListener("scroll", () => frame.scrollTo(0, 0), { signal });
  return () => listening.abort();
}
