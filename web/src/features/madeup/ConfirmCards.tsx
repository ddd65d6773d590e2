// The effects that were read in the cards of her notes. None is run until she confirms it.
import { useEffect } from "preact/hooks";
import type { Unconfirmed } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Tag } from "../../shared/controls";
import { close, Dialog, open } from "../../shared/Dialog";
import { capital, counted } from "../../shared/words";
import { deck, showBlanks } from "../cards/deck";
import { Reading, writeCard } from "./WriteCard";

const settle = ({ title, deck, text }: Unconfirmed, as_words: boolean) =>
  send({ do: "write_card", title, deck, text, as_words });

export function CardsToConfirm() {
  const { length } = deck.value.unconfirmed;
  if (!length) return null;
  return (
    <div class="card row">
      <span class="grow">The table could run the effects of {counted(length, "card")} in your notes.</span>
      <Button onClick={() => open(<ConfirmCards />)}>See how they were read…</Button>
    </div>
  );
}

function ConfirmCards() {
  const cards = deck.value.unconfirmed;
  useEffect(() => {
    if (!cards.length) close();
  }, [cards]);
  const confirmAll = () => {
    for (const card of cards) settle(card, false);
  };
  return (
    <Dialog title="Cards in your notes" eyebrow="Nothing is run until you confirm it" wide>
      {cards.map((card) => (
        <ConfirmCard key={`${card.deck} ${card.title}`} card={card} />
      ))}
      {cards.length > 1 && (
        <Button look="primary big" onClick={confirmAll}>
          Confirm them all
        </Button>
      )}
    </Dialog>
  );
}

export function ConfirmCard({ card }: { card: Unconfirmed }) {
  const { title, text, continuity } = card;
  return (
    <article class={`card held ${card.deck} stack tight`} aria-label={title}>
      <p>
        <b>{showBlanks(title)}</b> <Tag>{capital(card.deck)}</Tag>{" "}
        <span class="muted">{showBlanks(text)}</span>
      </p>
      <Reading card={card.reading} />
      <div class="row">
        <Button onClick={() => settle(card, false)}>That is right</Button>
        <Button onClick={() => writeCard({ start: { title, text, continuity }, only: card.deck })}>
          Change…
        </Button>
        <Button look="quiet" onClick={() => settle(card, true)}>
          Leave it as words
        </Button>
      </div>
    </article>
  );
}
