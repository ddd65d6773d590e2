import type { Edited } from "../../generated/types";
import { attempt } from "../../shared/api";
import { notify } from "../../shared/notice";

/** Says that a correction went into the notes, with a button that takes it back. */
export function announce({ said, undo }: Edited): void {
  const takeBack = async () => {
    if (await attempt("/screen/writing/restore", undo))
      notify("Your notes are as they were.", undefined, "done");
  };
  notify(said, { label: "Take it back", run: takeBack }, "done");
}
