// The builder's first step: a concept, and all that is not a number.
import type { BuilderView } from "../../generated/types";
import { Button, Field, Select, Tag } from "../../shared/controls";
import { Templates } from "./Templates";
import type { Drafting } from "./useDraft";

interface Props extends Drafting {
  offer: BuilderView;
  picked: () => void;
}

export function Who(props: Props) {
  const { offer, draft, change } = props;
  const changeTemplates = (now: { templates: string[]; drive: string }) => {
    // A kit ticks its abilities, in place of the last kit's.
    const kit = (names: string[]) =>
      names.map((name) => offer.templates[name]).find((each) => each?.kind === "kit");
    const [old, chosen] = [kit(draft.templates), kit(now.templates)];
    const kept = Object.entries(draft.bought).filter(([ability]) => !old?.minimums?.[ability]);
    change({
      ...now,
      ...(old !== chosen && { bought: { ...Object.fromEntries(kept), ...chosen?.minimums } }),
    });
  };
  return (
    <>
      {!offer.own && (
        <>
          <p>Pick one, and the points are spent for you. You can change anything afterwards.</p>
          <Concepts {...props} />
          <h2 class="eyebrow">About them</h2>
        </>
      )}
      <Field label="Name" value={draft.name} onInput={(name) => change({ name })} />
      <Field
        label="A line about them, which everyone can read"
        rows={2}
        value={draft.description}
        onInput={(description) => change({ description })}
      />
      <Templates
        offered={offer.templates}
        templates={draft.templates}
        drive={draft.drive}
        change={changeTemplates}
      />
      {Object.keys(offer.problems).length > 0 && (
        <div class="stack tight">
          <Select
            label="Starting Problem"
            value={draft.problem}
            options={Object.keys(offer.problems)}
            none="The GM will deal one"
            onPick={(problem) => change({ problem })}
          />
          <p class="muted small">{offer.problems[draft.problem]}</p>
        </div>
      )}
      {offer.fallen.length > 0 && (
        <Select
          label="Takes the place of"
          value={draft.replaces}
          none="Nobody"
          options={offer.fallen}
          onPick={(replaces) => change({ replaces })}
        />
      )}
      {offer.own && (
        <details>
          <summary>Spend all the points again, for a concept</summary>
          <Concepts {...props} />
        </details>
      )}
    </>
  );
}

function Concepts({ offer, draft, weighed, suggest, suggesting, picked }: Props) {
  return (
    <fieldset class="concepts" aria-label="Concepts" disabled={suggesting}>
      {offer.concepts.map(({ name, description, abilities }) => {
        const holders = weighed?.template_holders[name] ?? [];
        return (
          <Button
            key={name}
            pressed={name === draft.concept}
            onClick={async () => (await suggest(name)) && picked()}
          >
            <b>{name}</b> <span class="muted small">{description || abilities.join(", ")}</span>
            {holders.length > 0 && <Tag>picked by {holders.join(", ")}</Tag>}
          </Button>
        );
      })}
    </fieldset>
  );
}
