// Investigators fighting each other.
import { useState } from "preact/hooks";
import { send } from "../../shared/api";
import { Check, Choices, Form, Select } from "../../shared/controls";
import { close, Dialog } from "../../shared/Dialog";
import { names, view } from "../../shared/gmView";
import { capital, range } from "../../shared/words";
import { deck } from "../cards/deck";

const SIDES = { "": "Stays out", aggressor: "Aggressor", defender: "Defender" };

export function StartBrawl() {
  const party = names(view().party.filter(({ gone, away }) => !gone && !away));
  const plain = (options: string[]) => options.map((option): [string, string] => [option, capital(option)]);
  const [sides, setSides] = useState<Record<string, string>>({});
  const [weapons, setWeapons] = useState<Record<string, string>>({});
  const [attack, setAttack] = useState("render helpless");
  const [defence, setDefence] = useState("escape");
  const [advantage, setAdvantage] = useState(0);
  const [compelled, setCompelled] = useState(false);
  const armed = (side: string) =>
    Object.fromEntries(
      party
        .filter((name) => sides[name] === side)
        .map((name) => [name, weapons[name] ?? deck.value.weapons[0] ?? ""]),
    );
  const start = () =>
    send(
      {
        do: "brawl",
        aggressors: armed("aggressor"),
        defenders: armed("defender"),
        attack,
        defence,
        advantage,
        compelled,
      },
      close,
    );
  const objectives = plain(Object.keys(deck.value.objectives));
  return (
    <Dialog title="Investigator against investigator" wide>
      <Form submit="Ask for their spends" onSubmit={start}>
        {party.map((name) => (
          <div class="row" key={name}>
            <Select
              label={name}
              value={sides[name] ?? ""}
              options={Object.entries(SIDES)}
              onPick={(side) => setSides({ ...sides, [name]: side })}
            />
            {sides[name] && (
              <Select
                label={`${name}’s weapon`}
                value={weapons[name] ?? deck.value.weapons[0] ?? ""}
                options={plain(deck.value.weapons)}
                onPick={(weapon) => setWeapons({ ...weapons, [name]: weapon })}
              />
            )}
          </div>
        ))}
        <div class="row">
          <Select label="The aggressors want to" value={attack} options={objectives} onPick={setAttack} />
          <Select label="The defenders want to" value={defence} options={objectives} onPick={setDefence} />
        </div>
        <Choices
          legend="The advantage"
          look="slim"
          options={range(-2, 2)}
          chosen={advantage}
          onPick={setAdvantage}
          show={(size) => (size ? `${size > 0 ? "Aggressors" : "Defenders"} by ${Math.abs(size)}` : "Nobody")}
        />
        <Check label="The aggressors are possessed or compelled" on={compelled} set={setCompelled} />
      </Form>
    </Dialog>
  );
}
