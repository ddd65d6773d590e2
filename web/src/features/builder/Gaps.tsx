import "./builder.css";
import type { ComponentChildren } from "preact";
import { counted } from "../../shared/words";

interface Props {
  gaps: string[];
  /** How many players have yet to begin. */
  toCome: number;
  children?: ComponentChildren;
}

/** The investigative abilities that nobody in the group has, on one line until it is opened. */
export function Gaps({ gaps, toCome, children }: Props) {
  if (!gaps.length) return <p class="gaps good">The group has every investigative ability.</p>;
  return (
    <details class="gaps">
      <summary>
        {counted(gaps.length, "gap")} in the group: {gaps.slice(0, 4).join(", ")}
        {gaps.length > 4 && "…"}
      </summary>
      <div class="stack tight">
        <p>
          Nobody has {gaps.join(" · ")}. {toCome > 0 && `${counted(toCome, "more player")} to come.`}
        </p>
        {children}
      </div>
    </details>
  );
}
