import { useState } from "preact/hooks";
import { send } from "../../shared/api";
import { Button, Choices } from "../../shared/controls";
import { close, Dialog } from "../../shared/Dialog";
import { range } from "../../shared/words";
import { names, view } from "../screen";
import { deck, textOf } from "./deck";
import { Picker } from "./Picker";

export function DealtCards({ minor, major }: { minor: string; major: string }) {
  return (
    <div class="small">
      {Object.entries({ Minor: minor, Major: major }).map(([degree, title]) => (
        <p key={degree}>
          <b>
            {degree}: {title}.
          </b>{" "}
          <span class="muted">{textOf(title)}</span>
        </p>
      ))}
    </div>
  );
}

export function CallHazard({ name: written }: { name?: string }) {
  const [name, setName] = useState(written);
  const [difficulty, setDifficulty] = useState<number | null>(null);
  const hazard = deck.value.hazards.find((each) => each.name === name);
  if (!hazard)
    return (
      <Dialog title="Call a hazard" wide>
        <Picker
          label="What befalls them?"
          things={deck.value.hazards}
          words={({ ability, minor, major }) => `${ability} ${minor} ${major}`}
          show={({ ability, difficulty, minor, major }) => `${ability} ${difficulty} · ${minor} / ${major}`}
          onPick={(picked) => setName(picked.name)}
        />
      </Dialog>
    );
  const party = names(view().party);
  const call = (who: string | string[]) =>
    send({ do: "hazard", who, hazard: hazard.name, difficulty }, close);
  return (
    <Dialog title={hazard.name} eyebrow={`${hazard.ability} test`}>
      <DealtCards minor={hazard.minor} major={hazard.major} />
      {hazard.notes && <p class="muted">{hazard.notes}</p>}
      <Choices
        legend="Difficulty"
        look="numbers"
        options={range(2, Math.max(9, Math.min(hazard.difficulty, 20)))}
        chosen={difficulty ?? hazard.difficulty}
        onPick={setDifficulty}
      />
      <Choices legend="Who faces it?" options={party} onPick={call} />
      <Button look="primary big" onClick={() => call(party)}>
        Everyone
      </Button>
    </Dialog>
  );
}
