import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { figure } from "./words";

interface ButtonProps {
  onClick: () => void;
  look?: string | undefined;
  label?: string;
  title?: string | undefined;
  disabled?: boolean;
  pressed?: boolean;
  /** Each tap counts, however quick, as on a stepper. Otherwise a double tap acts once. */
  repeats?: boolean | undefined;
  children: ComponentChildren;
}

export function Button({ onClick, look, label, title, disabled, pressed, repeats, children }: ButtonProps) {
  return (
    <button
      type="button"
      class={look}
      aria-label={label}
      aria-pressed={pressed}
      title={title}
      disabled={disabled}
      data-repeats={repeats || undefined}
      onClick={() => onClick()}
    >
      {children}
    </button>
  );
}

interface ChoicesProps<T> {
  legend: string;
  options: readonly T[];
  onPick: (option: T) => void;
  /** Left out, a tap acts at once rather than selecting. */
  chosen?: T | null;
  show?: (option: T) => ComponentChildren;
  look?: string;
  repeats?: boolean;
  /** Options that cannot be picked just now. They keep their places, so that the others do not move. */
  spent?: (option: T) => boolean;
}

export function Choices<T>(props: ChoicesProps<T>) {
  const { legend, options, onPick, chosen, show, look = "", repeats, spent } = props;
  return (
    <fieldset class={`choices ${look}`}>
      <legend>{legend}</legend>
      <div>
        {options.map((option) => (
          <Button
            key={JSON.stringify(option)}
            onClick={() => onPick(option)}
            repeats={repeats}
            disabled={spent?.(option) ?? false}
            {...(chosen !== undefined && { pressed: JSON.stringify(option) === JSON.stringify(chosen) })}
          >
            {show ? show(option) : typeof option === "number" ? figure(option) : String(option)}
          </Button>
        ))}
      </div>
    </fieldset>
  );
}

interface FieldProps {
  label: string;
  value: string;
  onInput?: (value: string) => void;
  /** On leaving the field, or Enter. */
  onDone?: (value: string) => void;
  rows?: number;
  type?: "text" | "number" | "search" | "date" | "time";
  suggest?: string[];
  focus?: boolean;
  required?: boolean;
  placeholder?: string;
}

type Typing = { currentTarget: { value: string } };

export function Field(props: FieldProps) {
  const { label, value, onInput, onDone, rows, type = "text", suggest, focus, required, placeholder } = props;
  const list = useId();
  const common = {
    [onInput ? "value" : "defaultValue"]: value,
    required,
    placeholder,
    "data-focus": focus || undefined,
    onInput: (event: Typing) => onInput?.(event.currentTarget.value),
    onChange: (event: Typing) => onDone?.(event.currentTarget.value),
  };
  return (
    <>
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the control is one of the two below */}
      <label class="field">
        <span>{label}</span>
        {rows ? (
          <textarea rows={rows} {...common} />
        ) : (
          <input type={type as "text"} list={suggest && list} autoComplete="off" {...common} />
        )}
      </label>
      {suggest && (
        <datalist id={list}>
          {[...new Set(suggest)].map((option) => (
            <option key={option} value={option} />
          ))}
        </datalist>
      )}
    </>
  );
}

export function Check({ label, on, set }: { label: string; on: boolean; set: (on: boolean) => void }) {
  return (
    <label class="check">
      <input type="checkbox" checked={on} onChange={(event) => set(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

/** A value, with the words for it if they differ. */
export type Option = string | [value: string, shown: string];
const pair = (option: Option): [string, string] => (typeof option === "string" ? [option, option] : option);

interface TicksProps {
  legend: string;
  options: Option[];
  ticked: string[];
  set: (ticked: string[]) => void;
}

export function Ticks({ legend, options, ticked, set }: TicksProps) {
  return (
    <fieldset class="ticks">
      <legend>{legend}</legend>
      {options.map(pair).map(([value, shown]) => (
        <Check
          key={value}
          label={shown}
          on={ticked.includes(value)}
          set={(on) => set(on ? [...ticked, value] : ticked.filter((other) => other !== value))}
        />
      ))}
    </fieldset>
  );
}

interface SelectProps {
  label: string;
  value: string;
  options: Option[];
  /** The words for choosing none of them, which gives "". */
  none?: string | undefined;
  onPick: (value: string) => void;
  required?: boolean;
}

export function Select({ label, value, options, none, onPick, required }: SelectProps) {
  return (
    <label class="field">
      <span>{label}</span>
      <select value={value} required={required} onChange={(event) => onPick(event.currentTarget.value)}>
        {none && <option value="">{none}</option>}
        {options.map(pair).map(([option, shown]) => (
          <option key={option} value={option}>
            {shown}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Form({
  submit,
  onSubmit,
  children,
}: {
  submit: string;
  onSubmit: () => void;
  children: ComponentChildren;
}) {
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      {children}
      <button type="submit" class="primary big">
        {submit}
      </button>
    </form>
  );
}

export function Tag({ look = "", children }: { look?: string; children: ComponentChildren }) {
  return <span class={`tag ${look}`}>{children}</span>;
}
