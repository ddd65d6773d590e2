// The Write place: it fetches the editor when it is first opened, and gives the top bar its tools.

import { Button } from "../../shared/controls";
import { open } from "../../shared/Dialog";
import { page } from "../../shared/gmPage";
import { view } from "../../shared/gmView";
import { later } from "../../shared/later";
import { notify } from "../../shared/notice";
import { useFetched } from "../../shared/poll";
import { PlayMystery } from "../campaigns/HowToOpen";
import { DownloadButton, SaveStatus, VersionsButton } from "../saving/Saving";
import { openNotes } from "../saving/useNotes";
import { printedPage } from "./printed";

const Editor = later("the editor", async () => (await import("./Editor")).Editor);

export function Write() {
  const now = page.value;
  if (now.at !== "write") return null;
  const address = now.notes ?? "case";
  return <Editor key={address} address={address} file={now.file} line={now.line} />;
}

export function WriteTools() {
  const notes = openNotes.value;
  const inPlay = useFetched(
    notes && notes.address !== "case" ? "/screen/campaigns" : null,
    view().room.notes_version,
  ).answer?.in_play;
  if (!notes) return null;
  const shown = printedPage.value === "shown";
  const play = async () => {
    if (await notes.save()) open(<PlayMystery id={notes.id} title={notes.title} />);
    else notify("Your latest words are not saved yet. Play it once they are.");
  };
  const toggle = () => {
    printedPage.value = shown ? "hidden" : "shown";
  };
  return (
    <>
      <SaveStatus notes={notes} />
      <VersionsButton notes={notes} />
      {printedPage.value !== "none" && (
        <Button pressed={shown} onClick={toggle}>
          Original page
        </Button>
      )}
      <DownloadButton notes={notes} />
      {notes.session && notes.address !== "case" && notes.id !== inPlay && (
        <Button look="primary" onClick={play}>
          Play it…
        </Button>
      )}
    </>
  );
}
