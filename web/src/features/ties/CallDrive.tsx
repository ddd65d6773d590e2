// Calling on an investigator's Drive.
import { useState } from "preact/hooks";
import { send } from "../../shared/api";
import { Button, Choices, Field } from "../../shared/controls";
import { close, Dialog } from "../../shared/Dialog";
import { castMember } from "../../shared/gmView";
import { capital } from "../../shared/words";

export function CallDrive({ id }: { id: string }) {
  const [picked, setPicked] = useState("");
  const [text, setText] = useState("");
  const sheet = castMember(id)?.sheet;
  if (!sheet) return null;
  const { drive, calls } = sheet.ties;
  const call = calls.find(({ strength }) => strength === picked) ?? calls[0];
  const put = (follows: boolean | null) =>
    send({ do: "call_drive", who: sheet.name, strength: call?.strength ?? null, text, follows }, close);
  return (
    <Dialog title={`${sheet.name}’s Drive`}>
      <p class="prose written">{drive || "They have written none down."}</p>
      {calls.length > 1 && (
        <Choices
          legend="How strong is the pull?"
          options={calls.map(({ strength }) => strength)}
          chosen={call?.strength ?? null}
          show={capital}
          onPick={setPicked}
        />
      )}
      <p class="muted">
        If they follow it: {call?.follow || "Nothing changes."}
        <br />
        If they resist: {call?.resist || "Nothing changes."}
      </p>
      <Field label="What it urges, if you want it on their phone" value={text} onInput={setText} />
      <Button look="primary big" onClick={() => put(null)}>
        Ask them
      </Button>
      <div class="row">
        <span class="muted">Or they have said:</span>
        <Button onClick={() => put(true)}>They follow it</Button>
        <Button onClick={() => put(false)}>They resist</Button>
      </div>
    </Dialog>
  );
}
