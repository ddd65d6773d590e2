// Making up a Challenge, with her own numbers and stakes.
import { useState } from "preact/hooks";
import { Field, Form, Select } from "../../shared/controls";
import { Dialog } from "../../shared/Dialog";
import { generalAbilities } from "../../shared/gmView";
import { DeckField } from "../cards/DeckField";
import { addToDeck } from "../cards/deck";

const OUTCOMES = { advance: "On an Advance", hold: "On a Hold", setback: "On a Setback" };
type Outcome = keyof typeof OUTCOMES;

export interface ChallengeDraft {
  name: string;
  ability: string;
  advance: string;
  hold: string;
  /** By outcome: what happens, and the title of the card that it deals. */
  outcomes: Partial<Record<Outcome, string>>;
  gains: Partial<Record<Outcome, string>>;
  extra: string;
}

export const blankChallenge = (ability = generalAbilities()[0] ?? ""): ChallengeDraft => ({
  name: "",
  ability,
  advance: "",
  hold: "",
  outcomes: {},
  gains: {},
  extra: "",
});

export function ChallengeFields({
  challenge,
  set,
}: {
  challenge: ChallengeDraft;
  set: (challenge: ChallengeDraft) => void;
}) {
  const change = (changes: Partial<ChallengeDraft>) => set({ ...challenge, ...changes });
  const { outcomes, gains } = challenge;
  return (
    <>
      <div class="row">
        <Field
          label="Name, for your eyes only"
          value={challenge.name}
          onInput={(name) => change({ name })}
          focus
          required
        />
        <Select
          label="Ability"
          value={challenge.ability}
          options={generalAbilities()}
          onPick={(ability) => change({ ability })}
        />
        <Field
          label="Advance on"
          type="number"
          value={challenge.advance}
          onInput={(advance) => change({ advance })}
          required
        />
        <Field
          label="Hold on"
          type="number"
          placeholder="No Hold"
          value={challenge.hold}
          onInput={(hold) => change({ hold })}
        />
      </div>
      {(Object.keys(OUTCOMES) as Outcome[]).map((outcome) => (
        <div class="row" key={outcome}>
          <Field
            label={OUTCOMES[outcome]}
            placeholder="What happens"
            value={outcomes[outcome] ?? ""}
            onInput={(text) => change({ outcomes: { ...outcomes, [outcome]: text } })}
          />
          <DeckField
            label={OUTCOMES[outcome].replace("On a", "Card for a")}
            likely={outcome === "advance" ? "edge" : "problem"}
            value={gains[outcome] ?? ""}
            set={(title) => change({ gains: { ...gains, [outcome]: title } })}
          />
        </div>
      ))}
      <DeckField
        label="Extra Problem, for another die"
        only="problem"
        value={challenge.extra}
        set={(extra) => change({ extra })}
      />
    </>
  );
}

const filled = (byOutcome: ChallengeDraft["gains"]) =>
  Object.fromEntries(Object.entries(byOutcome).filter(([, text]) => text.trim()));

export function MakeChallenge({
  ability,
  start,
  done,
}: {
  /** One to change. */
  start?: ChallengeDraft;
  ability?: string | undefined;
  done: (name: string) => void;
}) {
  const [challenge, setChallenge] = useState(start ?? blankChallenge(ability));
  const { name, advance, hold, outcomes, gains, extra } = challenge;
  const keep = () =>
    addToDeck(
      {
        do: "write_challenge",
        name,
        ability: challenge.ability,
        advance: Number(advance),
        hold: hold ? Number(hold) : null,
        outcomes: filled(outcomes),
        gains: filled(gains),
        extra_problem: extra.trim() || null,
      },
      () => done(name),
    );
  return (
    <Dialog
      title={start ? "Change a Challenge" : "Make up a Challenge"}
      eyebrow="It is kept, for later cases too"
      wide
    >
      <Form submit="Keep the Challenge" onSubmit={keep}>
        <ChallengeFields challenge={challenge} set={setChallenge} />
      </Form>
    </Dialog>
  );
}
