// Asking the table how a fight would go, no more often than its numbers change.
import { useEffect, useState } from "preact/hooks";
import type { CastView, DangerView } from "../../generated/types";
import { explain, post } from "../../shared/api";
import { view } from "../../shared/gmView";
import { takesPart } from "../cast/attendance";

/** Foes by id: stat blocks in her notes, with how many of each, or characters in play. */
export interface Matchup {
  written?: Record<string, number>;
  cast?: string[];
  party?: string[];
  /** As in `start_fight`. */
  surprised?: string[];
  first?: string | null;
  ability?: string | null;
}

function numbersOf({ id, minor, held, notes, tactics, sheet }: CastView) {
  const wielded = new Set(sheet.weapons.map(({ ability }) => ability));
  const abilities = sheet.abilities.filter(
    ({ name, listed_as }) => wielded.has(name) || view().rules.health.includes(listed_as),
  );
  return [
    [
      id,
      sheet.name,
      minor,
      held,
      notes,
      tactics,
      sheet.hand,
      sheet.hit_threshold,
      sheet.armor_text,
      sheet.weapons,
    ],
    abilities.map(({ name, pool, rating }) => [name, pool, rating]),
  ];
}

/** A key made of every number that the odds depend on, or "" if there is no turn-based fight to weigh. */
function numbers({ written = {}, cast = [], party, ...opening }: Matchup): string {
  const { rules, notes, party: everyone, foes, fight } = view();
  const able = ({ sheet }: CastView) => !sheet.cannot_fight;
  const ours = everyone.filter((each) => able(each) && party?.includes(each.id));
  const theirs = foes.filter((each) => able(each) && cast.includes(each.id));
  const blocks = notes.foes.filter(({ id }) => written[id]).map(({ id, sheet }) => [sheet, written[id]]);
  if (!rules.system.turn_based_fights || !ours.length || !(theirs.length + blocks.length)) return "";
  const order = fight?.order.map(({ name }) => name);
  return JSON.stringify([
    rules.name,
    rules.switches,
    order,
    opening,
    ours.map(numbersOf),
    theirs.map(numbersOf),
    blocks,
  ]);
}

// One request at a time, so that a page of stat blocks leaves the browser's connections free for play.
let line: Promise<unknown> = Promise.resolve();

/** The odds of a fight. The last answer stays, marked stale, until the next arrives. */
export function useDanger(asked: Matchup): (DangerView & { stale: boolean }) | undefined {
  const here = view().party.filter(takesPart);
  const matchup = { ...asked, party: asked.party ?? here.map(({ id }) => id) };
  const wanted = numbers(matchup);
  const [got, setGot] = useState<{ to: string; answer: DangerView }>();
  useEffect(() => {
    let current = Boolean(wanted);
    line = line.then(async () => {
      if (!current) return;
      const answer = await post("/screen/danger", matchup).catch((error) => ({
        danger: null,
        problem: explain(error),
      }));
      if (current) setGot({ to: wanted, answer });
    });
    return () => {
      current = false;
    };
  }, [wanted]);
  return wanted ? { danger: null, problem: "", ...got?.answer, stale: got?.to !== wanted } : undefined;
}
