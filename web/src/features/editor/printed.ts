import { signal } from "@preact/signals";

/** Whether the printed page is beside the text. Only notes that were made from a PDF have one. */
export const printedPage = signal<"none" | "hidden" | "shown">("none");
