// The ways in which a mystery can be loaded: always as something new, never over what is there.
import type { MysteryChoice } from "../../generated/types";
import { attempt } from "../../shared/api";
import { close } from "../../shared/Dialog";
import { go } from "../../shared/gmPage";
import { view } from "../../shared/gmView";

export const WAYS = {
  new: "As a new campaign",
  bring: "As a new campaign, with these investigators",
  next: "As this campaign’s next case",
  newer: "As a newer version of this case’s notes",
};
export type Way = keyof typeof WAYS;

/** On a host her key opens this table alone. */
export const ways = (): Way[] => (view().room.hosted ? ["next", "newer"] : ["new", "bring", "next"]);
export const usualWay = (): Way => (view().room.hosted || view().case.ended ? "next" : "new");
export const makesCampaign = (way: Way) => way === "new" || way === "bring";

export async function load(way: Way, choice: MysteryChoice): Promise<void> {
  if (makesCampaign(way)) {
    const made = await attempt("/screen/campaigns", {
      ...choice,
      bring_party: way === "bring",
    });
    if (made) location.assign(made.answer.link);
  } else if (await attempt(way === "next" ? "/screen/case" : "/screen/notes", choice)) {
    close();
    go({ at: "here" });
  }
}
