import type { SetSwitch } from "../../generated/types";
import { send } from "../../shared/api";
import { Check, Select } from "../../shared/controls";
import { Dialog } from "../../shared/Dialog";
import { view } from "../screen";

type Switch = SetSwitch["switch"];

const FLAGS: [Switch, string, string[]][] = [
  ["show_difficulty", "Players see Difficulties", ["standard", "quickshock"]],
  ["test_unrated", "Anyone may test an ability rated 0", ["standard"]],
  ["stability_scene_cap", "Stability losses in one scene are capped at its worst", ["standard"]],
  ["forgiving", "Forgiving: the Final card is the fourth, not the third", ["quickshock"]],
  ["pushes_each_session", "Pushes come back each session, not each scenario", ["standard", "quickshock"]],
  ["lowest_spend_first", "In a fight, the lowest spend acts first", ["quickshock"]],
  [
    "absentees_raise_difficulty",
    "Each who sits out raises the Difficulty, rather than lowering the rolls",
    ["quickshock"],
  ],
];

export function OptionalRules() {
  const { switches, game, challenge_tables, name } = view().rules;
  const set = (which: Switch, value: SetSwitch["value"]) => send({ do: "set_switch", switch: which, value });
  return (
    <Dialog title="Optional rules" eyebrow={name}>
      {FLAGS.filter(([, , games]) => games.includes(game)).map(([which, label]) => (
        <Check key={which} label={label} on={switches[which] === true} set={(on) => set(which, on)} />
      ))}
      <Select
        label="Pushes each, in place of investigative spends"
        value={String(switches.pushes)}
        options={["0", "1", "2", "3", "4", "5", "6"]
          .slice(game === "standard" ? 0 : 1)
          .map((count) => [count, count === "0" ? "None: spend points" : count])}
        onPick={(count) => set("pushes", Number(count))}
      />
      {challenge_tables.length > 0 && (
        <Select
          label="Challenge table"
          value={String(switches.challenge_table)}
          options={challenge_tables.map((table) => [table, table])}
          onPick={(table) => set("challenge_table", table)}
        />
      )}
    </Dialog>
  );
}
