import { send } from "../../shared/api";
import { Button } from "../../shared/controls";
import { open } from "../../shared/Dialog";
import { view } from "../../shared/gmView";
import { Board } from "./Board";
import { Share } from "./Share";

export function CaseBoard() {
  return (
    <>
      <div class="row">
        <h2 class="title grow">Players’ case board</h2>
        <Button onClick={() => open(<Share />)}>Pass a note</Button>
      </div>
      <Board
        board={view().board}
        privately={(reader) => `Only ${reader}`}
        itemTools={({ id }) => (
          <Button look="quiet slim" onClick={() => send({ do: "withdraw", item: id })}>
            Take it back
          </Button>
        )}
        noteTools={() => null}
      />
    </>
  );
}
