// The recap: drafted from what was shared, and hers to edit before any player sees it.
import { useState } from "preact/hooks";
import type { RecapDraft } from "../../generated/types";
import { send, table } from "../../shared/api";
import { Button, Check, Field, Form, Select } from "../../shared/controls";
import { close, Dialog, open } from "../../shared/Dialog";
import { view } from "../../shared/gmView";
import { useFetched } from "../../shared/poll";
import { recall, store } from "../../shared/stored";
import { range } from "../../shared/words";
import { sendToDiscord, useDiscord } from "../discord/Discord";

export function RecapDue() {
  const session = view().book.recap_due;
  if (!session) return null;
  return (
    <div class="card lit row">
      <span class="grow">A recap of session {session} is drafted. No player sees it until you share it.</span>
      <Button onClick={() => open(<RecapDialog session={session} />)}>Edit the recap…</Button>
    </div>
  );
}

/** With no session, the one that is due. */
export function RecapDialog({ session: first = 0 }: { session?: number }) {
  const [session, setSession] = useState(first);
  const { answer, problem } = useFetched(`/screen/recap?session=${session}`);
  return (
    <Dialog title="The recap" wide>
      {problem && <p role="alert">{problem}</p>}
      {answer && view().session > 1 && (
        <Select
          label="Of session"
          value={String(answer.session)}
          options={range(1, view().session).map(String)}
          onPick={(picked) => setSession(Number(picked))}
        />
      )}
      {answer && <Editor key={answer.session} {...answer} />}
    </Dialog>
  );
}

function Editor({ session, draft, shared }: RecapDraft) {
  // What she has typed is kept in this browser, so that she can close the dialog and finish another day.
  const name = `recap-draft:${table}:${session}`;
  const [text, setText] = useState(recall(name) || shared || draft);
  const type = (typed: string) => {
    store(name, typed);
    setText(typed);
  };
  const linked = useDiscord();
  const [posting, setPosting] = useState(false);
  const share = (words: string) =>
    send({ do: "share_recap", session, text: words }, () => {
      store(name, "");
      if (posting && words) sendToDiscord({ recap: session });
      close();
    });
  const missing = draft.split("\n\n").filter((line) => !text.includes(line));
  return (
    <Form submit="Share with everyone" onSubmit={() => share(text)}>
      <Field label="Exactly what they will read" rows={12} value={text} onInput={type} focus required />
      {linked && <Check label="Send it to Discord too" on={posting} set={setPosting} />}
      <div class="row">
        {missing.length > 0 && (
          <Button
            look="quiet accent"
            onClick={() => type([text.trim(), ...missing].filter(Boolean).join("\n\n"))}
          >
            Add what is missing from the draft
          </Button>
        )}
        {shared && (
          <Button look="quiet" onClick={() => share("")}>
            Take it back
          </Button>
        )}
      </div>
    </Form>
  );
}
