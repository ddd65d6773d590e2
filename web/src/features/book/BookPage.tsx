// Everyone and everything in the campaign, this case's first.
import "./book.css";
import { useState } from "preact/hooks";
import type { EntryRow } from "../../generated/types";
import { Button, Choices, Field, Tag } from "../../shared/controls";
import { open } from "../../shared/Dialog";
import { Portrait } from "../../shared/Portrait";
import { matches } from "../../shared/words";
import { openEntry } from "./EntryDialog";
import { EntryEditor, KINDS } from "./EntryEditor";
import { invent } from "./Invent";
import { rows } from "./rows";

const PLURALS = { person: "People", place: "Places", group: "Groups", thing: "Things" };
const PAGE = 60;

export function BookPage() {
  const [query, setQuery] = useState("");
  const [kind, setKind] = useState<EntryRow["kind"] | null>(null);
  const shown = (rows.value ?? []).filter(
    (row) =>
      (!kind || row.kind === kind) && matches([row.name, ...row.aliases, row.summary].join(" "), query),
  );
  return (
    <>
      <div class="row">
        <h2 class="title grow">The book</h2>
        <Button onClick={() => invent()}>Invent a person</Button>
        <Button look="primary" onClick={() => open(<EntryEditor openEntry={openEntry} />)}>
          Add an entry
        </Button>
      </div>
      <div class="row end">
        <Field label="Find a name" type="search" value={query} onInput={setQuery} />
        <Choices
          legend="Show"
          options={[null, ...KINDS]}
          chosen={kind}
          onPick={setKind}
          show={(each) => (each ? PLURALS[each] : "All")}
        />
      </div>
      {rows.value && !shown.length && (
        <p class="muted">
          {rows.value.length
            ? "No entry matches."
            : "Nothing yet. The people and places in your notes appear here, with any that you add."}
        </p>
      )}
      <Shelf title="In this case" rows={shown.filter((row) => row.in_this_case)} />
      <Shelf title="From earlier cases" rows={shown.filter((row) => !row.in_this_case)} />
    </>
  );
}

function Shelf({ title, rows: all }: { title: string; rows: EntryRow[] }) {
  const [most, setMost] = useState(PAGE);
  if (!all.length) return null;
  const sorted = KINDS.flatMap((kind) => all.filter((row) => row.kind === kind));
  return (
    <section class="stack tight" aria-label={title}>
      <h3 class="eyebrow">{title}</h3>
      <div class="entries">
        {sorted.slice(0, most).map((row) => (
          <Button key={row.id} look="card entry-card" onClick={() => openEntry(row.id)}>
            <Portrait name={row.name} picture={row.picture} kind={row.kind} size="3rem" />
            <span>
              <b>{row.name}</b> {row.kind !== "person" && <Tag>{row.kind}</Tag>}{" "}
              {row.known.length > 0 && <Tag look="good">{row.alias ? `known as ${row.alias}` : "known"}</Tag>}{" "}
              {row.maybe && <Tag look="accent">seen before?</Tag>}
              <span class="muted small summary">{row.summary}</span>
            </span>
          </Button>
        ))}
      </div>
      {all.length > most && (
        <Button look="quiet" onClick={() => setMost(most + 2 * PAGE)}>
          Show more of the {all.length}
        </Button>
      )}
    </section>
  );
}
