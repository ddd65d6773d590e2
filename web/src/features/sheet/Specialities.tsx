import { useState } from "preact/hooks";
import { Field } from "../../shared/controls";

interface Props {
  label: string;
  named: string[];
  set: (named: string[]) => void;
}

/** Languages, vehicles or the like, typed as one line. */
export function Specialities({ label, named, set }: Props) {
  const [typed, setTyped] = useState(named.join(", "));
  const change = (line: string) => {
    setTyped(line);
    set(line.split(",").flatMap((name) => name.trim() || []));
  };
  return <Field label={label} value={typed} onInput={change} />;
}
