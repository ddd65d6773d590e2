// The small parts of a page that edits notes: whether they are saved, and what she needs to be told.
import "./saving.css";
import { useState } from "preact/hooks";
import { Button, Tag } from "../../shared/controls";
import { open } from "../../shared/Dialog";
import { go } from "../../shared/gmPage";
import { notify } from "../../shared/notice";
import { recall, store } from "../../shared/stored";
import { download, saveAs } from "../files/transfer";
import { Conflict } from "./Conflict";
import { type Session, sessions } from "./session";
import type { Notes } from "./useNotes";
import { Versions } from "./Versions";

interface Props {
  notes: Notes | null;
}

function status({ unsaved, problem, rival, opened, safe }: Session) {
  if (rival.value) return <Tag look="bad">Not saved: changed elsewhere too</Tag>;
  if (unsaved.value && problem.value)
    return (
      <Tag look="bad">{safe ? "Not saved yet: kept in this browser" : "Not saved: keep this page open"}</Tag>
    );
  if (unsaved.value) return "Saving…";
  return opened.value.saved_to ? `Saved to ${opened.value.saved_to}` : "Saved";
}

export function SaveStatus({ notes }: Props) {
  return <span class="save-status muted">{notes?.session && status(notes.session)}</span>;
}

export async function downloadNotes(address: string): Promise<void> {
  const { text, fine } = await download(`/screen/markdown?notes=${address}`);
  notify(text, undefined, fine ? "done" : undefined);
}

export function DownloadButton({ notes }: Props) {
  const save = async () => {
    if (!notes?.files) return;
    if (await notes.save()) return downloadNotes(notes.id);
    // What the server lacks is taken from this page.
    saveAs(notes.files[0]?.name ?? "", new Blob([notes.files.map(({ text }) => text).join("\n\n")]));
  };
  return (
    <Button disabled={!notes?.session} onClick={save}>
      Download
    </Button>
  );
}

export function VersionsButton({ notes }: Props) {
  return (
    <Button disabled={!notes?.session} onClick={() => notes && open(<Versions address={notes.id} />)}>
      Earlier versions
    </Button>
  );
}

function CopyNotice({ notes, session }: Props & { session: Session }) {
  const { id, notice } = session.opened.value;
  const [told, setTold] = useState(recall(`told:${id}`));
  if (!notice || notice === told) return null;
  const understood = () => {
    store(`told:${id}`, notice);
    setTold(notice);
  };
  return (
    <div class="card row" role="note">
      <p class="grow">{notice}</p>
      <DownloadButton notes={notes} />
      <Button onClick={understood}>I see</Button>
    </div>
  );
}

function Problem({ text, code }: { text: string; code?: string }) {
  return (
    <div class="card lit row" role="alert">
      <p class="grow">{text}</p>
      {code === "notes_missing" && <Button onClick={() => go({ at: "home" })}>Find the notes…</Button>}
    </div>
  );
}

/** Goes above the text. */
export function NotesNotices({ notes }: Props) {
  if (notes?.failure) return <Problem {...notes.failure} />;
  if (!notes?.session) return null;
  const problem = notes.session.problem.value;
  return (
    <>
      {problem && !problem.offline && <Problem {...problem} />}
      <Conflict session={notes.session} />
      <CopyNotice key={notes.id} notes={notes} session={notes.session} />
    </>
  );
}

/** For the pages that edit nothing: typing that she left behind and that could not be saved. */
export function UnsavedNotes() {
  return (
    <>
      {[...sessions.value].map(([id, session]) => {
        const problem = session.unsaved.value && session.problem.value;
        if (!problem) return <Conflict key={id} session={session} />;
        const text = `What you typed in ${session.opened.value.title} is not saved yet. ${problem.text}`;
        return <Problem key={id} text={text} />;
      })}
    </>
  );
}
