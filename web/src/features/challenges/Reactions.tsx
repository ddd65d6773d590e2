// Antagonist Reactions: her table of them, and the offer that appears when one is due.
import type { Reaction } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Tag } from "../../shared/controls";
import { close, Dialog, open } from "../../shared/Dialog";
import { view } from "../../shared/gmView";
import { enter } from "../scene/ScenePage";
import { ChallengeCard } from "./Challenges";

function Row({
  row: { id, trigger, text, challenge },
  done,
}: {
  row: Reaction;
  done?: (() => void) | undefined;
}) {
  const played = view().case.reactions_played.includes(id);
  const written = view().notes.challenges.find((each) => each.id === challenge);
  return (
    <article class="card stack tight" aria-label={trigger}>
      <div class="row">
        <p class="grow">
          <Tag>reaction</Tag> <b>{trigger}</b> {played && <Tag look="core">played</Tag>}
        </p>
        {!written && (
          <Button
            look={played ? "" : "primary"}
            onClick={() => send({ do: "play_reaction", reaction: id }, done)}
          >
            Play it
          </Button>
        )}
      </div>
      <p class="prose">{text}</p>
      {written && <ChallengeCard challenge={written} done={done} />}
    </article>
  );
}

export function Reactions({ done }: { done?: () => void }) {
  return (
    <>
      {view().notes.reactions.map((row) => (
        <Row key={row.id} row={row} done={done} />
      ))}
    </>
  );
}

export function AllReactions() {
  return (
    <Dialog title="Antagonist Reactions" wide>
      <Reactions done={close} />
    </Dialog>
  );
}

export function ReactionBanner() {
  const due = view().case.reaction_due;
  if (!due) return null;
  return (
    <section class="card lit row" aria-label="A reaction is due">
      <span class="grow">{due.why}</span>
      {due.rows.length + due.scenes.length > 0 && (
        <Button onClick={() => open(<DueReactions />)}>Antagonist Reactions…</Button>
      )}
      <Button look="quiet" onClick={() => send({ do: "dismiss_reactions" })}>
        Not now
      </Button>
    </section>
  );
}

function DueReactions() {
  const { notes, case: progress } = view();
  const { rows = [], scenes = [] } = progress.reaction_due ?? {};
  const play = (scene: string) => {
    enter(scene);
    close();
  };
  return (
    <Dialog title="Antagonist Reactions" wide>
      {notes.scenes
        .filter(({ id }) => scenes.includes(id))
        .map(({ id, title }) => (
          <article class="card row" key={id} aria-label={title}>
            <p class="grow">
              <Tag>scene</Tag> <b>{title}</b>
            </p>
            <Button look="primary" onClick={() => play(id)}>
              Go there
            </Button>
          </article>
        ))}
      {rows
        .flatMap((id) => notes.reactions.filter((row) => row.id === id))
        .map((row) => (
          <Row key={row.id} row={row} done={close} />
        ))}
    </Dialog>
  );
}
