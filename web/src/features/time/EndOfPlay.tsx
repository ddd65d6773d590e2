import { useState } from "preact/hooks";
import { send } from "../../shared/api";
import { Button, Ticks } from "../../shared/controls";
import { close, Dialog } from "../../shared/Dialog";
import { go } from "../../shared/gmPage";
import { names, view } from "../../shared/gmView";
import { ClosingTests } from "../counters/Counters";

export function EndOfPlay() {
  const { party, rules, ending, case: progress } = view();
  const [unsupported, setUnsupported] = useState<string[]>([]);
  const living = party.filter(({ gone }) => !gone);
  const present = names(living.filter(({ away }) => !away));
  const attend = (ticked: string[]) => {
    const who = names(living).find((name) => ticked.includes(name) !== present.includes(name));
    if (who) send({ do: "attend", who, away: !ticked.includes(who) });
  };
  const closed = () => {
    close();
    go({ at: "here" });
  };
  return (
    <Dialog title="Stopping" eyebrow={`Session ${view().session}`}>
      <p class="muted">Everything is saved already, and either can be undone.</p>
      {ending.evening_counts && living.length > 1 && (
        <Ticks
          legend="Who played tonight? They earn improvement points."
          options={names(living)}
          ticked={present}
          set={attend}
        />
      )}
      <Button look="big" onClick={() => send({ do: "end_session", ask: true }, closed)}>
        End the session
      </Button>
      <p class="muted small">
        {ending.between_sessions && "Nothing has been played since the last session ended. "}
        {rules.system.dice_ratings ? "Cards and Pushes" : "Pools"} stay as they are. A recap is drafted from
        what you have shared, for you to edit.
      </p>
      <ClosingTests />
      <Button look="big" onClick={() => send({ do: "end_case", unsupported, ask: true }, closed)}>
        End the case
      </Button>
      <p class="muted small">
        {progress.ended && "This case is closed already. "}
        {rules.system.turn_based_fights
          ? "Every pool is refilled, except the Health of anyone seriously wounded, and those who played may improve."
          : rules.system.solo
            ? "The player has a coda, and chooses which Problems stay. Pushes are refilled, and the detective may improve."
            : "Cards have their last word, and only Continuity cards stay. Pools and Pushes are refilled, and those who played may improve."}
      </p>
      {rules.loss_tests.length > 0 && (
        <details>
          <summary>Someone has nobody left to go home to</summary>
          <Ticks
            legend={`Their ${rules.loss_tests[0]?.ability} stays as it is`}
            options={names(living)}
            ticked={unsupported}
            set={setUnsupported}
          />
        </details>
      )}
    </Dialog>
  );
}
