// The GM's live view, and look-ups in it.

import { computed, signal } from "@preact/signals";
import type { CastView, Clue, GmView, RoomView, Scene } from "../generated/types";
import { byName } from "./words";

export type View = GmView & { room: RoomView };
export const live = signal<View | null>(null);

/** The GM's view. Call it only from components that are drawn once the view has arrived. */
export function view(): View {
  if (!live.value) throw new Error("The view has not arrived yet.");
  return live.value;
}

const notes = computed(() => live.value?.notes);
const improvised = computed(() => live.value?.case.improvised);

export const scenes = computed(
  () =>
    new Map<string, Scene>(
      [...(notes.value?.scenes ?? []), ...(improvised.value ?? [])].map((scene) => [scene.id, scene]),
    ),
);

export interface Placed {
  clue: Clue;
  asks: string;
}

/** Every clue: the written ones, then any that she made up or has since cut from her notes. */
export const cluesById = computed(() => {
  const { notes, case: progress } = view();
  const all = new Map<string, Placed>(notes.clues.map((placed) => [placed.clue.id, placed]));
  for (const { clue } of Object.values(progress.found))
    if (!all.has(clue.id)) all.set(clue.id, { clue, asks: "" });
  return all;
});

/** Each scene's clues, where she has put them. */
export const cluesByScene = computed(() => {
  const placed = new Map<string, Placed[]>();
  for (const each of cluesById.value.values()) {
    const scene = view().case.moved[each.clue.id] ?? each.clue.scene;
    placed.set(scene, [...(placed.get(scene) ?? []), each]);
  }
  return placed;
});

export const names = (cast: CastView[]) => cast.filter((each) => !each.gone).map((each) => each.sheet.name);
export const everyone = () => [...view().party, ...view().foes];
export const isFoe = (id: string) => view().foes.some((foe) => foe.id === id);
export const castMember = (id: string) => everyone().find((each) => each.id === id);

export function generalAbilities(): string[] {
  const listed = view().rules.abilities.filter(({ kind }) => kind !== "investigative");
  const held = everyone().flatMap(({ sheet }) => sheet.abilities.filter((each) => !each.investigative));
  return [...new Set([...listed.map(({ name }) => name), ...held.map((each) => each.listed_as)])].sort(
    byName,
  );
}
