// The list of what is in the book: fetched once, and again only when the book or her notes change.
import { computed, effect, signal } from "@preact/signals";
import type { EntryRow } from "../../generated/types";
import { get, send } from "../../shared/api";
import { live } from "../../shared/gmView";
import { connected } from "../../shared/live";
import { byName } from "../../shared/words";

/** Null until it has first arrived. */
export const rows = signal<EntryRow[] | null>(null);

let fetched = "";
effect(() => {
  const version = connected.value && live.value?.book.version;
  if (!version || version === fetched) return;
  fetched = version;
  get("/screen/book").then(
    (answer) => {
      if (fetched === version) rows.value = answer.sort((one, other) => byName(one.name, other.name));
    },
    () => {
      fetched = "";
    },
  );
});

export const rowById = computed(() => new Map(rows.value?.map((row) => [row.id, row])));

/** By each name that her notes could call it. This case's entry wins over an earlier one with its name. */
export const rowByName = computed(() => {
  const all = rows.value ?? [];
  const own = [...all.filter((row) => !row.in_this_case), ...all.filter((row) => row.in_this_case)];
  const named = [
    ...own.map((row) => [row.name, row] as const),
    ...all.flatMap((row) => row.written.map((name) => [name, row] as const)),
  ];
  return new Map(named.flatMap(([name, row]) => [name, bare(name)].map((each) => [each, row] as const)));
});

/** "The Deep Store" is also written "the Deep Store". */
const bare = (name: string) => name.replace(/^the (?=\p{Lu})/iu, "");

/** Splits a text at the book's names: every second piece is a name. */
export const splitAtNames = computed(() => {
  const names = [...rowByName.value.keys()].sort((one, other) => other.length - one.length);
  const any = names.map((name) => name.replace(/[.*+?^${}()|[\]\\/]/g, "\\$&")).join("|");
  // Safari before 16.4 cannot look behind, so the letter before a name is checked by hand.
  const pattern = new RegExp(`(?:${any || "(?!)"})(?![\\p{L}\\p{N}])`, "gu");
  return (text: string) => {
    const pieces: string[] = [];
    let from = 0;
    for (const { 0: name, index = 0 } of text.matchAll(pattern)) {
      if (/[\p{L}\p{N}]/u.test(text.charAt(index - 1))) continue;
      pieces.push(text.slice(from, index), name);
      from = index + name.length;
    }
    return [...pieces, text.slice(from)];
  };
});

/** Reveals it to everyone under the name that they already have for it, and so never unmasks anybody. */
export const revealToAll = ({ id, alias }: EntryRow) =>
  send({ do: "reveal", entry: id, as: alias || null, unmask: false });

export const revealLabel = ({ kind }: EntryRow) => (kind === "person" ? "They meet" : "Reveal");
