// Which page the GM screen is showing. Each has its line in gm/places.tsx.
import { signal } from "@preact/signals";
import { watchForTaps } from "./taps";

export type Page =
  | { at: "home" }
  | { at: "here" | "background" }
  | { at: "search"; words?: string }
  | { at: "book" | "timeline" }
  | { at: "scene"; id: string }
  | { at: "board" | "list" }
  | { at: "check" | "rehearsal" | "map" | "matrix" }
  | { at: "write"; notes?: string; file?: string; line?: number }
  | { at: "source"; file?: string; line?: number };

export const page = signal<Page>({ at: "here" });
export const navOpen = signal(false);

export function go(to: Page): void {
  page.value = to;
  navOpen.value = false;
  const main = document.querySelector("main");
  main?.scrollTo(0, 0);
  // Moves the focus to the new page, after a closing dialog has given it back.
  setTimeout(() => main?.contains(document.activeElement) || main?.focus({ preventScroll: true }), 30);
}

/** Gives what to do once a command has gone through. If she has moved on meanwhile, she is not pulled back. */
export function goWhenDone(to: Page): () => void {
  const from = page.value;
  const hasTapped = watchForTaps();
  return () => {
    if (!hasTapped()) {
      go(to);
      // The button that has the focus may be about to leave the page.
      document.querySelector("main")?.focus({ preventScroll: true });
    } else if (page.value === from) page.value = to;
  };
}
