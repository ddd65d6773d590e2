// Playing anyone from the GM screen, and overruling their numbers.

import { useState } from "preact/hooks";
import type { CastView } from "../../generated/types";
import { send, sendEach } from "../../shared/api";
import { Button, Choices } from "../../shared/controls";
import { close, Dialog, open } from "../../shared/Dialog";
import { castMember, isFoe, names, view } from "../../shared/gmView";
import { RuleLink } from "../../shared/RuleLink";
import { figure, range, signed } from "../../shared/words";
import { CardTools, DealCard } from "../cards/DealCard";
import { deck } from "../cards/deck";
import { Hand } from "../cards/Hand";
import { OwnCounters } from "../counters/Counters";
import { AttackPanel } from "../fight/AttackPanel";
import { Possessions } from "../items/Possessions";
import { Danger } from "../odds/Danger";
import { OwnPortrait } from "../pictures/OwnPortrait";
import { WordWith } from "../private/GmWords";
import { Actions, RareActions } from "../sheet/Actions";
import { defenseLine } from "../sheet/defenses";
import { Abilities, Tracks, Traits } from "../sheet/Sheet";
import { SheetEditor } from "../sheet/SheetEditor";
import { AbilityPanel, Treatments } from "../tests/AbilityPanel";
import { CallDrive } from "../ties/CallDrive";
import { NamedLists } from "../ties/NamedLists";
import { isElsewhere } from "./attendance";
import { Illness } from "./Illness";

export function AttackWith({ id }: { id: string }) {
  const { party, foes, rules } = view();
  const member = castMember(id);
  if (!member) return null;
  const standing = foes.filter((foe) => !foe.sheet.cannot_fight && !isElsewhere(foe));
  const kind = (name: string) => name.replace(/ \d+$/, "");
  const fellows = names(isFoe(id) ? standing : []).filter(
    (name) => name !== member.sheet.name && kind(name) === kind(member.sheet.name),
  );
  return (
    <Dialog title={`${member.sheet.name} attacks`}>
      <AttackPanel
        sheet={member.sheet}
        targets={names(isFoe(id) ? party.filter(({ away }) => !away) : standing)}
        brisk={isFoe(id)}
        gm={{
          fellows,
          patterned: member.tactics.pattern.length > 0,
          abilities: [rules.close_up, rules.shooting],
        }}
      />
    </Dialog>
  );
}

