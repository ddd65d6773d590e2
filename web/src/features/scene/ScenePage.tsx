// One scene, being played or only read.

import "./scene.css";
import type { Handout, Scene } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Tag } from "../../shared/controls";
import { open } from "../../shared/Dialog";
import { go } from "../../shared/gmPage";
import { cluesByScene, scenes, view } from "../../shared/gmView";
import { Picture } from "../../shared/Picture";
import { Share } from "../board/Share";
import { ChallengeCard } from "../challenges/Challenges";
import { StatBlockCard } from "../fight/StatBlock";
import { EndOfPlay } from "../time/EndOfPlay";
import { ClueCard, ShareButton } from "./ClueCard";
import { ImproviseClue } from "./Improvise";
import { Prose } from "./Prose";

export function enter(scene: string, alongside = false): void {
  send({ do: "enter_scene", scene, alongside }, () => go({ at: "here" }));
}

export function ScenePage({ scene }: { scene: Scene }) {
  const { case: progress, notes } = view();
  const clues = cluesByScene.value.get(scene.id) ?? [];
  const onward = (scene.leads_to ?? []).flatMap((id) => scenes.value.get(id) ?? []);
  const inScene = <T extends { scene?: string | null }>(things: T[]) =>
    things.filter((thing) => thing.scene === scene.id);
  return (
    <section class="scene stack" id={`open-${scene.id}`} aria-label={scene.title}>
      <div class="row">
        <h2 class="title grow">
          {scene.title} {!progress.here.includes(scene.id) && <Tag look="accent">only reading</Tag>}
        </h2>
        <Tools scene={scene} />
      </div>
      {clues.length > 0 && <h3 class="eyebrow">Clues · tap who finds it</h3>}
      {clues.map((placed) => (
        <ClueCard key={placed.clue.id} {...placed} />
      ))}
      {inScene(notes.handouts).map((handout) => (
        <HandoutCard key={handout.id} handout={handout} />
      ))}
      {!!scene.notes?.length && (
        <>
          <h3 class="eyebrow">Your notes</h3>
          <Prose blocks={scene.notes} />
        </>
      )}
      {inScene(notes.challenges).map((challenge) => (
        <ChallengeCard key={challenge.id} challenge={challenge} />
      ))}
      {inScene(notes.foes).map((block) => (
        <StatBlockCard key={block.id} block={block} />
      ))}
      <div class="row">
        <Button look="quiet accent" onClick={() => open(<ImproviseClue scene={scene.id} />)}>
          + Improvise a clue
        </Button>
        <Button look="quiet accent" onClick={() => open(<Share />)}>
          + Pass a note
        </Button>
        <span class="grow" />
        {onward.map((next) => (
          <Button key={next.id} look="quiet" onClick={() => go({ at: "scene", id: next.id })}>
            → {next.title}
          </Button>
        ))}
      </div>
    </section>
  );
}

function Tools({ scene }: { scene: Scene }) {
  const { here } = view().case;
  if (!here.includes(scene.id))
    return (
      <>
        {here.length > 0 && <Button onClick={() => enter(scene.id, true)}>Split the party</Button>}
        <Button look="primary" onClick={() => enter(scene.id)}>
          Go here
        </Button>
      </>
    );
  if (here.length > 1)
    return <Button onClick={() => send({ do: "leave_scene", scene: scene.id })}>Close this scene</Button>;
  if (scene.types?.some((type) => type === "conclusion" || type === "denouement"))
    return <Button onClick={() => open(<EndOfPlay />)}>End the case…</Button>;
  return <Button onClick={() => send({ do: "signal_scene" })}>Signal “scene”</Button>;
}

export function HandoutCard({ handout }: { handout: Handout }) {
  return (
    <article class="card stack tight">
      <div class="row">
        <span class="grow">
          <Tag>handout</Tag> <b>{handout.title}</b>
        </span>
        <ShareButton id={handout.id} onClick={() => open(<Share handout={handout} />)} />
      </div>
      {handout.image && <Picture key={handout.image} digest={handout.image} alt={handout.title} />}
      {handout.text && <p class="prose written">{handout.text}</p>}
    </article>
  );
}
