// One entry: what players may know, what only she does, and where it has appeared.
import "./book.css";
import type { CaseHistory, EntryRow, EntryView } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Tag } from "../../shared/controls";
import { close, Dialog, open } from "../../shared/Dialog";
import { go } from "../../shared/gmPage";
import { view } from "../../shared/gmView";
import { Menu } from "../../shared/Menu";
import { Portrait } from "../../shared/Portrait";
import { useFetched } from "../../shared/poll";
import { PutUp } from "../wall/PutUp";
import { EntryEditor, SameAs } from "./EntryEditor";
import { Fighting } from "./Fighting";
import { RevealDialog } from "./RevealDialog";
import { revealLabel, revealToAll, rowById } from "./rows";

export const openEntry = (id: string) => open(<EntryDialog key={id} id={id} />);

/** Asks whether a returning name is the earlier entry. */
export function SameOrNew({ row, then }: { row: EntryRow; then?: (id: string) => void }) {
  const { id, maybe } = row;
  if (!maybe) return null;
  return (
    <div class="row same-or-new">
      <span class="grow">
        The same as {maybe.name}, from <i>{maybe.case}</i>?
      </span>
      <Button
        look="primary"
        onClick={() => send({ do: "match_entry", entry: id, same_as: maybe.id }, () => then?.(maybe.id))}
      >
        The same
      </Button>
      <Button onClick={() => send({ do: "match_entry", entry: id })}>Another</Button>
    </div>
  );
}

function EntryDialog({ id }: { id: string }) {
  const row = rowById.value.get(id);
  const { book, undo } = view();
  const version = `${book.version} ${undo?.action}`;
  const { answer: entry, problem } = useFetched(`/screen/book/entry?id=${encodeURIComponent(id)}`, version);
  if (!row || !entry)
    return (
      <Dialog title={row?.name ?? "The book"} wide>
        <p class="muted">{problem ?? "Turning to the page…"}</p>
      </Dialog>
    );
  const back = () => openEntry(id);
  const rare = {
    "It is the same as…": () => open(<SameAs row={row} openEntry={openEntry} />),
    ...(row.known.length > 0 && {
      "Take it back from the players": () => send({ do: "conceal", entry: id }),
    }),
    "Remove from the book": () => send({ do: "remove_entry", entry: id }, close),
  };
  return (
    <Dialog title={row.name} eyebrow={row.kind} wide>
      {row.maybe && (
        <div class="card lit">
          <SameOrNew row={row} then={openEntry} />
        </div>
      )}
      <div class="entry">
        <Portrait name={row.name} picture={row.picture} kind={row.kind} square size="8.5rem" />
        <div class="stack">
          <div class="row">
            <Button look="primary" disabled={row.met} onClick={() => revealToAll(row)}>
              {row.met ? "✓ Revealed" : `${revealLabel(row)}${row.alias && `, as ${row.alias}`}`}
            </Button>
            <Button onClick={() => open(<RevealDialog row={row} then={back} />)}>
              To some, or by another name…
            </Button>
            <Button onClick={() => open(<EntryEditor openEntry={openEntry} row={row} entry={entry} />)}>
              Edit
            </Button>
            {entry.card && <PutUp card={entry.card} />}
            <Menu label={`More for ${row.name}`} items={rare} />
          </div>
          <p class="row small muted">
            Known to{" "}
            {row.known.length
              ? row.known.map((who) => (
                  <Tag key={who} look="good">
                    {who}
                  </Tag>
                ))
              : "no player"}
          </p>
          <Texts entry={entry} />
          {(row.kind === "person" || row.kind === "group") && (
            <Fighting back={back} row={row} entry={entry} />
          )}
        </div>
      </div>
      {entry.history.map((each) => (
        <History key={each.id} history={each} />
      ))}
    </Dialog>
  );
}

function Texts({ entry: { description, notes, history } }: { entry: EntryView }) {
  const secrets = [notes, history.find(({ written }) => written)?.written].filter(Boolean).join("\n\n");
  return (
    <div class="entry-texts">
      <section>
        <h3 class="eyebrow">Players may know</h3>
        <p class={description ? "prose written" : "muted"}>{description || "Only the name."}</p>
      </section>
      <section>
        <h3 class="eyebrow">Only you know</h3>
        <p class={secrets ? "prose written" : "muted"}>{secrets || "Nothing written yet."}</p>
      </section>
    </div>
  );
}

function History({ history: { title, appearances, learned, jottings } }: { history: CaseHistory }) {
  const visit = (id: string) => {
    close();
    go({ at: "scene", id });
  };
  return (
    <section class="history stack tight" aria-label={title}>
      <h3 class="item-title">{title}</h3>
      {learned.length > 0 && <h4 class="eyebrow">What was learned</h4>}
      {learned.map(({ text, shared }, place) => (
        <p key={place} class="prose">
          {text} {!shared && <Tag>found, not shared</Tag>}
        </p>
      ))}
      {jottings.map((text, place) => (
        <p key={place} class="written">
          <Tag>Your note</Tag> {text}
        </p>
      ))}
      {appearances.length > 0 && <h4 class="eyebrow">Appears in</h4>}
      {appearances.map(({ scene, title, played, text }, place) => (
        <p key={place} class="appearance">
          {scene ? (
            <Button look="slim" onClick={() => visit(scene)}>
              {played && "✓ "}
              {title}
            </Button>
          ) : (
            <b>
              {played && "✓ "}
              {title}
            </b>
          )}
          <span class="muted">{text}</span>
        </p>
      ))}
    </section>
  );
}
