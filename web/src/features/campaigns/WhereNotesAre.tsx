import { Button } from "../../shared/controls";
import { view } from "../../shared/gmView";
import { downloadNotes } from "../saving/Saving";

/** Says where this case's notes are kept, and gives her a copy. */
export function WhereNotesAre() {
  const { notes_path, notes_are_hers, hosted } = view().room;
  return (
    <div class="row small">
      <span class="grow muted">
        {notes_are_hers
          ? `This case’s notes are ${notes_path}. Change them in Write or in your own program, and the table follows.`
          : `This case’s notes are your own copy, kept ${hosted ? "on the host" : "by Coreclue"}. Change them in Write.`}
      </span>
      <Button look="slim" onClick={() => downloadNotes("case")}>
        Download the Markdown
      </Button>
    </div>
  );
}
