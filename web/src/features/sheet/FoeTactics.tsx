// A foe's rarer numbers, in the sheet editor.
import type { Tactics } from "../../generated/types";
import { Field } from "../../shared/controls";

export type Typed = Record<keyof Tactics, string>;

const LABELS: Typed = {
  pattern: "Attack Pattern: spends, in order",
  attack_bonus: "Fixed attack bonus",
  attacks: "Attacks a round",
  alertness: "Alertness",
  stealth: "Stealth",
};

export const typedTactics = (tactics?: Tactics): Typed => ({
  pattern: tactics?.pattern.join(", ") ?? "",
  attack_bonus: String(tactics?.attack_bonus ?? ""),
  attacks: String(tactics?.attacks ?? 1),
  alertness: String(tactics?.alertness || ""),
  stealth: String(tactics?.stealth || ""),
});

export const tacticsOf = (typed: Typed): Tactics => ({
  pattern: typed.pattern.match(/\d+/g)?.map(Number) ?? [],
  attack_bonus: typed.attack_bonus === "" ? null : Number(typed.attack_bonus),
  attacks: Number(typed.attacks) || 1,
  alertness: Number(typed.alertness),
  stealth: Number(typed.stealth),
});

export function FoeTactics({ typed, set }: { typed: Typed; set: (typed: Typed) => void }) {
  return (
    <details>
      <summary>How it fights and hides</summary>
      <div class="row end">
        {(Object.keys(LABELS) as (keyof Typed)[]).map((field) => (
          <Field
            key={field}
            label={LABELS[field]}
            type={field === "pattern" ? "text" : "number"}
            value={typed[field]}
            onInput={(value) => set({ ...typed, [field]: value })}
          />
        ))}
      </div>
    </details>
  );
}
