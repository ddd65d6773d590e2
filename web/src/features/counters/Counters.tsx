// The GM's counters: beside the scenes, on a character's sheet, and one at a time in a dialog.
import "./counters.css";
import { useState } from "preact/hooks";
import type { GmCounterView } from "../../generated/types";
import { send, sendEach } from "../../shared/api";
import { Button, Choices, Select, Tag } from "../../shared/controls";
import { close, Dialog, open } from "../../shared/Dialog";
import { generalAbilities, view } from "../../shared/gmView";
import { capital, signed } from "../../shared/words";
import { WhoRolls } from "../tests/calling";
import { CounterForm } from "./CounterForm";
import { Level } from "./PublicCounters";

interface Which {
  name: string;
  who: string | null;
}

const lookUp = ({ name, who }: Which) =>
  view().counters.find((each) => each.name === name && each.who === who);
const show = ({ name, who }: Which) => open(<CounterDialog name={name} who={who} />);
const callTest = ({ name, who }: Which) => open(<CallCounterTest name={name} who={who} />);
const move = ({ name, who }: Which, by: number) => ({ do: "set_counter", counter: name, who, by }) as const;

function Step({ counter, by }: { counter: GmCounterView; by: 1 | -1 }) {
  const { least = 0, most } = counter.rules;
  return (
    <Button
      look="step"
      label={`${by > 0 ? "Raise" : "Lower"} ${counter.name}`}
      disabled={by > 0 ? most != null && counter.level >= most : counter.level <= least}
      repeats
      onClick={() => sendEach(move(counter, by))}
    >
      {by > 0 ? "+" : "−"}
    </Button>
  );
}

function Line({ counter, look }: { counter: GmCounterView; look: string }) {
  const { name, level, rules, at_bound } = counter;
  return (
    <div class={look}>
      <Button look={at_bound ? "accent" : ""} title={at_bound} onClick={() => show(counter)}>
        {name} <Level level={level} most={rules.most} /> {rules.secret && <Tag>secret</Tag>}
      </Button>
      <Step counter={counter} by={-1} />
      <Step counter={counter} by={1} />
    </div>
  );
}

/** The party's and the case's, in the left-hand column. */
export function SharedCounters() {
  const shared = view().counters.filter(({ who }) => who === null);
  if (!shared.length) return null;
  const lines = (group: string) =>
    shared
      .filter(({ rules }) => (rules.group ?? "") === group)
      .map((counter) => <Line key={counter.name} counter={counter} look="counter" />);
  const due = shared.filter(({ test, rules }) => test.due && rules.test?.each === "session");
  return (
    <section class="stack tight" aria-label="Counters">
      {lines("")}
      {due.map((counter) => (
        <Button key={counter.name} look="accent small" onClick={() => callTest(counter)}>
          This session’s {counter.test.title} is due
        </Button>
      ))}
      {[...new Set(shared.flatMap(({ rules }) => rules.group || []))].map((group) => (
        <details key={group}>
          <summary class="eyebrow">{group}</summary>
          <div class="stack tight">{lines(group)}</div>
        </details>
      ))}
    </section>
  );
}

export function OwnCounters({ who }: { who: string }) {
  const own = view().counters.filter((each) => each.who === who);
  if (!own.length) return null;
  return (
    <section class="row" aria-label="Counters">
      {own.map((counter) => (
        <Line key={counter.name} counter={counter} look="row" />
      ))}
    </section>
  );
}

/** The tests that are made as a case ends, if they have not been. */
export function ClosingTests() {
  const due = view().counters.filter(({ test, rules }) => test.due && rules.test?.each === "case");
  return (
    <>
      {due.map((counter) => (
        <div class="card lit row" key={`${counter.name} ${counter.who}`}>
          <span class="grow">
            Before the case ends: {counter.who ? `${counter.who}’s` : "the"} {counter.test.title}, at
            Difficulty {counter.test.difficulty}.
          </span>
          <Button onClick={() => callTest(counter)}>Call it…</Button>
        </div>
      ))}
    </>
  );
}

/** Every counter, for the palette. */
export function AllCounters() {
  const { counters } = view();
  if (!counters.length) return <CounterForm />;
  return (
    <Dialog title="Counters">
      {counters.map((counter) => (
        <div class="row" key={`${counter.name} ${counter.who}`}>
          {counter.who && <span class="muted">{counter.who}:</span>}
          <Line counter={counter} look="row" />
        </div>
      ))}
      <Button look="quiet accent" onClick={() => open(<CounterForm />)}>
        + Make a counter
      </Button>
    </Dialog>
  );
}

function CounterDialog(which: Which) {
  const counter = lookUp(which);
  if (!counter) return <AllCounters />;
  const { name, who, level, rules, at_bound, test } = counter;
  const steps = rules.steps ?? {};
  const owner = who ?? `The ${rules.of ?? "party"}`;
  return (
    <Dialog title={name} eyebrow={`${owner}’s · ${rules.secret ? "secret" : "players can see it"}`}>
      <div class="row">
        <Step counter={counter} by={-1} />
        <span class="counter-level" role="status">
          <Level level={level} most={rules.most} />
        </span>
        <Step counter={counter} by={1} />
      </div>
      {at_bound && <p class="card lit written">{at_bound}</p>}
      {rules.description && <p class="muted">{rules.description}</p>}
      {Object.keys(steps).length > 0 && (
        <Choices
          legend="What happened?"
          look="slim"
          options={Object.keys(steps)}
          show={(step) => `${step} ${signed(steps[step] ?? 0)}`}
          onPick={(step) => send(move(counter, steps[step] ?? 0), close)}
        />
      )}
      <div class="row">
        <Button look={test.due ? "primary" : ""} onClick={() => callTest(counter)}>
          {rules.test ? `Call the ${test.title}…` : "Test against it…"}
        </Button>
        <Button onClick={() => send({ do: "set_counter", counter: name, secret: !rules.secret })}>
          {rules.secret ? "Show the players" : "Make it secret"}
        </Button>
        <Button onClick={() => open(<CounterForm counter={counter} />)}>Change…</Button>
      </div>
    </Dialog>
  );
}

function CallCounterTest(which: Which) {
  const [picked, setPicked] = useState("");
  const counter = lookUp(which);
  if (!counter) return <AllCounters />;
  const { name, who: holder, test } = counter;
  const ability = picked || test.abilities[0] || "";
  const { party, foes } = view();
  const among = holder ? [...party, ...foes].filter(({ sheet }) => sheet.name === holder) : party;
  return (
    <Dialog title={capital(test.title)} eyebrow={`Difficulty ${test.difficulty}`}>
      {test.abilities.length > 0 && (
        <Choices legend="With which ability?" options={test.abilities} chosen={ability} onPick={setPicked} />
      )}
      <Select
        label={test.abilities.length ? "Or another" : "With which ability?"}
        value={test.abilities.includes(ability) ? "" : ability}
        none="Choose"
        options={generalAbilities()}
        onPick={setPicked}
      />
      {ability && (
        <WhoRolls
          legend="Who rolls?"
          ability={ability}
          among={among}
          all={false}
          call={(who, ruling) =>
            send({ do: "test_counter", counter: name, who: String(who), ability, ...ruling }, close)
          }
        />
      )}
      {test.due && (
        <Button look="quiet" onClick={() => send({ do: "test_counter", counter: name }, close)}>
          No test this time
        </Button>
      )}
    </Dialog>
  );
}
