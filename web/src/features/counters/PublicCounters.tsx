// The counters that players can see. On a phone, a tap says what one is, and spends from it if it is a pool.
import "./counters.css";
import { useState } from "preact/hooks";
import type { CounterView } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Choices } from "../../shared/controls";
import { figure, range } from "../../shared/words";

const MOST_AT_ONCE = 6;

export function Level({ level, most }: { level: number; most?: number | null | undefined }) {
  return (
    <>
      <b>{figure(level)}</b>
      {most != null && <span class="muted">/{figure(most)}</span>}
    </>
  );
}

interface Props {
  counters: CounterView[];
  /** The investigator whose phone it is. */
  who?: string;
}

export function PublicCounters({ counters, who }: Props) {
  const [picked, setPicked] = useState("");
  if (!counters.length) return null;
  const open = counters.find(({ name }) => name === picked);
  const levels = (group: string) => (
    <ul class="counter-levels">
      {counters
        .filter((each) => each.group === group)
        .map(({ name, level, most, description, spendable }) => {
          const words = (
            <>
              {name} <Level level={level} most={most} />
            </>
          );
          return (
            <li key={name}>
              {who && (description || spendable !== null) ? (
                <Button pressed={name === picked} onClick={() => setPicked(name === picked ? "" : name)}>
                  {words}
                </Button>
              ) : (
                <span>{words}</span>
              )}
            </li>
          );
        })}
    </ul>
  );
  return (
    <section class="stack tight" aria-label="Counters">
      {[...new Set(counters.map(({ group }) => group))].map((group) => {
        const body = (
          <div class="stack tight" key={group}>
            {levels(group)}
            {who && open?.group === group && <About counter={open} who={who} />}
          </div>
        );
        // A phone has no room for a whole group above the abilities.
        return group ? (
          <details key={group} open={!who}>
            <summary>{group}</summary>
            {body}
          </details>
        ) : (
          body
        );
      })}
    </section>
  );
}

function About({ counter: { name, description, spendable }, who }: { counter: CounterView; who: string }) {
  return (
    <>
      {description && <p class="muted small">{description}</p>}
      {spendable === 0 && <p class="small">There is none left to spend.</p>}
      {!!spendable && (
        <Choices
          legend={`Spend ${name}`}
          look="numbers"
          options={range(1, Math.min(spendable, MOST_AT_ONCE))}
          onPick={(points) => send({ do: "spend_counter", who, counter: name, points })}
        />
      )}
    </>
  );
}
