import { useState } from "preact/hooks";
import type { CastView } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Select, Ticks } from "../../shared/controls";
import { close, Dialog, open } from "../../shared/Dialog";
import { everyone, view } from "../../shared/gmView";
import { Danger } from "../odds/Danger";
import { SheetEditor } from "../sheet/SheetEditor";
import { AddWrittenFoes } from "./AddWrittenFoes";

export function StartFight() {
  const { fight } = view();
  const [leftOut, setLeftOut] = useState<string[]>([]);
  const [surprised, setSurprised] = useState<string[]>([]);
  const [first, setFirst] = useState("");
  const able = everyone()
    .filter(
      ({ sheet, away }) =>
        !away && !sheet.cannot_fight && !fight?.order.some(({ name }) => name === sheet.name),
    )
    .map(({ sheet }) => sheet.name);
  const who = able.filter((name) => !leftOut.includes(name));
  const fighting = [...who, ...(fight?.order.map(({ name }) => name) ?? [])];
  const taking = (side: CastView[]) =>
    side.filter(({ sheet }) => fighting.includes(sheet.name)).map(({ id }) => id);
  return (
    <Dialog title={fight ? "Join the fight" : "Start a fight"}>
      <Ticks
        legend={
          able.length ? "Who is in it? The players will see these names." : "Everyone who can fight is in it."
        }
        options={able}
        ticked={who}
        set={(ticked) => setLeftOut(able.filter((name) => !ticked.includes(name)))}
      />
      {!fight && (
        <details>
          <summary>Surprise, and who opens</summary>
          <Ticks legend="Surprised" options={who} ticked={surprised} set={setSurprised} />
          <Select label="Acts first" value={first} none="By the rules" options={who} onPick={setFirst} />
        </details>
      )}
      <Danger cast={taking(view().foes)} party={taking(view().party)} />
      <AddWrittenFoes />
      <div class="row">
        <Button
          look="quiet accent"
          onClick={() => open(<SheetEditor foe then={() => open(<StartFight />)} />)}
        >
          + Improvise a foe
        </Button>
      </div>
      <Button
        look="primary big"
        disabled={!who.length}
        onClick={() =>
          send(
            fight ? { do: "join_fight", who } : { do: "start_fight", who, surprised, first: first || null },
            close,
          )
        }
      >
        {fight ? "Join the fight" : "Start the fight"}
      </Button>
    </Dialog>
  );
}
