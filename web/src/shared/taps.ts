// Makes a tap act once, on every control of the page.
//
// The second half of a double tap is dropped before any handler sees it, whether it lands on the same
// control or on whatever has taken that control's place. A control on which each tap counts, such as a
// stepper, says so with `data-repeats`.

/** Milliseconds within which another tap in the same place belongs to the first. */
const DOUBLE_TAP = 500;
/** Milliseconds that a person needs to see that the screen has changed. */
export const REACTION = 350;
/** How many pixels apart the two halves of a double tap can land. */
const REACH = { mouse: 8, finger: 28 };

const CONTROL =
  "button, [role=button], a, summary, input[type=checkbox], input[type=radio], input[type=file]";

let last: { control: Element; x: number; y: number; until: number } | null = null;
let enterUntil = 0;
let taps = 0;
let reach = REACH.finger;

const controlOf = (event: Event) => (event.target as Element).closest(CONTROL);

function isSecondHalf(event: MouseEvent): boolean {
  if (!last) return false;
  const same = controlOf(event) === last.control;
  if (same && last.control.hasAttribute("data-repeats")) return false;
  // `detail` is 0 for the keyboard, and 2 for a double click at whatever speed the user has set.
  const near = event.detail > 0 && Math.hypot(event.clientX - last.x, event.clientY - last.y) <= reach;
  return (same || near) && (event.timeStamp < last.until || event.detail === 2);
}

function drop(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

function onClick(event: MouseEvent): void {
  const control = controlOf(event);
  if (isSecondHalf(event)) drop(event);
  // A click on a label comes here again, as a click on its checkbox.
  else if (control) {
    last = { control, x: event.clientX, y: event.clientY, until: event.timeStamp + DOUBLE_TAP };
    taps++;
  }
}

/** Gives a function that says whether another control has been tapped since this call. */
export function watchForTaps(): () => boolean {
  const before = taps;
  return () => taps !== before;
}

/** Enter twice, or held down, acts once. Any other key shows that the next tap is meant. */
function onKey(event: KeyboardEvent): void {
  if (event.key === " " && controlOf(event)) return;
  if (event.key !== "Enter") forget();
  else if ((event.target as Element).closest("textarea, [contenteditable], [data-repeats]")) return;
  else if (event.repeat || event.timeStamp < enterUntil) drop(event);
  else enterUntil = event.timeStamp + DOUBLE_TAP;
}

function forget(): void {
  last = null;
  enterUntil = 0;
}

/** Call when the table answers a tap: the screen changes then, and perhaps under the finger. */
export function answered(): void {
  if (last) last.until = Math.max(last.until, performance.now() + REACTION);
}

export function guardTaps(): void {
  const first = { capture: true };
  addEventListener("click", onClick, first);
  addEventListener("keydown", onKey, first);
  addEventListener("input", (event) => controlOf(event) || forget(), first);
  // Dropping the press too keeps the focus where the first tap put it.
  addEventListener("mousedown", (event) => isSecondHalf(event) && drop(event), first);
  addEventListener(
    "pointerdown",
    (event) => {
      reach = event.pointerType === "mouse" ? REACH.mouse : REACH.finger;
    },
    first,
  );
}
