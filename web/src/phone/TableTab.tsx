// Everyone else: the turn order, the party and the foes in sight.

import { Conditions, Tracks } from "../features/sheet/Sheet";
import type { PlayerView } from "../generated/types";
import { Tag } from "../shared/controls";
import { Portrait } from "../shared/Portrait";

export function TableTab({ view }: { view: PlayerView }) {
  return (
    <>
      <p class="muted">{view.clock}</p>
      {view.fight && (
        <section>
          <h2 class="eyebrow">Round {view.fight.round}</h2>
          <ol class="log">
            {view.fight.order.map(({ name, now, down }) => (
              <li key={name}>
                {name} {now && <Tag look="core">NOW</Tag>} {down && <Tag look="bad">Down</Tag>}
              </li>
            ))}
          </ol>
        </section>
      )}
      {view.allies.map((ally) => (
        <section class="card stack tight" key={ally.name}>
          <div class="row">
            <Portrait name={ally.name} picture={view.portraits[ally.name]} />
            <b>{ally.name}</b>
            <Conditions conditions={ally.conditions} />
            <Conditions conditions={ally.cards} kind="card" />
          </div>
          <Tracks tracks={ally.tracks} />
        </section>
      ))}
      {view.foes.length > 0 && <h2 class="eyebrow">Against you</h2>}
      {view.foes.map((foe) => (
        <section class="card" key={foe.name}>
          <b>{foe.name}</b> {foe.down && <Tag look="bad">Down</Tag>}
          <p class="muted written">{foe.description}</p>
        </section>
      ))}
    </>
  );
}
