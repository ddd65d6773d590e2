// Choosing notes from her computer: to open, as a newer version, or to join a case to again.
import { useState } from "preact/hooks";
import { attempt } from "../../shared/api";
import { Button, Field, Form, Select } from "../../shared/controls";
import { close, Dialog, open } from "../../shared/Dialog";
import { view } from "../../shared/gmView";
import { useFetched } from "../../shared/poll";
import { FilePicker } from "../documents/FilePicker";
import { PlayMystery, WAYS_TO_PLAY } from "./HowToOpen";
import { listChanges, load } from "./loading";
import { openMystery } from "./OpenMystery";

/** The files of a folder that can be part of a mystery. */
const USEFUL = /\.(md|markdown|txt|docx|odt|png|jpe?g|gif|webp)$/i;
const isUseful = ({ webkitRelativePath: name }: File) => USEFUL.test(name) && !name.includes("/.");
const lastPart = (path: string) =>
  path
    .replace(/["\s\\/]+$/, "")
    .split(/[\\/]/)
    .at(-1) ?? path;

/** With `of`, they replace the notes at that address. */
function Sources({ of }: { of?: string }) {
  const [path, setPath] = useState("");
  const follow = () =>
    of
      ? load("newer", { path, of })
      : open(<PlayMystery title={lastPart(path)} choice={{ path }} ways={[...WAYS_TO_PLAY, "keep"]} />);
  return (
    <>
      <section class="card stack tight">
        <h3>Take a copy</h3>
        <p class="muted">You change the copy in Write. Your own file stays as it is.</p>
        <div class="row">
          <FilePicker label="Choose a file…" onPick={(files) => openMystery(files, { of })} />
          <FilePicker
            label="Choose a folder…"
            folder
            onPick={(files) => openMystery(files.filter(isUseful), { of })}
          />
        </div>
      </section>
      {!view().room.hosted && (
        <section class="card stack tight">
          <h3>Or follow your own file</h3>
          <p class="muted">Each save in your own program reaches the table, and Write saves into it.</p>
          <Form submit="Follow it" onSubmit={follow}>
            <Field
              label="The path of the file or folder on this computer"
              value={path}
              onInput={setPath}
              required
            />
          </Form>
        </section>
      )}
    </>
  );
}

export function ChooseNotes({ of, title }: { of?: string; title?: string }) {
  return (
    <Dialog title={of ? "Bring in a newer version" : "Open your own notes"} eyebrow={title}>
      {of && <p>What was found stays found, and the text that it replaces is kept in Earlier versions.</p>}
      <Sources {...(of && { of })} />
    </Dialog>
  );
}

export function JoinNotes() {
  const { room, notes } = view();
  const nearby = useFetched("/screen/notes/nearby").answer ?? [];
  const home = useFetched("/screen/campaigns").answer;
  const others = home?.mysteries.filter(
    ({ id, missing, deleted }) => id !== home.in_play && !missing && !deleted,
  );
  const [mystery, setMystery] = useState("");
  const recover = async () => {
    if (!(await attempt("/screen/notes/recover", {}))) return;
    close();
    listChanges.value++;
  };
  return (
    <Dialog title="Join this case to its notes" eyebrow={notes.title}>
      <p>The case goes on as it is, and what was found stays found.</p>
      {nearby.map((path) => (
        <div class="card lit row" key={path}>
          <p class="grow">
            <b>{lastPart(path)}</b> is in the same folder, and reads like them.
          </p>
          <Button
            look="primary"
            label={`Join it to ${lastPart(path)}`}
            onClick={() => load("newer", { path })}
          >
            Join it
          </Button>
        </div>
      ))}
      <details open={!nearby.length}>
        <summary>{nearby.length ? "They are somewhere else" : "From your computer"}</summary>
        <div class="stack">
          <Sources of="case" />
        </div>
      </details>
      {!!others?.length && (
        <div class="row end">
          <Select
            label="Or one of your mysteries"
            value={mystery}
            onPick={setMystery}
            none="Choose…"
            options={others.map(({ id, title, path }) => [id, path ? `${title} (${lastPart(path)})` : title])}
          />
          <Button disabled={!mystery} onClick={() => load("newer", { mystery })}>
            Join
          </Button>
        </div>
      )}
      {room.notes_missing && <Button onClick={recover}>They are gone: carry on with the text in play</Button>}
    </Dialog>
  );
}

export function FindNotesButton() {
  return (
    <Button look="primary" onClick={() => open(<JoinNotes />)}>
      Find the notes…
    </Button>
  );
}
