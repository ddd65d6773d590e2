// The controls that every call for a roll has: the Difficulty, and who rolls.
import { useState } from "preact/hooks";
import type { CastView } from "../../generated/types";
import { Button, Choices, Ticks } from "../../shared/controls";
import { view } from "../../shared/gmView";
import { range } from "../../shared/words";
import {
  isElsewhere,
  namesOf,
  type Ruling,
  remark,
  rulingFor,
  takesPart,
  tickOption,
} from "../cast/attendance";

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
  call: (who: string | string[], ruling: Ruling) => void;
  /** Whether several can be called at once. */
  all?: boolean;
}

export function WhoRolls({ legend, ability, among, call, all = true }: WhoProps) {
  const party = among.filter((each) => !view().foes.includes(each));
  const here = party.filter(takesPart);
  const foes = among.filter((each) => !party.includes(each) && !each.gone && !isElsewhere(each));
  // One whom nobody picked is not part of Everyone, but is still one tap away.
  const offered = party.filter(({ away, gone }) => !away && !gone);
  const others = among.filter((each) => !offered.includes(each) && !foes.includes(each));
  const side = (legend: string, cast: CastView[]) => (
    <Choices
      legend={legend}
      options={namesOf(cast)}
      onPick={(name) => call(name, rulingFor([name]))}
      show={(name) => {
        const member = cast.find(({ sheet }) => sheet.name === name);
        const older = member?.sheet.fallbacks[ability];
        const pool =
          member?.sheet.abilities.find((each) => each.listed_as === ability || each.name === older)?.pool ??
          "unrated";
        return (
          <>
            {name}{" "}
            <span class="muted">{member && remark(member) ? `${pool} · ${remark(member)}` : pool}</span>
          </>
        );
      }}
    />
  );
  return (
    <>
      {side(legend, offered)}
      {foes.length > 0 && (
        <details open={foes.length <= 3}>
          <summary>Or a foe</summary>
          {side("Which?", foes)}
        </details>
      )}
      {all && here.length > 1 && (
        <Button look="primary big" onClick={() => call(namesOf(here), {})}>
          Everyone
        </Button>
      )}
      {all && (offered.length > 2 || others.length > 0) && <Several among={among} here={here} call={call} />}
      {!all && others.length > 0 && (
        <details>
          <summary>Someone who is not taking part</summary>
          {side("All the same", others)}
        </details>
      )}
    </>
  );
}

function Several({ among, here, call }: Pick<WhoProps, "among" | "call"> & { here: CastView[] }) {
  const [ticked, setTicked] = useState(namesOf(here));
  return (
    <details>
      <summary>Choose several, or someone else</summary>
      <div class="stack tight">
        <Ticks legend="Call on" options={among.map(tickOption)} ticked={ticked} set={setTicked} />
        <Button look="primary" disabled={!ticked.length} onClick={() => call(ticked, rulingFor(ticked))}>
          Call on those ticked
        </Button>
      </div>
    </details>
  );
}
