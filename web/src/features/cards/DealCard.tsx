// Finding any card, and dealing it or trading one for it.

import { useState } from "preact/hooks";
import type { CardView, ListedCard } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Choices, Field, Tag } from "../../shared/controls";
import { close, Dialog, open } from "../../shared/Dialog";
import { everyone, names, view } from "../../shared/gmView";
import { capital } from "../../shared/words";
import { ConfirmCard } from "../madeup/ConfirmCards";
import { writeCard } from "../madeup/WriteCard";
import { deck, sameName, textOf } from "./deck";
import { Picker } from "./Picker";

/** Has her write a card, and hands it on. */
export function writeThen(use: (card: ListedCard) => void, title = "", only?: string): void {
  const done = (written: string, kind: string) => {
    const card = deck.value.cards.find((each) => sameName(each.name, written) && each.deck === kind);
    if (card) use(card);
  };
  writeCard({ start: { title }, only, done });
}

export function CardPicker({ only, onPick }: { only?: string; onPick: (card: ListedCard) => void }) {
  return (
    <Picker
      label="A title, or words on the card"
      things={deck.value.cards.filter((card) => !only || card.deck === only)}
      words={(card) => `${card.deck} ${card.tags.join(" ")} ${card.text}`}
      show={(card) => `${capital(card.deck)}${card.continuity ? ", Continuity" : ""} · ${card.text}`}
      onPick={onPick}
      make={{ label: "Write a card", run: (title) => writeThen(onPick, title, only) }}
    />
  );
}

export function DealCard({ card: chosen, to }: { card?: ListedCard; to?: string }) {
  const [card, setCard] = useState(chosen);
  const [typed, setTyped] = useState<Record<string, string>>({});
  if (!card)
    return (
      <Dialog title="Deal a card" wide>
        <CardPicker onPick={setCard} />
      </Dialog>
    );
  const unconfirmed = deck.value.unconfirmed.find(
    (each) => sameName(each.title, card.name) && each.deck === card.deck,
  );
  const harms = card.deck === "injury" || card.deck === "shock";
  const warning = (who: string) => everyone().find(({ sheet }) => sheet.name === who)?.sheet.hand.warning;
  const blanks = Object.fromEntries(Object.entries(typed).filter(([, name]) => name.trim()));
  return (
    <Dialog title={card.name} eyebrow={card.deck}>
      {unconfirmed ? <ConfirmCard card={unconfirmed} /> : <p>{textOf(card.key)}</p>}
      {card.blanks.map((blank) => (
        <Field
          key={blank}
          label={blank}
          value={typed[blank] ?? ""}
          onInput={(name) => setTyped({ ...typed, [blank]: name })}
        />
      ))}
      <Choices
        legend="Deal it to"
        options={to ? [to] : names(everyone())}
        show={(who) => (
          <>
            {who} {harms && warning(who) && <Tag look="bad">{warning(who)}</Tag>}
          </>
        )}
        onPick={(who) => send({ do: "give_card", who, card: card.key, blanks }, close)}
      />
    </Dialog>
  );
}

/** The GM's buttons for any held card. */
export function CardTools({ who, card }: { who: string; card: CardView }) {
  const trade = () =>
    open(
      <Dialog title={`Trade ${card.title} for`} wide>
        <CardPicker
          onPick={({ key }) => send({ do: "remove_card", who, card: card.id, trade_for: key }, close)}
        />
      </Dialog>,
    );
  return (
    <div class="row">
      {card.deck === "problem" && (
        <Button look="slim" onClick={() => open(<CounterCard who={who} card={card} />)}>
          Counter…
        </Button>
      )}
      <Button look="slim quiet" onClick={() => send({ do: "remove_card", who, card: card.id })}>
        Remove the card
      </Button>
      <Button look="slim quiet" onClick={trade}>
        Trade…
      </Button>
    </div>
  );
}

function CounterCard({ who, card }: { who: string; card: CardView }) {
  const sheet = view().party.find((member) => member.sheet.name === who)?.sheet;
  const counter = (price: { push?: string; edge?: string }) =>
    send({ do: "counter", who, card: card.id, ...price }, close);
  const edges = sheet?.hand.cards.filter(({ deck }) => deck === "edge") ?? [];
  return (
    <Dialog title={`Counter ${card.title}`}>
      <Button onClick={() => counter({})}>What they did is enough</Button>
      <Choices
        legend="It takes a Push with"
        options={sheet?.abilities.filter((each) => each.investigative).map(({ name }) => name) ?? []}
        onPick={(push) => counter({ push })}
      />
      {edges.length > 0 && (
        <Choices
          legend="It takes an Edge"
          options={edges}
          show={({ title }) => title}
          onPick={({ id }) => counter({ edge: id })}
        />
      )}
    </Dialog>
  );
}
