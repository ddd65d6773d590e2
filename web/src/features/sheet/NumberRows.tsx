// Names with numbers: abilities and ratings, weapons and damage. There is always one empty row to type in.
import "./sheet.css";
import { useId } from "preact/hooks";

export type Row = [name: string, number: string];

export const rowsOf = (numbers: Record<string, number>): Row[] =>
  Object.entries(numbers).map(([name, number]) => [name, String(number)]);
export const numbersOf = (rows: Row[]) =>
  Object.fromEntries(
    rows.filter(([name]) => name.trim()).map(([name, number]) => [name.trim(), Number(number)]),
  );

interface Props {
  legend: string;
  noun: string;
  number: string;
  rows: Row[];
  set: (rows: Row[]) => void;
  suggest: string[];
}

export function NumberRows({ legend, noun, number, rows, set, suggest }: Props) {
  const list = useId();
  const shown: Row[] = rows.at(-1)?.[0] === "" ? rows : [...rows, ["", ""]];
  const change = (place: number, row: Row) => set(shown.map((old, at) => (at === place ? row : old)));
  return (
    <fieldset>
      <legend>{legend}</legend>
      <div class="number-rows">
        {shown.map(([name, value], place) => (
          <div key={place}>
            <input
              aria-label={`${noun} ${place + 1}`}
              placeholder={`+ ${noun}`}
              list={list}
              value={name}
              onInput={(event) => change(place, [event.currentTarget.value, value])}
            />
            <input
              aria-label={`${number} ${place + 1}`}
              type="number"
              required={!!name.trim()}
              value={value}
              onInput={(event) => change(place, [name, event.currentTarget.value])}
            />
          </div>
        ))}
      </div>
      <datalist id={list}>
        {suggest.map((option) => (
          <option key={option} value={option} />
        ))}
      </datalist>
    </fieldset>
  );
}
