// The lists that a game puts on a sheet: writing in an entry, drawing on one, and losing one.
import "./ties.css";
import { useState } from "preact/hooks";
import type { EditList, ListView, SheetView } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Field, Form, Tag } from "../../shared/controls";

export function NamedLists({ sheet, byGm = false }: { sheet: SheetView; byGm?: boolean }) {
  return (
    <>
      {sheet.ties.lists.map((list) => (
        <NamedList key={list.name} who={sheet.name} list={list} byGm={byGm} />
      ))}
    </>
  );
}

function NamedList({ who, list, byGm }: { who: string; list: ListView; byGm: boolean }) {
  const [typed, setTyped] = useState("");
  const { name, description, held, lost, has_room, use, cannot_use, loss } = list;
  const edit = (action: NonNullable<EditList["action"]>, entry: string, done?: () => void) =>
    send({ do: "edit_list", who, list: name, entry, action }, done);
  const rubOut = (entry: string) => (
    <Button look="quiet" onClick={() => edit("erase", entry)}>
      Rub it out
    </Button>
  );
  if (!byGm && !has_room && !held.length && !lost.length) return null;
  return (
    <section class="named-list" aria-label={name}>
      {byGm ? <h3 class="eyebrow">{name}</h3> : <h2 class="eyebrow">{name}</h2>}
      <ul>
        {held.map((entry) => (
          <li key={entry}>
            <details>
              <summary>{entry}</summary>
              <div class="stack tight">
                <div class="row">
                  {use !== null && (
                    <Button disabled={!byGm && !!cannot_use} onClick={() => edit("use", entry)}>
                      Draw on it
                    </Button>
                  )}
                  {byGm && <Button onClick={() => edit("lose", entry)}>They lose it</Button>}
                  {rubOut(entry)}
                </div>
                {use && <p class="muted small">{cannot_use ?? `Drawing on it, once a session: ${use}`}</p>}
                {loss && <p class="muted small">If it is lost: {loss}</p>}
              </div>
            </details>
          </li>
        ))}
        {lost.map((entry) => (
          <li key={entry} class="row lost">
            <s class="muted">{entry}</s> <Tag look="bad">lost</Tag>
            {byGm && (
              <Button look="quiet" onClick={() => edit("restore", entry)}>
                Give it back
              </Button>
            )}
            {byGm && rubOut(entry)}
          </li>
        ))}
      </ul>
      {(has_room || byGm) && (
        <details>
          <summary>Add to {name}</summary>
          <Form submit="Write it in" onSubmit={() => edit("add", typed, () => setTyped(""))}>
            {description && <p class="muted small">{description}</p>}
            <Field label="Who or what" value={typed} onInput={setTyped} required />
          </Form>
        </details>
      )}
    </section>
  );
}
