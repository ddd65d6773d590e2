// Searching a long list, and picking one.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button, Field } from "../../shared/controls";
import { matches } from "../../shared/words";
import { isOffered, sameName } from "./deck";

interface Props<T> {
  label: string;
  things: T[];
  words: (thing: T) => string;
  show: (thing: T) => ComponentChildren;
  onPick: (thing: T) => void;
  /** The words for making up a new one, and what does so, given what she has typed. */
  make?: { label: string; run: (name: string) => void };
}

const MOST = 40;

export function Picker<T extends { name: string }>({
  label,
  things: all,
  words,
  show,
  onPick,
  make,
}: Props<T>) {
  const [query, setQuery] = useState("");
  const things = all.filter(isOffered(query));
  const isNew = !!query.trim() && !all.some(({ name }) => sameName(name, query));
  const named = things.filter((thing) => matches(thing.name, query));
  const found = [
    ...named,
    ...things.filter((thing) => !named.includes(thing) && matches(`${thing.name} ${words(thing)}`, query)),
  ];
  return (
    <>
      <div class="row end">
        <Field label={label} type="search" value={query} onInput={setQuery} focus />
        {make && (
          <Button look={found.length ? "" : "primary"} onClick={() => make.run(isNew ? query.trim() : "")}>
            {make.label}
            {isNew && `: “${query.trim()}”`}…
          </Button>
        )}
      </div>
      <div class="palette stack tight">
        {found.slice(0, MOST).map((thing, place) => (
          <Button key={place} look="listed" onClick={() => onPick(thing)}>
            <b>{thing.name}</b> <span class="muted small">{show(thing)}</span>
          </Button>
        ))}
      </div>
      <p class="muted small">
        {found.length > MOST
          ? `${found.length - MOST} more: keep typing.`
          : found.length
            ? ""
            : "Nothing matches."}
      </p>
    </>
  );
}
