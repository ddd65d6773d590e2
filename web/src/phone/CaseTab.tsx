import { useState } from "preact/hooks";
import { BoardList } from "../features/board/BoardList";
import type { Tools } from "../features/board/CardDetails";
import { LaterCorkboard } from "../features/corkboard/LaterCorkboard";
import type { NoteView, PlayerView } from "../generated/types";
import { send } from "../shared/api";
import { Button, Check, Field, Form } from "../shared/controls";
import { close, Dialog, open } from "../shared/Dialog";

const toolsOf = ({ sheet: { name: who } }: PlayerView): Tools => ({
  add: <Button onClick={() => open(<NoteDialog who={who} />)}>+ Add a theory</Button>,
  privately: () => "Only you know this",
  onCard: ({ id, kind }) =>
    kind !== "entry" &&
    kind !== "theory" && (
      <Button look="quiet small" onClick={() => open(<NoteDialog who={who} on={id} />)}>
        + Note
      </Button>
    ),
  onNote: (note) =>
    note.mine && (
      <Button look="quiet small" onClick={() => open(<NoteDialog who={who} note={note} />)}>
        Edit
      </Button>
    ),
});

export const CaseTab = ({ view }: { view: PlayerView }) => <BoardList view={view} tools={toolsOf(view)} />;
export const CorkboardTab = ({ view }: { view: PlayerView }) => (
  <LaterCorkboard view={view} tools={toolsOf(view)} />
);

function NoteDialog({ who, on, note }: { who: string; on?: string; note?: NoteView }) {
  const [text, setText] = useState(note?.text ?? "");
  const [own, setOwn] = useState(false);
  return (
    <Dialog title={on || note ? "Your note" : "Your theory"}>
      <Form
        submit="Pin it up"
        onSubmit={() => send({ do: "write_note", who, text, on, note: note?.id, private: own }, close)}
      >
        <Field label="What do you make of it?" rows={4} value={text} onInput={setText} focus required />
        {!note && <Check label="Keep it from the other players" on={own} set={setOwn} />}
      </Form>
      {note && (
        <Button look="quiet" onClick={() => send({ do: "erase_note", note: note.id }, close)}>
          Erase it
        </Button>
      )}
    </Dialog>
  );
}
