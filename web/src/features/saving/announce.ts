import type { Edited } from "../../generated/types";
import { attempt } from "../../shared/api";
import { notice, notify } from "../../shared/notice";

/** Says that a correction went into the notes, with a button that takes it back. False if it was refused. */
export async function announce(editing: Promise<{ answer: Edited } | null>): Promise<boolean> {
  // The last correction's button would be taken for this one's.
  notice.value = null;
  const edited = await editing;
  if (!edited) return false;
  const { said, undo } = edited.answer;
  const takeBack = async () => {
    if (await attempt("/screen/writing/restore", undo))
      notify("Your notes are as they were.", undefined, "done");
  };
  notify(said, { label: "Take it back", run: takeBack }, "done");
  return true;
}
