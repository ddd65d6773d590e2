import { useState } from "preact/hooks";
import type { CastView } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Choices, Select, Ticks } from "../../shared/controls";
import { close, Dialog, open } from "../../shared/Dialog";
import { everyone, view } from "../../shared/gmView";
import { rulingFor, tickOption } from "../cast/attendance";
import { SeatingFold } from "../cast/Seating";
import { Danger } from "../odds/Danger";
import { SheetEditor } from "../sheet/SheetEditor";
import { AddWrittenFoes } from "./AddWrittenFoes";
import { useEntrants } from "./useEntrants";

/** `known` is the ids of the foes that there were before she began; any added since are meant for this fight. */
export function StartFight({ known: before }: { known?: string[] }) {
  const { fight, foes, rules } = view();
  const [known] = useState(before ?? foes.map(({ id }) => id));
  const [surprised, setSurprised] = useState<string[]>([]);
  const [first, setFirst] = useState("");
  const [ability, setAbility] = useState("");
  const outside = everyone().filter(({ sheet }) => !fight?.order.some(({ name }) => name === sheet.name));
  const offered = outside.filter((each) => !(each.gone && foes.includes(each)));
  const [who, change] = useEntrants(offered, known);
  const fighting = [...who, ...(fight?.order.map(({ name }) => name) ?? [])];
  const taking = (side: CastView[]) =>
    side.filter(({ sheet }) => fighting.includes(sheet.name)).map(({ id }) => id);
  const opening = {
    surprised: surprised.filter((name) => who.includes(name)),
    first: who.includes(first) ? first : null,
    ability: ability || null,
  };
  const begin = () => {
    const command = fight ? { do: "join_fight" as const } : { do: "start_fight" as const, ...opening };
    send({ ...command, who, ...rulingFor(who) }, close);
  };
  const openings: Record<string, string> = {
    "": "Each with their own weapon",
    [rules.close_up]: "Close up",
    [rules.shooting]: "A shoot-out",
  };
  return (
    <Dialog title={fight ? "Join the fight" : "Start a fight"}>
      <Ticks
        legend={offered.length ? "Who is in it? The players will see these names." : "Everyone is in it."}
        options={offered.map(tickOption)}
        ticked={who}
        set={change}
      />
      {!fight && (
        <details>
          <summary>Surprise, and who opens</summary>
          <div class="stack tight">
            <Ticks legend="Surprised" options={who} ticked={surprised} set={setSurprised} />
            <Choices
              legend="How it opens, which decides who goes first"
              options={Object.keys(openings)}
              chosen={ability}
              onPick={setAbility}
              show={(each) => openings[each]}
            />
            <Select label="Acts first" value={first} none="By the rules" options={who} onPick={setFirst} />
          </div>
        </details>
      )}
      {!fight && <SeatingFold />}
      <Danger cast={taking(view().foes)} party={taking(view().party)} {...opening} />
      <AddWrittenFoes />
      <div class="row">
        <Button
          look="quiet accent"
          onClick={() => open(<SheetEditor foe then={() => open(<StartFight known={known} />)} />)}
        >
          + Improvise a foe
        </Button>
      </div>
      <Button look="primary big" disabled={!who.length} onClick={begin}>
        {fight ? "Join the fight" : "Start the fight"}
      </Button>
    </Dialog>
  );
}
