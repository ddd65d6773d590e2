// The dialogs in which anyone ties, groups and rewords cards.
import { useState } from "preact/hooks";
import { send } from "../../shared/api";
import { Button, Choices, Field, Form, Select } from "../../shared/controls";
import { close, Dialog } from "../../shared/Dialog";
import { type Board, type Card, nameOf } from "./cards";

/** Ties a string, or changes the one that is there. Without `end`, it asks for the other card. */
export function StringDialog({ board, start, end }: { board: Board; start: Card; end?: Card }) {
  const joins = (ids: string[]) => end && ids.includes(start.id) && ids.includes(end.id);
  const tied = board.strings.find((each) => joins([each.start, each.end]));
  const [to, setTo] = useState(end?.id ?? "");
  const [label, setLabel] = useState(tied?.label ?? "");
  const others = [...board.cards.values()].filter(({ id }) => id !== start.id);
  const ends = { from: start.id, to };
  return (
    <Dialog title={tied ? "This string" : "Tie a string"}>
      <p class="prose">
        {nameOf(start)} → {end ? nameOf(end) : "…"}
      </p>
      <Form submit={tied ? "Save" : "Tie it"} onSubmit={() => send({ do: "connect", ...ends, label }, close)}>
        {!end && (
          <Select
            label="To which card?"
            value={to}
            none="Pick one"
            options={others.map((card) => [card.id, nameOf(card)])}
            onPick={setTo}
            required
          />
        )}
        <Field
          label="What joins them?"
          placeholder="paid him?"
          value={label}
          onInput={setLabel}
          focus={!!end}
        />
      </Form>
      {tied && (
        <Button look="quiet" onClick={() => send({ do: "disconnect", ...ends }, close)}>
          Cut the string
        </Button>
      )}
    </Dialog>
  );
}

/** For one card, or for all of a group's. */
export function GroupDialog({ board, cards, whole }: { board: Board; cards: Card[]; whole?: boolean }) {
  const now = cards[0]?.group;
  const [name, setName] = useState(whole ? (now ?? "") : "");
  const join = (group: string) =>
    send({ do: "group_on_board", cards: cards.map(({ id }) => id), group }, close);
  const others = [...board.groups.keys()].filter((each) => each !== now);
  return (
    <Dialog title={whole ? "This group" : "Put it in a group"}>
      {others.length > 0 && <Choices legend="Add to" options={others} onPick={join} />}
      <Form submit={whole ? "Rename it" : "Start the group"} onSubmit={() => join(name)}>
        <Field
          label={whole ? "Its name" : "A new group"}
          placeholder="Suspects"
          value={name}
          onInput={setName}
          focus={!others.length}
          required
        />
      </Form>
      {now && (
        <Button look="quiet" onClick={() => join("")}>
          {whole ? "Break up the group" : `Take it out of ${now}`}
        </Button>
      )}
    </Dialog>
  );
}

/** Without a card, it rewords the board's heading. */
export function RewordDialog({ card, heading = "" }: { card?: Card; heading?: string }) {
  const [text, setText] = useState(card ? (card.theory?.text ?? card.caption ?? "") : heading);
  return (
    <Dialog title={card ? "Reword it" : "The board’s heading"}>
      <Form submit="Save" onSubmit={() => send({ do: "reword", card: card?.id, text }, close)}>
        {card?.theory ? (
          <Field label={card.credit} rows={4} value={text} onInput={setText} focus required />
        ) : (
          <Field
            label={card ? "In your own words" : "What are you trying to find out?"}
            value={text}
            onInput={setText}
            focus
          />
        )}
        {card && !card.theory && <p class="muted small">What the GM shared is kept, under your words.</p>}
      </Form>
    </Dialog>
  );
}
