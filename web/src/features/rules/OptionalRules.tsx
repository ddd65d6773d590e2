import "./rules.css";
import type { RulesView, SetSwitch } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Check, Field, Select } from "../../shared/controls";
import { Dialog, open } from "../../shared/Dialog";
import { view } from "../../shared/gmView";
import { range } from "../../shared/words";
import { EditAbilities } from "./EditAbilities";

interface Rule {
  label: string;
  games: RulesView["game"][];
  /** For a number: what 0 means, if it is allowed, and the most on offer; with no most, she types it. */
  zero?: string;
  most?: number;
  options?: [string, string][];
}

const standard = (label: string, more: Partial<Rule> = {}): Rule => ({ label, games: ["standard"], ...more });
const quickshock = (label: string): Rule => ({ label, games: ["quickshock"] });
const either: Partial<Rule> = { games: ["standard", "quickshock"] };

const RULES: Record<string, Record<string, Rule>> = {
  Tests: {
    show_difficulty: standard("Players see Difficulties", either),
    test_unrated: standard("Anyone may test an ability rated 0"),
    lucky_shots: standard("The group has one lucky shot a case"),
    stability_scene_cap: standard("Stability losses in one scene are capped at its worst"),
    pushes: {
      label: "Pushes each, in place of investigative spends",
      games: ["standard", "quickshock", "one-2-one"],
      zero: "None: spend points",
      most: 6,
    },
    pushes_each_session: standard("Pushes come back each session, not each scenario", either),
    stitches: standard("Most Stitches that anyone can hold", { zero: "No Stitches", most: 6 }),
  },
  Fights: {
    initiative: standard("Turn order", {
      options: [
        ["sides", "Side by side"],
        ["rating", "By combat rating"],
        ["pool", "By combat pool"],
        ["nominate", "Each names who is next"],
      ],
    }),
    guns_first: standard("Guns act before hand-to-hand"),
    called_shots: standard("Called shots"),
    drop_needs_roll: standard("Having the drop still takes a roll"),
    consciousness_every_wound: standard("A Consciousness roll for every wound below 0"),
    forgiving: quickshock("Forgiving: the Final card is the fourth, not the third"),
    lowest_spend_first: quickshock("The lowest spend acts first"),
    absentees_raise_difficulty: quickshock(
      "Each who sits out raises the Difficulty, rather than lowering the rolls",
    ),
    challenge_table: quickshock("Challenge table"),
  },
  Recovery: {
    time_outs: standard("Time-outs refresh general pools"),
    hospital_hours: standard("Hours in hospital", { zero: "A day for each point" }),
    interval_scenes: standard("Scenes with a core clue in each interval", { ...either, most: 4 }),
  },
  "Making and improving characters": {
    regular_players: standard("Regular players", { ...either, zero: "As many as the party", most: 12 }),
    investigative_points: standard("Investigative build points", {
      ...either,
      zero: "By the size of the group",
    }),
    general_points: standard("General build points", { ...either, zero: "As the ruleset has it" }),
    improvement_each_session: standard("Improvement points for each session", { zero: "None", most: 6 }),
  },
};

export function OptionalRules() {
  const { game, name } = view().rules;
  const groups = Object.entries(RULES).map(
    ([heading, rules]) =>
      [heading, Object.entries(rules).filter(([, { games }]) => games.includes(game))] as const,
  );
  return (
    <Dialog title="Optional rules" eyebrow={name} wide>
      <div class="switches">
        {groups.map(
          ([heading, rules]) =>
            rules.length > 0 && (
              <section class="stack tight" key={heading}>
                <h3 class="eyebrow">{heading}</h3>
                {rules.map(([which, rule]) => (
                  <Switch key={which} which={which} rule={rule} />
                ))}
              </section>
            ),
        )}
      </div>
      <Button onClick={() => open(<EditAbilities />)}>Add, rename or remove abilities…</Button>
    </Dialog>
  );
}

function Switch({ which, rule: { label, zero, most, options } }: { which: string; rule: Rule }) {
  const { switches, challenge_tables } = view().rules;
  const now = switches[which];
  const set = (value: SetSwitch["value"]) => send({ do: "set_switch", switch: which, value });
  if (typeof now !== "number" && typeof now !== "string")
    return <Check label={label} on={now === true} set={set} />;
  if (typeof now === "string")
    return <Select label={label} value={now} options={options ?? challenge_tables} onPick={set} />;
  if (!most)
    return (
      <Field
        label={label}
        type="number"
        placeholder={zero ?? ""}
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
