// Adding an entry, changing one, and making two into one.
import { useState } from "preact/hooks";
import type { EntryRow, EntryView } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Choices, Field, Form, Select } from "../../shared/controls";
import { close, Dialog } from "../../shared/Dialog";
import { capital } from "../../shared/words";
import { PicturePicker } from "../pictures/PicturePicker";
import { rowById, rowByName, rows } from "./rows";

export const KINDS = ["person", "place", "group", "thing"] as const;

interface Opens {
  openEntry: (id: string) => void;
}

/** With no row it adds an entry. */
export function EntryEditor({ row, entry, openEntry }: Opens & { row?: EntryRow; entry?: EntryView }) {
  const [kind, setKind] = useState(row?.kind ?? "person");
  const [name, setName] = useState(row?.name ?? "");
  const [description, setDescription] = useState(entry?.description ?? "");
  const [notes, setNotes] = useState(entry?.notes ?? "");
  const namesake = row ? undefined : rowByName.value.get(name.trim());
  const written = { kind, name, description, notes };
  const save = () =>
    row
      ? send({ do: "edit_entry", entry: row.id, ...written }, () => openEntry(row.id))
      : send({ do: "add_entry", ...written }, close);
  return (
    <Dialog title={row ? `Edit ${row.name}` : "Add to the book"} wide>
      {row && (
        <PicturePicker
          name={row.name}
          picture={rowById.value.get(row.id)?.picture}
          square
          path={`/screen/pictures/entry?id=${encodeURIComponent(row.id)}`}
          onFrame={(frame) => send({ do: "edit_entry", entry: row.id, frame })}
          onRemove={() => send({ do: "edit_entry", entry: row.id, remove_picture: true })}
        />
      )}
      <Form submit={row ? "Save" : "Add it"} onSubmit={save}>
        <div class="row end">
          <Field label="Name" value={name} onInput={setName} focus required />
          <Choices legend="It is a" options={KINDS} chosen={kind} onPick={setKind} show={capital} />
        </div>
        {namesake && (
          <p class="card lit row" role="status">
            <span class="grow">{namesake.name} is in the book already.</span>
            <Button onClick={() => openEntry(namesake.id)}>Open that entry</Button>
          </p>
        )}
        <div class="row">
          <Field label="What players may know" rows={6} value={description} onInput={setDescription} />
          <Field label="Notes, for you alone" rows={6} value={notes} onInput={setNotes} />
        </div>
        {row && row.known.length > 0 && (
          <p class="muted small">Those who know of it see your changes at once.</p>
        )}
      </Form>
    </Dialog>
  );
}

export function SameAs({ row, openEntry }: Opens & { row: EntryRow }) {
  const [other, setOther] = useState("");
  const others = (rows.value ?? []).filter(({ id, kind }) => id !== row.id && kind === row.kind);
  return (
    <Dialog title={`${row.name} is the same as…`}>
      <Form
        submit="Make them one entry"
        onSubmit={() => send({ do: "match_entry", entry: row.id, same_as: other }, () => openEntry(other))}
      >
        <Select
          label="The entry to keep"
          value={other}
          none="—"
          options={others.map(({ id, name }) => [id, name])}
          onPick={setOther}
          required
        />
        <p class="muted small">The players keep the names that they have, and are told nothing.</p>
      </Form>
    </Dialog>
  );
}
