// A QuickShock fight, filling in as the players answer.
import type { ComponentChildren } from "preact";
import type { QuickFightView } from "../../generated/types";
import { Tag } from "../../shared/controls";
import { signed } from "../../shared/words";

export function QuickTracker({ fight, children }: { fight: QuickFightView; children?: ComponentChildren }) {
  const { objective, foe, turns, over, victory, total, brawl } = fight;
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
      </ol>
    </section>
  );
}
