// Inventing a person in one tap.
import type { EntryRow, Invented } from "../../generated/types";
import { explain, get, send } from "../../shared/api";
import { Button } from "../../shared/controls";
import { close, Dialog, open } from "../../shared/Dialog";
import { view } from "../../shared/gmView";
import { notify } from "../../shared/notice";
import { Portrait } from "../../shared/Portrait";
import { openEntry } from "./EntryDialog";
import { MeetRow, Name } from "./Names";
import { revealToAll, rowByName, rows } from "./rows";

/** Makes someone up for a scene, by default the open one, or over the entry `instead` if she did not like the last. */
export async function invent(scene = view().case.here.at(-1), instead?: string): Promise<void> {
  const person = await get("/screen/book/invented").catch((error) => notify(explain(error)));
  if (!person) return;
  const written = { name: person.name, description: person.manner, notes: person.want };
  const show = () => open(<Invention person={person} />);
  if (instead) send({ do: "edit_entry", entry: instead, ...written }, show);
  else send({ do: "add_entry", kind: "person", scene: scene ?? null, ...written }, show);
}

/** Those whom she made up in this scene, to find again while it is played. */
export function InventedHere({ scene }: { scene: string }) {
  const own = (rows.value ?? []).filter((row) => row.scene === scene);
  return (
    <>
      {own.map(({ id, name, summary, notes }) => (
        <div class="card invented" key={id}>
          <MeetRow name={name}>
            <Name id={id}>{name}</Name>. {summary} <span class="muted">{notes}</span>
          </MeetRow>
        </div>
      ))}
    </>
  );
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
        <Button disabled={!row} onClick={() => invent(row?.scene, row?.id)}>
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
