// Her private notes, each kept with its scene and time.
import "./story.css";
import { useState } from "preact/hooks";
import type { JottingView } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Field, Form } from "../../shared/controls";
import { close, Dialog, open } from "../../shared/Dialog";
import { view } from "../../shared/gmView";

/** What she was typing when the dialog closed. */
let unsaved = "";

export function Jot({ note }: { note?: JottingView }) {
  const [text, setText] = useState(note?.text ?? unsaved);
  const type = (typed: string) => {
    if (!note) unsaved = typed;
    setText(typed);
  };
  const save = (words: string) =>
    send({ do: "jot", text: words, note: note?.id }, () => {
      if (!note) unsaved = "";
      close();
    });
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    if (text.trim()) save(text);
  };
  return (
    <Dialog title="Jot a note" eyebrow={note?.time ?? view().clock}>
      <Form submit="Keep it" onSubmit={() => save(text)}>
        <fieldset onKeyDown={onKeyDown}>
          <Field label="For you alone. Enter keeps it." rows={3} value={text} onInput={type} focus required />
        </fieldset>
      </Form>
      {note && (
        <Button look="quiet" onClick={() => save("")}>
          Erase it
        </Button>
      )}
    </Dialog>
  );
}

/** `scene` is empty for those jotted while none was open. */
export function Jottings({ scene }: { scene: string }) {
  const own = view().book.jottings.filter((note) => note.scene === scene);
  return (
    <>
      {own.map((note) => (
        <div class="card row jotting" key={note.id}>
          <p class="grow written">
            <span class="muted" title={note.time}>
              Your note, {note.time.slice(-5)}
            </span>{" "}
            {note.text}
          </p>
          <Button
            look="quiet slim"
            label={`Edit your note: ${note.text}`}
            onClick={() => open(<Jot note={note} />)}
          >
            Edit
          </Button>
        </div>
      ))}
    </>
  );
}
