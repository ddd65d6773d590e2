// An investigator's mental illness, which only the GM sees. She may choose another in place of the one rolled.
import type { CastView } from "../../generated/types";
import { send } from "../../shared/api";
import { Choices } from "../../shared/controls";
import { view } from "../../shared/gmView";

export function Illness({ member: { illnesses, sheet } }: { member: CastView }) {
  const table = view().rules.illnesses;
  const rolled = illnesses.map((name) => table.includes(name)).lastIndexOf(true);
  if (!illnesses.length) return null;
  const words = `For you alone, their illness: ${illnesses.join(", ")}.`;
  if (rolled < 0) return <p class="muted">{words}</p>;
  const choose = (name: string) => illnesses.map((old, place) => (place === rolled ? name : old));
  return (
    <details>
      <summary>{words}</summary>
      <Choices
        legend="Choose another"
        look="slim"
        options={table}
        chosen={illnesses[rolled] ?? null}
        onPick={(name) => send({ do: "edit_character", who: sheet.name, illnesses: choose(name) })}
      />
    </details>
  );
}
