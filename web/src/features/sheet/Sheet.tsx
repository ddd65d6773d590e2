// A character's pools, as the phone shows them and as the GM sees them when she plays someone.
import "./sheet.css";
import type { AbilityView, PoolView, SheetView } from "../../generated/types";
import { RuleLink } from "../../shared/RuleLink";
import { byName, figure, range } from "../../shared/words";

export function Tracks({ tracks, large }: { tracks: PoolView[]; large?: boolean }) {
  return (
    <span class={large ? "tracks large" : "tracks"}>
      {tracks.map(({ name, pool, rating }) => (
        <span class="track" key={name}>
          <span class="name">{name}</span>{" "}
          <span>
            <b>{figure(pool)}</b>
            <span class="of">/{rating}</span>
          </span>
          <span class="bar">
            <span style={{ width: `${Math.min(Math.max(pool / (rating || 1), 0), 1) * 100}%` }} />
          </span>
        </span>
      ))}
    </span>
  );
}

export function Conditions({ conditions, kind = "condition" }: { conditions: string[]; kind?: string }) {
  return (
    <>
      {conditions.map((condition, place) => (
        <RuleLink id={`${kind}:${condition}`} look="tag bad" key={place}>
          {condition}
        </RuleLink>
      ))}
    </>
  );
}

const MOST_PIPS = 12;

export function Abilities({
  abilities,
  onPick,
}: {
  abilities: AbilityView[];
  onPick: (name: string) => void;
}) {
  return (
    <ul class="abilities">
      {[...abilities]
        .sort((one, other) => byName(one.name, other.name))
        .map(({ name, pool, rating, counts }) => (
          <li key={name}>
            <button type="button" onClick={() => onPick(name)}>
              <span class="name">{name}</span>
              {counts === "nothing" && <span class="muted small">Push</span>}
              {counts === "dice" && <span>{rating === 1 ? "1 die" : `${rating} dice`}</span>}
              {counts === "points" && (
                <>
                  <span class="pips" aria-hidden="true">
                    {Math.max(pool, rating) <= MOST_PIPS &&
                      range(1, Math.max(pool, rating)).map((pip) => (
                        <i key={pip} class={pip <= pool ? "full" : ""} />
                      ))}
                  </span>
                  <b>{figure(pool)}</b>{" "}
                  <span class={Math.max(pool, rating) > MOST_PIPS ? "muted" : "unseen"}>of {rating}</span>
                </>
              )}
            </button>
          </li>
        ))}
    </ul>
  );
}

export function Traits({ sheet: { traits, description } }: { sheet: SheetView }) {
  return (
    <>
      {traits.length > 0 && (
        <dl class="traits">
          {traits.map(([heading, words], place) => (
            <div key={place}>
              <dt>{heading}:</dt>
              <dd>{words}</dd>
            </div>
          ))}
        </dl>
      )}
      {description && <p class="prose written">{description}</p>}
    </>
  );
}
