import { useState } from "preact/hooks";
import { Button } from "../../shared/controls";
import { download } from "../files/transfer";

export function SaveDossier() {
  const [status, setStatus] = useState<string | null>("");
  const save = async () => {
    setStatus(null);
    setStatus((await download("/screen/dossier")).text);
  };
  return (
    <section class="card stack tight">
      <Button look="primary" disabled={status === null} onClick={save}>
        Save my dossier
      </Button>
      <p class="muted small" role="status">
        {status === null
          ? "Putting it together…"
          : status || "One file to take home: your sheet, the story, who’s who, the board and your journal."}
      </p>
    </section>
  );
}
