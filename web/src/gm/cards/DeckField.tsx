import { useId } from "preact/hooks";
import { Field } from "../../shared/controls";
import { deck } from "./deck";

/** A card's title, typed with suggestions. */
export function DeckField({
  label,
  only,
  value,
  set,
}: {
  label: string;
  only?: string;
  value: string;
  set: (title: string) => void;
}) {
  const list = useId();
  return (
    <>
      <Field label={label} value={value} onInput={set} list={list} />
      <datalist id={list}>
        {deck.value.cards
          .filter((card) => !only || card.deck === only)
          .map(({ key, name }) => (
            <option key={key} value={name} />
          ))}
      </datalist>
    </>
  );
}
