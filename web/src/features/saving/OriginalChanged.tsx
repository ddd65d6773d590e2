// She has changed her own file after a copy took its place. This offers to merge the two.
import { attempt, explain, post } from "../../shared/api";
import { Button } from "../../shared/controls";
import { open } from "../../shared/Dialog";
import { view } from "../../shared/gmView";
import { notify } from "../../shared/notice";
import { Compare } from "./Conflict";
import { type Clash, clashesIn, merge, type Side, settled } from "./merge";
import { openSession } from "./session";

async function bringIn(): Promise<void> {
  const session = await openSession("case");
  const { id: notes } = session.opened.value;
  const { stamp, before, now } = await post("/screen/writing/original", { notes });
  const merged = () =>
    session.files.value.map(({ name, text }) => {
      const base = before[name] ?? text;
      return { name, pieces: merge(text, base, now[name] ?? base) };
    });
  const clashes = () => merged().flatMap(({ pieces }) => clashesIn(pieces));
  const settle = async (side: (clash: Clash) => Side) => {
    await session.replace(merged().map(({ name, pieces }) => ({ name, text: settled(pieces, side) })));
    if (
      session.unsaved.value ||
      !(await attempt("/screen/writing/original/taken", { notes, stamp, texts: now }))
    )
      return;
    const added = Object.keys(now).filter((name) => !session.files.value.some((file) => file.name === name));
    const leftOut = `New files cannot be merged (${added.join(", ")}). Bring the folder in as a newer version.`;
    notify(`Your notes have both sets of changes. ${added.length ? leftOut : ""}`, undefined, "done");
  };
  if (clashes().length) open(<Compare clashes={clashes} settle={settle} />);
  else await settle(() => "both");
}

export function OriginalChanged() {
  const name = view().room.notes_original_changed;
  if (!name) return null;
  return (
    <div class="card lit row" role="alert">
      <p class="grow">You have changed {name}, but the table follows the copy that you edited here.</p>
      <Button look="primary" onClick={() => bringIn().catch((error) => notify(explain(error)))}>
        Merge its changes in
      </Button>
      <Button onClick={() => attempt("/screen/writing/original/taken", { notes: "case" })}>
        Ignore that file
      </Button>
    </div>
  );
}
