// Offering dedicated pools on a roll.
import { useState } from "preact/hooks";
import type { PossessionView, SheetView } from "../../generated/types";
import { Choices } from "../../shared/controls";
import { range } from "../../shared/words";

/** A sheet's dedicated pools for one of its abilities. */
export function poolsFor({ possessions, abilities }: SheetView, ability: string): PossessionView[] {
  const listed = abilities.find(({ name }) => name === ability)?.listed_as ?? ability;
  return possessions.filter((item) => item.ability === listed);
}

/** The points drawn from each pool, as a command's `draw`, and the controls that choose them. */
export function useDraw(pools: PossessionView[]) {
  const [picked, setPicked] = useState<Record<string, number>>({});
  const draw = Object.fromEntries(pools.map(({ key, count }) => [key, Math.min(picked[key] ?? 0, count)]));
  const controls = pools.map(({ key, label, count }) => (
    <Choices
      key={key}
      legend={`Add from ${label}`}
      look="slim"
      options={range(0, Math.min(count, 12))}
      chosen={draw[key] ?? 0}
      onPick={(points) => setPicked({ ...picked, [key]: points })}
    />
  ));
  return [draw, controls] as const;
}
