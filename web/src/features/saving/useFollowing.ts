// Brings the case up to date with what she has typed, once she has turned from writing to something else.
import { useEffect } from "preact/hooks";
import { post } from "../../shared/api";
import { live } from "../../shared/gmView";
import { connected } from "../../shared/live";
import { leftUnsaved } from "./drafts";
import { openSession } from "./session";
import { openNotes } from "./useNotes";

/** If it fails, the view still says that there is something to read, so it is asked again. */
export const followNotes = () => post("/screen/writing/follow", {}).catch(() => undefined);

/** For the GM's screen, whichever page it shows. */
export function useFollowing(): void {
  const online = connected.value;
  const due = online && !openNotes.value && live.value?.room.notes_typed;
  useEffect(() => {
    if (!due) return;
    // Without the focus, she may be typing in another window.
    if (document.hasFocus()) followNotes();
    addEventListener("focus", followNotes);
    return () => removeEventListener("focus", followNotes);
  }, [due]);
  useEffect(() => {
    // A draft whose notes cannot be opened stays in storage for when they can.
    if (online) for (const id of leftUnsaved()) openSession(id).catch(() => undefined);
  }, [online]);
}
