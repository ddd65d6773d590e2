// A new mystery in five steps: the hook, the truth, the trail of clues, the antagonist's reactions and the ending.
import "./editor.css";
import { useState } from "preact/hooks";
import type { GameTerms, PlannedReaction, Skeleton, TrailStep } from "../../generated/types";
import { attempt } from "../../shared/api";
import { Button, Field, Form, Select } from "../../shared/controls";
import { close, Dialog } from "../../shared/Dialog";
import { go } from "../../shared/gmPage";
import { view } from "../../shared/gmView";
import { recall, store } from "../../shared/stored";
import { abilitiesOf, useTerms } from "../marking/terms";
import { PickRules } from "../rules/PickRules";
import { createMystery } from "../saving/useNotes";

type Plan = Required<Skeleton>;
const KEPT = "new-mystery";
const BLANK: Plan = {
  title: "",
  ruleset: "",
  hook: "",
  truth: "",
  trail: [{}, {}, {}],
  reactions: [{}],
  ending_title: "",
  ending: "",
};

interface StepProps {
  plan: Plan;
  set: (changed: Partial<Plan>) => void;
  terms: GameTerms | undefined;
}

const STEPS = [
  [
    "The hook",
    "Start with the moment that brings the investigators in: something wrong that they cannot leave alone.",
    Hook,
  ],
  ["The truth", "Now tell it from the other side. Only you will read this.", Truth],
  [
    "The trail of clues",
    "Work out how they get from the hook to the truth. Each scene needs one core clue, which costs nothing, takes no roll, and points to the next.",
    Trail,
  ],
  [
    "The antagonist’s reactions",
    "Whoever is behind it will notice them in time. Plan an answer or two for when the pace drops, or skip this.",
    Reactions,
  ],
  [
    "The ending",
    "The last clue brings them face to face with it. Say what winning would mean, and leave how to them.",
    Ending,
  ],
] as const;

function kept(): Plan {
  try {
    return { ...BLANK, ...JSON.parse(recall(KEPT)) };
  } catch {
    return BLANK;
  }
}

export function NewMystery() {
  const [plan, setPlan] = useState(kept);
  const [at, setAt] = useState(0);
  const terms = useTerms(plan.ruleset);
  const set = (changed: Partial<Plan>) => {
    setPlan({ ...plan, ...changed });
    store(KEPT, JSON.stringify({ ...plan, ...changed }));
  };
  const finish = async () => {
    const written = await attempt("/screen/editor/skeleton", plan);
    const notes = written && (await createMystery(written.answer.text));
    if (!notes) return;
    store(KEPT, "");
    close();
    go({ at: "write", notes });
  };
  const [title, advice, Step] = STEPS[at] ?? STEPS[0];
  const last = at === STEPS.length - 1;
  return (
    <Dialog key={at} title={title} eyebrow={`New mystery · step ${at + 1} of ${STEPS.length}`} wide>
      <Form submit={last ? "Write it out" : "Next"} onSubmit={last ? finish : () => setAt(at + 1)}>
        <p class="muted">{advice}</p>
        <Step plan={plan} set={set} terms={terms} />
        <div class="row spread">
          <Button look="quiet" disabled={!at} onClick={() => setAt(at - 1)}>
            ← Back
          </Button>
          <span class="muted small">Anything can be left blank, and changed later.</span>
        </div>
      </Form>
    </Dialog>
  );
}

const withOne = <T,>(list: T[], at: number, changed: Partial<T>) =>
  list.map((each, place) => (place === at ? { ...each, ...changed } : each));

function Hook({ plan, set, terms }: StepProps) {
  const own = view().rules.name;
  return (
    <>
      <Field
        label="What is the mystery called?"
        value={plan.title}
        onInput={(title) => set({ title })}
        focus
      />
      <PickRules
        label="Rules"
        value={plan.ruleset}
        none={`${own}, as in this campaign`}
        bundled={terms?.rulesets.filter((name) => name !== own) ?? []}
        onPick={(ruleset) => set({ ruleset, trail: plan.trail.map((step) => ({ ...step, abilities: [] })) })}
      />
      <Field
        label="Where does it open?"
        placeholder="The Towpath"
        value={plan.trail[0]?.title ?? ""}
        onInput={(title) => set({ trail: withOne(plan.trail, 0, { title }) })}
      />
      <Field label="What do they find there?" rows={3} value={plan.hook} onInput={(hook) => set({ hook })} />
    </>
  );
}

function Truth({ plan, set }: StepProps) {
  const label =
    "Who is behind it? What have they done, how did that cause the hook, and what will they do next?";
  return <Field label={label} rows={9} value={plan.truth} onInput={(truth) => set({ truth })} focus />;
}

function Trail({ plan: { trail }, set, terms }: StepProps) {
  const change = (at: number, changed: TrailStep) => set({ trail: withOne(trail, at, changed) });
  const held = (name: string) => terms?.abilities.some((each) => each.name === name && each.held);
  const abilities = (terms ? abilitiesOf(terms, true) : []).map((name): [string, string] => [
    name,
    held(name) ? name : `${name} (nobody has it)`,
  ]);
  return (
    <>
      {trail.map((step, at) => (
        <fieldset key={at} class="row end trail-step" aria-label={`Scene ${at + 1}`}>
          <Field
            label={`Scene ${at + 1}`}
            value={step.title ?? ""}
            onInput={(title) => change(at, { title })}
          />
          <Select
            label="Found by"
            value={step.abilities?.[0] ?? ""}
            none="Anyone who looks"
            options={abilities}
            onPick={(ability) => change(at, { abilities: ability ? [ability] : [] })}
          />
          <Field
            label={`The clue to ${at + 1 < trail.length ? trail[at + 1]?.title || `scene ${at + 2}` : "the ending"}`}
            value={step.clue ?? ""}
            onInput={(clue) => change(at, { clue })}
          />
          <Button
            look="quiet"
            label={`Remove scene ${at + 1}`}
            disabled={!at}
            onClick={() => set({ trail: trail.filter((each) => each !== step) })}
          >
            ✕
          </Button>
        </fieldset>
      ))}
      <div>
        <Button look="quiet accent" repeats onClick={() => set({ trail: [...trail, {}] })}>
          + Another scene
        </Button>
      </div>
    </>
  );
}

function Reactions({ plan: { reactions }, set }: StepProps) {
  const change = (at: number, changed: PlannedReaction) =>
    set({ reactions: withOne(reactions, at, changed) });
  return (
    <>
      {reactions.map(({ trigger = "", text = "" }, at) => (
        <fieldset key={at} class="row" aria-label={`Reaction ${at + 1}`}>
          <Field
            label="When"
            placeholder="They ask about the boat"
            value={trigger}
            onInput={(now) => change(at, { trigger: now })}
            focus={!at}
          />
          <Field
            label="What the antagonist does"
            placeholder="Has the boatyard burned"
            value={text}
            onInput={(now) => change(at, { text: now })}
          />
        </fieldset>
      ))}
      <div>
        <Button look="quiet accent" repeats onClick={() => set({ reactions: [...reactions, {}] })}>
          + Another reaction
        </Button>
      </div>
    </>
  );
}

function Ending({ plan, set }: StepProps) {
  return (
    <>
      <Field
        label="Where does it end?"
        placeholder="The Sluice"
        value={plan.ending_title}
        onInput={(ending_title) => set({ ending_title })}
        focus
      />
      <Field
        label="What must they do to stop it?"
        rows={5}
        value={plan.ending}
        onInput={(ending) => set({ ending })}
      />
    </>
  );
}
