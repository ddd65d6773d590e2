import { send } from "../shared/api";
import { Button, Tag } from "../shared/controls";
import { open } from "../shared/Dialog";
import { QuickTracker } from "../shared/QuickTracker";
import { figure } from "../shared/words";
import { AttackWith } from "./dialogs/PlayCharacter";
import { everyone, view } from "./screen";

export function FightTracker() {
  const { fight, quick_fight } = view();
  if (quick_fight)
    return (
      <QuickTracker fight={quick_fight}>
        <Button onClick={() => send({ do: "end_fight" })}>
          {quick_fight.over ? "Put it away" : "Call it off"}
        </Button>
      </QuickTracker>
    );
  if (!fight) return null;
  return (
    <section class="card lit stack tight fight" aria-label="Fight">
      <div class="row">
        <h2 class="grow">Fight · round {fight.round}</h2>
        <Button onClick={() => send({ do: "next_turn" })}>Next turn</Button>
        <Button onClick={() => send({ do: "end_fight" })}>End the fight</Button>
      </div>
      <ol>
        {fight.order.map(({ name, now, acted, down }, place) => {
          const member = everyone().find(({ sheet }) => sheet.name === name);
          const health = member?.sheet.tracks[0];
          return (
            <li key={name} class={acted || down ? "muted" : ""} aria-current={now ? "step" : undefined}>
              <span class="grow">
                {name} {now && <Tag look="core">NOW</Tag>} {down && <Tag look="bad">Down</Tag>}
              </span>
              {health && <span class="small">{`${figure(health.pool)}/${health.rating}`}</span>}
              <Button
                look="quiet slim"
                label={`Move ${name} earlier`}
                disabled={!place}
                onClick={() => send({ do: "move_turn", who: name, position: place })}
              >
                ↑
              </Button>
              <Button
                look="quiet slim"
                label={`Jump in with ${name}`}
                disabled={now || acted || down}
                onClick={() => send({ do: "move_turn", who: name })}
              >
                Jump in
              </Button>
              <Button
                look={now ? "slim primary" : "slim"}
                label={`Attack with ${name}`}
                disabled={down}
                onClick={() => member && open(<AttackWith id={member.id} />)}
              >
                Attack
              </Button>
            </li>
          );
        })}
      </ol>
    </section>
  );
}
