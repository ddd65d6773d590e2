// Telling the GM of a fault, and giving her the log to send.
import { post, Refused } from "../../shared/api";
import { Button } from "../../shared/controls";
import { Dialog } from "../../shared/Dialog";
import { live } from "../../shared/gmView";
import { connected } from "../../shared/live";
import { notify } from "../../shared/notice";
import { download } from "../files/transfer";

export function Report() {
  const save = async () => {
    const { text, fine } = await download("/screen/fault-log");
    notify(text, undefined, fine ? "done" : undefined);
  };
  return (
    <Dialog title="Report a problem">
      <p>
        Send the log to the place where you got Coreclue, with a line about what you were doing. Nothing is
        sent by itself.
      </p>
      <p class="muted">
        It lists what went wrong, and which system this is. It holds no link to your table, but may name your
        files or quote a few words of your notes.
      </p>
      <div class="row">
        <Button look="primary" onClick={save}>
          Save the log
        </Button>
      </div>
    </Dialog>
  );
}

const told = new Set<string>();

function tell(error: unknown): void {
  // A refusal, or a request that failed while the table was away, is no fault of the screen's.
  if (!(error instanceof Error) || error instanceof Refused || !connected.value) return;
  const text = `${error}\n${error.stack}`.slice(0, 4000);
  if (told.has(text)) return;
  told.add(text);
  if (!live.value?.room.hosted) post("/screen/fault-log", { error: text }).catch(() => undefined);
  notify("Something went wrong on this screen. The game is saved.", {
    label: "Reload",
    run: () => location.reload(),
  });
}

export function watchForFaults(): void {
  addEventListener("error", ({ error }) => tell(error));
  addEventListener("unhandledrejection", ({ reason }) => tell(reason));
}
