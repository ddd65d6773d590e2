// Moving cards. A move shows here at once, and then the table's word on where the card is stands.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Pin } from "../../generated/types";
import { sendEach } from "../../shared/api";
import { unanswered } from "../../shared/pending";
import type { Board, Card } from "../board/cards";
import { around, boxOf, GROUP_MARGIN, holds, middleOf, type Point, shifted } from "./geometry";

/** Milliseconds for which arrow keys add up to one move, and for which the view may lag behind an answer. */
const PAUSE = 300;
/** A card that is dropped this far from the rest of its group has left it. */
const APART = 260;

export function useMoves() {
  const [unconfirmed, setUnconfirmed] = useState<Record<string, Pin>>({});
  const waiting = useRef<{ card: string; timer: number } | null>(null);
  const busy = unanswered.value > 0;
  useEffect(() => {
    if (busy || !Object.keys(unconfirmed).length) return;
    const timer = setTimeout(() => setUnconfirmed({}), 2 * PAUSE);
    return () => clearTimeout(timer);
  }, [busy, unconfirmed]);

  /** Moves a card, or all of a group's. With `more`, another move of it may follow at once. */
  function move(cards: Card[], by: Point, more = false): void {
    const [first] = cards;
    if (!first) return;
    const step = { x: Math.round(by.x), y: Math.round(by.y) };
    const pins = cards.map((card) => [
      card.id,
      { group: card.group, caption: card.caption, ...shifted(card, step) },
    ]);
    setUnconfirmed((others) => ({ ...others, ...Object.fromEntries(pins) }));
    const tell = () =>
      sendEach({
        do: "move_on_board",
        card: first.id,
        ...shifted(first, step),
        with_group: cards.length > 1,
      });
    if (waiting.current?.card === first.id) clearTimeout(waiting.current.timer);
    if (more) waiting.current = { card: first.id, timer: setTimeout(tell, PAUSE) };
    else tell();
  }
  return { unconfirmed, move };
}

/** A card that is dropped within a group's outline joins it, and one dropped far from its own leaves. */
export function regroup(board: Board, card: Card, by: Point): void {
  const middle = middleOf(boxOf(card, shifted(card, by)));
  const isWithin = (name: string, margin: number) => {
    const others = (board.groups.get(name) ?? [])
      .filter(({ id }) => id !== card.id)
      .map((each) => boxOf(each));
    return !others.length || holds(around(others, margin), middle);
  };
  const entered = [...board.groups.keys()].find(
    (name) => name !== card.group && isWithin(name, GROUP_MARGIN),
  );
  if (entered || (card.group && !isWithin(card.group, APART)))
    sendEach({ do: "group_on_board", cards: [card.id], group: entered ?? "" });
}
