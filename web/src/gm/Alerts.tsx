// Questions and notices for the GM, above the page. None of them stops play.

import { useState } from "preact/hooks";
import { BackupProblem } from "../features/backups/Backups";
import { PipeReminders } from "../features/board/PipeReminders";
import { Share } from "../features/board/Share";
import { FindNotesButton } from "../features/campaigns/ChooseNotes";
import { RollCall } from "../features/cast/RollCall";
import { ReactionBanner } from "../features/challenges/Reactions";
import { Recap } from "../features/log/Recap";
import { CardsToConfirm } from "../features/madeup/ConfirmCards";
import { RemoteAlerts } from "../features/remote/RemoteInvite";
import { OriginalChanged } from "../features/saving/OriginalChanged";
import { UnsavedNotes } from "../features/saving/Saving";
import { ruleOnSeat } from "../features/seats/Invite";
import { SheetEditor } from "../features/sheet/SheetEditor";
import { RecapDue } from "../features/story/RecapDialog";
import { CallTest } from "../features/tests/CallTest";
import { attempt, send, table } from "../shared/api";
import { Button, Tag } from "../shared/controls";
import { open } from "../shared/Dialog";
import { cluesByScene, view } from "../shared/gmView";
import { recall, store } from "../shared/stored";

export function Alerts() {
  const { room } = view();
  return (
    <>
      {room.seats
        .filter((seat) => seat.requested)
        .map(({ name }) => (
          <div class="card lit row" role="alert" key={name}>
            <span class="grow">A phone is asking for {name}’s seat.</span>
            <Button look="primary" onClick={() => ruleOnSeat(name, "grant")}>
              Re-seat {name}
            </Button>
            <Button onClick={() => ruleOnSeat(name, "deny")}>Ignore</Button>
          </div>
        ))}
      <RemoteAlerts />
      {room.notes_problem && (
        <div class="card row" role="alert">
          <p class="grow">
            <Tag look="bad">Notes not reloaded</Tag> {room.notes_problem}
          </p>
          {room.notes_missing && <FindNotesButton />}
        </div>
      )}
      {room.doubtful.map((doubt) => (
        <div class="card lit row" key={doubt.old_id}>
          <span class="grow">
            Your notes changed. Is “{doubt.candidate_text}” the {doubt.kind} that was “{doubt.old_text}”?
          </span>
          <Button onClick={() => attempt("/screen/matches", { old: doubt.old_id, same: true })}>
            The same
          </Button>
          <Button onClick={() => attempt("/screen/matches", { old: doubt.old_id, same: false })}>
            Different
          </Button>
        </div>
      ))}
      <OriginalChanged />
      <UnsavedNotes />
      <BackupProblem />
      <RollCall />
      <RecapDue />
      <Recap recap={view().recap} />
      <ReactionBanner />
      {view().party.map(
        ({ needs_leave, id, build, sheet: { name } }) =>
          needs_leave && (
            <div class="card lit row" key={id}>
              <span class="grow">
                {name} breaks the build rules. {build?.faults.join(" ")}
              </span>
              <Button onClick={() => send({ do: "allow_build", who: name })}>Allow it</Button>
              <Button onClick={() => open(<SheetEditor id={id} />)}>Edit {name}</Button>
            </div>
          ),
      )}
      {Object.entries(view().tasks).map(([task, { done = 0, total }]) => (
        <div class="card row" key={task}>
          <span class="grow">
            {task}: {done} of {total}
          </span>
          <Button onClick={() => open(<CallTest task={task} />)}>Call a test toward it</Button>
        </div>
      ))}
      <ArrivedResults />
      <PipeReminders />
      <CardsToConfirm />
      <Stalled />
    </>
  );
}

function ArrivedResults() {
  const { found, shared } = view().case;
  const [read, setRead] = useState(recall(`results:${table}`).split(" "));
  const putAway = (id: string) => {
    store(`results:${table}`, [...read, id].join(" "));
    setRead([...read, id]);
  };
  const arrived = Object.values(found).filter(
    ({ clue, due }) => clue.delay && !due && !shared[clue.id] && !read.includes(clue.id),
  );
  return (
    <>
      {arrived.map(({ clue, who }) => (
        <div class="card lit row" key={clue.id}>
          <span class="grow">
            {who}’s result has arrived: {clue.text}
          </span>
          <Button onClick={() => open(<Share clue={clue} />)}>Preview and share…</Button>
          <Button look="quiet" onClick={() => putAway(clue.id)}>
            I told them
          </Button>
        </div>
      ))}
    </>
  );
}

function Stalled() {
  const { outlook, here, ended } = view().case;
  const scene = here.at(-1);
  if (!outlook.stalled || !scene || ended) return null;
  const elsewhere = [...cluesByScene.value].flatMap(([id, clues]) => (id === scene ? [] : clues));
  const floating = elsewhere.filter(({ clue }) => outlook.floating.includes(clue.id));
  return (
    <>
      {floating.slice(0, 3).map(({ clue }) => (
        <div class="card lit row" key={clue.id}>
          <span class="grow">They have no lead left. A floating clue could turn up: {clue.text}</span>
          <Button onClick={() => send({ do: "move_clue", clue: clue.id, scene })}>
            Put it in this scene
          </Button>
        </div>
      ))}
    </>
  );
}
