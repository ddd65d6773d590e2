// Calling a test: ability, Difficulty, who. One that is written in her notes starts at "who".
import { useState } from "preact/hooks";
import type { WrittenTest } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Check, Choices } from "../../shared/controls";
import { close, Dialog, open } from "../../shared/Dialog";
import { range } from "../../shared/words";
import { everyone, names, view } from "../screen";
import { StartContest } from "./StartContest";

export function generalAbilities(): string[] {
  const listed = view().rules.abilities.filter(({ kind }) => kind !== "investigative");
  const held = everyone().flatMap(({ sheet }) => sheet.abilities.filter((each) => !each.investigative));
  return [...new Set([...listed.map(({ name }) => name), ...held.map((each) => each.listed_as)])].sort();
}

export function CallTest({ written }: { written?: WrittenTest }) {
  const { party, foes, rules } = view();
  const [ability, setAbility] = useState(written?.ability ?? null);
  const [difficulty, setDifficulty] = useState(written?.difficulty ?? null);
  const [loss, setLoss] = useState(written?.loss ?? null);
  const [piggyback, setPiggyback] = useState(false);
  const [trivial, setTrivial] = useState(false);
  const risksLoss =
    rules.game === "standard" && (ability === rules.tracks.stability || written?.loss != null);

  if (!ability)
    return (
      <Dialog title="Call a test" wide>
        <Choices legend="Which ability?" options={generalAbilities()} onPick={setAbility} />
        <div class="row">
          <Button look="quiet accent" onClick={() => open(<StartContest />)}>
            A contest or chase instead…
          </Button>
        </div>
      </Dialog>
    );

  const call = (who: string | string[]) => {
    const followers = piggyback ? names(party).filter((name) => name !== who) : [];
    if (risksLoss) send({ do: "stability_test", who, loss: loss ?? 0, difficulty }, close);
    else send({ do: "test", who, ability, difficulty, piggyback: followers, trivial }, close);
  };
  const pool = (name: string) => {
    const held = everyone().find(({ sheet }) => sheet.name === name)?.sheet.abilities;
    return held?.find((each) => each.listed_as === ability)?.pool ?? "unrated";
  };
  return (
    <Dialog title={`${ability} test`}>
      {risksLoss && (
        <Choices
          legend="Loss if they fail"
          look="numbers"
          options={range(1, Math.max(8, loss ?? 0))}
          chosen={loss}
          onPick={setLoss}
        />
      )}
      <Choices
        legend="Difficulty (4 unless you say)"
        look="numbers"
        options={range(Math.min(2, difficulty ?? 2), Math.min(Math.max(8, difficulty ?? 0), 20))}
        chosen={difficulty}
        onPick={setDifficulty}
      />
      {!risksLoss && party.length > 1 && (
        <Choices
          legend="How"
          options={[false, true]}
          chosen={piggyback}
          onPick={setPiggyback}
          show={(on) => (on ? "The rest piggyback" : "Each alone")}
        />
      )}
      {rules.game === "quickshock" && (
        <Check
          label="It does not matter to the story, so it sets no card off"
          on={trivial}
          set={setTrivial}
        />
      )}
      {(!risksLoss || loss !== null) && (
        <>
          <Choices
            legend={piggyback ? "Who leads?" : "Who rolls?"}
            options={piggyback ? names(party) : names([...party, ...foes])}
            onPick={call}
            show={(name) => (
              <>
                {name} <span class="muted">{pool(name)}</span>
              </>
            )}
          />
          {!piggyback && (
            <Button look="primary big" onClick={() => call(names(party))}>
              Everyone
            </Button>
          )}
        </>
      )}
    </Dialog>
  );
}
