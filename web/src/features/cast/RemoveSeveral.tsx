// Clearing away beaten foes, or the ready-made investigators whom nobody picked.
import { useState } from "preact/hooks";
import type { CastView } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Ticks } from "../../shared/controls";
import { close, Dialog } from "../../shared/Dialog";
import { view } from "../../shared/gmView";

const named = (cast: CastView[]) => cast.map(({ sheet }) => sheet.name);

export function RemoveSeveral({ side }: { side?: "party" | "foes" }) {
  const { party, foes, room } = view();
  const offered = named(side ? view()[side] : [...party, ...foes]);
  const [ticked, setTicked] = useState(
    side === "foes" ? named(foes.filter(({ sheet }) => sheet.cannot_fight)) : [],
  );
  const leaving = ticked.filter((name) => offered.includes(name));
  const unpicked = named(party).filter(
    (name) => !room.seats.some((seat) => seat.name === name && seat.taken),
  );
  const remove = () => send({ do: "remove_character", who: leaving }, close);
  return (
    <Dialog title="Remove from the game">
      <Ticks legend="Who goes? Undo brings them back." options={offered} ticked={leaving} set={setTicked} />
      <div class="row">
        {side === "party" && unpicked.length > 0 && (
          <Button onClick={() => setTicked(unpicked)}>Tick those with no phone</Button>
        )}
        {side === "foes" && <Button onClick={() => setTicked(offered)}>Tick them all</Button>}
      </div>
      <Button look="primary big" disabled={!leaving.length} onClick={remove}>
        Remove {leaving.length || ""}
      </Button>
    </Dialog>
  );
}
