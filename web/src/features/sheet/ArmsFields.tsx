// The finer points of a sheet's arms: which ability each weapon uses, and what the armor stops.
import type { SheetView } from "../../generated/types";
import { Field, Select } from "../../shared/controls";
import { view } from "../../shared/gmView";

export const HARMS: Record<string, string> = { blunt: "blunt blows", blade: "blades", bullet: "bullets" };

type Typed = Record<string, string>;

export interface Arms {
  abilities: Typed;
  armor: Typed;
}

export const typedArms = (sheet?: SheetView): Arms => ({
  abilities: sheet?.weapon_abilities ?? {},
  armor: Object.fromEntries(Object.entries(sheet?.armor_against ?? {}).map(([harm, n]) => [harm, String(n)])),
});

/** The fields of a command, without blanks or weapons that have been taken off the sheet. */
export function armsOf({ abilities, armor }: Arms, weapons: string[]) {
  const stated = Object.entries(abilities).filter(([weapon, ability]) => ability && weapons.includes(weapon));
  const stops = Object.entries(armor).filter(([, points]) => points !== "");
  return {
    weapon_abilities: Object.fromEntries(stated),
    armor_against: Object.fromEntries(stops.map(([harm, points]) => [harm, Number(points)])),
  };
}

interface Props {
  sheet: SheetView | undefined;
  weapons: string[];
  /** The abilities typed on the sheet so far. */
  rated: string[];
  arms: Arms;
  set: (arms: Arms) => void;
}

export function ArmsFields({ sheet, weapons, rated, arms, set }: Props) {
  const { rules } = view();
  const investigative = (name: string) =>
    rules.abilities.some((each) => each.name === name && each.kind === "investigative");
  const general = [rules.close_up, rules.shooting, ...rated.filter((name) => !investigative(name))];
  const guess = (weapon: string) =>
    !sheet?.weapon_abilities[weapon] && sheet?.weapons.find(({ name }) => name === weapon)?.ability;
  return (
    <>
      {weapons.length > 0 && (
        <div class="row">
          {weapons.map((weapon) => (
            <Select
              key={weapon}
              label={`${weapon} is used with`}
              value={arms.abilities[weapon] ?? ""}
              none={guess(weapon) ? `${guess(weapon)}, by its name` : "What its name suggests"}
              options={[...new Set([...general, arms.abilities[weapon] ?? ""])].filter(Boolean)}
              onPick={(ability) => set({ ...arms, abilities: { ...arms.abilities, [weapon]: ability } })}
            />
          ))}
        </div>
      )}
      <details open={Object.keys(sheet?.armor_against ?? {}).length > 0}>
        <summary>Protection that differs by weapon</summary>
        <div class="row">
          {Object.entries(HARMS).map(([harm, words]) => (
            <Field
              key={harm}
              label={`Points stopped from ${words}`}
              type="number"
              placeholder="as Armor"
              value={arms.armor[harm] ?? ""}
              onInput={(points) => set({ ...arms, armor: { ...arms.armor, [harm]: points } })}
            />
          ))}
        </div>
      </details>
    </>
  );
}
