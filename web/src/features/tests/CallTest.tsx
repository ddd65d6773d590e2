// Calling a test: ability, Difficulty, who. One that is written in her notes starts at "who".

import { useState } from "preact/hooks";
import type { Test, WrittenTest } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Check, Choices, Field, Select, Ticks } from "../../shared/controls";
import { close, Dialog, open } from "../../shared/Dialog";
import { everyone, generalAbilities, names, view } from "../../shared/gmView";
import { canAct, namesOf, type Ruling, rulingFor, tickOption } from "../cast/attendance";
import { StartChase } from "../chase/StartChase";
import { CallLoss } from "./CallLoss";
import { Difficulty, WhoRolls } from "./calling";
import { StartContest } from "./StartContest";
import { StartShowdown } from "./StartShowdown";

export function CallTest({ written, task }: { written?: WrittenTest; task?: string }) {
  const { rules } = view();
  const [ability, setAbility] = useState(written?.ability ?? null);
  if (!ability)
    return (
      <Dialog title="Call a test" eyebrow={task} wide>
        <Choices legend="Which ability?" options={generalAbilities()} onPick={setAbility} />
        {!rules.system.dice_ratings && (
          <div class="row">
            <Button look="quiet accent" onClick={() => open(<StartChase />)}>
              A chase…
            </Button>
            <Button look="quiet accent" onClick={() => open(<StartContest />)}>
              A contest…
            </Button>
            <Button look="quiet accent" onClick={() => open(<StartShowdown />)}>
              A showdown, with sealed spends…
            </Button>
          </div>
        )}
      </Dialog>
    );
  const track =
    rules.loss_tests.find((each) => each.ability === ability) ??
    (written?.loss != null && rules.loss_tests[0]);
  if (track) return <CallLoss track={track} written={written} />;
  return <SimpleTest ability={ability} written={written?.difficulty ?? null} task={task ?? ""} />;
}

const WAYS = { alone: "Each alone", piggyback: "The rest piggyback", toll: "Toll test: pay after the roll" };

function SimpleTest({ ability, written, task }: { ability: string; written: number | null; task: string }) {
  const { party, rules } = view();
  const [difficulty, setDifficulty] = useState(written);
  const [way, setWay] = useState<keyof typeof WAYS>("alone");
  const [twists, setTwists] = useState<Partial<Test>>(task ? { task } : {});
  const [group, setGroup] = useState(namesOf(party.filter(canAct)));
  const helpers = rules.helped_by[ability] ?? [];
  const ways = [
    "alone" as const,
    ...(party.length > 1 ? ["piggyback" as const] : []),
    ...(rules.system.turn_based_fights ? ["toll" as const] : []),
  ];
  const call = (who: string | string[], ruling: Ruling) => {
    const piggyback = way === "piggyback" ? group.filter((name) => name !== who) : [];
    const overruled = { ...ruling, ...rulingFor(piggyback, ({ id }) => id in view().attendance.unable) };
    if (way === "toll") send({ do: "toll_test", who: String(who), ability, difficulty, ...ruling }, close);
    else send({ ...twists, do: "test", who, ability, difficulty, piggyback, ...overruled }, close);
  };
  return (
    <Dialog title={`${ability} test`} eyebrow={task}>
      <Difficulty usual={way === "toll" ? 6 : 4} chosen={difficulty} set={setDifficulty} />
      {ways.length > 1 && (
        <Choices legend="How" options={ways} chosen={way} onPick={setWay} show={(each) => WAYS[each]} />
      )}
      {way !== "toll" && !rules.system.dice_ratings && (
        <Twists twists={twists} set={(more) => setTwists({ ...twists, ...more })} />
      )}
      {way !== "toll" && helpers.length > 0 && (
        <Check
          label={`They may also spend ${helpers.join(" or ")} points`}
          on={Object.keys(twists.extra ?? {}).length > 0}
          set={(on) =>
            setTwists({ ...twists, extra: Object.fromEntries(on ? helpers.map((name) => [name, 0]) : []) })
          }
        />
      )}
      {way === "piggyback" && (
        <Ticks legend="Who goes along?" options={party.map(tickOption)} ticked={group} set={setGroup} />
      )}
      <WhoRolls
        legend={way === "piggyback" ? "Who leads?" : "Who rolls?"}
        ability={ability}
        among={way === "piggyback" ? party : everyone()}
        call={call}
        all={way === "alone"}
      />
    </Dialog>
  );
}

function Twists({ twists, set }: { twists: Partial<Test>; set: (more: Partial<Test>) => void }) {
  const { rules, foes } = view();
  const flag = (name: "trivial" | "retry" | "fail_forward" | "lucky", label: string) => (
    <Check label={label} on={twists[name] === true} set={(on) => set({ [name]: on })} />
  );
  return (
    <details>
      <summary>More options</summary>
      <div class="stack tight">
        {rules.system.harm_cards &&
          flag("trivial", "It does not matter to the story, so it sets no card off")}
        {flag("retry", "A second try, which must spend more than the first")}
        {flag("fail_forward", "A failure gets through all the same, at a price")}
        {rules.switches.lucky_shots === true && flag("lucky", "The group’s lucky shot")}
        {foes.length > 0 && (
          <Select
            label="Sneaking past, or spotting"
            value={twists.against ?? ""}
            none="Nobody in particular"
            options={names(foes)}
            onPick={(against) => set({ against: against || null })}
          />
        )}
        <div class="row">
          <Field
            label="Part of a long task called"
            value={twists.task ?? ""}
            onInput={(task) => set({ task: task || null })}
          />
          <Field
            label="Total it takes"
            type="number"
            placeholder="8"
            value={String(twists.total ?? "")}
            onInput={(total) => set({ total: Number(total) || null })}
          />
        </div>
      </div>
    </details>
  );
}
