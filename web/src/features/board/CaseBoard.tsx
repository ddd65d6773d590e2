// The board on the GM's screen.
import { send } from "../../shared/api";
import { Button } from "../../shared/controls";
import { open } from "../../shared/Dialog";
import { view } from "../../shared/gmView";
import { LaterCorkboard } from "../corkboard/LaterCorkboard";
import { ToDiscord } from "../discord/Discord";
import { PutUp } from "../wall/PutUp";
import { BoardList } from "./BoardList";
import type { Tools } from "./CardDetails";
import { Share } from "./Share";

const tools = (): Tools => ({
  add: <Button onClick={() => open(<Share />)}>Pass a note</Button>,
  privately: (readers) => `Only ${readers}`,
  onCard: ({ id, kind, to }) => (
    <>
      {!to && <PutUp card={id} look="quiet slim" />}
      {!to && kind !== "entry" && kind !== "theory" && <ToDiscord what={{ item: id }} />}
      {kind !== "entry" && kind !== "theory" && (
        <Button look="quiet slim" onClick={() => send({ do: "withdraw", item: id })}>
          Take it back
        </Button>
      )}
    </>
  ),
  onNote: ({ id }) => (
    <Button look="quiet slim" onClick={() => send({ do: "erase_note", note: id })}>
      Erase it
    </Button>
  ),
});

export const CaseCorkboard = () => <LaterCorkboard view={view()} tools={tools()} />;
export const CaseList = () => <BoardList view={view()} tools={tools()} />;
