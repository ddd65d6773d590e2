// Making up a counter or a countdown, or changing how one works.
import { useState } from "preact/hooks";
import type { GmCounterView } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Check, Field, Form, type Option, Select } from "../../shared/controls";
import { close, Dialog } from "../../shared/Dialog";
import { names, view } from "../../shared/gmView";
import { notify } from "../../shared/notice";

const RESETS = { never: "Never", scene: "Each scene", session: "Each session", case: "Each case" };
const OWNERS = {
  case: "This case’s",
  party: "The party’s, from case to case",
  character: "One for each investigator",
};
// Marks an option that is one investigator, whatever they are called.
const OWN = "own:";

export function CounterForm({ counter }: { counter?: GmCounterView }) {
  const rules = counter?.rules ?? {};
  const [typed, setTyped] = useState({
    name: counter?.name ?? "",
    owner: (counter ? (rules.of ?? "party") : "case") as string,
    start: String(rules.start ?? 0),
    least: String(rules.least ?? 0),
    most: String(rules.most ?? ""),
    resets: rules.resets ?? "never",
    when_empty: rules.when_empty ?? "",
    when_full: rules.when_full ?? "",
    secret: rules.secret ?? false,
    pool: rules.pool ?? false,
  });
  const change = (more: Partial<typeof typed>) => setTyped({ ...typed, ...more });
  const { name, owner, start, least, most, resets, secret, pool, when_empty, when_full } = typed;
  const save = () => {
    const taken = view().counters.some((each) => each.name.toLowerCase() === name.trim().toLowerCase());
    if (!counter && taken) return notify(`There is a counter called ${name} already. Choose another name.`);
    const who = owner.startsWith(OWN) ? owner.slice(OWN.length) : null;
    send(
      {
        do: "set_counter",
        counter: name,
        who,
        of: who ? "character" : (owner as keyof typeof OWNERS),
        start: Number(start),
        least: Number(least),
        most: most === "" ? "none" : Number(most),
        pool: pool && !secret,
        ...{ resets, secret, when_empty, when_full },
      },
      close,
    );
  };
  const owners: Option[] = [
    ...Object.entries(OWNERS),
    ...names(view().party).map((each): Option => [OWN + each, `${each}’s own`]),
  ];
  // A countdown starts above its lowest level, and what matters is reaching that.
  const falls = Number(start) > Number(least) || !!rules.when_empty;
  return (
    <Dialog title={counter ? `Change ${counter.name}` : "Make a counter"}>
      <Form submit={counter ? "Save" : "Make it"} onSubmit={save}>
        {!counter && (
          <div class="row">
            <Field
              label="Name"
              placeholder="Hours to the tide"
              value={name}
              onInput={(name) => change({ name })}
              focus
              required
            />
            <Select label="Whose" value={owner} options={owners} onPick={(owner) => change({ owner })} />
          </div>
        )}
        <div class="row">
          <Field
            label="Starts at"
            type="number"
            value={start}
            onInput={(start) => change({ start })}
            required
          />
          <Field label="Lowest" type="number" value={least} onInput={(least) => change({ least })} required />
          <Field
            label="Highest"
            type="number"
            placeholder="No limit"
            value={most}
            onInput={(most) => change({ most })}
          />
        </div>
        {falls && (
          <Field
            label="What happens at its lowest, for you alone"
            value={when_empty}
            onInput={(when_empty) => change({ when_empty })}
          />
        )}
        {most !== "" && (
          <Field
            label="What happens at its highest, for you alone"
            value={when_full}
            onInput={(when_full) => change({ when_full })}
          />
        )}
        <Select
          label="It goes back to its start"
          value={resets}
          options={Object.entries(RESETS)}
          onPick={(resets) => change({ resets: resets as keyof typeof RESETS })}
        />
        <Check label="Keep it secret from the players" on={secret} set={(secret) => change({ secret })} />
        {!secret && (
          <Check label="It is a pool, which they can spend" on={pool} set={(pool) => change({ pool })} />
        )}
      </Form>
      {counter && (
        <Button
          look="quiet"
          onClick={() => send({ do: "set_counter", counter: counter.name, remove: true }, close)}
        >
          Stop counting it
        </Button>
      )}
    </Dialog>
  );
}
