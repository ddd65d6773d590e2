import type { ComponentChildren } from "preact";
import { figure } from "./words";

interface ButtonProps {
  onClick: () => void;
  look?: string | undefined;
  label?: string;
  title?: string | undefined;
  disabled?: boolean;
  pressed?: boolean;
  children: ComponentChildren;
}

export function Button({ onClick, look, label, title, disabled, pressed, children }: ButtonProps) {
  return (
    <button
      type="button"
      class={look}
      aria-label={label}
      aria-pressed={pressed}
      title={title}
      disabled={disabled}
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
}

export function Choices<T>({ legend, options, onPick, chosen, show, look = "" }: ChoicesProps<T>) {
  return (
    <fieldset class={`choices ${look}`}>
      <legend>{legend}</legend>
      <div>
        {options.map((option) => (
          <Button
            key={JSON.stringify(option)}
            onClick={() => onPick(option)}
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
  onInput: (value: string) => void;
  rows?: number;
  type?: "text" | "number" | "search";
  list?: string;
  focus?: boolean;
  required?: boolean;
  placeholder?: string;
}

export function Field({
  label,
  value,
  onInput,
  rows,
  type = "text",
  list,
  focus,
  required,
  placeholder,
}: FieldProps) {
  const common = {
    value,
    required,
    placeholder,
    "data-focus": focus || undefined,
    onInput: (event: { currentTarget: { value: string } }) => onInput(event.currentTarget.value),
  };
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is one of the two below
    <label class="field">
      <span>{label}</span>
      {rows ? (
        <textarea rows={rows} {...common} />
      ) : (
        <input type={type as "text"} list={list} autoComplete="off" {...common} />
      )}
    </label>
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

interface SelectProps {
  label: string;
  value: string;
  options: [value: string, shown: string][];
  onPick: (value: string) => void;
  required?: boolean;
}

export function Select({ label, value, options, onPick, required }: SelectProps) {
  return (
    <label class="field">
      <span>{label}</span>
      <select value={value} required={required} onChange={(event) => onPick(event.currentTarget.value)}>
        {options.map(([option, shown]) => (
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
