import { useState } from "preact/hooks";
import { Board } from "../features/board/Board";
import type { NoteView, PlayerView } from "../generated/types";
import { send } from "../shared/api";
import { Button, Field, Form } from "../shared/controls";
import { close, Dialog, open } from "../shared/Dialog";

export function CaseTab({ view }: { view: PlayerView }) {
  const who = view.sheet.name;
  return (
    <>
      <Board
        board={view.board}
        privately={() => "Only you know this"}
        itemTools={(item) => (
          <Button look="quiet small" onClick={() => open(<NoteDialog who={who} on={item.id} />)}>
            + Note
          </Button>
        )}
        noteTools={(note) =>
          note.mine && (
            <Button look="quiet small" onClick={() => open(<NoteDialog who={who} note={note} />)}>
              Edit
            </Button>
          )
        }
      />
      <Button onClick={() => open(<NoteDialog who={who} />)}>+ Add a theory</Button>
    </>
  );
}

function NoteDialog({ who, on, note }: { who: string; on?: string; note?: NoteView }) {
  const [text, setText] = useState(note?.text ?? "");
  return (
    <Dialog title={on || note ? "Your note" : "Your theory"}>
      <Form
        submit="Pin it up"
        onSubmit={() => send({ do: "write_note", who, text, on, note: note?.id }, close)}
      >
        <Field label="What do you make of it?" rows={4} value={text} onInput={setText} focus required />
      </Form>
      {note && (
        <Button look="quiet" onClick={() => send({ do: "erase_note", note: note.id }, close)}>
          Erase it
        </Button>
      )}
    </Dialog>
  );
}
