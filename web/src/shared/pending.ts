import { signal } from "@preact/signals";

/** How many commands the table has yet to answer. */
export const unanswered = signal(0);
