// Which private words this browser has shown.
import { signal } from "@preact/signals";
import type { PrivateWord } from "../../generated/types";
import { table } from "../../shared/api";
import { recall, store } from "../../shared/stored";

const marked = signal<string[]>([]);
// An id is its conversation's, and then a number.
const nameOf = ({ id, from_gm }: PrivateWord) => `heard:${table}:${+from_gm}:${id.replace(/\d+$/, "")}`;

/** Whether the other side spoke last, and that has yet to be shown here. */
export function isUnread(words: PrivateWord[], asGm: boolean): boolean {
  const last = words.at(-1);
  if (!last || last.from_gm === asGm) return false;
  return !marked.value.includes(last.id) && recall(nameOf(last)) !== last.id;
}

export function markRead(word: PrivateWord): void {
  store(nameOf(word), word.id);
  marked.value = [...marked.value, word.id];
}
