// Unsaved typing, kept in this browser so that it outlives a lost connection and a reload.
import { table } from "../../shared/api";

/** Each file's text, by its name. */
export type Texts = Record<string, string>;

/** It has only the files that she changed. */
export interface Draft {
  table: string;
  base: Texts;
  mine: Texts;
  /** Saves that got no answer, and so may be what the server now has. */
  unanswered: Texts[];
}

const PREFIX = "coreclue:draft:";
// Each tab has its own draft, so that none overwrites another's.
const TAB = crypto.getRandomValues(new Uint32Array(2)).join("-");

export const ownKey = (id: string) => `${PREFIX}${id}:${TAB}`;

/** Whether it could be kept: storage may be full or switched off. Null removes it. */
export function keepDraft(key: string, draft: Draft | null): boolean {
  try {
    if (draft) localStorage.setItem(key, JSON.stringify(draft));
    else localStorage.removeItem(key);
    return true;
  } catch {
    return !draft;
  }
}

export function readDraft(key: string): Draft | null {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

function keys(): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    return [];
  }
}

export const draftKeys = (id: string) => keys().filter((key) => key.startsWith(`${PREFIX}${id}:`));

/** The ids of the mysteries in which typing was left unsaved at this table. */
export function leftUnsaved(): string[] {
  const here = keys().filter((key) => readDraft(key)?.table === table);
  return [...new Set(here.map((key) => key.split(":")[2] ?? ""))];
}
