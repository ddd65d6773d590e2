// A refresh in the middle of a case: a whew, a breakpoint, or whatever she grants.
import { useState } from "preact/hooks";
import { send } from "../../shared/api";
import { Button, Select, Ticks } from "../../shared/controls";
import { close, Dialog } from "../../shared/Dialog";
import { generalAbilities, names, view } from "../../shared/gmView";
import { range } from "../../shared/words";

const GROUPS: [string, string][] = [
  ["Investigative", "Every investigative pool: a breakpoint"],
  ["General", "Every general pool but the harm tracks"],
];

export function RefreshPools() {
  const { party, rules } = view();
  const [who, setWho] = useState(names(party));
  const [ability, setAbility] = useState("Investigative");
  const [points, setPoints] = useState("");
  const nerve = rules.loss_tests[0]?.ability ?? generalAbilities().find((name) => name === "Composure");
  const refresh = (ability: string, points: number | null) =>
    send({ do: "refresh", who, abilities: [ability], points }, close);
  return (
    <Dialog title="Refresh pools">
      <Ticks legend="Whose?" options={names(party)} ticked={who} set={setWho} />
      <div class="row">
        <Select
          label="Which"
          value={ability}
          options={[...GROUPS, ...generalAbilities()]}
          onPick={setAbility}
        />
        <Select
          label="By"
          value={points}
          none="In full"
          options={range(1, 8).map(String)}
          onPick={setPoints}
        />
      </div>
      <Button
        look="primary big"
        disabled={!who.length}
        onClick={() => refresh(ability, Number(points) || null)}
      >
        Refresh
      </Button>
      {nerve && (
        <Button disabled={!who.length} onClick={() => refresh(nerve, 2)}>
          Whew, it was only the cat: 2 {nerve}
        </Button>
      )}
    </Dialog>
  );
}
