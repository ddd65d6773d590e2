// The right-hand column: the party, the foes, what each is waiting on, and the log.

import "./cast.css";
import { useEffect, useRef, useState } from "preact/hooks";
import type { CastView, PromptView } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Choices, Tag } from "../../shared/controls";
import { open } from "../../shared/Dialog";
import { everyone, view } from "../../shared/gmView";
import { Portrait } from "../../shared/Portrait";
import { RuleLink } from "../../shared/RuleLink";
import { range } from "../../shared/words";
import { Standing } from "../cards/Hand";
import { Log } from "../log/Log";
import { AnswerFor } from "../prompts/AnswerFor";
import { answer } from "../prompts/PromptPanel";
import { ImproviseFoe } from "../quickshock/StartQuickFight";
import { Conditions, Tracks } from "../sheet/Sheet";
import { SheetEditor } from "../sheet/SheetEditor";
import { isElsewhere } from "./attendance";
import { AttackWith, PlayCharacter } from "./PlayCharacter";
import { RemoveSeveral } from "./RemoveSeveral";

/** Those who are playing come first, then those who are away, and then those whose story is over. */
const absence = ({ away, gone }: CastView) => (gone ? 2 : Number(away));

export function Cast() {
  const { party, foes, log, rules } = view();
  const elsewhere = foes.filter(isElsewhere);
  return (
    <aside
      aria-label="The cast and the log"
      class={party.length + foes.length - elsewhere.length > 5 ? "crowded" : ""}
    >
      <div class="stack tight cast party">
        <div class="row heading">
          <h2 class="eyebrow">Investigators</h2>
          {party.length > 1 && (
            <Button
              look="quiet slim"
              label="Remove investigators"
              onClick={() => open(<RemoveSeveral side="party" />)}
            >
              Remove
            </Button>
          )}
          <Button look="quiet slim" label="Add an investigator" onClick={() => open(<SheetEditor />)}>
            + Add
          </Button>
        </div>
        {!party.length && (
          <p class="muted">
            Nobody yet. Invite the players to make their own, add them here, or drop in a roster.
          </p>
        )}
        {[...party]
          .sort((one, other) => absence(one) - absence(other))
          .map((member) => (
            <Member key={member.id} member={member} />
          ))}
      </div>
      <div class="stack tight cast foes" hidden={!rules.system.turn_based_fights && !foes.length}>
        <div class="row heading">
          <h2 class="eyebrow">Foes</h2>
          {foes.length > 0 && (
            <Button look="quiet slim" label="Remove foes" onClick={() => open(<RemoveSeveral side="foes" />)}>
              Remove
            </Button>
          )}
          <Button
            look="quiet slim"
            label="Improvise a foe"
            onClick={() => open(rules.system.harm_cards ? <ImproviseFoe /> : <SheetEditor foe />)}
          >
            + Improvise
          </Button>
        </div>
        {foes.map((member) => !isElsewhere(member) && <Member key={member.id} member={member} foe />)}
        {elsewhere.length > 0 && (
          <details open={elsewhere.some(({ sheet }) => view().prompts.some(({ who }) => who === sheet.name))}>
            <summary>In other scenes ({elsewhere.length})</summary>
            <div class="stack tight">
              {elsewhere.map((member) => (
                <Member key={member.id} member={member} foe />
              ))}
            </div>
          </details>
        )}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <section class="told" aria-label="Log" tabIndex={0}>
        <h2 class="eyebrow">Log</h2>
        <p class="unseen" role="status">
          {log[0]?.text}
        </p>
        <div class="small">
          <Log lines={log} names={everyone().map(({ sheet }) => sheet.name)} />
        </div>
      </section>
    </aside>
  );
}

function Member({ member, foe = false }: { member: CastView; foe?: boolean }) {
  const { sheet, id } = member;
  const { prompts, waited_longest, room } = view();
  const waiting = prompts.filter((prompt) => prompt.who === sheet.name && prompt.kind !== "chase");
  const folded = !foe && absence(member) > 0;
  const seat = room.seats.find(({ name }) => name === sheet.name);
  return (
    <section
      class={`card member stack tight ${waiting.length ? "lit" : folded ? "folded" : ""}`}
      aria-label={sheet.name}
    >
      <div class="row">
        {!foe && <Portrait name={sheet.name} picture={view().portraits[sheet.name]} size="1.5rem" />}
        <Button look="name" onClick={() => open(<PlayCharacter id={id} />)}>
          {sheet.name}
        </Button>
        {member.away && <Tag>not here tonight</Tag>}
        {member.hidden && <Tag>unseen</Tag>}
        {seat?.taken && !seat.connected && !member.away && !member.gone && <Tag>phone away</Tag>}
        <Conditions conditions={sheet.conditions} />
        {waited_longest === sheet.name && <Waited since={member.spotlight} />}
        {foe && !sheet.cannot_fight && sheet.weapons.length > 0 && (
          <Button look="slim" onClick={() => open(<AttackWith id={id} />)}>
            Attack
          </Button>
        )}
      </div>
      {!folded && <Tracks tracks={sheet.tracks} />}
      {!folded && (sheet.hand.pushes !== null || sheet.hand.cards.length > 0) && (
        <p class="row holding">
          <Standing sheet={sheet} />
          {sheet.hand.cards.map((card) => (
            <RuleLink
              key={card.id}
              id={`card:${card.title}`}
              look={card.deck === "edge" ? "tag good" : "tag"}
            >
              {card.title}
            </RuleLink>
          ))}
        </p>
      )}
      {waiting.map((prompt) => (
        <Waiting key={prompt.id} prompt={prompt} foe={foe} />
      ))}
      {Object.entries(member.deferred).map(([prompt, title]) => (
        <div class="row" key={prompt}>
          <span class="grow small">When they are back: {title}</span>
          <CallOff id={prompt} title={title} />
        </div>
      ))}
    </section>
  );
}

function Waited({ since }: { since: number }) {
  const [now, setNow] = useState(Date.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 30000);
    return () => clearInterval(timer);
  }, []);
  const minutes = Math.floor((now / 1000 - since) / 60);
  return <Tag look="accent">waiting longest{minutes > 0 && minutes < 300 && ` · ${minutes} min`}</Tag>;
}

function CallOff({ id, title }: { id: string; title: string }) {
  return (
    <Button
      look="quiet slim"
      label={`Dismiss ${title}`}
      onClick={() => send({ do: "cancel_prompt", prompt: id })}
    >
      ✕
    </Button>
  );
}

function Waiting({ prompt, foe }: { prompt: PromptView; foe: boolean }) {
  // Scrolls to a prompt that the GM must answer, which a long cast could hide.
  const row = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (foe || prompt.kind === "difficulty") row.current?.scrollIntoView({ block: "nearest" });
  }, []);
  const callOff = <CallOff id={prompt.id} title={prompt.title} />;
  if (prompt.kind === "difficulty")
    return (
      <div class="row asking" ref={row}>
        <Choices
          legend={`${prompt.heading} on ${prompt.title}. Difficulty?`}
          look="slim grow"
          options={range(2, 8)}
          onPick={(difficulty) => answer(prompt, { difficulty })}
        />
        {callOff}
      </div>
    );
  return (
    <div class="row asking" ref={row}>
      <span class="grow small">{[prompt.title, ...(prompt.details ?? [])].join(" · ")}</span>
      <Button look={foe ? "slim primary" : "slim"} onClick={() => open(<AnswerFor id={prompt.id} />)}>
        {foe ? "Roll for it" : "Answer for them"}
      </Button>
      {callOff}
    </div>
  );
}
