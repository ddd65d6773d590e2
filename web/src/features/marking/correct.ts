import { attempt } from "../../shared/api";
import { view } from "../../shared/gmView";
import { announce } from "../saving/announce";
import type { Asking } from "./SayWhat";

/** Changes the notes of the case in play, and offers to take that back. False if it was refused. */
export async function correct(asking: Asking): Promise<boolean> {
  const done = await attempt("/screen/editor/correction", { version: view().room.notes_version, asking });
  if (done) announce(done.answer);
  return !!done;
}
