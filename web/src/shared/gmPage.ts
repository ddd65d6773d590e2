// Which page the GM screen is showing.
import { signal } from "@preact/signals";

export type Page =
  | { at: "here" | "background" | "map" | "board" | "matrix" | "check" | "search" }
  | { at: "scene"; id: string }
  | { at: "source"; file?: string; line?: number };

export const page = signal<Page>({ at: "here" });
export const navOpen = signal(false);

export function go(to: Page): void {
  page.value = to;
  navOpen.value = false;
  const main = document.querySelector("main");
  main?.scrollTo(0, 0);
  // The keyboard follows her eye. A dialog that is closing gives the focus back first.
  setTimeout(() => main?.contains(document.activeElement) || main?.focus({ preventScroll: true }), 30);
}
