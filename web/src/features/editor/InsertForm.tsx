// What the forms that put something into the text have in common.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { AskToInsert, GameTerms, NewCard } from "../../generated/types";
import { Field, Form } from "../../shared/controls";
import { close, Dialog } from "../../shared/Dialog";
import type { Draft } from "./draft";
import { codePoints } from "./snapshot";

export interface FormProps {
  draft: Draft;
  terms: GameTerms;
}

interface Props {
  draft: Draft;
  /** What is added: "clue". */
  noun: string;
  thing: AskToInsert["thing"];
  /** New cards that it deals. */
  cards?: NewCard[];
  wide?: boolean;
  children: ComponentChildren;
}

export function InsertForm({ draft, noun, thing, cards = [], wide = false, children }: Props) {
  const insert = async () => {
    const { view } = draft;
    const at = codePoints(view.state.doc, view.state.selection.main.head);
    const done = await draft.ask({ ask: "insert", file: draft.file.value, at, thing, cards });
    if (!done) return;
    close();
    view.dispatch({ selection: { anchor: Math.min(done.end, view.state.doc.length) }, scrollIntoView: true });
    // The dialog gives the focus back as it closes.
    setTimeout(() => view.focus());
  };
  return (
    <Dialog title={`Add a ${noun}`} eyebrow={draft.section.value?.title} wide={wide}>
      <Form submit={`Add the ${noun}`} onSubmit={insert}>
        {children}
      </Form>
    </Dialog>
  );
}

type Keys<T, Value> = { [Key in keyof T]-?: NonNullable<T[Key]> extends Value ? Key : never }[keyof T];
type Extras = Partial<Parameters<typeof Field>[0]>;

/** A form's answers, with a field for any of them that is words or a number. */
export function useAnswers<T>(initial: T) {
  const [answers, setAnswers] = useState(initial);
  const set = (changed: Partial<T>) => setAnswers((now) => ({ ...now, ...changed }));
  const one = (key: keyof T, value: unknown) => set({ [key]: value } as Partial<T>);
  const words = (label: string, key: Keys<T, string>, extras: Extras = {}) => (
    <Field
      label={label}
      value={String(answers[key] ?? "")}
      onInput={(value) => one(key, value)}
      {...extras}
    />
  );
  const number = (label: string, key: Keys<T, number>) => (
    <NumberField label={label} value={answers[key] as number | null} set={(value) => one(key, value)} />
  );
  return { answers, set, words, number };
}

export function NumberField({
  label,
  value,
  set,
}: {
  label: string;
  value: number | null;
  set: (value: number) => void;
}) {
  // What she has typed stays as it is while it stands for the value: "-" is on its way to "-1".
  const [typed, setTyped] = useState<string | null>(null);
  const figure = (text: string) => Math.round(Number(text)) || 0;
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="number"
        min={-99}
        max={99}
        value={typed !== null && figure(typed) === value ? typed : (value ?? "")}
        onInput={({ currentTarget }) => {
          setTyped(currentTarget.value);
          set(figure(currentTarget.value));
        }}
      />
    </label>
  );
}
