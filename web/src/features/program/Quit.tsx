// Quitting Coreclue from the GM's screen.
import { signal } from "@preact/signals";
import { attempt } from "../../shared/api";
import { Button } from "../../shared/controls";
import { close, Dialog } from "../../shared/Dialog";
import { sessions } from "../saving/session";

export const hasQuit = signal(false);

const unsaved = () => [...sessions.value.values()].filter((session) => session.unsaved.value);

async function quit(): Promise<void> {
  await Promise.all(unsaved().map((session) => session.sync()));
  if (!(await attempt("/screen/quit", {}))) return;
  close();
  hasQuit.value = true;
}

export function Quit() {
  return (
    <Dialog title="Quit Coreclue?">
      <p>The game is saved. The phones and the wall lose the table until you start Coreclue again.</p>
      <div class="row">
        <Button look="primary" onClick={quit}>
          Quit
        </Button>
        <Button onClick={close}>Keep playing</Button>
      </div>
    </Dialog>
  );
}

export function Closed() {
  return (
    <main class="splash stack">
      <h1>The table is closed</h1>
      <p>
        {unsaved().length
          ? "The game is saved, but your last typing in Write is not. Leave this tab open, and start Coreclue again."
          : "Everything is saved. You can close this tab, and start Coreclue again to carry on."}
      </p>
    </main>
  );
}
