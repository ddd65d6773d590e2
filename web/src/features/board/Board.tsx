// The case board: what the GM has shared, and what the players make of it.
import "./board.css";
import type { ComponentChildren } from "preact";
import type { BoardView, ItemView, NoteView } from "../../generated/types";
import { Tag } from "../../shared/controls";
import { Picture } from "../../shared/Picture";

interface Props {
  board: BoardView;
  itemTools: (item: ItemView) => ComponentChildren;
  noteTools: (note: NoteView) => ComponentChildren;
  privately: (reader: string) => string;
}

const KINDS: Record<string, string> = { handout: "Handout", note: "From the GM", clue: "Clue" };

export function Board({ board, itemTools, noteTools, privately }: Props) {
  const note = (each: NoteView) => (
    <div class="note" key={each.id}>
      <p class="written">
        <b>{each.name}:</b> {each.text}
      </p>
      {noteTools(each)}
    </div>
  );
  return (
    <div class="stack">
      {!board.items.length && <p class="muted">Nothing yet. Clues appear here when the GM shares them.</p>}
      {board.items.map((item) => (
        <article class="card stack tight" key={item.id}>
          {item.title && <h2 class="item-title">{item.title}</h2>}
          {item.image && <Picture key={item.image} digest={item.image} alt={item.title || "A handout"} />}
          {item.text && <p class="prose written">{item.text}</p>}
          <div class="row spread">
            <span class="muted small">
              {item.credit || KINDS[item.kind]} {item.recalled && <Tag look="core">Think back to this</Tag>}{" "}
              {item.to && <Tag look="accent">{privately(item.to)}</Tag>}
            </span>
            {itemTools(item)}
          </div>
          {item.notes.map(note)}
        </article>
      ))}
      {board.theories.length > 0 && <h2 class="eyebrow">Theories</h2>}
      {board.theories.map(note)}
    </div>
  );
}
