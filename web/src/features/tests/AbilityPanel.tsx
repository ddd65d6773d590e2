// Using an ability unprompted: spend from it, roll it, heal with it, or ask the others in.

import { useState } from "preact/hooks";
import type { AbilityView, SheetView } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Check, Choices, Select, Ticks } from "../../shared/controls";
import { close } from "../../shared/Dialog";
import { counted, range } from "../../shared/words";
import { poolsFor, useDraw } from "../items/Dedicated";
import { Roller } from "./Roller";

interface Props {
  sheet: SheetView;
  ability: AbilityView;
  /** The GM's own rolls have a Difficulty; a player's wait for her to give one. */
  difficulty?: number;
}

export function AbilityPanel(props: Props) {
  const { sheet, ability } = props;
  const [spending, setSpending] = useState(false);
  if (ability.blocked && props.difficulty === undefined) return <p class="muted">{ability.blocked}</p>;
  if (ability.counts === "nothing")
    return (
      <div class="stack">
        <p class="muted">Finding clues is free: just tell the GM what you do. A Push buys something extra.</p>
        <Button
          look="primary big"
          onClick={() => send({ do: "push", who: sheet.name, ability: ability.name }, close)}
        >
          Push ({sheet.hand.pushes} left)
        </Button>
      </div>
    );
  if (ability.counts === "dice")
    return (
      <Roller
        question=""
        most={0}
        dice={["First", "Second", "Third"].slice(0, ability.rating)}
        roll={(_, dice) =>
          send(
            { do: "test", who: sheet.name, ability: ability.name, difficulty: props.difficulty, dice },
            close,
          )
        }
      />
    );
  if (!ability.testable || spending) return <Spender {...props} />;
  return (
    <div class="stack">
      <Treatments sheet={sheet} ability={ability.name} />
      <Tester {...props} />
      {ability.pool > 0 && (
        <Button look="quiet" onClick={() => setSpending(true)}>
          Spend without rolling
        </Button>
      )}
    </div>
  );
}

/** Who a healer's test or spend is for: to wake them, steady them or bring them back. */
function usePatient({ ability, sheet: { allies } }: Props) {
  const [patient, setPatient] = useState("");
  const picker = ability.heals && allies.length > 0 && (
    <Select label="For" value={patient} none="Nobody in particular" options={allies} onPick={setPatient} />
  );
  return [patient || null, picker] as const;
}

function Spender(props: Props) {
  const { sheet, ability } = props;
  const [patient, picker] = usePatient(props);
  const [points, setPoints] = useState(1);
  const spend = () =>
    send({ do: "spend", who: sheet.name, ability: ability.name, points, for: patient }, close);
  return (
    <div class="stack">
      {picker}
      {ability.investigative && (
        <p class="muted">Finding clues is free: just tell the GM what you do. Points buy something extra.</p>
      )}
      {ability.pool > 0 ? (
        <>
          <Choices
            legend="How many points?"
            look="numbers"
            options={range(1, ability.pool)}
            chosen={points}
            onPick={setPoints}
          />
          <Button look="primary big" onClick={spend}>
            Spend {points}
          </Button>
        </>
      ) : (
        <p>No points are left to spend.</p>
      )}
    </div>
  );
}

function Tester(props: Props) {
  const { sheet, ability, difficulty } = props;
  const { allies } = sheet;
  const [patient, picker] = usePatient(props);
  const [together, setTogether] = useState<"assist" | "piggyback">("assist");
  const [others, setOthers] = useState<string[]>([]);
  const [points, setPoints] = useState(2);
  const [retry, setRetry] = useState(false);
  const [draw, dedicated] = useDraw(poolsFor(sheet, ability.name));
  const most = Math.max(ability.pool, 0);
  const roll = (spend: number, dice: number[]) => {
    const help =
      together === "assist"
        ? { assist: Object.fromEntries(others.map((name) => [name, points])) }
        : { piggyback: others };
    send(
      {
        do: "test",
        who: sheet.name,
        ability: ability.name,
        difficulty,
        spend,
        dice,
        retry,
        draw,
        for: patient,
        ...help,
      },
      close,
    );
  };
  return (
    <>
      {picker}
      {dedicated}
      <Roller
        question={`${counted(most, "point")} left. How many do you spend?`}
        least={retry ? ability.retry : 0}
        most={most}
        dice={[...(sheet.hand.dice_first[ability.name] ?? []), "Roll"]}
        draw={draw}
        roll={roll}
      />
      {ability.retry > 0 && ability.retry <= most && (
        <Check label="A second try at what just failed" on={retry} set={setRetry} />
      )}
      {allies.length > 0 && (
        <details>
          <summary>With others{others.length > 0 && ` (${others.length})`}</summary>
          <div class="stack">
            <Choices
              legend="They would"
              options={["assist", "piggyback"] as const}
              chosen={together}
              onPick={setTogether}
              show={(way) => (way === "assist" ? "Assist" : "Follow my lead")}
            />
            <Ticks legend="Who" options={allies} ticked={others} set={setOthers} />
            {together === "assist" && difficulty !== undefined && (
              <Choices
                legend="Each puts in"
                look="numbers"
                options={range(1, 6)}
                chosen={points}
                onPick={setPoints}
              />
            )}
          </div>
        </details>
      )}
    </>
  );
}

export function Treatments({ sheet, ability }: { sheet: SheetView; ability?: string }) {
  const treatments = sheet.treatments.filter((each) => !ability || each.ability === ability);
  return (
    <>
      {treatments.map(({ ability, patient, kind, gains, track }) => (
        <Choices
          key={ability + patient}
          legend={`Treat ${patient === sheet.name ? "yourself" : patient} with ${ability}`}
          options={Object.entries(gains)}
          show={([points, gain]) =>
            `Spend ${points}: ${kind === "heal" ? `+${gain} ${track}` : "stop the bleeding"}`
          }
          onPick={([points]) =>
            send({ do: "heal", who: sheet.name, target: patient, ability, points: Number(points) }, close)
          }
        />
      ))}
    </>
  );
}
