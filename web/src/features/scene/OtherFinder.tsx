// Any believable approach earns a clue: anyone, by any ability.
import { useState } from "preact/hooks";
import type { Clue } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Check, Choices, Select } from "../../shared/controls";
import { close, Dialog } from "../../shared/Dialog";
import { names, scenes, view } from "../../shared/gmView";
import { counted } from "../../shared/words";

export function OtherFinder({ clue }: { clue: Clue }) {
  const { party } = view();
  const [who, setWho] = useState<string | null>(null);
  const [free, setFree] = useState(false);
  const abilities =
    party.find(({ sheet }) => sheet.name === who)?.sheet.abilities.filter((each) => !each.track) ?? [];
  const give = (ability: string | null) =>
    who && send({ do: "give_clue", who, clue: clue.id, ability, cost: free ? 0 : null }, close);
  const group = (legend: string, investigative: boolean) => (
    <Choices
      legend={legend}
      options={abilities.filter((each) => each.investigative === investigative)}
      show={({ name, pool }) => (clue.cost ? `${name} ${pool}` : name)}
      onPick={({ name }) => give(name)}
    />
  );
  return (
    <Dialog title="Who finds it?" wide>
      <p class="prose">{clue.text}</p>
      <Choices legend="Investigator" options={names(party)} chosen={who} onPick={setWho} />
      {!!clue.cost && <Check label={`Waive the ${counted(clue.cost, "point")}`} on={free} set={setFree} />}
      {who ? (
        <>
          {group("With which ability?", true)}
          {group("Or a general one", false)}
          <Button onClick={() => give(null)}>No particular ability</Button>
        </>
      ) : (
        <Select
          label="Or move this clue to another scene"
          value=""
          options={[
            ["", "Choose a scene…"],
            ...[...scenes.value.values()].map(({ id, title }): [string, string] => [id, title]),
          ]}
          onPick={(scene) => scene && send({ do: "move_clue", clue: clue.id, scene }, close)}
        />
      )}
    </Dialog>
  );
}
