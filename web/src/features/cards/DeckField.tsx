import { Field } from "../../shared/controls";
import { deck } from "./deck";

interface Props {
  label: string;
  only?: string;
  value: string;
  set: (title: string) => void;
}

/** A card's title, typed with suggestions. */
export function DeckField({ label, only, value, set }: Props) {
  const titles = deck.value.cards.filter((card) => !only || card.deck === only).map(({ name }) => name);
  return <Field label={label} value={value} onInput={set} suggest={titles} />;
}
