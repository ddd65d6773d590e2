// Choosing between this case's board and an earlier one's. The list and the corkboard share the choice.
import { signal } from "@preact/signals";
import { connected } from "../../shared/live";
import { useFetched } from "../../shared/poll";
import type { Boarded } from "./cards";

/** The earlier case that is being looked at, and how many there were then: a new case ends the visit. */
const visiting = signal({ number: 0, of: 0 });

const NOTHING: Boarded = {
  board: { items: [], theories: [] },
  corkboard: { heading: "", entries: [], pins: {}, strings: [], earlier: [] },
};

/** The chosen board, whether it is an earlier one, what to say while it is empty, and the control that chooses. */
export function useChosenBoard(live: Boarded) {
  const { earlier } = live.corkboard;
  const number = visiting.value.of === earlier.length ? visiting.value.number : 0;
  const { answer, problem } = useFetched<"/screen/boards">(
    number ? `/screen/boards?case=${number}` : null,
    connected.value,
  );
  const fetched = answer?.number === number ? answer : null;
  const picker = earlier.length > 0 && (
    <select
      aria-label="Which case"
      value={number}
      onChange={(event) => {
        visiting.value = { number: Number(event.currentTarget.value), of: earlier.length };
      }}
    >
      <option value={0}>This case</option>
      {earlier.map((heading, at) => (
        <option key={at} value={at + 1}>
          Case {at + 1}
          {heading && `: ${heading}`}
        </option>
      ))}
    </select>
  );
  const whileEmpty = !number
    ? "Nothing yet. Clues appear here when the GM shares them."
    : (problem ?? (fetched ? "Nothing was shared in that case." : "Fetching that board…"));
  return { shown: number ? (fetched ?? NOTHING) : live, past: number, whileEmpty, picker };
}
