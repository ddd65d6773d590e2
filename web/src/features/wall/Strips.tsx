// The lines along the bottom of the wall.
import type { CounterView, RollView, WallView } from "../../generated/types";
import { Tag } from "../../shared/controls";
import { Portrait } from "../../shared/Portrait";
import { figure, range, short } from "../../shared/words";

export function Party({ view: { party, portraits } }: { view: WallView }) {
  const names = party.map(({ name }) => name);
  return (
    <ul class="wall-party" aria-label="Investigators">
      {party.map(({ name, conditions }) => (
        <li key={name}>
          <Portrait name={name} picture={portraits[name]} />
          <span>{short(name, names)}</span>
          {conditions.map((label) => (
            <Tag key={label}>{label}</Tag>
          ))}
        </li>
      ))}
    </ul>
  );
}

function Sum({ who, ability, faces, spent, bonus, result, good }: RollView) {
  return (
    <>
      {who} tests {ability}: <b>{faces.map(figure).join(" + ") || "no dice"}</b>
      {spent > 0 && ` + ${spent} spent`}
      {bonus !== 0 && ` ${bonus < 0 ? "−" : "+"} ${Math.abs(bonus)}`}.{" "}
      <b class={good ? "good" : "poor"}>{result}</b>
    </>
  );
}

export function Roll({ view: { roll, party } }: { view: WallView }) {
  return (
    <p class="wall-roll" role="status">
      {roll && (
        <Sum
          {...roll}
          who={short(
            roll.who,
            party.map(({ name }) => name),
          )}
        />
      )}
    </p>
  );
}

/** Whose turn it is; or in QuickShock, who has yet to commit. */
export function TurnOrder({ view: { fight, quick_fight: quick } }: { view: WallView }) {
  if (!fight && !quick) return null;
  const ending = quick?.brawl
    ? "The fight is over"
    : quick?.victory
      ? "The fight is won"
      : "The fight is lost";
  return (
    <section class="wall-turns" aria-label="Turn order">
      <h2>{fight ? `Round ${fight.round}` : quick?.over ? ending : "A fight"}</h2>
      <ol>
        {fight?.order.map(({ name, now, acted, down }) => (
          <li key={name} aria-current={now || undefined} class={down ? "down" : acted ? "muted" : ""}>
            {name}
          </li>
        ))}
        {quick?.turns.map(({ name, ready, card }) => (
          <li key={name} aria-current={!(ready || quick.over) || undefined}>
            {name}
            {quick.over ? card && `: ${card}` : ready ? " ✓" : " is choosing"}
          </li>
        ))}
      </ol>
    </section>
  );
}

/** A counter that goes no higher than this is drawn as pips. */
const MOST_PIPS = 10;

export function Counters({ counters }: { counters: CounterView[] }) {
  if (!counters.length) return null;
  return (
    <ul class="wall-counters" aria-label="Counters">
      {counters.map(({ name, level, most }) => (
        <li key={name}>
          {name}{" "}
          {most && most <= MOST_PIPS && level >= 0 ? (
            <span role="img" aria-label={`${level} of ${most}`}>
              {range(1, most).map((pip) => (
                <i key={pip} class={pip <= level ? "on" : ""} />
              ))}
            </span>
          ) : (
            <b>{figure(level)}</b>
          )}
        </li>
      ))}
    </ul>
  );
}
