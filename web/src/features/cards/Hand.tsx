// A hand of cards: what each is doing now, how to be rid of it, and what can be done for the others'.
import "./cards.css";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Action, CardView, Command, Cure, SheetView } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Check, Select, Tag } from "../../shared/controls";
import { RuleLink } from "../../shared/RuleLink";
import { capital, counted } from "../../shared/words";
import { SourcePushes, Training } from "../challenges/DetectiveTools";
import { Roller } from "../tests/Roller";
import { Consequences } from "./Consequences";

const sendAs = (command: object) => send(command as Command);

export function ActionButtons({ taps }: { taps: Action[] }) {
  return (
    <>
      {taps.map(({ label, command, objection, warnings }) => (
        <Button
          key={label}
          look={objection ? "quiet tap" : "tap"}
          title={objection ?? undefined}
          onClick={() => sendAs(command)}
        >
          {label}
          <Consequences warnings={warnings} />
        </Button>
      ))}
    </>
  );
}

function Lines({ heading, lines }: { heading: string; lines: string[] }) {
  if (!lines.length) return null;
  return (
    <p>
      <span class="eyebrow">{heading}</span> {lines.join(" ")}
    </p>
  );
}

function HeldCard({ who, card, tools }: { who: string; card: CardView; tools: ComponentChildren }) {
  const blank = !card.story && !card.now.length && !card.way_out.length && !card.later.length;
  return (
    <article class={`card held ${card.deck} stack tight`} aria-label={card.title}>
      <div class="row">
        <h2 class="item-title">{card.title}</h2>
        {[capital(card.deck), ...card.tags].map((tag) => (
          <Tag key={tag}>{tag}</Tag>
        ))}
        <RuleLink id={`card:${card.title}`} look="small">
          The rule
        </RuleLink>
      </div>
      {card.story && <p class="prose">{card.story}</p>}
      {blank && <p class="muted">It has done what it does, and still counts in your hand.</p>}
      <Lines heading="Now" lines={card.now} />
      <Lines heading="Way out" lines={card.way_out} />
      <Lines heading="Later" lines={card.later} />
      {card.facts.map(({ text, holds }) => (
        <Check
          key={text}
          label={capital(text)}
          on={holds}
          set={(on) => send({ do: "set_fact", who, card: card.id, fact: text, holds: on })}
        />
      ))}
      <ActionButtons taps={card.taps} />
      {tools}
    </article>
  );
}

function CureButton({ cure, first }: { cure: Cure; first: string[] }) {
  const { patient, title, label, command, test, least = 0, most = 0, objection, abilities = [] } = cure;
  const [ability, setAbility] = useState(abilities[0] ?? "");
  const words = `${patient}’s ${title}: ${label}`;
  if (objection)
    return (
      <p class="card muted">
        {words}. {objection}
      </p>
    );
  if (!test && abilities.length < 2) return <ActionButtons taps={[{ label: words, command }]} />;
  const again = least ? ` Trying again takes at least ${least}.` : "";
  return (
    <details class="card">
      <summary>{words}</summary>
      {test ? (
        <Roller
          question={`${counted(most, "point")} left.${again} How many do you spend?`}
          least={least}
          most={most}
          dice={[...first, "Roll"]}
          roll={(spend, dice) => sendAs({ ...command, spend, dice })}
        />
      ) : (
        <div class="stack">
          <Select label="With which ability?" value={ability} options={abilities} onPick={setAbility} />
          <Button look="primary" onClick={() => sendAs({ ...command, ability })}>
            Push {ability}
          </Button>
        </div>
      )}
    </details>
  );
}

export function Standing({ sheet: { hand } }: { sheet: SheetView }) {
  return (
    <>
      {hand.pushes !== null && (
        <Tag look="accent">{hand.pushes === 1 ? "1 Push" : `${hand.pushes} Pushes`}</Tag>
      )}
      {hand.warning && <Tag look="bad">{hand.warning}</Tag>}
    </>
  );
}

function GivePush({ who, left }: { who: string; left: number }) {
  return (
    <>
      <Button look="slim" onClick={() => send({ do: "give_push", who })}>
        Give a Push
      </Button>
      <Button look="slim quiet" disabled={!left} onClick={() => send({ do: "give_push", who, by: -1 })}>
        Take one away
      </Button>
    </>
  );
}

/** `tools` are the GM's controls for each card; with them she can also give Pushes. */
export function Hand({ sheet, tools }: { sheet: SheetView; tools?: (card: CardView) => ComponentChildren }) {
  const { hand, name: who } = sheet;
  return (
    <div class="stack">
      <p class="row">
        <Standing sheet={sheet} />
        {hand.burdens.map((burden) => (
          <Tag key={burden}>{burden}</Tag>
        ))}
        {tools && hand.pushes !== null && <GivePush who={who} left={hand.pushes} />}
      </p>
      {!hand.cards.length && <p class="muted">No cards in hand.</p>}
      {hand.cards.map((card) => (
        <HeldCard key={card.id} who={who} card={card} tools={tools?.(card)} />
      ))}
      {hand.cures.length > 0 && <h2 class="eyebrow">Help with a card</h2>}
      {hand.cures.map((cure) => (
        <CureButton
          key={JSON.stringify(cure.command)}
          cure={cure}
          first={hand.dice_first[(cure.command as { ability?: string }).ability ?? ""] ?? []}
        />
      ))}
      <SourcePushes sources={hand.sources} />
      {hand.lucky.length + Object.keys(hand.training).length > 0 && (
        <details>
          <summary>Other things to do</summary>
          <div class="stack tight">
            <ActionButtons taps={hand.lucky} />
            {Object.entries(hand.training).map(([ability, kind]) => (
              <Training key={ability} who={who} ability={ability} kind={kind} />
            ))}
          </div>
        </details>
      )}
    </div>
  );
}
