// One-2-One: Challenges as written or improvised, and Sources.

import { useState } from "preact/hooks";
import type { Command, WrittenChallenge } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Check, Choices, type Option, Select, Tag } from "../../shared/controls";
import { close, Dialog, open } from "../../shared/Dialog";
import { generalAbilities, view } from "../../shared/gmView";
import { capital, signed } from "../../shared/words";
import { DeckField } from "../cards/DeckField";
import { deck, sameName } from "../cards/deck";
import { MakeChallenge } from "../madeup/MakeChallenge";
import { ChanceTable } from "../odds/ChanceTable";

const playing = () => view().party.find(({ gone }) => !gone) ?? view().party[0];
const detective = () => playing()?.sheet.name ?? "";
const dice = (name: string) =>
  playing()?.sheet.abilities.find((each) => each.listed_as === name)?.rating ?? 0;

/** Offered only where it would change the dice. */
function Spell({ ability, on, set }: { ability: string; on: boolean; set: (on: boolean) => void }) {
  const magic = deck.value.resists_spells;
  if (dice(magic) <= dice(ability)) return null;
  return <Check label={`It resists a spell: roll ${magic}`} on={on} set={set} />;
}

function Incident({ value, set }: { value: string; set: (incident: string) => void }) {
  const options = Object.entries(deck.value.incidents).map(([name, { tags = [], continuity }]): Option => {
    const marks = [...tags.map(capital), ...(continuity ? ["Continuity"] : [])];
    return [name, marks.length ? `${name} (${marks.join(", ")})` : name];
  });
  return (
    <Select
      label="What happened? It marks the Problems."
      value={value}
      options={options}
      none="Something else"
      onPick={set}
    />
  );
}

function KeptChallenge({ name }: { name: string }) {
  const challenge = deck.value.challenges.find((each) => sameName(each.name, name));
  return (
    <Dialog title="Call a Challenge" wide>
      {challenge && <ChallengeCard challenge={challenge} done={close} />}
    </Dialog>
  );
}

export const showKept = (name: string) => open(<KeptChallenge name={name} />);

function OwnNumbers({ ability }: { ability?: string }) {
  return (
    <div class="row">
      <Button look="quiet accent" onClick={() => open(<MakeChallenge ability={ability} done={showKept} />)}>
        Make one up, with your own numbers and stakes…
      </Button>
    </div>
  );
}

export function ImproviseChallenge() {
  const [ability, setAbility] = useState<string | null>(null);
  const [advance, setAdvance] = useState("");
  const [setback, setSetback] = useState("");
  const [extra, setExtra] = useState("");
  const [incident, setIncident] = useState("");
  const [spell, setSpell] = useState(false);
  if (!ability)
    return (
      <Dialog title="Call a Challenge" wide>
        <Choices
          legend="Which ability?"
          options={generalAbilities()}
          onPick={setAbility}
          show={(name) => `${name} ${"⚄".repeat(dice(name))}`}
        />
        {deck.value.challenges.length > 0 && (
          <Choices
            legend="Or one that you made up"
            options={deck.value.challenges.map(({ name }) => name)}
            onPick={showKept}
          />
        )}
        <OwnNumbers />
      </Dialog>
    );
  const gains = { ...(advance && { advance }), ...(setback && { setback }) };
  const call = (stakes: string) =>
    send(
      {
        do: "challenge",
        who: detective(),
        ability,
        stakes,
        gains,
        extra_problem: extra || null,
        incident: incident || null,
        spell,
        ask: true,
      },
      close,
    );
  return (
    <Dialog title={`${ability} Challenge`} wide>
      <div class="row">
        <DeckField label="Edge on an Advance (optional)" only="edge" value={advance} set={setAdvance} />
        <DeckField label="Problem on a Setback (optional)" only="problem" value={setback} set={setSetback} />
        <DeckField label="Extra Problem (optional)" only="problem" value={extra} set={setExtra} />
      </div>
      {ability === "Stability" && <Incident value={incident} set={setIncident} />}
      <Spell ability={ability} on={spell} set={setSpell} />
      <Choices
        legend="What is at stake? A tap calls it."
        options={Object.keys(deck.value.stakes)}
        onPick={call}
        show={(stakes) => (
          <>
            {stakes}{" "}
            <span class="muted">
              {deck.value.stakes[stakes]?.[dice(spell ? deck.value.resists_spells : ability) < 2 ? 0 : 2]}+
            </span>
          </>
        )}
      />
      <OwnNumbers ability={ability} />
    </Dialog>
  );
}

const OUTCOME_LOOKS = { advance: "good", hold: "accent", setback: "bad" };

interface ChallengeProps {
  challenge: WrittenChallenge;
  done?: (() => void) | undefined;
}

export function ChallengeCard({ challenge, done }: ChallengeProps) {
  const {
    id,
    name,
    ability,
    advance,
    hold,
    outcomes = {},
    extra_problem,
    modifier = 0,
    modifier_if,
  } = challenge;
  const [odds, setOdds] = useState(false);
  const [applies, setApplies] = useState(!modifier_if);
  const [spell, setSpell] = useState(false);
  const command: Command = {
    do: "challenge",
    who: detective(),
    written: id,
    modifier: applies ? modifier : 0,
    spell,
    ask: true,
  };
  const result = view().case.outcomes[id];
  const bands: Record<string, string> = { advance: ` ${advance}+`, hold: hold == null ? "" : ` ${hold}+` };
  return (
    <article class="card stack tight" aria-label={name}>
      <div class="row">
        <span class="grow">
          <Tag>Challenge</Tag> <b>{name}</b> <span class="muted">{ability}</span>{" "}
          {result && <Tag look={OUTCOME_LOOKS[result]}>{capital(result)}</Tag>}
        </span>
        {modifier_if && <Check label={`${signed(modifier)} ${modifier_if}`} on={applies} set={setApplies} />}
        <Spell ability={ability ?? ""} on={spell} set={setSpell} />
        <Button look={result ? "" : "primary"} onClick={() => send(command, done)}>
          {result ? "Run it again" : "Run it"}
        </Button>
      </div>
      {Object.entries(outcomes).map(([outcome, text]) => (
        <p class={`prose ${result && result !== outcome ? "muted" : ""}`} key={outcome}>
          <b>
            {capital(outcome)}
            {bands[outcome]}:
          </b>{" "}
          {text}
        </p>
      ))}
      {extra_problem && <p class="muted">Extra Problem, hidden until the end: {extra_problem}</p>}
      <details onToggle={(event) => setOdds(event.currentTarget.open)}>
        <summary>The odds</summary>
        {odds && <ChanceTable command={command} />}
      </details>
    </article>
  );
}

export function Sources() {
  return (
    <>
      {[...view().notes.sources, ...view().case.kept_sources].map(({ id, sheet }) => (
        <article class="card stack tight" key={id}>
          <p>
            <Tag>Source</Tag> <b>{sheet.name}</b>{" "}
            <span class="muted">{Object.keys(sheet.ratings ?? {}).join(", ")}</span>
          </p>
          <p class="prose written">{[sheet.description, sheet.notes].filter(Boolean).join("\n")}</p>
        </article>
      ))}
    </>
  );
}
