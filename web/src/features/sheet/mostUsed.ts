// How often this phone has used each ability at this table.
import { signal } from "@preact/signals";
import { table } from "../../shared/api";
import { recall, store } from "../../shared/stored";

const SLOT = `used:${table}`;
const SHOWN = 4;

const counts = signal(new Map<string, number>(JSON.parse(recall(SLOT) || "[]")));
const uses = (name: string) => counts.value.get(name) ?? 0;

export function countUse(name: string): void {
  counts.value = new Map(counts.value).set(name, uses(name) + 1);
  store(SLOT, JSON.stringify([...counts.value]));
}

/** They keep the sheet's order, so that they do not trade places with each use. */
export function mostUsed<T extends { name: string }>(abilities: T[]): T[] {
  const used = abilities.filter(({ name }) => uses(name));
  const top = [...used].sort((one, other) => uses(other.name) - uses(one.name)).slice(0, SHOWN);
  return used.filter((ability) => top.includes(ability));
}
