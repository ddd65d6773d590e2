// The editor's left-hand column: background, scenes and people. Scenes are added, renamed and reordered here.
import { undo } from "@codemirror/commands";
import { useState } from "preact/hooks";
import type { NotesReading, OutlineEntry, OutlineScene } from "../../generated/types";
import { Check, Field, Form, Select } from "../../shared/controls";
import { close, Dialog, open } from "../../shared/Dialog";
import { Menu } from "../../shared/Menu";
import { notify } from "../../shared/notice";
import type { Done, Draft } from "./draft";
import { SCENE_TYPES, type SceneType } from "./sceneBars";

interface Props {
  draft: Draft;
  reading: NotesReading;
  /** She has chosen a place in the text. */
  onGo: () => void;
}

export function Outline({ draft, reading, onGo }: Props) {
  const [dragged, setDragged] = useState<OutlineScene | null>(null);
  const { background, scenes, people, places, findings } = reading;
  const troubled = new Set(
    findings.filter(({ finding }) => finding.severity !== "advice").map(({ scene }) => scene),
  );
  const link = (entry: OutlineEntry, flagged = false) => (
    <button
      type="button"
      key={`${entry.file}:${entry.line}`}
      aria-current={entry === draft.section.value ? "location" : undefined}
      onClick={() => {
        onGo();
        draft.goTo(entry.file, entry.line);
      }}
    >
      {entry.title}{" "}
      {flagged && (
        <b class="accent" title="The checker has something to say">
          !
        </b>
      )}
    </button>
  );
  const move = (scene: OutlineScene, to: number) => {
    const before = scenes[to > scenes.indexOf(scene) ? to + 1 : to]?.id ?? "";
    return andGoTo(draft, scene.title, draft.ask({ ask: "move", scene: scene.id, before }));
  };
  const remove = async ({ id, title }: OutlineScene) => {
    if (!(await draft.ask({ ask: "remove", scene: id }))) return;
    const { doc } = draft.view.state;
    const run = () => {
      const undone = draft.view.state.doc === doc && undo(draft.view);
      notify(
        undone
          ? ""
          : "You have typed since then. Ctrl Z goes back step by step, and Earlier versions has it too.",
      );
    };
    notify(`“${title}” is deleted.`, { label: "Undo", run }, "done");
  };
  const meet = (name: string) => {
    const place = places.find(({ kind, id }) => kind === "person" && id === name);
    if (!place) return;
    onGo();
    draft.show(place.file);
    draft.view.dispatch({ selection: { anchor: draft.stretch(place).to }, scrollIntoView: true });
    draft.view.focus();
  };
  const met = people.filter((name) => places.some(({ kind, id }) => kind === "person" && id === name));
  return (
    <nav class="outline" aria-label="Outline">
      {draft.names.length > 1 && (
        <Select
          label="File"
          value={draft.file.value}
          options={draft.names}
          onPick={(name) => draft.show(name)}
        />
      )}
      {background.length > 0 && (
        <section>
          <h2 class="eyebrow">Background</h2>
          {background.map((entry) => link(entry))}
        </section>
      )}
      <section>
        <h2 class="eyebrow">Scenes</h2>
        <ol>
          {scenes.map((scene, at) => (
            <li
              key={scene.id}
              draggable
              class={scene === dragged ? "muted" : ""}
              onDragStart={({ dataTransfer }) => {
                dataTransfer?.setData("application/x-scene", scene.id);
                setDragged(scene);
              }}
              onDragEnd={() => setDragged(null)}
              onDragOver={(event) => dragged && event.preventDefault()}
              onDrop={() => dragged && dragged !== scene && move(dragged, at)}
            >
              {link(scene, troubled.has(scene.id))}
              {scene === draft.scene.value && (
                <Menu
                  label={`Change ${scene.title}`}
                  items={{
                    "Rename…": () => open(<Rename draft={draft} scene={scene} />),
                    ...(at > 0 && { "Move up": () => move(scene, at - 1) }),
                    ...(at < scenes.length - 1 && { "Move down": () => move(scene, at + 1) }),
                    Delete: () => remove(scene),
                  }}
                />
              )}
            </li>
          ))}
        </ol>
        <button type="button" class="accent" onClick={() => open(<AddScene draft={draft} onAdded={onGo} />)}>
          + Scene
        </button>
      </section>
      {met.length > 0 && (
        <section>
          <h2 class="eyebrow">People</h2>
          {met.map((name) => (
            <button type="button" key={name} onClick={() => meet(name)}>
              {name}
            </button>
          ))}
        </section>
      )}
    </nav>
  );
}

async function andGoTo(draft: Draft, title: string, asked: Promise<Done | null>): Promise<void> {
  await (await asked)?.read;
  const scene = draft.reading.value?.scenes.find((each) => each.title === title);
  if (scene) draft.goTo(scene.file, scene.line);
}

function Rename({ draft, scene }: { draft: Draft; scene: OutlineScene }) {
  const [title, setTitle] = useState(scene.title);
  const rename = async () => (await draft.ask({ ask: "rename", scene: scene.id, title })) && close();
  return (
    <Dialog title="Rename the scene">
      <Form submit="Rename" onSubmit={rename}>
        <Field label="Title" value={title} onInput={setTitle} focus required />
        <p class="muted">Every link to it follows.</p>
      </Form>
    </Dialog>
  );
}

export function AddScene({
  draft,
  called = "",
  onAdded,
}: {
  draft: Draft;
  called?: string;
  onAdded?: () => void;
}) {
  const [here] = useState(draft.scene.peek());
  const [title, setTitle] = useState(called);
  const [kind, setKind] = useState<SceneType>(draft.reading.peek()?.scenes.length ? "core" : "introduction");
  const [led, setLed] = useState(!called && !here?.types.includes("conclusion"));
  const [added, setAdded] = useState(false);
  const add = async () => {
    const [after, before] = [here?.id ?? "", draft.reading.peek()?.scenes.map(({ id }) => id) ?? []];
    const done = await draft.ask({ ask: "add_scene", title, kind, after, led_from: led ? after : "" });
    if (!done) return;
    // The dialog stays until the cursor can be put in the new scene, so that she does not type in the old one.
    setAdded(true);
    await done.read;
    close();
    onAdded?.();
    const scene = draft.reading.value?.scenes.find(({ id }) => !before.includes(id));
    // The dialog gives the focus back as it closes.
    if (scene) setTimeout(() => draft.startWriting(scene));
  };
  return (
    <Dialog title="Add a scene" eyebrow={here && `After ${here.title}`}>
      <Form submit="Add the scene" onSubmit={() => added || add()}>
        <Field label="Title" value={title} onInput={setTitle} focus required />
        <Select
          label="Type"
          value={kind}
          options={Object.entries(SCENE_TYPES)}
          onPick={(each) => setKind(each as SceneType)}
        />
        {here && <Check label={`${here.title} leads to it`} on={led} set={setLed} />}
      </Form>
    </Dialog>
  );
}