export function PlayCharacter({ id }: { id: string }) {
  const member = castMember(id);
  if (!member) return null;
  const { sheet, hidden } = member;
  const who = sheet.name;
  const { turn_based_fights: turnBased, dice_ratings, solo } = view().rules.system;
  const alone = solo && view().party.length < 2 && !member.away;
  return (
    <Dialog title={who} eyebrow={turnBased ? defenseLine(sheet) : undefined} wide>
      <div class="row">
        {turnBased && <Button onClick={() => open(<AttackWith id={id} />)}>Attack</Button>}
        {!dice_ratings && <Button onClick={() => send({ do: "refresh", who })}>Refresh pools</Button>}
        {isFoe(id) ? (
          <Button onClick={() => send({ do: "edit_character", who, hidden: !hidden })}>
            {hidden ? "Show to the players" : "Hide from the players"}
          </Button>
        ) : (
          !alone && (
            <>
              <Button onClick={() => send({ do: "spotlight", who }, close)}>Had the spotlight</Button>
              <Button pressed={member.away} onClick={() => send({ do: "attend", who, away: !member.away })}>
                Not here tonight
              </Button>
            </>
          )
        )}
        {!isFoe(id) && <Button onClick={() => open(<WordWith id={id} />)}>A private word</Button>}
        {sheet.ties.calls.length > 0 && (
          <Button onClick={() => open(<CallDrive id={id} />)}>Call on their Drive</Button>
        )}
        {sheet.moves.stitches != null && (
          <Button onClick={() => send({ do: "stitch", who, use: "award" })}>Award a Stitch</Button>
        )}
        {deck.value.cards.length > 0 && (
          <Button onClick={() => open(<DealCard to={who} />)}>
            {turnBased ? "Give a perk or a card" : "Deal a card"}
          </Button>
        )}
        <Button onClick={() => open(<SheetEditor id={id} foe={isFoe(id)} />)}>Edit</Button>
        <Button look="quiet" onClick={() => send({ do: "remove_character", who }, close)}>
          Remove
        </Button>
      </div>
      <Tracks tracks={sheet.tracks} large />
      <OwnCounters who={who} />
      <Illness member={member} />
      <Actions sheet={sheet} />
      {turnBased && (
        <Choices
          legend="Deal damage"
          look="slim"
          options={range(1, 12)}
          onPick={(points) => send({ do: "damage", who, points })}
        />
      )}
      {(sheet.hand.pushes !== null || sheet.hand.cards.length > 0) && (
        <Hand sheet={sheet} tools={(card) => <CardTools who={who} card={card} />} />
      )}
      <ConditionSwitches member={member} />
      {!isFoe(id) && (
        <details>
          <summary>Portrait</summary>
          <OwnPortrait who={who} portraits={view().portraits} />
        </details>
      )}
      <Treatments sheet={sheet} />
      <div class="columns">
        <Abilities abilities={sheet.abilities} onPick={(name) => open(<UseAbility id={id} name={name} />)} />
      </div>
      <Traits sheet={sheet} />
      {member.notes && <p class="muted written">For you alone: {member.notes}</p>}
      <NamedLists sheet={sheet} byGm />
      <TheirThings id={id} />
      <RareActions sheet={sheet} boosts />
      {isFoe(id) && <Danger cast={[id]} />}
    </Dialog>
  );
}

export function TheirThings({ id }: { id: string }) {
  const { party, foes, rules } = view();
  const sheet = castMember(id)?.sheet;
  if (!sheet) return null;
  const others = names([...party, ...foes.filter((foe) => !isElsewhere(foe))]).filter(
    (name) => name !== sheet.name,
  );
  const abilities = rules.system.dice_ratings ? [] : rules.abilities.map(({ name }) => name);
  return <Possessions sheet={sheet} others={others} abilities={abilities} />;
}

function ConditionSwitches({ member }: { member: CastView }) {
  return (
    <fieldset class="choices slim">
      <legend>Conditions</legend>
      <div>
        {Object.entries(view().rules.conditions).map(([condition, label]) => {
          const lift = member.held.includes(condition);
          return (
            <Button
              key={condition}
              pressed={lift}
              onClick={() => send({ do: "set_condition", who: member.sheet.name, condition, lift })}
            >
              {label}
            </Button>
          );
        })}
      </div>
    </fieldset>
  );
}

function UseAbility({ id, name }: { id: string; name: string }) {
  const [difficulty, setDifficulty] = useState(4);
  const sheet = castMember(id)?.sheet;
  const ability = sheet?.abilities.find((each) => each.name === name);
  if (!sheet || !ability) return null;
  return (
    <Dialog eyebrow={sheet.name} title={`${name} ${figure(ability.pool)}/${ability.rating}`}>
      <Choices
        legend="Change the pool"
        look="slim"
        options={[-3, -2, -1, 1, 2, 3]}
        show={signed}
        repeats
        onPick={(by) => sendEach({ do: "adjust", who: sheet.name, ability: name, by })}
      />
      {ability.testable && (
        <Choices
          legend="Difficulty"
          look="slim"
          options={range(2, 8)}
          chosen={difficulty}
          onPick={setDifficulty}
        />
      )}
      <AbilityPanel sheet={sheet} ability={ability} difficulty={difficulty} />
      <p class="small">
        <RuleLink id={`ability:${name}`}>The rule</RuleLink>
      </p>
      {view().rules.abilities.some((each) => each.name === ability.listed_as && each.needs_training) && (
        <Button look="quiet" onClick={() => send({ do: "train", who: sheet.name, ability: name }, close)}>
          They have trained: allow a point of improvement
        </Button>
      )}
    </Dialog>
  );
}
