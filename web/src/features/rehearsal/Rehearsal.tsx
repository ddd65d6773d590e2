// The rehearsal's page: what to try, and how the case went for the stand-ins.
import "./rehearsal.css";
import { signal } from "@preact/signals";
import { Button, Choices, Ticks } from "../../shared/controls";
import { view } from "../../shared/gmView";
import { counted } from "../../shared/words";
import { takesPart } from "../cast/attendance";
import { percent } from "../odds/Danger";
import { Results } from "./Results";
import { problem, RUNS, rehearse, trials, underWay } from "./running";

/** By id, those whom she has ticked or unticked. */
const ticks = signal<Record<string, boolean>>({});
const wantsFromHere = signal(false);
const moreFoes = signal(0);
/** The titles of the scenes whose fights she has unticked. */
const leftOut = signal<string[]>([]);

export function Rehearsal() {
  const { party, rules, case: progress, room, undo } = view();
  const living = party.filter(({ gone }) => !gone);
  const playing = living.filter((each) => ticks.value[each.id] ?? takesPart(each)).map(({ id }) => id);
  const begun = progress.entered.length > 0 && !progress.ended;
  const fromHere = begun && wantsFromHere.value;
  const foeWords = rules.system.harm_cards
    ? ["1 easier", "As written", "1 harder"]
    : ["One foe fewer", "As written", "One foe more"];
  const more = rules.system.dice_ratings ? 0 : moreFoes.value;
  const ratings = living.map(({ sheet }) => sheet.abilities.map(({ name, rating }) => [name, rating]));
  const basis = JSON.stringify([room.notes_version, rules.switches, ratings, fromHere && undo?.action]);
  const absent = living.filter(({ id }) => !playing.includes(id)).map(({ sheet }) => sheet.name);
  const [latest, ...earlier] = trials.value;
  const fights = latest?.result.fight_scenes ?? [];
  const avoided = fights.filter((title) => leftOut.value.includes(title));
  const label = [
    fromHere ? "From here" : "From the start",
    absent.length > 0 && `without ${absent.join(" and ")}`,
    more !== 0 && `${rules.system.harm_cards ? "fights " : ""}${foeWords[more + 1]?.toLowerCase()}`,
    avoided.length > 0 && `no fight in ${avoided.join(" or ")}`,
  ]
    .filter(Boolean)
    .join(", ");
  const running = underWay.value;
  return (
    <div class="stack rehearsal">
      <h2 class="title">How will it go?</h2>
      <section class="card stack tight" aria-label="What to rehearse">
        {living.length > 1 && (
          <Ticks
            legend="Who plays"
            options={living.map(({ id, sheet }) => [id, sheet.name])}
            ticked={playing}
            set={(ticked) => {
              ticks.value = Object.fromEntries(living.map(({ id }) => [id, ticked.includes(id)]));
            }}
          />
        )}
        <div class="row end rehearsal-options">
          {begun && (
            <Choices
              legend="From"
              options={[false, true]}
              chosen={fromHere}
              show={(here) => (here ? "Where the table stands" : "The start")}
              onPick={(here) => {
                wantsFromHere.value = here;
              }}
            />
          )}
          {!rules.system.dice_ratings && (
            <Choices
              legend="Each fight"
              options={[-1, 0, 1]}
              chosen={more}
              show={(by) => foeWords[by + 1]}
              onPick={(by) => {
                moreFoes.value = by;
              }}
            />
          )}
          <div class="row">
            <Button
              look="primary"
              disabled={Boolean(running) || (party.length > 0 && !playing.length)}
              onClick={() =>
                rehearse({ party: playing, from_here: fromHere, more_foes: more, avoided }, label, basis)
              }
            >
              Rehearse
            </Button>
            {running && <Button onClick={() => running.stop.abort()}>Stop</Button>}
            {running && <progress max={RUNS} value={running.runs} aria-label="Runs played" />}
          </div>
        </div>
        {fights.length > 0 && (
          <Ticks
            legend="It comes to blows in"
            options={[...fights]}
            ticked={fights.filter((title) => !avoided.includes(title))}
            set={(ticked) => {
              leftOut.value = fights.filter((title) => !ticked.includes(title));
            }}
          />
        )}
      </section>
      {problem.value && <p role="alert">{problem.value}</p>}
      {!latest && (
        <p class="muted">
          Stand-in players will play this case {RUNS} times by the real rules, and show you what the party has
          left at the finale. Your game is not touched, and the players see nothing.
        </p>
      )}
      {latest && (
        <Results result={latest.result} busy={Boolean(running)}>
          <h3 class="eyebrow">
            {latest.label} · {counted(latest.result.runs, "run")}
            {latest.basis !== basis && latest.label === label && " · things have changed since"}
          </h3>
          {latest.result.summary.map((line, place) => (
            <p key={place}>{place ? line : <b>{line}</b>}</p>
          ))}
          {earlier.map(({ label: tried, basis: then, result }) => (
            <p key={tried + then} class="muted small">
              Earlier: {tried}. They finished {percent(result.finished)}, and someone went down in{" "}
              {percent(result.someone_down)}.
            </p>
          ))}
        </Results>
      )}
    </div>
  );
}
