// Inventing a person in one tap.
import type { EntryRow, Invented } from "../../generated/types";
import { explain, get, send } from "../../shared/api";
import { Button } from "../../shared/controls";
import { close, Dialog, open } from "../../shared/Dialog";
import { notify } from "../../shared/notice";
import { Portrait } from "../../shared/Portrait";
import { openEntry } from "./EntryDialog";
import { revealToAll, rowByName } from "./rows";

/** Makes someone up and writes them in the book, or over the entry `instead` if she did not like the last. */
export async function invent(instead?: string): Promise<void> {
  const person = await get("/screen/book/invented").catch((error) => notify(explain(error)));
  if (!person) return;
  const written = { name: person.name, description: person.manner, notes: person.want };
  const show = () => open(<Invention person={person} />);
  if (instead) send({ do: "edit_entry", entry: instead, ...written }, show);
  else send({ do: "add_entry", kind: "person", ...written }, show);
}

function Invention({ person: { name, manner, want } }: { person: Invented }) {
  const row = rowByName.value.get(name);
  const meet = (met: EntryRow) => {
    revealToAll(met);
    close();
  };
  return (
    <Dialog title={name} eyebrow="Invented, and in the book">
      <div class="row">
        <Portrait name={name} size="3.5rem" />
        <p class="grow prose">
          {manner}
          <br />
          {want}
        </p>
      </div>
      <div class="row">
        <Button look="primary" disabled={!row} onClick={() => row && meet(row)}>
          They meet
        </Button>
        <Button disabled={!row} onClick={() => invent(row?.id)}>
          Someone else
        </Button>
        <Button disabled={!row} onClick={() => row && openEntry(row.id)}>
          Open the entry
        </Button>
      </div>
      <p class="muted small">Players who meet them get the name and the manner. The want is yours alone.</p>
    </Dialog>
  );
}
