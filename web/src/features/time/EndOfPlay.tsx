import { useState } from "preact/hooks";
import { send } from "../../shared/api";
import { Button, Ticks } from "../../shared/controls";
import { close, Dialog } from "../../shared/Dialog";
import { go } from "../../shared/gmPage";
import { names, view } from "../../shared/gmView";

export function EndOfPlay() {
  const { party, rules } = view();
  const [unsupported, setUnsupported] = useState<string[]>([]);
  const present = names(party.filter(({ away }) => !away));
  const attend = (ticked: string[]) => {
    for (const who of names(party))
      if (ticked.includes(who) !== present.includes(who))
        send({ do: "attend", who, away: !ticked.includes(who) });
  };
  const closed = () => {
    close();
    go({ at: "here" });
  };
  return (
    <Dialog title="Stopping" eyebrow={`Session ${view().session}`}>
      <p class="muted">Everything is saved already, and either can be undone.</p>
      {rules.game === "standard" && (
        <Ticks
          legend="Who played tonight? They earn improvement points."
          options={names(party)}
          ticked={present}
          set={attend}
        />
      )}
      <Button look="big" onClick={() => send({ do: "end_session" }, closed)}>
        End the session
      </Button>
      <p class="muted small">
        Pools stay as they are. The next game night opens with a recap of what you have shared.
      </p>
      <Button look="big" onClick={() => send({ do: "end_case", unsupported }, closed)}>
        End the case
      </Button>
      <p class="muted small">
        {rules.game === "standard"
          ? "Every pool is refilled, except the Health of anyone seriously wounded, and everyone may improve."
          : "Cards have their last word, and only Continuity cards stay. Pools and Pushes are refilled, and everyone may improve."}
      </p>
      {rules.loss_tests.length > 0 && (
        <details>
          <summary>Someone has nobody left to go home to</summary>
          <Ticks
            legend={`Their ${rules.loss_tests[0]?.ability} stays as it is`}
            options={names(party)}
            ticked={unsupported}
            set={setUnsupported}
          />
        </details>
      )}
    </Dialog>
  );
}
