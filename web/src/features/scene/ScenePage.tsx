// One scene, being played or only read.

import "./scene.css";
import type { Scene } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Tag } from "../../shared/controls";
import { open } from "../../shared/Dialog";
import { go, goWhenDone } from "../../shared/gmPage";
import { cluesByScene, scenes, view } from "../../shared/gmView";
import { capital, counted } from "../../shared/words";
import { Share } from "../board/Share";
import { InventedHere, invent } from "../book/Invent";
import { MarkOnPage } from "../marking/MarkOnPage";
import { Jottings } from "../story/Jot";
import { EndOfPlay } from "../time/EndOfPlay";
import { EditScene, ImproviseClue } from "./Improvise";
import { Notes } from "./Notes";
import { PrintedPage } from "./PrintedPage";

export function enter(scene: string, alongside = false): void {
  send({ do: "enter_scene", scene, alongside }, goWhenDone({ at: "here" }));
}

export function ScenePage({ scene }: { scene: Scene }) {
  const onward = (scene.leads_to ?? []).flatMap((id) => scenes.value.get(id) ?? []);
  return (
    <section class="scene stack" id={`open-${scene.id}`} aria-label={scene.title}>
      <div class="row scene-head">
        <div class="row grow">
          <h2 class="title">{scene.title}</h2>
          <Labels scene={scene} />
        </div>
        <div class="row">
          <Tally scene={scene} />
          <Tools scene={scene} />
        </div>
      </div>
      <Notes blocks={scene.notes ?? []} scene={scene.id} />
      <InventedHere scene={scene.id} />
      <Jottings scene={scene.id} />
      <MarkOnPage scene={scene} />
      <div class="row">
        <Button look="quiet accent" onClick={() => open(<ImproviseClue scene={scene.id} />)}>
          + Improvise a clue
        </Button>
        <Button look="quiet accent" onClick={() => open(<Share />)}>
          + Pass a note
        </Button>
        <Button look="quiet accent" onClick={() => invent(scene.id)}>
          + Invent a person
        </Button>
        {view().case.improvised.includes(scene) && (
          <Button look="quiet accent" onClick={() => open(<EditScene scene={scene} />)}>
            Notes and place on the map…
          </Button>
        )}
        {scene.file && (
          <Button
            look="quiet accent"
            title="Or select words here, and say what they are"
            onClick={() => go({ at: "write", file: scene.file ?? "", line: scene.line ?? 1 })}
          >
            Edit the scene
          </Button>
        )}
        <div class="row onward">
          {onward.map((next) => (
            <Button key={next.id} look="quiet" onClick={() => go({ at: "scene", id: next.id })}>
              → {next.title}
            </Button>
          ))}
        </div>
      </div>
    </section>
  );
}

function Labels({ scene }: { scene: Scene }) {
  const { page, types = [] } = scene;
  const kinds = types.map((type) => (type === "core" ? "Core scene" : capital(type)));
  const label = [scene.label?.replace(/^\d/, "Scene $&"), ...kinds].filter(Boolean).join(" · ");
  return (
    <>
      {label && <Tag>{label}</Tag>}
      {page && view().notes.printed ? (
        <Button
          look="slim"
          title="See the page as printed"
          onClick={() => open(<PrintedPage first={page} />)}
        >
          Page {page}
        </Button>
      ) : (
        page && <Tag>page {page}</Tag>
      )}
      {!view().case.here.includes(scene.id) && <Tag look="accent">only reading</Tag>}
    </>
  );
}

function Tally({ scene }: { scene: Scene }) {
  const clues = cluesByScene.value.get(scene.id) ?? [];
  const left = clues.filter(({ clue }) => !view().case.found[clue.id]);
  const core = left.filter(({ clue }) => clue.core).length;
  if (!clues.length) return null;
  return (
    <p class="tally muted">
      {clues.length - left.length} of {counted(clues.length, "clue")} found
      {core > 0 && (
        <>
          {" · "}
          <span>{core} core left</span>
        </>
      )}
    </p>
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
