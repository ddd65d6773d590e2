// Any command, through a form made from its schema.

import { useState } from "preact/hooks";
import type { Command, FieldView, FormView } from "../../generated/types";
import { send } from "../../shared/api";
import { Check, Field, Form, Select, Ticks } from "../../shared/controls";
import { close, Dialog } from "../../shared/Dialog";
import { cluesByScene, everyone, scenes, view } from "../../shared/gmView";
import { notify } from "../../shared/notice";
import { byName, capital } from "../../shared/words";
import { boardOf, nameOf } from "../board/cards";
import { rows } from "../book/rows";
import { DeckField } from "../cards/DeckField";
import { deck } from "../cards/deck";
import { NumberRows, numbersOf, type Row } from "../sheet/NumberRows";

type Entry = string | boolean | string[] | Row[];
type Option = [value: string, shown: string];

const plain = (names: string[]): Option[] => [...new Set(names)].map((name) => [name, name]);
const brief = (text: string) => (text.length > 70 ? `${text.slice(0, 69)}…` : text);

/** The options for a field. Once `who` is chosen, a list of abilities holds only theirs. */
function offered({ pick, options, control }: FieldView, who: Entry | undefined): Option[] {
  const { rules, notes, prompts, board } = view();
  const own = everyone().find(({ sheet }) => sheet.name === who)?.sheet;
  if (own && pick === "ability" && control === "several") return plain(own.abilities.map(({ name }) => name));
  const lists: Record<string, () => Option[]> = {
    character: () => plain(everyone().map(({ sheet }) => sheet.name)),
    ability: () =>
      plain(
        [
          ...rules.abilities.map(({ name }) => name),
          ...everyone().flatMap(({ sheet }) => sheet.abilities.map(({ name }) => name)),
        ].sort(byName),
      ),
    weapon: () => plain([...everyone().flatMap(({ sheet }) => sheet.weapons.map(({ name }) => name))]),
    card: () => deck.value.cards.map(({ key, name }) => [key, name]),
    held: () =>
      everyone().flatMap(({ sheet }) =>
        sheet.hand.cards.map(({ id, title }): Option => [id, `${sheet.name}: ${title}`]),
      ),
    fact: () =>
      plain(
        everyone().flatMap(({ sheet }) =>
          sheet.hand.cards.flatMap(({ facts }) => facts.map(({ text }) => text)),
        ),
      ),
    hazard: () => plain(deck.value.hazards.map(({ name }) => name)),
    foe: () => plain(deck.value.foes.map(({ name }) => name)),
    objective: () => plain(Object.keys(deck.value.objectives)),
    stakes: () => plain(Object.keys(deck.value.stakes)),
    challenge: () => [...notes.challenges, ...deck.value.challenges].map(({ id, name }) => [id, name]),
    incident: () => plain(rules.loss_tests.flatMap(({ incidents }) => Object.keys(incidents))),
    called: () => plain(everyone()[0]?.sheet.moves.called_shots ?? []),
    condition: () => Object.entries(rules.conditions),
    scene: () => plain([...scenes.value.values()].map(({ title }) => title)),
    clue: () => [...cluesByScene.value.values()].flat().map(({ clue }) => [clue.id, brief(clue.text)]),
    entry: () => (rows.value ?? []).map(({ id, name }) => [id, name]),
    event: () => Object.entries(view().book.events).map(([id, text]) => [id, brief(text)]),
    handout: () => notes.handouts.map(({ id, title }) => [id, title]),
    prompt: () => prompts.map(({ id, who, title }) => [id, `${who}: ${title}`]),
    board: () => board.items.map(({ id, title, text }) => [id, brief(title || text)]),
    corkboard: () => [...boardOf(view()).cards.values()].map((card) => [card.id, nameOf(card)]),
    note: () =>
      [...board.items.flatMap((item) => item.notes), ...board.theories].map(({ id, name, text }) => [
        id,
        brief(`${name}: ${text}`),
      ]),
  };
  return lists[pick]?.() ?? options.map((option) => [option, capital(option)]);
}

/** A field's value for the command. A blank is left out, so that the command's own default applies. */
function given(field: FieldView, entry: Entry | undefined): unknown {
  if (entry === undefined || entry === "") return undefined;
  if (field.control === "number") return Number(entry);
  if (field.control === "maybe") return entry === "true";
  return field.control === "numbers" ? numbersOf(entry as Row[]) : entry;
}

export function CommandForm({ form }: { form: FormView }) {
  const [entries, setEntries] = useState<Record<string, Entry>>({});
  const submit = () => {
    // The browser checks every other kind of required field by itself.
    const unticked = form.fields.find(
      ({ name, required, control }) => required && control === "several" && !String(entries[name] ?? ""),
    );
    if (unticked) return notify(`Tick at least one under “${unticked.label}”.`);
    const values = form.fields.map((field) => [field.name, given(field, entries[field.name])]);
    send({ do: form.do, ...Object.fromEntries(values) } as Command, close);
  };
  return (
    <Dialog title={form.title}>
      <Form submit="Do it" onSubmit={submit}>
        {form.fields.map((field) => (
          <Control
            key={field.name}
            field={field}
            options={offered(field, entries.who)}
            entry={entries[field.name]}
            set={(entry) => setEntries({ ...entries, [field.name]: entry })}
          />
        ))}
      </Form>
    </Dialog>
  );
}

// Fields that are typed with suggestions, since she may make up a new one.
const OPEN_ENDED = ["ability", "scene"];

function Control({
  field,
  options,
  entry,
  set,
}: {
  field: FieldView;
  options: Option[];
  entry: Entry | undefined;
  set: (entry: Entry) => void;
}) {
  const { control, required, label } = field;
  const text = { label: required ? label : `${label} (optional)`, value: String(entry ?? ""), required };
  if (control === "flag") return <Check label={label} on={entry === true} set={set} />;
  if (field.pick === "card" && control === "text") return <DeckField {...text} set={set} />;
  if (control === "maybe")
    return (
      <Select
        {...text}
        onPick={set}
        options={[
          ["", "—"],
          ["true", "Yes"],
          ["false", "No"],
        ]}
      />
    );
  if (control === "numbers")
    return (
      <NumberRows
        legend={label}
        noun="Name"
        number="Number"
        rows={(entry ?? []) as Row[]}
        set={set}
        suggest={options.map(([value]) => value)}
      />
    );
  if (control === "several")
    return <Ticks legend={text.label} options={options} ticked={(entry ?? []) as string[]} set={set} />;
  if (control === "choice" || (field.pick && !OPEN_ENDED.includes(field.pick)))
    return (
      <Select
        {...text}
        onPick={set}
        none={options.length ? "—" : "There is none just now"}
        options={options}
      />
    );
  return (
    <Field
      {...text}
      onInput={set}
      suggest={options.map(([value]) => value)}
      type={control === "number" ? "number" : "text"}
      rows={control === "long" ? 3 : 0}
    />
  );
}
