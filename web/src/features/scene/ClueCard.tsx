import "./scene.css";
import type { Clue, Finder } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Tag } from "../../shared/controls";
import { open } from "../../shared/Dialog";
import { names, type Placed, scenes, view } from "../../shared/gmView";
import { counted, short } from "../../shared/words";
import { Share } from "../board/Share";
import { OtherFinder } from "./OtherFinder";
import { Spans } from "./Prose";

/** Its buttons vanish when it is found, and the keyboard's place would go with them. */
let credited = "";

function Text({ clue }: { clue: Clue }) {
  return <p class="prose">{clue.spans?.length ? <Spans spans={clue.spans} /> : clue.text}</p>;
}

export function ClueCard({ clue, asks }: Placed) {
  const { case: progress, notes, party } = view();
  if (progress.found[clue.id]) return <FoundClue clue={clue} />;
  const finders = progress.finders[asks] ?? [];
  const leads = (clue.leads_to ?? []).flatMap((id) => scenes.value.get(id)?.title ?? []);
  const needs = notes.clues.filter((other) => clue.needs?.includes(other.clue.id));
  const finder = ({ name, ability, pool, hindrance, through }: Finder) => (
    <Button
      key={name + through}
      look={hindrance ? "quiet" : clue.core ? "primary" : ""}
      title={ability ? `${name}: ${ability} ${pool}` : name}
      onClick={() => {
        credited = clue.id;
        send({ do: "give_clue", who: name, clue: clue.id, ability: ability || null });
      }}
    >
      {through ? `Ask ${through}` : short(name, names(party))}
      {hindrance ? ` · ${hindrance}` : clue.cost ? ` ${pool}` : ""}
    </Button>
  );
  return (
    <article class={`card clue stack tight ${clue.core ? "lit" : ""}`}>
      <div class="row">
        <span class="grow">
          {clue.core && <Tag look="core">CORE</Tag>}{" "}
          {!!clue.cost && <Tag>{view().rules.switches.pushes ? "Push" : counted(clue.cost, "point")}</Tag>}{" "}
          {clue.tags?.map((tag) => (
            <Tag key={tag}>{tag}</Tag>
          ))}{" "}
          {!finders.length && !!clue.abilities?.length && <Tag look="bad">nobody has it</Tag>}{" "}
          <b>{clue.abilities?.join(clue.all_abilities ? " and " : " or ") || "Anyone"}</b>{" "}
          {leads.length > 0 && <span class="muted">→ {leads.join(", ")}</span>}
        </span>
        <div class="row">
          {finders.map(finder)}
          <Button onClick={() => open(<OtherFinder clue={clue} />)}>Other…</Button>
        </div>
      </div>
      <Text clue={clue} />
      {needs.map(({ clue: needed }) => (
        <p key={needed.id} class={`small ${progress.found[needed.id] ? "good" : "muted"}`}>
          {progress.found[needed.id] ? "✓ They have the leverage" : "Needs first"}: {needed.text}
        </p>
      ))}
    </article>
  );
}

function FoundClue({ clue }: { clue: Clue }) {
  const { case: progress, party } = view();
  const found = progress.found[clue.id];
  const keepFocus = (card: HTMLElement | null) => {
    if (!card || credited !== clue.id) return;
    credited = "";
    if (document.activeElement === document.body)
      card.querySelector("button")?.focus({ preventScroll: true });
  };
  return (
    <article class="card clue found row" ref={keepFocus}>
      <span class="grow muted">
        <span class="good">✓ {short(found?.who ?? "", names(party))}</span> <b>{found?.ability}</b>{" "}
        {clue.spans?.length ? <Spans spans={clue.spans} /> : clue.text}
      </span>
      {found?.due ? (
        <Tag look="accent">arrives in {found.due}</Tag>
      ) : (
        <ShareButton id={clue.id} onClick={() => open(<Share clue={clue} />)} />
      )}
    </article>
  );
}

export function ShareButton({ id, onClick }: { id: string; onClick: () => void }) {
  const readers = view().case.shared[id];
  return (
    <Button look={readers ? "quiet" : ""} onClick={onClick}>
      {readers ? `Shared with ${readers.join(", ")}` : "Preview and share…"}
    </Button>
  );
}
