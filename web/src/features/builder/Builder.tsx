// Making an investigator by the rules: on a phone before taking a seat, or on the GM screen.
import "./builder.css";
import { useRef, useState } from "preact/hooks";
import type { BuilderView } from "../../generated/types";
import { explain, post } from "../../shared/api";
import { Button, Choices, Field, Select } from "../../shared/controls";
import { notify } from "../../shared/notice";
import { useFetched } from "../../shared/poll";
import { capital, range } from "../../shared/words";
import { Ratings } from "./Ratings";
import { type Drafting, forgetDraft, useDraft } from "./useDraft";

interface Props {
  /** The join key, on a phone that has no seat yet. */
  using?: string;
  made: (name: string) => void;
}

export function Builder(props: Props) {
  const { answer, problem } = useFetched("/screen/builder", 0, props.using);
  return answer ? <Steps offer={answer} {...props} /> : <p role="status">{problem ?? "One moment…"}</p>;
}

const STEPS = ["Who", "Investigative", "General", "Finish"] as const;

function Steps({ offer, using, made }: Props & { offer: BuilderView }) {
  const drafting = useDraft(offer.players, offer.players_fixed, using);
  const [step, setStep] = useState<(typeof STEPS)[number]>("Who");
  const [sending, setSending] = useState(false);
  const top = useRef<HTMLDivElement>(null);
  const { draft, weighed } = drafting;
  const turnTo = (next: typeof step) => {
    setStep(next);
    top.current?.scrollIntoView();
  };
  const finish = async () => {
    setSending(true);
    try {
      const { character } = await post("/screen/builder", draft, using);
      forgetDraft();
      made(character);
    } catch (error) {
      notify(explain(error));
    }
    setSending(false);
  };
  const next = STEPS[STEPS.indexOf(step) + 1];
  const named = draft.name.trim() !== "";
  return (
    <div class="builder stack" ref={top}>
      <div class="budgets stack tight">
        <div class="steps">
          {STEPS.map((name) => (
            <Button key={name} pressed={name === step} onClick={() => turnTo(name)}>
              {name}
            </Button>
          ))}
        </div>
        <p class="row spread" role="status">
          {weighed &&
            (["investigative", "general", "special"] as const).map((kind) => (
              <Budget
                key={kind}
                kind={kind}
                spent={weighed.build[kind] ?? 0}
                of={weighed.build[`${kind}_budget`] ?? 0}
              />
            ))}
        </p>
      </div>
      {step === "Who" && <Who offer={offer} {...drafting} />}
      {(step === "Investigative" || step === "General") && (
        <Ratings kind={step.toLowerCase()} offer={offer} {...drafting} />
      )}
      {step === "Finish" && <Review {...drafting} />}
      {next ? (
        <Button look="primary big" onClick={() => turnTo(next)}>
          Next: {next}
        </Button>
      ) : (
        <Button look="primary big" disabled={sending} onClick={named ? finish : () => turnTo("Who")}>
          {named ? `${draft.name} joins the case` : "They need a name"}
        </Button>
      )}
    </div>
  );
}

function Budget({ kind, spent, of }: { kind: string; spent: number; of: number }) {
  if (!of && !spent) return null;
  return (
    <span class={spent > of ? "over" : ""}>
      {capital(kind)}: <b>{Math.abs(of - spent)}</b> {spent > of ? "over" : "left of"} {of}
    </span>
  );
}

function Who({ offer, draft, change }: Drafting & { offer: BuilderView }) {
  const templates = Object.entries(offer.templates);
  const kinds = [...new Set(templates.map(([, { kind }]) => kind))];
  return (
    <>
      <Field label="Name" value={draft.name} onInput={(name) => change({ name })} />
      <Field
        label="A line about them, which everyone can read"
        rows={2}
        value={draft.description}
        onInput={(description) => change({ description })}
      />
      {kinds.map((kind) => {
        const names = templates.filter(([, each]) => each.kind === kind).map(([name]) => name);
        const chosen = draft.templates.find((name) => names.includes(name)) ?? "";
        const others = draft.templates.filter((name) => name !== chosen);
        const { description, half_price = [], minimums = {} } = offer.templates[chosen] ?? {};
        const pick = (name: string) => {
          // A kit ticks its abilities, in place of the last kit's.
          const kept = Object.entries(draft.bought).filter(([ability]) => !(ability in minimums));
          const bought = { ...Object.fromEntries(kept), ...offer.templates[name]?.minimums };
          change({ templates: name ? [...others, name] : others, ...(kind === "kit" && { bought }) });
        };
        const needs = Object.entries(minimums).map((pair) => pair.join(" "));
        return (
          <div class="stack tight" key={kind}>
            <Select label={capital(kind)} value={chosen} options={names} none="None" onPick={pick} />
            <p class="muted small">
              {description} {half_price.length > 0 && `Half price: ${half_price.join(", ")}.`}{" "}
              {needs.length > 0 && `Needs ${needs.join(", ")}.`}
            </p>
          </div>
        );
      })}
      <Field
        label="What drives them into danger, in your own words"
        value={draft.drive}
        onInput={(drive) => change({ drive })}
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
      {!offer.players_fixed && (
        <Choices
          legend="How many players usually come? The fewer, the more each must know."
          look="numbers"
          options={range(1, Math.max(6, Math.min(draft.players, 12)))}
          chosen={draft.players}
          onPick={(players) => change({ players })}
        />
      )}
    </>
  );
}

function Review({ weighed }: Drafting) {
  if (!weighed) return null;
  const { ratings, build, holders } = weighed;
  const missing = Object.keys(holders).filter((name) => !holders[name]?.length && !ratings[name]);
  const rated = Object.entries(ratings).map((pair) => pair.join(" "));
  return (
    <>
      <p>{rated.sort().join(", ")}</p>
      {build.faults.length > 0 ? (
        <div class="card lit stack tight" role="alert">
          {build.faults.map((fault) => (
            <p key={fault}>{fault}</p>
          ))}
          <p class="muted small">You can still join. The GM will be asked whether to allow it.</p>
        </div>
      ) : (
        <p class="good">This build keeps to the rules.</p>
      )}
      {missing.length > 0 && <p class="muted small">Nobody in the group has: {missing.sort().join(", ")}.</p>}
    </>
  );
}
