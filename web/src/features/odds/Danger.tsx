// The danger to the party as they stand now, beside a foe or a written fight.
import type { Danger as Answer, DangerRow, Interval, Loadout } from "../../generated/types";
import { counted, signed } from "../../shared/words";
import "./odds.css";
import { type Matchup, useDanger } from "./useDanger";

const ENDINGS = [
  ["clean_win", "all standing"],
  ["costly_win", "win, someone down"],
  ["loss", "wiped out"],
] as const;

/** A chance as a percentage, never rounded to 0% or 100% unless it is exactly that. */
export function percent(chance: number): string {
  if (chance > 1e-12 && chance < 0.005) return "<1%";
  return chance >= 0.995 && chance < 1 - 1e-12 ? ">99%" : `${Math.round(chance * 100)}%`;
}

const between = ({ low, high }: Interval) => `${(low * 100).toFixed(1)}–${(high * 100).toFixed(1)}%`;

export function Danger(matchup: Matchup) {
  const got = useDanger(matchup);
  if (!got) return null;
  // The chart's space is kept while it loads, so that a button below does not move as she taps it.
  if (!got.danger && got.stale) return <p class="odds muted small">Working out the odds…</p>;
  if (!got.danger) return got.problem ? <p class="muted small">No odds. {got.problem}</p> : null;
  const { rows, foes, odds } = got.danger;
  return (
    <figure class="odds small" aria-label="Danger to the party" aria-busy={got.stale}>
      <figcaption>
        <b>The party wins {percent(odds.party_wins)}</b>{" "}
        <span class="muted">
          {odds.interval ? `simulated, 95% interval ${between(odds.interval)}` : "exact"} ·{" "}
          {odds.rounds === null
            ? `nobody can win ${percent(odds.stalemate)}`
            : `about ${counted(Math.round(odds.rounds), "round")}`}
        </span>
      </figcaption>
      <ul class="odds-rows">
        {rows.map((row) => (
          <Row key={row.foes} row={row} asked={row.foes === foes} />
        ))}
      </ul>
      <p class="odds-key muted" aria-hidden="true">
        {ENDINGS.map(([ending, words]) => (
          <span key={ending}>
            <i class={ending} /> {words}
          </span>
        ))}
      </p>
      <p class="odds-key muted">If all fight to the end, gang up on one enemy, and spend to hit.</p>
      <Workings danger={got.danger} />
    </figure>
  );
}

function Row({ row, asked }: { row: DangerRow; asked: boolean }) {
  const parts = ENDINGS.map(([ending, words]) => `${words} ${percent(row[ending])}`).join("; ");
  const told = row.interval ? `${parts}; simulated, wins ${between(row.interval)}` : parts;
  return (
    <li aria-current={asked || undefined}>
      <span>Against {counted(row.foes, "foe")}</span>
      <span class="odds-bar" role="img" aria-label={told} title={told}>
        {ENDINGS.filter(([ending]) => row[ending] >= 0.002).map(([ending]) => (
          <i key={ending} class={ending} style={{ width: `${row[ending] * 100}%` }} />
        ))}
      </span>
      <span>
        party wins {row.interval && "≈"}
        {percent(row.clean_win + row.costly_win)}
      </span>
    </li>
  );
}

function describe({ name, weapon, ability, pool, spend, pattern, attacks, modifier }: Loadout): string {
  const parts = [
    weapon,
    `${ability} ${pool}`,
    pattern.length ? `Attack Pattern ${pattern.join("/")}` : `spending ${spend}`,
  ];
  if (modifier) parts.push(`${signed(modifier)} to hit`);
  if (attacks > 1) parts.push(`${attacks} attacks a round`);
  return `${name}: ${parts.join(", ")}`;
}

function Workings({ danger: { odds, loadouts, party_leads, simulated_for } }: { danger: Answer }) {
  return (
    <details>
      <summary>Who gets hurt, and what this leaves out</summary>
      <table>
        <thead>
          <tr>
            {["In line", "Down", "Hurt", "Seriously wounded", "Dead"].map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {odds.party.map(({ name, down, hurt, seriously_wounded, dead }) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              {[down, hurt, seriously_wounded, dead].map((chance) => (
                <td>{percent(chance)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="muted">
        {party_leads ? "The party goes" : "The foes go"} first. Everyone attacks the first enemy standing, and
        spends to be sure of a hit while their points last.
        {simulated_for &&
          ` It was played out ${odds.trials.toLocaleString()} times, to count ${simulated_for}.`}
      </p>
      <ul class="muted">
        {loadouts.map(describe).map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      <p class="muted">Left out: {odds.left_out.join("; ")}.</p>
    </details>
  );
}
