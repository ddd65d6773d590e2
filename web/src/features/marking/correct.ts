import { attempt } from "../../shared/api";
import { view } from "../../shared/gmView";
import { announce } from "../saving/announce";
import type { Asking } from "./SayWhat";

/** Changes the notes of the case in play, and offers to take that back. False if it was refused. */
export function correct(asking: Asking): Promise<boolean> {
  return announce(attempt("/screen/editor/correction", { version: view().room.notes_version, asking }));
}
