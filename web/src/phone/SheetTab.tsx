import { GroupGaps } from "../features/builder/OwnBuild";
import { Standing } from "../features/cards/Hand";
import { ChaseCard } from "../features/chase/Leads";
import { PublicCounters } from "../features/counters/PublicCounters";
import { AttackPanel } from "../features/fight/AttackPanel";
import { Possessions } from "../features/items/Possessions";
import { OwnPortrait } from "../features/pictures/OwnPortrait";
import { QuickTracker } from "../features/quickshock/QuickTracker";
import { AbilityGroups } from "../features/sheet/AbilityGroups";
import { Actions, RareActions } from "../features/sheet/Actions";
import { defenseLine } from "../features/sheet/defenses";
import { countUse } from "../features/sheet/mostUsed";
import { Conditions, Tracks, Traits } from "../features/sheet/Sheet";
import { AbilityPanel, Treatments } from "../features/tests/AbilityPanel";
import { NamedLists } from "../features/ties/NamedLists";
import { FirstTime } from "../features/tips/Tips";
import type { HelpView, PlayerView } from "../generated/types";
import { send } from "../shared/api";
import { Button, Choices } from "../shared/controls";
import { Dialog, open } from "../shared/Dialog";
import { RuleLink } from "../shared/RuleLink";
import { range } from "../shared/words";

interface Live {
  view: PlayerView;
}

const targets = ({ foes, fight }: PlayerView) =>
  (fight?.order.filter((fighter) => fighter.foe) ?? foes).filter((foe) => !foe.down).map((foe) => foe.name);

export function SheetTab({ view }: Live) {
  const pick = (name: string) => {
    countUse(name);
    open(<AbilityDialog view={view} name={name} />);
  };
  return (
    <>
      <Now view={view} />
      <AbilityGroups
        abilities={view.sheet.abilities.filter((ability) => !ability.track)}
        guide={view.guide}
        onPick={pick}
      >
        <GroupGaps view={view} />
      </AbilityGroups>
      <About view={view} />
    </>
  );
}

/** Above the abilities: how they stand, and what they can do about what is going on. */
function Now({ view }: Live) {
  const { sheet, fight } = view;
  const turn = fight?.order.find((fighter) => fighter.now)?.name;
  const canAttack = targets(view).length > 0 && !sheet.cannot_fight && sheet.weapons.length > 0;
  return (
    <>
      <Tracks tracks={sheet.tracks} large />
      {(sheet.conditions.length > 0 || sheet.hand.pushes !== null) && (
        <p class="row">
          <Conditions conditions={sheet.conditions} />
          <Standing sheet={sheet} />
        </p>
      )}
      <PublicCounters counters={view.counters} who={sheet.name} />
      {view.chase && <ChaseCard chase={view.chase} />}
      {view.quick_fight && <QuickTracker fight={view.quick_fight} />}
      {fight && (
        <p class={turn === sheet.name ? "card lit" : "card muted"}>
          Round {fight.round}
          {turn && ` · ${turn === sheet.name ? "your" : `${turn}’s`} turn`}
        </p>
      )}
      {(canAttack || sheet.treatments.length > 0) && (
        <div class="row fill">
          {canAttack && (
            <Button
              look={turn === sheet.name ? "primary" : ""}
              onClick={() => open(<AttackDialog view={view} />)}
            >
              Attack
            </Button>
          )}
          {sheet.treatments.length > 0 && (
            <Button onClick={() => open(<HealDialog view={view} />)}>Heal</Button>
          )}
        </div>
      )}
      <Actions sheet={sheet} />
      {sheet.can_help.map((help) => (
        <Help key={help.leader} who={sheet.name} help={help} />
      ))}
    </>
  );
}

/** Below the abilities: who they are, what they have, and what is seldom needed. */
function About({ view }: Live) {
  const { sheet } = view;
  return (
    <>
      {sheet.weapons.length > 0 && <p class="muted small">{defenseLine(sheet)}</p>}
      <Traits sheet={sheet} />
      <NamedLists sheet={sheet} />
      <Possessions
        sheet={sheet}
        others={[...sheet.allies, ...view.foes.filter(({ down }) => !down).map(({ name }) => name)]}
      />
      <details>
        <summary>Your portrait</summary>
        <OwnPortrait who={sheet.name} portraits={view.portraits} />
      </details>
      <RareActions sheet={sheet} />
    </>
  );
}

function Help({ who, help }: { who: string; help: HelpView }) {
  return (
    <details class="card lit">
      <summary>
        Help {help.leader} with {help.ability}
      </summary>
      <Choices
        legend="All but your first point add to the roll."
        look="numbers"
        options={range(2, help.most)}
        onPick={(points) => send({ do: "help", who, target: help.leader, points })}
      />
    </details>
  );
}

function AbilityDialog({ view, name }: Live & { name: string }) {
  const ability = view.sheet.abilities.find((each) => each.name === name);
  return (
    <Dialog title={name}>
      {ability && (
        <>
          <FirstTime guide={view.guide} topic={ability.investigative ? "spend" : "test"} />
          <p class="small">
            {view.guide.abilities[name]} <RuleLink id={`ability:${name}`}>The rule</RuleLink>
          </p>
          <AbilityPanel sheet={view.sheet} ability={ability} />
        </>
      )}
    </Dialog>
  );
}

function AttackDialog({ view }: Live) {
  return (
    <Dialog title="Attack">
      <AttackPanel sheet={view.sheet} targets={targets(view)} />
    </Dialog>
  );
}

function HealDialog({ view }: Live) {
  return (
    <Dialog title="Heal">
      <Treatments sheet={view.sheet} />
      {!view.sheet.treatments.length && <p class="muted">There is nobody whom you can treat just now.</p>}
    </Dialog>
  );
}
