// The left-hand column: the current scenes, open leads, the other scenes and the verdict.

import type { ComponentChildren } from "preact";
import { AllReactions } from "../features/challenges/Reactions";
import { CounterForm } from "../features/counters/CounterForm";
import { SharedCounters } from "../features/counters/Counters";
import { ImproviseScene } from "../features/scene/Improvise";
import { PassTime } from "../features/time/PassTime";
import type { Scene } from "../generated/types";
import { Tag } from "../shared/controls";
import { open } from "../shared/Dialog";
import { go, type Page, page } from "../shared/gmPage";
import { cluesByScene, scenes, view } from "../shared/gmView";
import { counted } from "../shared/words";

export function Nav() {
  const { case: progress, notes, clock } = view();
  const { here, entered, ready, outlook, found } = progress;
  const lookUp = (ids: string[]) => ids.flatMap((id) => scenes.value.get(id) ?? []);
  const leads = progress.ended ? [] : outlook.leads.filter((id) => !ready.includes(id));
  const listed = new Set([...entered, ...leads, ...ready]);
  const rest = notes.scenes.filter((scene) => !listed.has(scene.id));
  const results = Object.values(found).filter(({ due }) => due);
  const reactions = progress.ended ? 0 : notes.reactions.length - progress.reactions_played.length;
  const left = (scene: Scene) =>
    (cluesByScene.value.get(scene.id) ?? []).filter(({ clue }) => !found[clue.id]).length;
  const link = (scene: Scene) => (
    <Link key={scene.id} to={{ at: "scene", id: scene.id }}>
      {scene.title} {scene.types?.[0] && <Tag>{scene.types[0]}</Tag>}
    </Link>
  );
  return (
    <nav aria-label="Scenes and the case">
      <button
        type="button"
        class="clock"
        title="Pass time"
        aria-label={`Pass time. It is ${clock} · interval ${progress.interval}`}
        onClick={() => open(<PassTime />)}
      >
        {clock} · interval {progress.interval}
      </button>
      <SharedCounters />
      <Group title="Here">
        <Link to={{ at: "here" }}>
          {lookUp(here)
            .map((scene) => scene.title)
            .join(" + ") || (progress.ended ? "The case is closed" : "Before the first scene")}
        </Link>
      </Group>
      {leads.length > 0 && <Group title="Open leads">{lookUp(leads).map(link)}</Group>}
      {ready.length + reactions + results.length > 0 && (
        <Group title="Ready when you need it">
          {lookUp(ready).map(link)}
          {reactions > 0 && (
            <button type="button" onClick={() => open(<AllReactions />)}>
              Reactions <Tag>{reactions} unplayed</Tag>
            </button>
          )}
          {results.map(({ clue, ability, due }) => (
            <Link key={clue.id} to={{ at: "scene", id: progress.moved[clue.id] ?? clue.scene }} plain>
              {ability || "Timed"} result <span class="muted">in {due}</span>
            </Link>
          ))}
        </Group>
      )}
      {entered.length > here.length && (
        <Group title="Played">
          {lookUp(entered.filter((id) => !here.includes(id))).map((scene) => (
            <Link key={scene.id} to={{ at: "scene", id: scene.id }} look="muted">
              ✓ {scene.title} {left(scene) > 0 && <Tag>{counted(left(scene), "clue")} left</Tag>}
            </Link>
          ))}
        </Group>
      )}
      {rest.length > 0 && (
        <details open={outlook.verdict === "unknown" && !leads.length}>
          <summary class="eyebrow">Not reached ({rest.length})</summary>
          {rest.map(link)}
        </details>
      )}
      <button type="button" class="accent" onClick={() => open(<ImproviseScene />)}>
        + Improvise a scene
      </button>
      <Group title="Case">
        <Link to={{ at: "check" }} look={outlook.verdict === "solvable" ? "good" : "accent"}>
          {VERDICTS[outlook.verdict]}
        </Link>
        <Link to={{ at: "map" }}>Map of {counted(scenes.value.size, "scene")}</Link>
        <Link to={{ at: "background" }}>Background and foes</Link>
        <button type="button" class="accent" onClick={() => open(<CounterForm />)}>
          + Make a counter
        </button>
      </Group>
    </nav>
  );
}

const VERDICTS = {
  solvable: "✓ Still solvable",
  blocked: "! Blocked from here",
  unknown: "? Check the mystery",
};

function Group({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section>
      <h2 class="eyebrow">{title}</h2>
      {children}
    </section>
  );
}

function Link({
  to,
  look,
  plain,
  children,
}: {
  to: Page;
  look?: string;
  plain?: boolean;
  children: ComponentChildren;
}) {
  const now = page.value;
  const current =
    !plain && now.at === to.at && (to.at !== "scene" || (now.at === "scene" && now.id === to.id));
  return (
    <button type="button" class={look} aria-current={current ? "page" : undefined} onClick={() => go(to)}>
      {children}
    </button>
  );
}
