// A QuickShock fight, filling in as the players answer.
import type { ComponentChildren } from "preact";
import type { QuickFightView } from "../../generated/types";
import { send } from "../../shared/api";
import { Choices, Tag } from "../../shared/controls";
import { capital, signed } from "../../shared/words";

export function QuickTracker({ fight, children }: { fight: QuickFightView; children?: ComponentChildren }) {
  const { objective, foe, turns, over, victory, total, brawl, staying_out, other_objectives } = fight;
  const result = brawl ? "Over" : victory ? "Victory" : "Defeat";
  return (
    <section class="card lit stack tight" aria-label="Fight">
      <div class="row spread">
        <p>
          <b>
            Fight{foe && ` with ${foe}`}, to {objective}
          </b>{" "}
          {over && (
            <Tag look={victory || brawl ? "core" : "bad"}>
              {result} {total !== null && signed(total)}
            </Tag>
          )}
        </p>
        {children}
      </div>
      <ol class="log">
        {turns.map(({ name, ready, side, ability, spend, margin, card }) => (
          <li class="row spread" key={name}>
            <span>
              {name} {side && <Tag>{side}</Tag>} {card && <Tag look="bad">{card}</Tag>}
            </span>
            <span class="muted">
              {!ready ? "choosing…" : spend === null ? "ready" : `${ability}, ${spend} spent`}
              {margin !== null && <b> · margin {signed(margin)}</b>}
            </span>
          </li>
        ))}
        {staying_out.map((name) => (
          <li class="row spread muted" key={name}>
            <span>{name}</span> <span>stays out</span>
          </li>
        ))}
      </ol>
      {other_objectives.length > 0 && (
        <details>
          <summary>Change the objective</summary>
          <Choices
            legend="If they all agree, the victory can be any of these."
            look="slim"
            options={other_objectives}
            show={capital}
            onPick={(objective) => send({ do: "change_objective", objective })}
          />
        </details>
      )}
    </section>
  );
}
