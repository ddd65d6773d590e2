import { useState } from "preact/hooks";
import type { CastView } from "../../generated/types";
import { view } from "../../shared/gmView";
import { namesOf, takesPart } from "../cast/attendance";

/**
 * Who is ticked for a fight or a chase. Until she changes a tick, that is any foe not in `known`, since she
 * has just added it, and those who would fight here. Unseen ones stay unticked once she has added another.
 */
export function useEntrants(offered: CastView[], known: string[], among = offered) {
  const { attendance, fight, foes } = view();
  const [changed, setChanged] = useState<Record<string, boolean>>({});
  const isNew = (member: CastView) => foes.includes(member) && !known.includes(member.id);
  const likely = (member: CastView) =>
    isNew(member) ||
    (among.includes(member) &&
      attendance.fighters.includes(member.id) &&
      (member.hidden ? !foes.some(isNew) && !fight : takesPart(member)));
  const who = namesOf(offered.filter((each) => changed[each.sheet.name] ?? likely(each)));
  const change = (ticked: string[]) => {
    const flipped = namesOf(offered).filter((name) => ticked.includes(name) !== who.includes(name));
    setChanged({ ...changed, ...Object.fromEntries(flipped.map((name) => [name, ticked.includes(name)])) });
  };
  return [who, change] as const;
}
