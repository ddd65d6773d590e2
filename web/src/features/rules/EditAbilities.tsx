// The game's own list of abilities.
import { useState } from "preact/hooks";
import type { Ability, SetAbility } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Choices, Field, Form, Select } from "../../shared/controls";
import { Dialog, open } from "../../shared/Dialog";
import { view } from "../../shared/gmView";
import { capital } from "../../shared/words";
import { Picker } from "../cards/Picker";

export function EditAbilities() {
  const [name, setName] = useState("");
  const { abilities, catalogue } = view().rules;
  return (
    <Dialog title="The game’s abilities" wide>
      <Picker
        label="Find one to change"
        things={abilities}
        words={({ aliases = [] }) => aliases.join(" ")}
        show={({ kind = "general", description }) => `${capital(kind)}. ${description}`}
        onPick={(ability) => open(<EditAbility ability={ability} />)}
      />
      <Form submit="Add it" onSubmit={() => send({ do: "set_ability", ability: name }, () => edit(name))}>
        <Field
          label="A new one, from the catalogue or your own"
          value={name}
          onInput={setName}
          suggest={catalogue}
          required
        />
      </Form>
    </Dialog>
  );
}

const edit = (name: string) => open(<JustAdded name={name.trim().toLowerCase()} />);

/** The editor for an ability that was just added. It shows the list until the view has that ability. */
function JustAdded({ name }: { name: string }) {
  const ability = view().rules.abilities.find((each) =>
    [each.name, ...(each.aliases ?? [])].some((spelling) => spelling.toLowerCase() === name),
  );
  return ability ? <EditAbility ability={ability} /> : <EditAbilities />;
}

const REFRESHES = { case: "When the case ends", day: "After 24 hours unused", never: "Never" };
type Refreshes = keyof typeof REFRESHES;

function EditAbility({ ability }: { ability: Ability }) {
  const [edits, setEdits] = useState({
    rename: ability.name,
    alias: "",
    kind: ability.kind ?? "general",
    category: ability.category ?? "",
    description: ability.description ?? "",
    refreshes: (ability.never_refreshes
      ? "never"
      : view().rules.daily.includes(ability.name)
        ? "day"
        : "case") as Refreshes,
  });
  const change = (more: Partial<typeof edits>) => setEdits({ ...edits, ...more });
  const save = (fields: Partial<SetAbility>) =>
    send({ ...fields, do: "set_ability", ability: ability.name }, () => open(<EditAbilities />));
  const categories = view().rules.abilities.flatMap(({ category }) => category || []);
  return (
    <Dialog
      title={ability.name}
      eyebrow={ability.aliases?.length ? `Also ${ability.aliases.join(", ")}` : undefined}
    >
      <Form
        submit="Save"
        onSubmit={() =>
          save({ ...edits, alias: edits.alias.trim() || null, category: edits.category || null })
        }
      >
        <div class="row">
          <Field label="Name" value={edits.rename} onInput={(rename) => change({ rename })} required />
          <Field label="Also answers to" value={edits.alias} onInput={(alias) => change({ alias })} />
        </div>
        <Choices
          legend="Kind"
          options={["investigative", "general"] as const}
          chosen={edits.kind}
          show={capital}
          onPick={(kind) => change({ kind })}
        />
        <div class="row">
          <Select
            label="Category"
            value={edits.category}
            none="None"
            options={[...new Set(categories)]}
            onPick={(category) => change({ category })}
          />
          <Select
            label="Its pool refreshes"
            value={edits.refreshes}
            options={Object.entries(REFRESHES)}
            onPick={(refreshes) => change({ refreshes: refreshes as Refreshes })}
          />
        </div>
        <Field
          label="What it is for"
          rows={2}
          value={edits.description}
          onInput={(description) => change({ description })}
        />
      </Form>
      <Button look="quiet" onClick={() => save({ remove: true })}>
        Take it out of the game
      </Button>
    </Dialog>
  );
}
