// The clue or test that she is pointing at: its words and its buttons light up together.
import { signal } from "@preact/signals";

export const lit = signal("");

/** Handlers for an element that lights `mark` while it is pointed at or holds the focus. */
export function lights(mark: string) {
  const on = () => {
    lit.value = mark;
  };
  const off = () => {
    if (lit.value === mark) lit.value = "";
  };
  // A finger leaves as soon as it lifts, and what it tapped should stay lit.
  const leave = (event: PointerEvent) => event.pointerType === "touch" || off();
  return { onPointerEnter: on, onPointerLeave: leave, onFocusIn: on, onFocusOut: off };
}

/** Lights a clue's row and scrolls to it. A moved clue has a row in two scenes, so `from` says which. */
export function showRow(clue: string, from: Element): void {
  lit.value = clue;
  const row = from.closest(".notes")?.querySelector(`[data-row="${CSS.escape(clue)}"]`);
  row?.scrollIntoView({ block: "nearest" });
}
