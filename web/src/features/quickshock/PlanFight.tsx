// An Insurgency test before a fight, for a bonus to everyone's Fighting.
import { useState } from "preact/hooks";
import { send } from "../../shared/api";
import { Check, Choices } from "../../shared/controls";
import { names, view } from "../../shared/gmView";
import { capital } from "../../shared/words";
import { deck } from "../cards/deck";

const SITES = ["civilian", "military", "ultra-secure"] as const;

export function PlanFight() {
  const [site, setSite] = useState<(typeof SITES)[number]>("civilian");
  const [defending, setDefending] = useState(false);
  const [push, setPush] = useState(false);
  const [asked, setAsked] = useState("");
  const { planner, planner_push } = deck.value;
  const planners = view().party.filter(
    ({ sheet }) => !sheet.cannot_fight && sheet.abilities.some(({ listed_as }) => listed_as === planner),
  );
  if (!planners.length) return null;
  const call = (who: string) =>
    send({ do: "plan_fight", who, site, defending, push: push && defending }, () => setAsked(who));
  return (
    <details>
      <summary>Plan it first, with {planner}</summary>
      {asked ? (
        <p role="status">{asked} has been asked. A success adds itself to everyone’s next fight.</p>
      ) : (
        <div class="stack">
          <Choices
            legend="The place"
            look="slim"
            options={SITES}
            chosen={site}
            onPick={setSite}
            show={capital}
          />
          <Check label="They are defending it" on={defending} set={setDefending} />
          {defending && <Check label={`With a ${planner_push} Push, for +4`} on={push} set={setPush} />}
          <Choices legend="Who plans it?" options={names(planners)} onPick={call} />
        </div>
      )}
    </details>
  );
}
