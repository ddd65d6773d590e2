// What a character has: adding things, using them up and handing them over.
import "./items.css";
import { useState } from "preact/hooks";
import type { PossessionView, SheetView } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Choices, Field, Form, Select } from "../../shared/controls";

interface Props {
  sheet: SheetView;
  /** Who could be handed something. */
  others: string[];
  /** Only the GM has these: the abilities that she can give a dedicated pool of. */
  abilities?: string[];
}

export function Possessions({ sheet, others, abilities }: Props) {
  const items = [...sheet.possessions].sort((one, other) => one.key.localeCompare(other.key));
  return (
    <section aria-label="Possessions">
      <h2 class="eyebrow">Possessions</h2>
      <ul class="possessions">
        {items.map((item) => (
          <li key={item.key}>
            <Possession who={sheet.name} item={item} others={others} byGm={!!abilities} />
          </li>
        ))}
      </ul>
      <details>
        <summary>Add a possession{!!abilities?.length && " or a dedicated pool"}</summary>
        <AddItem sheet={sheet} abilities={abilities ?? []} />
      </details>
    </section>
  );
}

interface ItemProps {
  who: string;
  item: PossessionView;
  others: string[];
  byGm: boolean;
}

function Possession({ who, item, others, byGm }: ItemProps) {
  const [some, setSome] = useState("");
  const [editing, setEditing] = useState(false);
  const { key, label, notes, count, ability } = item;
  const its = { who, item: key };
  return (
    <details>
      <summary>
        {label} <span class="muted small written">{notes}</span>
      </summary>
      {editing ? (
        <EditItem who={who} item={item} done={() => setEditing(false)} />
      ) : (
        <div class="stack tight">
          <div class="row">
            <Button onClick={() => send({ do: "use_item", ...its })}>
              {ability ? "Spend 1 without rolling" : count > 1 ? "Use one" : "Use it up"}
            </Button>
            {(byGm || !ability) && <Button onClick={() => setEditing(true)}>Change…</Button>}
            <Button look="quiet" onClick={() => send({ do: "edit_item", ...its, count: 0 })}>
              Lose it
            </Button>
          </div>
          {others.length > 0 && count > 1 && (
            <Field
              label="How many to hand over"
              type="number"
              placeholder="All"
              value={some}
              onInput={setSome}
            />
          )}
          {others.length > 0 && (
            <Choices
              legend="Hand it to"
              options={others}
              onPick={(to) =>
                send({ do: "give_item", ...its, to, count: some ? Number(some) : null }, () => setSome(""))
              }
            />
          )}
        </div>
      )}
    </details>
  );
}

function EditItem({ who, item, done }: { who: string; item: PossessionView; done: () => void }) {
  const [name, setName] = useState(item.name);
  const [count, setCount] = useState(String(item.count));
  const [notes, setNotes] = useState(item.notes);
  const save = () => send({ do: "edit_item", who, item: item.key, name, count: Number(count), notes }, done);
  return (
    <Form submit="Save" onSubmit={save}>
      <div class="row">
        <Field label="Name" value={name} onInput={setName} required />
        <Field label="How many" type="number" value={count} onInput={setCount} required />
      </div>
      <Field label="Notes" rows={2} value={notes} onInput={setNotes} />
    </Form>
  );
}

function AddItem({ sheet, abilities }: { sheet: SheetView; abilities: string[] }) {
  const blank = { name: "", count: "1", notes: "", ability: "" };
  const [item, setItem] = useState(blank);
  const set = (field: keyof typeof blank) => (value: string) => setItem({ ...item, [field]: value });
  const { name, count, notes, ability } = item;
  const add = () =>
    send(
      { do: "add_item", who: sheet.name, name, count: Number(count), notes, ability: ability || null },
      () => setItem(blank),
    );
  return (
    <Form submit="Add it" onSubmit={add}>
      {abilities.length > 0 && (
        <Select
          label="Kind"
          value={ability}
          none="A thing"
          options={abilities.map((each) => [each, `A dedicated pool of ${each}`])}
          onPick={set("ability")}
        />
      )}
      <div class="row">
        <Field
          label={ability ? "When it can be used" : "What"}
          placeholder={ability ? "on the sands" : ""}
          suggest={ability ? [] : sheet.equipment}
          value={name}
          onInput={set("name")}
          required
        />
        <Field
          label={ability ? "Points" : "How many"}
          type="number"
          value={count}
          onInput={set("count")}
          required
        />
      </div>
      <Field label="Notes, which its holder can read" value={notes} onInput={set("notes")} />
    </Form>
  );
}
