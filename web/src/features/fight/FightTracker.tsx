import "./fight.css";
import { send } from "../../shared/api";
import { Button, Tag } from "../../shared/controls";
import { open } from "../../shared/Dialog";
import { page } from "../../shared/gmPage";
import { everyone, view } from "../../shared/gmView";
import { figure } from "../../shared/words";
import { AttackWith, PlayCharacter } from "../cast/PlayCharacter";
import { QuickTracker } from "../quickshock/QuickTracker";

// The number after a foe's name, which stays in sight when a long name is cut short.
const NUMBER = / \d+$/;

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
  const elsewhere = !["here", "scene"].includes(page.value.at);
  const turn = fight.order.find(({ now }) => now)?.name;
  const foes = fight.order.filter(({ foe }) => foe);
  const beaten = foes.length > 0 && foes.every(({ down }) => down);
  return (
    <section class="card lit stack tight fight" aria-label="Fight">
      <div class="row">
        <h2 class="grow">
          Fight · round {fight.round}
          {beaten ? " · every foe is down" : elsewhere && turn && ` · ${turn}`}
        </h2>
        <Button onClick={() => send({ do: "next_turn" })}>Next turn</Button>
        <Button look={beaten ? "primary" : ""} onClick={() => send({ do: "end_fight" })}>
          End the fight
        </Button>
      </div>
      <ol hidden={elsewhere}>
        {fight.order.map(({ name, now, acted, down }, place) => {
          const member = everyone().find(({ sheet }) => sheet.name === name);
          const health = member?.sheet.tracks[0];
          return (
            <li key={name} class={acted || down ? "muted" : ""} aria-current={now ? "step" : undefined}>
              <Button
                look="quiet fighter"
                title={name}
                onClick={() => member && open(<PlayCharacter id={member.id} />)}
              >
                <span>{name.replace(NUMBER, "")}</span> {name.match(NUMBER)?.[0]}
              </Button>
              {now && <Tag look="core">NOW</Tag>} {down && <Tag look="bad">Down</Tag>}
              {!down && member?.sheet.moves.lost_turn && <Tag look="bad">No turn</Tag>}
              {health && <span class="small muted health">{`${figure(health.pool)}/${health.rating}`}</span>}
              <Button
                look="quiet slim"
                label={`Move ${name} earlier`}
                title="One place earlier"
                disabled={!place}
                onClick={() => send({ do: "move_turn", who: name, position: place })}
              >
                ↑
              </Button>
              <Button
                look="quiet slim"
                label={`Jump in with ${name}`}
                title="Jump in: act now"
                disabled={now || acted || down}
                onClick={() => send({ do: "move_turn", who: name })}
              >
                ⇈
              </Button>
              <Button
                look={now && !beaten ? "slim primary" : "slim"}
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
