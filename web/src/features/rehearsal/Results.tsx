// A rehearsal's answer in pictures: how it ends, what is left scene by scene, and who has the spotlight.
import type { ComponentChildren } from "preact";
import type { Measure, Rehearsal } from "../../generated/types";
import { Tag } from "../../shared/controls";
import { go } from "../../shared/gmPage";
import { capital, counted, figure } from "../../shared/words";
import { percent } from "../odds/Danger";

interface Props {
  result: Rehearsal;
}

const ENDINGS = [
  ["clean", "finish, all standing"],
  ["costly", "finish, someone down"],
  ["beaten", "do not win"],
  ["stuck", "out of leads"],
] as const;
const MOMENTS = [
  ["clues", "clues"],
  ["tests", "tests made alone"],
  ["care", "care given"],
] as const;

const tenths = (number: number) => figure(Math.round(number * 10) / 10);

export function Results({ result, busy, children }: Props & { busy: boolean; children: ComponentChildren }) {
  return (
    <div class="stack" aria-busy={busy}>
      <div class="rehearsal-pair">
        <section class="card lit stack tight" aria-label="In short">
          {children}
        </section>
        <div class="stack">
          <Endings result={result} />
          {result.investigators.length > 1 && <Spotlight result={result} />}
        </div>
      </div>
      <Scenes result={result} />
      <Finale result={result} />
      <List
        title={`${counted(result.seldom_clues.length, "clue")} seldom found`}
        lines={result.seldom_clues.map(
          ({ scene, text, found, why }) =>
            `${scene && `${scene}: `}“${text}” Found in ${percent(found)}, as ${why}.`,
        )}
      />
      <List title="The fights, as they were read" lines={result.fights} />
      <List title="What could not be played as written" lines={result.not_played} shown />
      <p class="muted small">{result.caution}</p>
    </div>
  );
}

interface Bar {
  name: string;
  /** Each part's class, its words and its share of the bar. */
  parts: [look: string, words: string, share: number][];
  after: string;
}

function Bars({
  title,
  bars,
  keys,
}: {
  title: string;
  bars: Bar[];
  keys: readonly (readonly [string, string])[];
}) {
  return (
    <figure class="rehearsal-bars small" aria-label={title}>
      <figcaption class="eyebrow">{title}</figcaption>
      <ul>
        {bars.map(({ name, parts, after }) => {
          const told = parts.map(([, words]) => words).join("; ");
          return (
            <li key={name}>
              <span>{name}</span>
              <span class="bar" role="img" aria-label={told} title={told}>
                {parts.map(
                  ([look, , share]) =>
                    share > 0 && <i key={look} class={look} style={{ width: `${share * 100}%` }} />,
                )}
              </span>
              <span>{after}</span>
            </li>
          );
        })}
      </ul>
      <p class="odds-key muted" aria-hidden="true">
        {keys.map(([look, words]) => (
          <span key={look}>
            <i class={look} /> {words}
          </span>
        ))}
      </p>
    </figure>
  );
}

function Endings({ result }: Props) {
  const bars = result.styles.map(
    (style): Bar => ({
      name: `${capital(style.name)} players`,
      parts: ENDINGS.map(([ending, words]) => [ending, `${words} ${percent(style[ending])}`, style[ending]]),
      after: `finish ${percent(style.clean + style.costly)}`,
    }),
  );
  return <Bars title="How it ends" bars={bars} keys={ENDINGS} />;
}

function Spotlight({ result: { investigators } }: Props) {
  const totals = investigators.map(({ clues, tests, care }) => clues + tests + care);
  const most = Math.max(...totals, 1);
  const bars = investigators.map(
    (each, seat): Bar => ({
      name: each.name,
      parts: MOMENTS.map(([moment, words]) => [
        moment,
        `${words} ${tenths(each[moment])}`,
        each[moment] / most,
      ]),
      after: `${tenths(totals[seat] ?? 0)}${each.overlooked >= 0.1 ? `, none in ${percent(each.overlooked)}` : ""}`,
    }),
  );
  return <Bars title="Moments in the spotlight, each run" bars={bars} keys={MOMENTS} />;
}

/** A figure over a bar of its share. */
function Level({ share, look, children }: { share: number; look: string; children: ComponentChildren }) {
  return (
    <td>
      <span class="level">
        <span class="bar">
          <i class={look} style={{ width: `${Math.min(Math.max(share, 0), 1) * 100}%` }} />
        </span>
        <span>{children}</span>
      </span>
    </td>
  );
}

function Left({ measure, value, full }: { measure: Measure; value: number | undefined; full: number }) {
  if (value === undefined || !full) return <td class="muted">—</td>;
  return (
    <Level share={value / full} look={measure.cards ? "cards" : value < full / 3 ? "harm" : "pool"}>
      {tenths(value)}
    </Level>
  );
}

function Grid({ title, heads, children }: { title: string; heads: string[]; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls on a narrow screen, so the keyboard must reach it
    <section class="rehearsal-grid small" aria-label={title} tabIndex={0}>
      <h3 class="eyebrow">{title}</h3>
      <table>
        <thead>
          <tr>
            {heads.map((head) => (
              <th scope="col" key={head}>
                {head}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </section>
  );
}

function Scenes({ result: { scenes, measures, worst_scene, seldom_scenes, harm_unit } }: Props) {
  const worst = Math.max(...scenes.map(({ harm }) => harm), 1e-9);
  const heads = measures.map(({ name, full, cards }) => (cards ? name : `${name}, of ${tenths(full)}`));
  return (
    <div>
      <Grid title="What each has left, scene by scene" heads={["After", "Reached", "Harm", ...heads]}>
        {scenes.map(({ id, title, reached, harm, left }) => (
          <tr key={id}>
            <th scope="row">
              <button type="button" class="quiet" onClick={() => go({ at: "scene", id })}>
                {title}
              </button>
              {title === worst_scene && <Tag look="bad">most harm</Tag>}{" "}
              {seldom_scenes.includes(title) && <Tag look="accent">{reached ? "seldom" : "never"}</Tag>}
            </th>
            <Level share={reached} look="reached">
              {percent(reached)}
            </Level>
            <Level share={harm / worst} look="harm">
              {tenths(harm)}
            </Level>
            {measures.map((each) => (
              <Left key={each.name} measure={each} value={left[each.name]} full={each.full} />
            ))}
          </tr>
        ))}
      </Grid>
      <p class="muted small">
        Averages of the runs that reach each scene, in the usual order. Harm is the whole party’s, in{" "}
        {harm_unit}.
      </p>
    </div>
  );
}

function Finale({ result: { investigators, measures } }: Props) {
  return (
    <Grid
      title="On reaching the finale"
      heads={["Investigator", "Goes down, ever", ...measures.map(({ name }) => name)]}
    >
      {investigators.map(({ name, down, at_finale, full }) => (
        <tr key={name}>
          <th scope="row">{name}</th>
          <Level share={down} look="harm">
            {percent(down)}
          </Level>
          {measures.map((each) => (
            <Left key={each.name} measure={each} value={at_finale[each.name]} full={full[each.name] ?? 0} />
          ))}
        </tr>
      ))}
    </Grid>
  );
}

function List({ title, lines, shown = false }: { title: string; lines: string[]; shown?: boolean }) {
  if (!lines.length) return null;
  return (
    <details open={shown} class="small">
      <summary>{title}</summary>
      <ul class="log">
        {lines.map((line, place) => (
          <li key={place}>{line}</li>
        ))}
      </ul>
    </details>
  );
}
