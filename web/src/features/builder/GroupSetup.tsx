// The GM's part in building: how many players there are, how the group is coming along, and the lock.
import { send } from "../../shared/api";
import { Check, Choices } from "../../shared/controls";
import { view } from "../../shared/gmView";
import { range } from "../../shared/words";
import { Gaps } from "./Gaps";

export function GroupSetup() {
  const { players, joined, building, gaps, locked } = view().room.group;
  const { solo } = view().rules.system;
  return (
    <section class="stack tight" aria-label="Making investigators">
      {!solo && (
        <Choices
          legend="How many players? The fewer, the more points each has."
          look="slim"
          options={range(1, Math.max(8, players))}
          chosen={players}
          onPick={(value) => send({ do: "set_switch", switch: "regular_players", value })}
        />
      )}
      {building.length > 0 && <p role="status">Still being made: {building.join(", ")}.</p>}
      {!solo && joined + building.length > 0 && (
        <Gaps gaps={gaps} toCome={players - joined - building.length} />
      )}
      <Check
        label="Lock the builds, so that players cannot change their own"
        on={locked}
        set={(value) => send({ do: "set_switch", switch: "builds_locked", value })}
      />
    </section>
  );
}
