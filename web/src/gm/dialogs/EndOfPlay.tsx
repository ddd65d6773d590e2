import { send } from "../../shared/api";
import { Button } from "../../shared/controls";
import { close, Dialog } from "../../shared/Dialog";
import { go, view } from "../screen";

export function EndOfPlay() {
  const closed = () => {
    close();
    go({ at: "here" });
  };
  return (
    <Dialog title="Stopping" eyebrow={`Session ${view().session}`}>
      <p class="muted">Everything is saved already, and either can be undone.</p>
      <Button look="big" onClick={() => send({ do: "end_session" }, closed)}>
        End the session
      </Button>
      <p class="muted small">
        Pools stay as they are. The next game night opens with a recap of what you have shared.
      </p>
      <Button look="big" onClick={() => send({ do: "end_case" }, closed)}>
        End the case
      </Button>
      <p class="muted small">
        {view().rules.game === "standard"
          ? "Every pool is refilled, except the Health of anyone seriously wounded."
          : "Cards have their last word, and only Continuity cards stay. Pools and Pushes are refilled, and everyone may improve."}
      </p>
    </Dialog>
  );
}
