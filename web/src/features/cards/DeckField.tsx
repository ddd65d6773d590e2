import "./cards.css";
import { Button, Field } from "../../shared/controls";
import { writeCard } from "../madeup/WriteCard";
import { deck, isOffered, sameName } from "./deck";

interface Props {
  label: string;
  only?: string;
  /** The deck that a new card starts in, where any may be named. */
  likely?: string;
  placeholder?: string | undefined;
  required?: boolean;
  value: string;
  set: (title: string) => void;
}

/** A card's title, typed with suggestions. One that is in no deck can be written on the spot. */
export function DeckField({ label, only, likely, placeholder = "", required = false, value, set }: Props) {
  const cards = deck.value.cards.filter((card) => !only || card.deck === only);
  const title = value.trim();
  const unknown = title && !cards.some(({ name, key }) => sameName(name, title) || key === title);
  const write = () => writeCard({ start: { title, ...(likely && { deck: likely }) }, only, done: set });
  const suggest = cards.filter(isOffered(value)).map(({ name }) => name);
  return (
    <div class="deck-field">
      <Field {...{ label, value, placeholder, required, suggest }} onInput={set} />
      {unknown && (
        <Button look="accent" label={`Write it: ${title}`} onClick={write}>
          Write it
        </Button>
      )}
    </div>
  );
}
