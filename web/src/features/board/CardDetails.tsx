// All that there is to know about one card. The list is made of these, and a tap on the corkboard opens one.
import "./board.css";
import type { ComponentChildren } from "preact";
import type { NoteView } from "../../generated/types";
import { Button, Tag } from "../../shared/controls";
import { open } from "../../shared/Dialog";
import { Picture } from "../../shared/Picture";
import { GroupDialog, RewordDialog, StringDialog } from "./CardDialogs";
import { type Board, type Card, nameOf, stringsOn } from "./cards";

/** What the GM's screen, or a phone, adds to the board. */
export interface Tools {
  add: ComponentChildren;
  onCard: (card: Card) => ComponentChildren;
  onNote: (note: NoteView) => ComponentChildren;
  privately: (readers: string) => string;
}

/** What anyone can do with a card, by its label. */
export const cardActions = (board: Board, card: Card): Record<string, () => void> => ({
  "Tie a string…": () => open(<StringDialog board={board} start={card} />),
  "Group…": () => open(<GroupDialog board={board} cards={[card]} />),
  "Reword…": () => open(<RewordDialog card={card} />),
});

export interface Showing {
  board: Board;
  tools: Tools;
  /** Nothing can be changed, as on a past case's board. */
  fixed: boolean;
  pictures?: boolean;
}

export function CardDetails(props: Showing & { card: Card; menu?: ComponentChildren }) {
  const { board, card, tools, fixed, pictures = true, menu } = props;
  const strings = stringsOn(board, card);
  return (
    <>
      {card.caption && <p class="caption">{card.caption}</p>}
      {card.title && <h2 class="item-title">{card.title}</h2>}
      {card.image && pictures && (
        <Picture key={card.image} digest={card.image} alt={card.title || "A handout"} />
      )}
      {card.text && <p class="prose written">{card.text}</p>}
      <div class="row card-foot">
        <span class="muted small">
          {card.credit} {card.group && <Tag>{card.group}</Tag>}{" "}
          {card.recalled && <Tag look="core">Think back to this</Tag>}{" "}
          {card.to && <Tag look="accent">{tools.privately(card.to)}</Tag>}
        </span>
        {!fixed && tools.onCard(card)}
        {!fixed && card.theory && tools.onNote(card.theory)}
        {!fixed && menu}
      </div>
      {card.notes.map((note) => (
        <div class="note" key={note.id}>
          <p class="written">
            <b>{note.name}:</b> {note.text} {note.private && !card.to && <Tag look="accent">Private</Tag>}
          </p>
          {!fixed && tools.onNote(note)}
        </div>
      ))}
      {strings.map(({ ends: [start, end], label, private: own }) => (
        <div class="note tied" key={`${start.id} ${end.id}`}>
          <p>
            {start === card ? (
              <>
                <b>{label}</b> → {nameOf(end)}
              </>
            ) : (
              <>
                <b>{label}</b> ← {nameOf(start)}
              </>
            )}{" "}
            {own && <Tag look="accent">Private</Tag>}
          </p>
          {!fixed && (
            <Button
              look="quiet small"
              label={`Change the string from ${nameOf(start)} to ${nameOf(end)}`}
              onClick={() => open(<StringDialog board={board} start={start} end={end} />)}
            >
              Change
            </Button>
          )}
        </div>
      ))}
    </>
  );
}
