import { useState } from "preact/hooks";
import type { CastView } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Check } from "../../shared/controls";
import { close, Dialog, open } from "../../shared/Dialog";
import { Danger } from "../odds/Danger";
import { everyone, view } from "../screen";
import { SheetEditor } from "./SheetEditor";
import { AddWrittenFoes } from "./StatBlock";

export function StartFight() {
  const { fight } = view();
  const [leftOut, setLeftOut] = useState<string[]>([]);
  const able = everyone()
    .filter(({ sheet }) => !sheet.cannot_fight && !fight?.order.some(({ name }) => name === sheet.name))
    .map(({ sheet }) => sheet.name);
  const who = able.filter((name) => !leftOut.includes(name));
  const fighting = [...who, ...(fight?.order.map(({ name }) => name) ?? [])];
  const taking = (side: CastView[]) =>
    side.filter(({ sheet }) => fighting.includes(sheet.name)).map(({ id }) => id);
  return (
    <Dialog title={fight ? "Join the fight" : "Start a fight"}>
      <fieldset class="columns">
        <legend>
          {able.length
            ? "Who is in it? The players will see these names."
            : "Everyone who can fight is in it."}
        </legend>
        {able.map((name) => (
          <Check
            key={name}
            label={name}
            on={who.includes(name)}
            set={(on) => setLeftOut(on ? leftOut.filter((other) => other !== name) : [...leftOut, name])}
          />
        ))}
      </fieldset>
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
        onClick={() => send({ do: fight ? "join_fight" : "start_fight", who }, close)}
      >
        {fight ? "Join the fight" : "Start the fight"}
      </Button>
    </Dialog>
  );
}
