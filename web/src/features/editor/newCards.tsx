// The cards that a form names: suggestions for them, and a field for the text of each that no deck has.
import { useState } from "preact/hooks";
import type { CardTitle, NewCard } from "../../generated/types";
import { Field } from "../../shared/controls";
import { capital } from "../../shared/words";
import { sameName } from "../cards/deck";
import type { FormProps } from "./InsertForm";

export type Deck = CardTitle["deck"];

const known = ({ draft, terms }: FormProps) => [...(draft.reading.value?.cards ?? []), ...terms.cards];

/** A field's extras for choosing a card of these decks, hers included. */
export const cardsOf = (props: FormProps, ...decks: Deck[]) => ({
  suggest: known(props).flatMap(({ deck, title }) => (decks.includes(deck) ? title : [])),
});

/** `named` are the form's card fields: what each holds, and the deck that a new card there belongs to. */
export function useNewCards(props: FormProps, named: [title: string | undefined, deck: Deck][]) {
  const [stories, setStories] = useState<Record<number, string>>({});
  const taken = known(props).map(({ title }) => title);
  const places = new Map<number, NewCard>();
  named.forEach(([typed = "", deck], place) => {
    const title = typed.trim();
    if (!title || taken.some((each) => sameName(each, title))) return;
    taken.push(title);
    places.set(place, { thing: "card", title, deck, story: stories[place] ?? "" });
  });
  const fields = [...places].map(([place, { title, deck, story = "" }]) => (
    <Field
      key={place}
      label={`“${title}” is a new ${capital(deck)}. What does its holder read?`}
      value={story}
      onInput={(text) => setStories({ ...stories, [place]: text })}
      required
    />
  ));
  return { cards: [...places.values()], fields };
}
