// Making an investigator by the rules, or changing one's own: on a phone, or on the GM screen.
import "./builder.css";
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { BuilderView, Draft, DraftView } from "../../generated/types";
import { explain, post, send } from "../../shared/api";
import { Button } from "../../shared/controls";
import { notify } from "../../shared/notice";
import { useFetched } from "../../shared/poll";
import { capital } from "../../shared/words";
import { Gaps } from "./Gaps";
import { Ratings } from "./Ratings";
import { Review } from "./Review";
import { forgetDraft, useDraft, type Whole } from "./useDraft";
import { Who } from "./Who";

interface Props {
  /** The join key, on a phone that has no seat yet. */
  using?: string;
  /** If it fails, the draft is kept, and finishing it again makes no second investigator. */
  made: (name: string) => void | Promise<void>;
  /** Another way out, on the first step. */
  children?: ComponentChildren;
}

export function Builder(props: Props) {
  const [tries, setTries] = useState(0);
  const { answer, problem } = useFetched("/screen/builder", tries, props.using);
  if (answer) return <Steps offer={answer} {...props} />;
  return (
    <>
      <p role="status">{problem ?? "One moment…"}</p>
      {problem && <Button onClick={() => setTries(tries + 1)}>Try again</Button>}
      {problem && props.children}
    </>
  );
}

const STEPS = ["Who", "Investigative", "General", "Finish"] as const;

/** Sends only the parts that they changed, so that whatever the GM has changed meanwhile stays. */
function saveChanges(own: Draft, draft: Whole, done: () => void): void {
  const fields = ["name", "description", "drive", "templates", "specialities", "problem", "bought"] as const;
  const text = (value: unknown) => JSON.stringify(value ?? "").replace(/^(\[\]|\{\})$/, '""');
  const changed = fields.filter((field) => text(draft[field]) !== text(own[field]));
  const changes = changed.map((field) => [field === "bought" ? "abilities" : field, draft[field]]);
  if (changes.length) send({ do: "rebuild", who: own.name ?? "", ...Object.fromEntries(changes) }, done);
  else done();
}

function Steps({ offer, using, made, children }: Props & { offer: BuilderView }) {
  const { own } = offer;
  const drafting = useDraft(own, using);
  const { draft, weighed, suggesting } = drafting;
  const [step, setStep] = useState<(typeof STEPS)[number]>("Who");
  const [sending, setSending] = useState(false);
  const top = useRef<HTMLDivElement>(null);
  const turnTo = (next: typeof step) => {
    setStep(next);
    top.current?.scrollIntoView();
  };
  const finish = async () => {
    if (!draft.name.trim()) return top.current?.querySelector("input")?.focus();
    if (own) return saveChanges(own, draft, () => made(draft.name));
    setSending(true);
    try {
      await made((await post("/screen/builder", draft, using)).character);
      forgetDraft();
    } catch (error) {
      notify(explain(error));
    }
    setSending(false);
  };
  const named = draft.name.trim() !== "";
  const next = own && named ? undefined : STEPS[STEPS.indexOf(step) + 1];
  return (
    <div class="builder stack" ref={top}>
      <Standing weighed={weighed} />
      {step === "Who" && <Who offer={offer} picked={() => turnTo("Finish")} {...drafting} />}
      {step === "Who" && children}
      {(step === "Investigative" || step === "General") && (
        <Ratings kind={step.toLowerCase()} offer={offer} {...drafting} />
      )}
      {step === "Finish" && <Review offer={offer} {...drafting} />}
      <div class="onward stack tight">
        <div class="steps">
          {STEPS.map((name) => (
            <Button key={name} pressed={name === step} onClick={() => turnTo(name)}>
              {name}
            </Button>
          ))}
        </div>
        {next ? (
          <Button look={step === "Who" && !draft.concept ? "" : "primary"} onClick={() => turnTo(next)}>
            Next: {next}
          </Button>
        ) : (
          <Button look="primary big" disabled={sending || suggesting} onClick={finish}>
            {!named ? "They need a name" : own ? "Save the changes" : `${draft.name} joins the case`}
          </Button>
        )}
      </div>
    </div>
  );
}

/** The points left and the group's gaps, in sight at every step. */
function Standing({ weighed }: { weighed: DraftView | undefined }) {
  if (!weighed) return <div class="budgets" />;
  return (
    <div class="budgets">
      <p class="row spread" role="status">
        {(["investigative", "general", "special"] as const).map((kind) => (
          <Budget
            key={kind}
            kind={kind}
            spent={weighed.build[kind] ?? 0}
            of={weighed.build[`${kind}_budget`] ?? 0}
          />
        ))}
        {weighed.earned > 0 && <span>and {weighed.earned} earned since</span>}
      </p>
      {weighed.players > 1 && <Gaps gaps={weighed.gaps} toCome={weighed.to_come} />}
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
