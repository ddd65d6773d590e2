// A clue's buttons, which stand beside its words.
import type { Clue, Finder, FoundView } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Tag } from "../../shared/controls";
import { open } from "../../shared/Dialog";
import { go } from "../../shared/gmPage";
import { cluesById, names, type Placed, scenes, view } from "../../shared/gmView";
import { counted, short } from "../../shared/words";
import { Share } from "../board/Share";
import { lights, lit } from "./lit";
import { OtherFinder } from "./OtherFinder";

/** The clue that she has just given. Its buttons vanish, and the keyboard's place would go with them. */
let credited = "";

/** The offer keeps its room once the clue is found, and the outcome lies over it, so nothing on the page moves. */
export function ClueRow({ placed, scene }: { placed: Placed; scene: string }) {
  const { clue } = placed;
  const { found, moved } = view().case;
  const [finding, now] = [found[clue.id], moved[clue.id] ?? clue.scene];
  const away = now !== scene && clue.id in moved;
  return (
    <article
      class={`clue ${finding || away ? "settled" : ""} ${lit.value === clue.id ? "lit" : ""}`}
      aria-label={clue.text}
      data-row={clue.id}
      {...lights(clue.id)}
    >
      <Offer {...placed} />
      {finding ? <Found clue={clue} found={finding} /> : away && <MovedAway to={now} />}
    </article>
  );
}

function FinderButton({ clue, finder }: { clue: Clue; finder: Finder }) {
  const { name, ability, pool, hindrance, through } = finder;
  return (
    <Button
      look={hindrance ? "hindered" : clue.core ? "primary" : ""}
      title={`${name}${ability ? `: ${ability} ${pool}` : ""}${hindrance ? ` (${hindrance})` : ""}`}
      onClick={() => {
        credited = clue.id;
        send({ do: "give_clue", who: name, clue: clue.id, ability: ability || null });
      }}
    >
      {through ? `Ask ${through}` : short(name, names(view().party))}
      {!!clue.cost && <span class="pool"> {pool}</span>}
      {hindrance && <span class="unseen"> · {hindrance}</span>}
    </Button>
  );
}

function Offer({ clue, asks }: Placed) {
  const { case: progress, rules } = view();
  const finders = progress.finders[asks] ?? [];
  const byDefault = finders.find((finder) => finder.by_default);
  const leads = (clue.leads_to ?? []).flatMap((id) => scenes.value.get(id)?.title ?? []).join(", ");
  const needs = (clue.needs ?? []).flatMap((id) => cluesById.value.get(id)?.clue ?? []);
  return (
    <div class="offer">
      <div class="what">
        {clue.core && <Tag look="core">CORE</Tag>}
        {!!clue.cost && <Tag>{rules.switches.pushes ? "Push" : counted(clue.cost, "point")}</Tag>}
        {clue.test && <Tag>after a test</Tag>}
        {clue.tags?.map((tag) => (
          <Tag key={tag}>{tag}</Tag>
        ))}
        {clue.abilities?.join(clue.all_abilities ? " and " : " or ") || "Anyone"}
        {!finders.length && !!clue.abilities?.length && <p class="muted">nobody here has it</p>}
      </div>
      <div class="buttons">
        {finders.map((finder) => (
          <FinderButton key={finder.name + finder.through} clue={clue} finder={finder} />
        ))}
        <Button
          label="Other…"
          title="Someone else, or move it"
          onClick={() => open(<OtherFinder clue={clue} />)}
        >
          ⋯
        </Button>
      </div>
      {byDefault && (
        <p class="line muted" title="Only one of them knows it: whoever acts first, or else this one">
          First to act, or else {short(byDefault.name, names(view().party))}
        </p>
      )}
      {leads && (
        <p class="line muted" title={leads}>
          → {leads}
        </p>
      )}
      {needs.map(({ id, text }) => (
        <p key={id} class={`line ${progress.found[id] ? "good" : "muted"}`} title={text}>
          {progress.found[id] ? "✓ They have" : "Needs first"}: {text}
        </p>
      ))}
    </div>
  );
}

function Found({ clue, found }: { clue: Clue; found: FoundView }) {
  const keepFocus = (outcome: HTMLElement | null) => {
    if (!outcome || credited !== clue.id) return;
    credited = "";
    const focus = document.activeElement;
    if (focus === document.body || outcome.parentElement?.contains(focus))
      outcome.querySelector("button")?.focus({ preventScroll: true });
  };
  return (
    <div class="outcome" ref={keepFocus}>
      <div class="what">
        <p class="line good">✓ {short(found.who, names(view().party))} found it</p>{" "}
        <p class="line muted">{found.ability}</p>
      </div>
      {found.due ? (
        <Tag look="accent">arrives in {found.due}</Tag>
      ) : (
        <ShareButton id={clue.id} verb="Share…" onClick={() => open(<Share clue={clue} />)} />
      )}
    </div>
  );
}

function MovedAway({ to }: { to: string }) {
  const title = scenes.value.get(to)?.title;
  return (
    <div class="outcome">
      <div class="what" title={title}>
        <p class="line muted">Moved to</p> <p class="line">{title}</p>
      </div>
      <Button label={`Read ${title}`} onClick={() => go({ at: "scene", id: to })}>
        →
      </Button>
    </div>
  );
}

/** Opens the last look before sharing, and says who has it already. */
export function ShareButton({ id, verb, onClick }: { id: string; verb: string; onClick: () => void }) {
  const readers = view().case.shared[id];
  const said = readers && `Shared with ${readers.join(", ")}`;
  return (
    <Button look={`share ${said ? "quiet" : ""}`} label={said ?? verb} title={said} onClick={onClick}>
      {said ? "Shared" : verb}
    </Button>
  );
}
