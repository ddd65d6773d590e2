// A Stability, Sanity or Paradox test: the loss comes from the game's table, or from her.
import { useState } from "preact/hooks";
import type { LossTest, WrittenTest } from "../../generated/types";
import { send } from "../../shared/api";
import { Check, Choices, Select, Ticks } from "../../shared/controls";
import { close, Dialog } from "../../shared/Dialog";
import { everyone, view } from "../../shared/gmView";
import { range } from "../../shared/words";
import { namesOf, type Ruling, takesPart } from "../cast/attendance";
import { Difficulty, WhoRolls } from "./calling";

export function CallLoss({ track, written }: { track: LossTest; written?: WrittenTest | undefined }) {
  const { ability, incidents, paradox } = track;
  const [incident, setIncident] = useState("");
  const [loss, setLoss] = useState(written?.loss ?? null);
  const [difficulty, setDifficulty] = useState(written?.difficulty ?? null);
  const [mundane, setMundane] = useState(false);
  const [strains, setStrains] = useState({ overlaps: 0, generations: 0, foreign_timeline: false });
  const [inured, setInured] = useState<string[]>([]);
  const [susceptible, setSusceptible] = useState<string[]>([]);
  const here = namesOf(view().party.filter(takesPart));
  const row = incidents[incident];
  const risked = loss ?? row?.loss ?? null;
  const unnatural = !!row && !row.mundane;
  const call = (who: string | string[], ruling: Ruling) => {
    const test = { who, loss, difficulty, incident: incident || null, ...ruling };
    send(
      paradox
        ? { do: "paradox_test", ...test, ...strains }
        : { do: "stability_test", ...test, ability, mundane, inured: unnatural ? [] : inured, susceptible },
      close,
    );
  };
  const count = (field: "overlaps" | "generations", label: string) => (
    <Select
      label={label}
      value={String(strains[field])}
      options={range(0, 6).map(String)}
      onPick={(number) => setStrains({ ...strains, [field]: Number(number) })}
    />
  );
  return (
    <Dialog title={`${paradox ? "Paradox" : ability} test`}>
      {Object.keys(incidents).length > 0 && (
        <Select
          label="What happened, from the table"
          value={incident}
          none="Something else"
          options={Object.entries(incidents).map(([name, { loss }]) => [name, `${name}: ${loss}`])}
          onPick={(name) => {
            setIncident(name);
            setLoss(null);
          }}
        />
      )}
      <Choices
        legend="Loss if they fail"
        look="numbers"
        options={[...new Set([...range(1, 8), risked ?? 1])]}
        chosen={risked}
        onPick={setLoss}
      />
      <Difficulty usual={row?.difficulty ?? 4} chosen={difficulty} set={setDifficulty} />
      {paradox ? (
        <div class="row end">
          {count("overlaps", "Earlier overlaps with themself")}
          {count("generations", "Generations beyond the third")}
          <Check
            label="In a timeline not their own"
            on={strains.foreign_timeline}
            set={(on) => setStrains({ ...strains, foreign_timeline: on })}
          />
        </div>
      ) : (
        !row && <Check label="Nothing unnatural caused it" on={mundane} set={setMundane} />
      )}
      {!paradox && (
        <details>
          <summary>Someone is inured or susceptible</summary>
          <div class="stack tight">
            {unnatural ? (
              <p class="muted">Nobody is inured to the unnatural.</p>
            ) : (
              <Ticks
                legend="Inured: 1 easier"
                options={here}
                ticked={inured}
                set={(names) => {
                  setInured(names);
                  setSusceptible(susceptible.filter((name) => !names.includes(name)));
                }}
              />
            )}
            <Ticks
              legend="Susceptible: 1 harder"
              options={here}
              ticked={susceptible}
              set={(names) => {
                setSusceptible(names);
                setInured(inured.filter((name) => !names.includes(name)));
              }}
            />
          </div>
        </details>
      )}
      {risked !== null && <WhoRolls legend="Who rolls?" ability={ability} among={everyone()} call={call} />}
    </Dialog>
  );
}
