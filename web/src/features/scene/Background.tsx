// The notes that belong to no scene, and what she sees while no scene is open.

import { Button } from "../../shared/controls";
import { open } from "../../shared/Dialog";
import { view } from "../../shared/gmView";
import { WhereNotesAre } from "../campaigns/WhereNotesAre";
import { Sources } from "../challenges/Challenges";
import { Reactions } from "../challenges/Reactions";
import { Jottings } from "../story/Jot";
import { ClosedCase } from "../time/ClosedCase";
import { ImproviseScene } from "./Improvise";
import { Notes } from "./Notes";
import { PrintedPage } from "./PrintedPage";
import { enter } from "./ScenePage";

export function Background() {
  const { background, printed } = view().notes;
  return (
    <>
      <div class="row">
        <h2 class="title grow">Background and foes</h2>
        {printed && <Button onClick={() => open(<PrintedPage first={1} />)}>As printed</Button>}
      </div>
      <p class="muted">Whatever in your notes belongs to no one scene.</p>
      <Reactions />
      <Notes blocks={background} scene="" />
      <Sources />
    </>
  );
}

export function Opening() {
  const { notes, case: progress } = view();
  const first = notes.scenes.find((scene) => scene.types?.includes("introduction")) ?? notes.scenes[0];
  if (progress.ended) return <ClosedCase />;
  return (
    <>
      <div class="row">
        <h2 class="title grow">{progress.entered.length ? "Between scenes" : "Before you begin"}</h2>
        <Button look="primary" onClick={() => (first ? enter(first.id) : open(<ImproviseScene />))}>
          {first ? `Begin: ${first.title}` : "Improvise a scene"}
        </Button>
      </div>
      <p class="muted">
        This screen is yours alone. Tap Invite for the code that your players scan; their phones show only
        what you share.
      </p>
      <WhereNotesAre />
      <Jottings scene="" />
      <Notes blocks={notes.background} scene="" only />
    </>
  );
}
