import "./rules.css";
import type { SetSwitch, SwitchView } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Check, Field, Select } from "../../shared/controls";
import { Dialog, open } from "../../shared/Dialog";
import { view } from "../../shared/gmView";
import { range } from "../../shared/words";
import { EditAbilities } from "./EditAbilities";

export function OptionalRules() {
  const { name, optional_rules: rules } = view().rules;
  return (
    <Dialog title="Optional rules" eyebrow={name} wide>
      <div class="switches">
        {[...new Set(rules.map(({ group }) => group))].map((heading) => (
          <section class="stack tight" key={heading}>
            <h3 class="eyebrow">{heading}</h3>
            {rules
              .filter(({ group }) => group === heading)
              .map((rule) => (
                <Switch key={rule.name} rule={rule} />
              ))}
          </section>
        ))}
      </div>
      <Button onClick={() => open(<EditAbilities />)}>Add, rename or remove abilities…</Button>
    </Dialog>
  );
}

function Switch({ rule: { name, label, zero, most, options } }: { rule: SwitchView }) {
  const now = view().rules.switches[name];
  const set = (value: SetSwitch["value"]) => send({ do: "set_switch", switch: name, value });
  if (typeof now !== "number" && typeof now !== "string")
    return <Check label={label} on={now === true} set={set} />;
  if (typeof now === "string")
    return <Select label={label} value={now} options={Object.entries(options)} onPick={set} />;
  if (!most)
    return (
      <Field
        label={label}
        type="number"
        placeholder={zero}
        value={String(now || "")}
        onDone={(typed) => set(Number(typed))}
      />
    );
  return (
    <Select
      label={label}
      value={String(now || "")}
      none={zero}
      options={range(1, Math.max(most, now)).map(String)}
      onPick={(count) => set(Number(count))}
    />
  );
}
