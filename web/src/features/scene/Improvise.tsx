// Leaving the written path.
import { useState } from "preact/hooks";
import type { Scene } from "../../generated/types";
import { send } from "../../shared/api";
import { Check, Choices, Field, Form, type Option, Select, Ticks } from "../../shared/controls";
import { close, Dialog } from "../../shared/Dialog";
import { go } from "../../shared/gmPage";
import { names, scenes, view } from "../../shared/gmView";
import { plainText } from "./passages";

export function ImproviseScene() {
  const [scene, setScene] = useState("");
  const [notes, setNotes] = useState("");
  const [alongside, setAlongside] = useState(false);
  const entered = () => {
    close();
    go({ at: "here" });
  };
  return (
    <Dialog title="Improvise a scene">
      <Form
        submit="Go there"
        onSubmit={() => send({ do: "enter_scene", scene, improvise: true, alongside, notes }, entered)}
      >
        <Field label="Title, for your eyes only" value={scene} onInput={setScene} focus required />
        <Field label="Notes (optional)" rows={3} value={notes} onInput={setNotes} />
        {view().case.here.length > 0 && (
          <Check label="Split the party: keep the current scene open" on={alongside} set={setAlongside} />
        )}
      </Form>
    </Dialog>
  );
}

export function ImproviseClue({ scene }: { scene: string }) {
  const here = names(view().party.filter(({ away }) => !away));
  const party = here.length ? here : names(view().party);
  const [text, setText] = useState("");
  const [core, setCore] = useState(false);
  const [who, setWho] = useState(view().waited_longest ?? party[0] ?? "");
  return (
    <Dialog title="Improvise a clue">
      <Form
        submit={`${who} finds it`}
        onSubmit={() => send({ do: "give_clue", who, text, core, scene }, close)}
      >
        <Field
          label="What they learn. It stays with you until you share it."
          rows={3}
          value={text}
          onInput={setText}
          focus
          required
        />
        <Check label="It is a core clue" on={core} set={setCore} />
        <Choices legend="Who finds it?" options={party} chosen={who} onPick={setWho} />
      </Form>
    </Dialog>
  );
}

/** The title and notes of a scene that she improvised, and where it stands on the map. */
export function EditScene({ scene }: { scene: Scene }) {
  const [title, setTitle] = useState(scene.title);
  const [notes, setNotes] = useState((scene.notes ?? []).map(plainText).join("\n\n"));
  const known = (id = "") => scenes.value.has(id);
  const [after, setAfter] = useState([view().case.follows[scene.id]].find(known) ?? "");
  const [leads_to, setLeads] = useState((scene.leads_to ?? []).filter(known));
  const others = [...scenes.value.values()]
    .filter(({ id }) => id !== scene.id)
    .map(({ id, title }): Option => [id, title]);
  const save = () =>
    send({ do: "edit_scene", scene: scene.id, title, notes, after: after || null, leads_to }, close);
  return (
    <Dialog title="The improvised scene" wide>
      <Form submit="Save" onSubmit={save}>
        <Field label="Title, for your eyes only" value={title} onInput={setTitle} required />
        <Field label="Notes" rows={6} value={notes} onInput={setNotes} focus />
        <Select
          label="On the map, it follows"
          value={after}
          none={after ? undefined : "No scene"}
          options={others}
          onPick={setAfter}
        />
        <Ticks legend="And leads to" options={others} ticked={leads_to} set={setLeads} />
      </Form>
    </Dialog>
  );
}
