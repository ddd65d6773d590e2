// A player's abilities, in the game's two kinds: those that find clues, and those that are rolled.
import type { ComponentChildren } from "preact";
import type { AbilityView, GuideView } from "../../generated/types";
import { byName, figure } from "../../shared/words";
import { mostUsed } from "./mostUsed";

interface Props {
  abilities: AbilityView[];
  onPick: (name: string) => void;
}

interface GroupsProps extends Props {
  guide: GuideView;
  /** What goes under the abilities that find clues. */
  children?: ComponentChildren;
}

export function AbilityGroups({ abilities, onPick, guide, children }: GroupsProps) {
  const favourites = mostUsed(abilities);
  const finding = abilities.filter(({ investigative }) => investigative);
  const rolling = abilities.filter(({ investigative }) => !investigative);
  return (
    <>
      {favourites.length > 0 && (
        <section aria-label="Most used">
          <h2 class="eyebrow">Most used</h2>
          <Tiles abilities={favourites} onPick={onPick} again />
        </section>
      )}
      <Kind title="Find clues with these, free" hint={guide.finding} abilities={finding} onPick={onPick} />
      {children}
      <Kind title="Roll these" hint={guide.rolling} abilities={rolling} onPick={onPick} />
    </>
  );
}

function Kind({ title, hint, abilities, onPick }: Props & { title: string; hint: string }) {
  if (!abilities.length) return null;
  const categories = [...new Set(abilities.map(({ category }) => category))].sort(
    (one, other) => Number(!one) - Number(!other) || one.localeCompare(other),
  );
  return (
    <section class="kind" aria-label={title}>
      <h2 class="item-title">{title}</h2>
      <p class="muted small">{hint}</p>
      {categories.map((category) => (
        <div key={category}>
          {categories.length > 1 && <h3 class="eyebrow">{category || "Other"}</h3>}
          <Tiles abilities={abilities.filter((each) => each.category === category)} onPick={onPick} />
        </div>
      ))}
    </section>
  );
}

function Tiles({ abilities, onPick, again }: Props & { again?: boolean }) {
  return (
    <ul class="tiles">
      {(again ? abilities : [...abilities].sort((one, other) => byName(one.name, other.name))).map(
        ({ name, pool, rating, counts, investigative }) => (
          <li key={name}>
            <button type="button" class={investigative ? "finds" : "rolls"} onClick={() => onPick(name)}>
              {again && <span class="unseen">Again: </span>}
              <span class="name">{name}</span>{" "}
              {counts === "dice" && <span class="left">{rating === 1 ? "1 die" : `${rating} dice`}</span>}
              {counts === "points" && (
                <span class="left">
                  <b>{figure(pool)}</b>
                  <span class="muted small" aria-hidden="true">
                    /{rating}
                  </span>
                  <span class="unseen"> of {rating}</span>
                </span>
              )}
            </button>
          </li>
        ),
      )}
    </ul>
  );
}
