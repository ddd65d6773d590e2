// The book in a scene: names that open their entries, and a row beside each person's first mention.
import "./book.css";
import type { ComponentChildren } from "preact";
import type { Span } from "../../generated/types";
import { Button } from "../../shared/controls";
import { open } from "../../shared/Dialog";
import { Portrait } from "../../shared/Portrait";
import { openEntry, SameOrNew } from "./EntryDialog";
import { RevealDialog } from "./RevealDialog";
import { revealLabel, revealToAll, rowByName, rows, splitAtNames } from "./rows";

export function Name({ id, children }: { id: string; children: ComponentChildren }) {
  const show = (event: Event) => {
    event.preventDefault();
    event.stopPropagation();
    openEntry(id);
  };
  return (
    // biome-ignore lint/a11y/useSemanticElements: a real button cannot wrap like the words around it
    <span
      role="button"
      tabIndex={0}
      class="book-name"
      // A drag that selects words is not a tap.
      onClick={(event) => getSelection()?.toString().trim().includes(" ") || show(event)}
      onKeyDown={(event) => (event.key === "Enter" || event.key === " ") && show(event)}
    >
      {children}
    </span>
  );
}

/** A span's words, with each name in the book made tappable. */
export function WithNames({ span }: { span: Span }) {
  const person = rowByName.value.get(span.person ?? "");
  if (person) return <Name id={person.id}>{span.text}</Name>;
  return (
    <>
      {splitAtNames.value(span.text).map((piece, place) => {
        const row = place % 2 ? rowByName.value.get(piece) : undefined;
        return row ? (
          <Name key={place} id={row.id}>
            {piece}
          </Name>
        ) : (
          piece
        );
      })}
    </>
  );
}

/** `children` stand in place of the bare name. */
export function MeetRow({ name, children }: { name: string; children?: ComponentChildren }) {
  const row = rowByName.value.get(name);
  // Until the list arrives the row keeps its place, so that nothing moves under her hand.
  if (!row && rows.value) return null;
  return (
    <fieldset class="offer meet" aria-label={name}>
      <Portrait name={row?.name ?? name} picture={row?.picture} kind={row?.kind ?? "person"} size="1.9rem" />
      <span class="what">
        {children ?? row?.name ?? name}
        {row?.alias && <span class="muted"> as {row.alias}</span>}
      </span>
      {row?.maybe ? (
        <SameOrNew row={row} />
      ) : (
        <>
          {row?.met ? (
            <span class="good">✓ Met</span>
          ) : (
            <Button disabled={!row} onClick={() => row && revealToAll(row)}>
              {row ? revealLabel(row) : "They meet"}
            </Button>
          )}
          <Button
            label={`Reveal ${name} to some, or by another name`}
            disabled={!row}
            onClick={() => row && open(<RevealDialog row={row} />)}
          >
            ⋯
          </Button>
        </>
      )}
    </fieldset>
  );
}
