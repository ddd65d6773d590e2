// Who takes part, for every dialog that calls on people. The rule itself is the table's.
import type { CastView } from "../../generated/types";
import type { Option } from "../../shared/controls";
import { everyone, view } from "../../shared/gmView";

// A roll call older than this was another night's, though the session was never ended.
const NIGHT_SECONDS = 12 * 60 * 60;

export function rollCallIsStale(): boolean {
  const { roll_call_time } = view().attendance;
  return roll_call_time > 0 && Date.now() / 1000 - roll_call_time > NIGHT_SECONDS;
}

/** A ready-made investigator whose seat is free, at a table where others have been taken. */
export function isUnpicked({ id, sheet }: CastView): boolean {
  const { attendance, room } = view();
  const taken = room.seats.filter((seat) => seat.taken).map(({ name }) => name);
  return attendance.ready_made.includes(id) && taken.length > 0 && !taken.includes(sheet.name);
}

/** Until the GM has said who is here, those whom nobody picked are taken not to be. */
export function takesPart(member: CastView): boolean {
  const { taking_part, roll_call_due } = view().attendance;
  return taking_part.includes(member.id) && !(roll_call_due && isUnpicked(member));
}

export const canAct = (member: CastView) => takesPart(member) && !view().attendance.unable[member.id];

/** Whether it is a foe that is out of sight in another scene. */
export const isElsewhere = ({ id }: CastView) => view().attendance.elsewhere.includes(id);

/** Why they would not be called on as a matter of course, or "". */
export function remark(member: CastView): string {
  const unable = view().attendance.unable[member.id];
  if (unable) return unable;
  if (member.hidden) return isElsewhere(member) ? "unseen, in another scene" : "unseen";
  return takesPart(member) ? "" : "not picked";
}

export function nameWithRemark(member: CastView): string {
  const { name } = member.sheet;
  return remark(member) ? `${name} (${remark(member)})` : name;
}

export const tickOption = (member: CastView): Option => [member.sheet.name, nameWithRemark(member)];

export interface Ruling {
  force?: boolean;
}

const isAbsent = ({ id, away, gone, hidden }: CastView) =>
  away || gone || !(hidden || view().attendance.taking_part.includes(id));

/** Ticking someone who is away, in hospital or out of play is the GM's ruling that they take part all the same. */
export function rulingFor(names: string[], needs = isAbsent): Ruling {
  return everyone().some((each) => names.includes(each.sheet.name) && needs(each)) ? { force: true } : {};
}

export const namesOf = (cast: CastView[]) => cast.map(({ sheet }) => sheet.name);
