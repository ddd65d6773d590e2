// The two questions that every call for a roll asks.
import type { CastView } from "../../generated/types";
import { Button, Choices } from "../../shared/controls";
import { names, view } from "../../shared/gmView";
import { range } from "../../shared/words";

interface DifficultyProps {
  usual: number;
  chosen: number | null;
  set: (difficulty: number) => void;
}

export function Difficulty({ usual, chosen, set }: DifficultyProps) {
  const now = chosen ?? usual;
  return (
    <Choices
      legend="Difficulty"
      look="numbers"
      options={[...new Set([...range(2, 9), now])].sort((one, other) => one - other)}
      chosen={now}
      onPick={set}
    />
  );
}

interface WhoProps {
  legend: string;
  ability: string;
  among: CastView[];
  call: (who: string | string[]) => void;
  all?: boolean;
}

export function WhoRolls({ legend, ability, among, call, all = true }: WhoProps) {
  const here = names(view().party.filter(({ away }) => !away));
  const side = (legend: string, cast: CastView[]) => (
    <Choices
      legend={legend}
      options={names(cast)}
      onPick={call}
      show={(name) => {
        const held = cast.find(({ sheet }) => sheet.name === name)?.sheet.abilities;
        return (
          <>
            {name}{" "}
            <span class="muted">{held?.find((each) => each.listed_as === ability)?.pool ?? "unrated"}</span>
          </>
        );
      }}
    />
  );
  const foes = among.filter((each) => view().foes.includes(each));
  return (
    <>
      {side(
        legend,
        among.filter((each) => !foes.includes(each)),
      )}
      {foes.length > 0 && (
        <details open={foes.length <= 3}>
          <summary>Or a foe</summary>
          {side("Which?", foes)}
        </details>
      )}
      {all && here.length > 1 && (
        <Button look="primary big" onClick={() => call(here)}>
          Everyone
        </Button>
      )}
    </>
  );
}
