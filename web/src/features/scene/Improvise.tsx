// Leaving the written path.
import { useState } from "preact/hooks";
import { send } from "../../shared/api";
import { Check, Choices, Field, Form } from "../../shared/controls";
import { close, Dialog } from "../../shared/Dialog";
import { go } from "../../shared/gmPage";
import { names, view } from "../../shared/gmView";

export function ImproviseScene() {
  const [scene, setScene] = useState("");
  const [alongside, setAlongside] = useState(false);
  const entered = () => {
    close();
    go({ at: "here" });
  };
  return (
    <Dialog title="Improvise a scene">
      <Form
        submit="Go there"
        onSubmit={() => send({ do: "enter_scene", scene, improvise: true, alongside }, entered)}
      >
        <Field label="Title, for your eyes only" value={scene} onInput={setScene} focus required />
        {view().case.here.length > 0 && (
          <Check label="Split the party: keep the current scene open" on={alongside} set={setAlongside} />
        )}
      </Form>
    </Dialog>
  );
}

export function ImproviseClue({ scene }: { scene: string }) {
  const party = names(view().party);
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
