// The ways in which a mystery can be loaded. None of them loses what is there.
import { signal } from "@preact/signals";
import type { MysteryChoice } from "../../generated/types";
import { attempt } from "../../shared/api";
import { close } from "../../shared/Dialog";
import { go, page } from "../../shared/gmPage";
import { view } from "../../shared/gmView";
import { notify } from "../../shared/notice";

const WAYS = {
  new: "As a new campaign",
  bring: "As a new campaign, with these investigators",
  next: "As this campaign’s next case",
  newer: "As a newer version of this case’s notes",
  keep: "Only add it to my mysteries",
};
export type Way = keyof typeof WAYS;

/** On a host her key opens this table alone, so a new campaign begins at it. */
const ON_A_HOST = { ...WAYS, new: "As a fresh start", bring: "As a fresh start, with these investigators" };

export const wording = (way: Way) => (view().room.hosted ? ON_A_HOST : WAYS)[way];
export const makesCampaign = (way: Way): way is "new" | "bring" => way === "new" || way === "bring";

/** `named` is the ruleset that the mystery says it is for, if it says. */
export function usualWay(named = ""): Way {
  const { room, case: progress, ending, rules } = view();
  const otherRules = !!named && named !== rules.name;
  if (!room.hosted) return progress.ended ? "next" : "new";
  const untouched = !ending.under_way && !progress.ended && !room.seats.some(({ taken }) => taken);
  return otherRules && untouched ? "new" : "next";
}

/** Counts the changes that this screen has made to the lists of campaigns and mysteries. */
export const listChanges = signal(0);

export async function load(way: Way, choice: MysteryChoice): Promise<void> {
  const starting = { ...choice, bring_party: way === "bring" };
  if (makesCampaign(way) && !view().room.hosted) {
    const made = await attempt("/screen/campaigns", starting);
    if (made) location.assign(made.answer.link);
    return;
  }
  const paths = { next: "/screen/case", newer: "/screen/notes", keep: "/screen/mysteries" } as const;
  if (!(await attempt(makesCampaign(way) ? "/screen/afresh" : paths[way], starting))) return;
  close();
  listChanges.value++;
  if (way === "keep") go({ at: "home" });
  else if (way !== "newer" || page.value.at !== "home") go({ at: "here" });
  if (way === "newer") notify("The notes are up to date. What was found stays found.", undefined, "done");
}
