// The backups on her home page, and the notice at the table when one could not be made.
import "./backups.css";
import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { attempt } from "../../shared/api";
import { Button, Tag } from "../../shared/controls";
import { open } from "../../shared/Dialog";
import { go } from "../../shared/gmPage";
import { view } from "../../shared/gmView";
import { connected } from "../../shared/live";
import { notify } from "../../shared/notice";
import { useFetched } from "../../shared/poll";
import { when } from "../../shared/words";
import { BackupList } from "./BackupList";
import { ChooseFolder } from "./ChooseFolder";
import { RestoreDialog } from "./RestoreDialog";

/** Counts the backups that this screen has asked for. */
const asked = signal(0);
const dismissed = signal("");

/** She has come to the home page for the backups, which are at its foot. */
let wanted = false;

function seeBackups(): void {
  wanted = true;
  go({ at: "home" });
}

function showIfWanted(section: HTMLElement | null): void {
  if (!section || !wanted) return;
  wanted = false;
  section.scrollIntoView({ block: "center" });
}

/** The server answers once any backup that is due has been made. */
function useOutcome() {
  const { room, session, case: progress } = view();
  const version = [session, progress.ended, connected.value, asked.value].join();
  return useFetched(room.hosted ? null : "/screen/backups/problem", version).answer;
}

export function BackupProblem() {
  const problem = useOutcome()?.problem;
  if (!problem || problem === dismissed.value) return null;
  const dismiss = () => {
    dismissed.value = problem;
  };
  return (
    <div class="card row" role="status">
      <p class="grow">
        <Tag look="bad">Backups</Tag> {problem}
      </p>
      <Button onClick={seeBackups}>See the backups</Button>
      <Button look="quiet" onClick={dismiss}>
        Later
      </Button>
    </div>
  );
}

/** `present` has the ids of her campaigns. */
export function Backups({ present }: { present: string[] }) {
  const { answer } = useFetched("/screen/backups", useOutcome());
  const [busy, setBusy] = useState(false);
  if (!answer) return null;
  const { folder, chosen, problem, backups, unreadable } = answer;
  const make = async () => {
    setBusy(true);
    const done = await attempt("/screen/backups/make", {});
    setBusy(false);
    asked.value++;
    if (done)
      notify(
        done.answer.made ? "Backed up." : "Nothing has changed since the last backup.",
        undefined,
        "done",
      );
  };
  const choose = () =>
    open(
      <ChooseFolder
        title="Where to keep backups"
        advice="A synced folder or a drive keeps your games safe if this computer is lost. Backups hold your secrets, so pick one that your players do not share."
        chosen={chosen}
        done={make}
      />,
    );
  return (
    <section class="backups stack tight" aria-label="Backups" ref={showIfWanted}>
      <h3 class="eyebrow">Backups</h3>
      <div class={`card stack tight ${problem ? "lit" : ""}`}>
        <div class="row">
          <div class="last">
            <b>{backups[0] ? `Last backup: ${when(backups[0].at)}` : "No backup yet"}</b>
            <p class="muted small">
              One is made each time Coreclue starts and each time a session ends, in {folder}.
              {!chosen && " That is on this computer, so a synced folder or a drive is safer."}
            </p>
          </div>
          <Button onClick={choose}>Change the folder…</Button>
          <Button disabled={busy} onClick={make}>
            {busy ? "Backing up…" : "Back up now"}
          </Button>
        </div>
        {problem && (
          <p role="status">
            <Tag look="bad">Needs you</Tag> {problem}
          </p>
        )}
        <BackupList
          summary="Go back to a backup"
          backups={backups}
          unreadable={unreadable}
          restore={(backup) => open(<RestoreDialog backup={backup} present={present} />)}
        />
      </div>
    </section>
  );
}
