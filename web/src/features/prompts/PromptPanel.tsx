// A waiting choice, answered on its owner's phone or by the GM for them.

import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import type { Answer, PromptView, Reply, Sharing } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Check, Choices, Select, Tag } from "../../shared/controls";
import { range } from "../../shared/words";
import { Consequences } from "../cards/Consequences";
import { Leads } from "../chase/Leads";
import { useDraw } from "../items/Dedicated";
import { Roller } from "../tests/Roller";

type Give = (choice: Partial<Answer>) => void;

export function answer(prompt: PromptView, choice: Partial<Answer>): void {
  send({ do: "answer", who: prompt.who, prompt: prompt.id, ...choice });
}

export function PromptPanel({ prompt }: { prompt: PromptView }) {
  const { details = [], replies = [], problems = [], sharing, choice, question } = prompt;
  const give: Give = (given) => answer(prompt, given);
  // A Challenge keeps the place of "Roll a die", so that no other reply slides under the finger.
  const outOfDice = prompt.kind === "challenge" && !replies.some((reply) => "roll" in reply.answer);
  return (
    <div class={`stack prompt-${prompt.kind}`}>
      {prompt.chase && <Leads chase={prompt.chase} />}
      {details.length > 0 && (
        <p class="row">
          {details.map((detail, place) => (
            <Tag key={place}>{detail}</Tag>
          ))}
        </p>
      )}
      {prompt.at_stake && <p class="small">{prompt.at_stake}</p>}
      {prompt.warnings?.map((warning) => (
        <p key={warning} class="peril">
          {warning}
        </p>
      ))}
      {choice ? <Points prompt={prompt} give={give} /> : <p>{question}</p>}
      {sharing && <Share sharing={sharing} give={give} />}
      {problems.length > 0 && <Coda prompt={prompt} give={give} />}
      {outOfDice && (
        <Button look="big" disabled onClick={() => {}}>
          Roll a die
        </Button>
      )}
      <Replies replies={replies} lead={!choice && !sharing && !outOfDice} give={give} />
    </div>
  );
}

function Points({ prompt, give }: { prompt: PromptView; give: Give }) {
  const { choice = "", most = 0, dice = [], supports = {}, allies = [], question } = prompt;
  const [ability, setAbility] = useState("");
  const [ally, setAlly] = useState("");
  const [extra, setExtra] = useState<Record<string, number>>({});
  const [draw, dedicated] = useDraw(ability ? [] : (prompt.dedicated ?? []));
  const others = Object.entries(prompt.extra ?? {});
  if (!dice.length)
    return (
      <Choices
        legend={question}
        look="numbers"
        options={range(0, most)}
        onPick={(points) => give({ [choice]: points })}
      />
    );
  const support = ability ? { ability, for: ally || null } : {};
  return (
    <>
      {others.map(([name, pool]) => (
        <Choices
          key={name}
          legend={`You may add ${name} points`}
          look="slim"
          options={range(0, pool)}
          chosen={extra[name] ?? 0}
          onPick={(points) => setExtra({ ...extra, [name]: points })}
        />
      ))}
      {dedicated}
      <Roller
        question={ability ? `How many points of ${ability} do you spend?` : question}
        least={prompt.least}
        stakes={prompt.stakes}
        buys={ability || Object.values(extra).some(Boolean) ? undefined : prompt.buys}
        most={supports[ability] ?? most}
        dice={dice}
        draw={draw}
        verb={choice === "strain" ? "Give up" : "Spend"}
        roll={(points, faces) =>
          give({ [choice]: points, dice: faces, draw, ...support, ...(others.length > 0 && { extra }) })
        }
      />
      {allies.length > 0 && Object.keys(supports).length > 0 && (
        <details>
          <summary>Support the others instead</summary>
          <div class="row">
            <Select
              label="With"
              value={ability}
              onPick={setAbility}
              options={[
                ["", "No: fight"],
                ...Object.keys(supports).map((name): [string, string] => [name, name]),
              ]}
            />
            <Select
              label="For"
              value={ally}
              onPick={setAlly}
              options={[["", "Whoever needs it"], ...allies.map((name): [string, string] => [name, name])]}
            />
          </div>
        </details>
      )}
    </>
  );
}

/** Whether the player rolls real dice. It outlives a prompt, since a Challenge asks once for each die. */
const realDice = signal(false);

function Replies({ replies, lead, give }: { replies: Reply[]; lead: boolean; give: Give }) {
  const real = realDice.value;
  const [rolling, setRolling] = useState<Reply | null>(null);
  if (rolling)
    return (
      <Choices
        legend="What did the die show?"
        look="numbers dice"
        options={range(1, 6)}
        onPick={(face) => give({ ...rolling.answer, dice: [face] })}
      />
    );
  return (
    <>
      {replies.map((reply, place) => (
        <Button
          key={reply.label}
          look={lead && !place ? "primary big" : ""}
          onClick={() => (real && reply.rolls ? setRolling(reply) : give(reply.answer))}
        >
          {reply.label}
          <Consequences detail={reply.detail} warnings={reply.warnings} />
        </Button>
      ))}
      {replies.some((reply) => reply.rolls) && (
        <Check
          label="I am rolling a real die"
          on={real}
          set={(on) => {
            realDice.value = on;
          }}
        />
      )}
    </>
  );
}

/** Each tap puts one point on a pool, and the last one sends. */
function Share({ sharing: { points, most }, give }: { sharing: Sharing; give: Give }) {
  const [pay, setPay] = useState<Record<string, number>>({});
  const placed = Object.values(pay).reduce((sum, each) => sum + each, 0);
  const add = (pool: string) => {
    const next = { ...pay, [pool]: (pay[pool] ?? 0) + 1 };
    if (placed + 1 >= points) give({ pay: next });
    else setPay(next);
  };
  const left = (pool: string) => (most[pool] ?? 0) - (pay[pool] ?? 0);
  return (
    <>
      <Choices
        legend={`Tap a pool for each point: ${points - placed} to go.`}
        options={Object.keys(most).filter((pool) => most[pool])}
        spent={(pool) => !left(pool)}
        repeats
        onPick={add}
        show={(pool) => `${pool} ${left(pool)}`}
      />
      {!points && <Button onClick={() => give({ pay: {} })}>Carry on</Button>}
      {points > 1 && (
        <Button look="quiet" disabled={!placed} onClick={() => setPay({})}>
          Start again
        </Button>
      )}
    </>
  );
}

function Coda({ prompt: { problems = [] }, give }: { prompt: PromptView; give: Give }) {
  const [card, setCard] = useState(problems[0]?.id ?? "");
  const [keep, setKeep] = useState<string[]>([]);
  const title = (id: string) => problems.find((problem) => problem.id === id)?.title;
  return (
    <>
      <Choices
        legend="The coda is about"
        options={problems.map(({ id }) => id)}
        chosen={card}
        onPick={setCard}
        show={title}
      />
      {problems
        .filter(({ optional }) => optional)
        .map(({ id, title }) => (
          <Check
            key={id}
            label={`Carry ${title} into the next case`}
            on={keep.includes(id)}
            set={(on) => setKeep(on ? [...keep, id] : keep.filter((other) => other !== id))}
          />
        ))}
      <Button look="primary big" onClick={() => give({ card, keep })}>
        Close the case
      </Button>
    </>
  );
}
