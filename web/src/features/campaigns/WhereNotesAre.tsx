import { Button } from "../../shared/controls";
import { view } from "../../shared/gmView";
import { notify } from "../../shared/notice";
import { download } from "../files/transfer";

/** Says where this case's notes are kept, and gives her a copy. */
export function WhereNotesAre() {
  const { notes_path, hosted } = view().room;
  const save = async () => {
    const { text, fine } = await download("/screen/markdown");
    notify(text, undefined, fine ? "done" : undefined);
  };
  return (
    <div class="row small">
      <span class="grow muted">
        {notes_path
          ? `This case’s notes are ${notes_path}. Save a change there, and the table follows.`
          : `This case’s notes are kept ${hosted ? "on the host" : "with the game"}.`}
      </span>
      <Button look="slim" onClick={save}>
        Download the Markdown
      </Button>
    </div>
  );
}
