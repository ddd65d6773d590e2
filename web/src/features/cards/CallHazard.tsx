import { useState } from "preact/hooks";
import type { ListedHazard, WrittenTest } from "../../generated/types";
import { send } from "../../shared/api";
import { Check } from "../../shared/controls";
import { close, Dialog, open } from "../../shared/Dialog";
import { view } from "../../shared/gmView";
import type { Ruling } from "../cast/attendance";
import { MakeHazard } from "../madeup/MakeHazard";
import { Difficulty, WhoRolls } from "../tests/calling";
import { deck, sameName, textOf } from "./deck";
import { Picker } from "./Picker";

export function DealtCards({ minor, major }: { minor: string; major: string }) {
  return (
    <div class="small">
      {Object.entries(minor === major ? { "On a failure": minor } : { Minor: minor, Major: major }).map(
        ([degree, title]) => (
          <p key={degree}>
            <b>
              {degree}: {title}.
            </b>{" "}
            <span class="muted">{textOf(title)}</span>
          </p>
        ),
      )}
    </div>
  );
}

const brings = ({ harm, minor, major }: ListedHazard) => harm || `${minor} / ${major}`;

/** Hands on the name of a listed hazard, or of one that she makes up in a dialog of its own. */
export function HazardPicker({ onPick }: { onPick: (name: string) => void }) {
  return (
    <Picker
      label="What befalls them?"
      things={deck.value.hazards}
      words={(each) => `${each.ability} ${brings(each)}`}
      show={(each) => `${each.ability} ${each.difficulty} · ${brings(each)}`}
      onPick={({ name }) => onPick(name)}
      make={{ label: "Make up a hazard", run: (name) => open(<MakeHazard name={name} done={onPick} />) }}
    />
  );
}

export const callHazard = (name: string): void => open(<CallHazard key={name} name={name} />);

export function CallHazard({ name = "" }: { name?: string }) {
  const [difficulty, setDifficulty] = useState<number | null>(null);
  const [unavoidable, setUnavoidable] = useState(false);
  const { hazards } = deck.value;
  const hazard = hazards.find((each) => sameName(each.name, name));
  if (!hazard)
    return (
      <Dialog title="Call a hazard" wide>
        <HazardPicker onPick={callHazard} />
      </Dialog>
    );
  const { harm } = hazard;
  const call = (who: string | string[], ruling: Ruling) =>
    send({ do: "hazard", who, hazard: hazard.name, difficulty, unavoidable, ...ruling }, close);
  return (
    <Dialog title={hazard.name} eyebrow={`${hazard.ability} test`}>
      {harm ? <p>{harm}</p> : <DealtCards minor={hazard.minor} major={hazard.major} />}
      {hazard.notes && <p class="muted">{hazard.notes}</p>}
      {harm && <Check label="No test: it happens" on={unavoidable} set={setUnavoidable} />}
      {!unavoidable && <Difficulty usual={hazard.difficulty} chosen={difficulty} set={setDifficulty} />}
      <WhoRolls legend="Who faces it?" ability={hazard.ability} among={view().party} call={call} />
    </Dialog>
  );
}

/** A test in her notes that names the cards that failing it deals. */
export function CallWrittenHazard({ written }: { written: WrittenTest }) {
  const { ability, minor = "", major = "" } = written;
  const [difficulty, setDifficulty] = useState(written.difficulty ?? 4);
  const call = (who: string | string[], ruling: Ruling) =>
    send({ do: "hazard", who, ability, difficulty, minor, major, ...ruling }, close);
  return (
    <Dialog title={`${ability} test`}>
      <DealtCards minor={minor} major={major} />
      <Difficulty usual={difficulty} chosen={difficulty} set={setDifficulty} />
      <WhoRolls legend="Who faces it?" ability={ability} among={view().party} call={call} />
    </Dialog>
  );
}
