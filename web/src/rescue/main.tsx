// Shown in place of her screen when the store is damaged or has been emptied.
import "../shared/base.css";
import "../shared/controls.css";
import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { BackupList, Held } from "../features/backups/BackupList";
import { ChooseFolder } from "../features/backups/ChooseFolder";
import { authorization, key, urlOf } from "../shared/api";
import { Button } from "../shared/controls";
import { close, Dialog, modal, Notice, open } from "../shared/Dialog";
import { notify } from "../shared/notice";
import { useFetched } from "../shared/poll";
import { applyTheme } from "../shared/stored";
import { guardTaps } from "../shared/taps";

/** The one route that a running table does not have, so no types are generated for it. */
async function rescue(choice?: { name: string | null }): Promise<Record<string, string | undefined>> {
  const headers = { Authorization: authorization() };
  const sent = choice && { method: "POST", body: JSON.stringify(choice) };
  return fetch(urlOf("/screen/rescue"), { headers, ...sent })
    .then((response) => response.json())
    .catch(() => ({ message: "Coreclue has stopped. Start it again." }));
}

/** The table takes over this address in a moment. */
async function goToTable(link: string): Promise<void> {
  const health = await fetch("/health").catch(() => null);
  if (!health?.ok) return void setTimeout(goToTable, 300, link);
  history.replaceState(null, "", link);
  location.reload();
}

function App() {
  const [looks, setLooks] = useState(0);
  const [fault, setFault] = useState("");
  const [busy, setBusy] = useState(false);
  const { answer, problem } = useFetched("/screen/backups", looks);
  useEffect(() => void rescue().then((said) => setFault(said.problem ?? "")), []);
  const lookAgain = () => setLooks((count) => count + 1);
  const carryOn = async (name: string | null) => {
    close();
    setBusy(true);
    const { link, message = "" } = await rescue({ name });
    notify(message);
    if (link) await goToTable(link);
    else setBusy(false);
  };
  const newest = answer?.backups.find(
    (each) => each.complete && !each.campaigns.some(({ damaged }) => damaged),
  );
  const elsewhere = (
    <ChooseFolder
      title="Where are your backups?"
      advice="Pick the folder called “Coreclue backups”, or the one that it is in. New backups will go there too."
      chosen={!!answer?.chosen}
      done={lookAgain}
    />
  );
  const startAgain = (
    <Dialog title="Start again with no games?">
      <p>Nothing is erased. You can still restore a backup later, in Campaigns and mysteries.</p>
      <Button look="primary big" onClick={() => carryOn(null)}>
        Start again
      </Button>
    </Dialog>
  );
  return (
    <main class="rescue stack">
      <h1>Your games could not be opened</h1>
      <p>
        The file that holds them is damaged, or has been emptied. Whatever you choose, what is left of it is
        kept in your data folder.
      </p>
      {(problem || answer?.problem) && <p role="alert">{problem || answer?.problem}</p>}
      {busy && (
        <p class="card lit" role="status">
          Getting your table ready…
        </p>
      )}
      {answer && !busy && (
        <>
          {newest ? (
            <section class="card lit stack" aria-label="The newest backup">
              <h2 class="eyebrow">The newest backup</h2>
              <Held backup={newest} />
              <p>
                Your link and your players’ will work as they did then. Notes that you have written since
                stay.
              </p>
              <Button look="primary big" onClick={() => carryOn(newest.name)}>
                Restore it
              </Button>
            </section>
          ) : (
            <div class="card row">
              <p class="grow">No whole backup was found in {answer.folder}.</p>
              <Button onClick={lookAgain}>Look again</Button>
            </div>
          )}
          <BackupList
            summary="Other backups"
            backups={answer.backups.filter((each) => each !== newest)}
            unreadable={answer.unreadable}
            restore={({ name }) => carryOn(name)}
          />
          <div class="row">
            <Button onClick={() => open(elsewhere)}>Look in another folder…</Button>
            <Button look="quiet" onClick={() => open(startAgain)}>
              Start again with no games…
            </Button>
          </div>
          <p class="muted small">{fault}</p>
        </>
      )}
      {modal.value}
      <Notice />
    </main>
  );
}

applyTheme();
guardTaps();
key.value = location.hash.slice(1);
addEventListener("hashchange", () => location.reload());
render(<App />, document.getElementById("app") as HTMLElement);
