// The GM's controls for the wall. They stay out of her way until a wall is connected.
import "./put-up.css";
import { send } from "../../shared/api";
import { Button } from "../../shared/controls";
import { view } from "../../shared/gmView";

/** On a host, the wall may be connected to another process. */
const hasWall = () => view().room.wall || view().room.hosted;
const takeDown = () => send({ do: "put_up" });

/** Puts up a card, a handout or some text, and takes it down again. */
export function PutUp({ look, ...what }: { card?: string; handout?: string; text?: string; look?: string }) {
  if (!hasWall()) return null;
  const { card, source, text } = view().on_wall ?? {};
  const isUp = what.card
    ? what.card === card
    : what.handout
      ? what.handout === source
      : what.text?.trim() === text;
  return (
    <Button look={look} onClick={isUp ? takeDown : () => send({ do: "put_up", ...what })}>
      {isUp ? "Take down" : "On the wall"}
    </Button>
  );
}

/** Reminds her that the wall is not showing the board. It floats, so that nothing moves under her hand. */
export function OnTheWall() {
  const { on_wall: shown, board, corkboard } = view();
  if (!shown || !hasWall()) return null;
  const item = [...board.items, ...board.theories].find(({ id }) => id === shown.card);
  const words = shown.text || item?.text || corkboard.entries.find(({ id }) => id === shown.card)?.name;
  return (
    <div class="card lit on-the-wall">
      <span>On the wall: {words || "a picture"}</span>
      <Button look="slim" onClick={takeDown}>
        Back to the board
      </Button>
    </div>
  );
}
