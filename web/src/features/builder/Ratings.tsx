// Buying abilities of one kind, a point to a tap.

import type { BuilderView, OfferedAbility } from "../../generated/types";
import { Button, Tag } from "../../shared/controls";
import { byName } from "../../shared/words";
import { Specialities } from "../sheet/Specialities";
import type { Drafting } from "./useDraft";

interface Props extends Drafting {
  offer: BuilderView;
}

export function Ratings({ kind, ...props }: Props & { kind: string }) {
  const abilities = props.offer.abilities.filter((ability) => ability.kind === kind);
  const heading = ({ category }: OfferedAbility) => (kind === "general" ? "General" : category || "Other");
  return (
    <>
      {[...new Set(abilities.map(heading))].sort(byName).map((category) => (
        <section key={category}>
          <h2 class="eyebrow">{category}</h2>
          <ul class="ratings">
            {abilities
              .filter((ability) => heading(ability) === category)
              .map((ability) => (
                <Rating key={ability.name} ability={ability} {...props} />
              ))}
          </ul>
        </section>
      ))}
    </>
  );
}

function Rating({ ability, offer, draft, change, free, weighed }: Props & { ability: OfferedAbility }) {
  const { name, description, exotic, rated } = ability;
  const bought = draft.bought[name] ?? 0;
  const rating = bought + free(name);
  const buy = (points: number) => change({ bought: { ...draft.bought, [name]: points } });
  const holders = weighed?.holders[name];
  const room = weighed?.specialities[name] ?? 0;
  const named = draft.specialities[name] ?? [];
  return (
    <li class="stack tight">
      <div class="row">
        <span class="what">
          <b>{name}</b> {exotic && <Tag>costs more</Tag>}{" "}
          {weighed?.half_price.includes(name) && <Tag look="good">half price</Tag>}{" "}
          {free(name) > 0 && <Tag look="good">{free(name)} free</Tag>}{" "}
          {weighed?.gaps.includes(name) && !rating && <Tag look="accent">nobody yet</Tag>}
          <span class="muted small">
            {description} {!!holders?.length && `(${holders.join(", ")})`}
          </span>
        </span>
        <Button repeats label={`Less ${name}`} disabled={!bought} onClick={() => buy(bought - 1)}>
          −
        </Button>
        <output aria-label={name}>{rated ? rating : rating ? "✓" : "–"}</output>
        <Button
          repeats
          label={`More ${name}`}
          disabled={!rated && rating > 0}
          onClick={() => buy(bought + 1)}
        >
          +
        </Button>
      </div>
      {Object.entries(offer.cherries)
        .filter(([, cherry]) => cherry.ability === name && rating > 0)
        .map(([title, cherry]) => (
          <p key={title} class={weighed?.cherries.includes(title) ? "small good" : "small muted"}>
            At 8, {title}: {cherry.description}
          </p>
        ))}
      {(room > 0 || named.length > 0) && (
        <Specialities
          label={`${name}: name up to ${room}, with commas between`}
          named={named}
          set={(now) => change({ specialities: { ...draft.specialities, [name]: now } })}
        />
      )}
    </li>
  );
}
