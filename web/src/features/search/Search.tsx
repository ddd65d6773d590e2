import "./search.css";
import { useEffect, useState } from "preact/hooks";
import { Button, Field } from "../../shared/controls";
import { go, type Page, page } from "../../shared/gmPage";
import { cluesByScene, scenes, view } from "../../shared/gmView";
import { showRule } from "../../shared/RuleLink";
import { fold, matches } from "../../shared/words";
import { useRulesFound } from "../rulebook/useRulesFound";
import { markedIn, plainText } from "../scene/passages";
import { HitsEverywhere, useHitsEverywhere } from "./Everywhere";

export interface Hit {
  where: string;
  text: string;
  to: Page;
}

export function searchNotes(query: string, most: number): Hit[] {
  const { notes } = view();
  const hits: Hit[] = [];
  const look = (scene: string | null | undefined, text: string) => {
    if (hits.length >= most || !matches(text, query)) return;
    const at = Math.max(fold(text).indexOf(fold(query).trim().split(/\s+/)[0] ?? "") - 60, 0);
    const excerpt = (at ? "…" : "") + text.slice(at, at + 200) + (text.length > at + 200 ? "…" : "");
    const title = scenes.value.get(scene ?? "")?.title;
    hits.push({
      where: title ?? "Background",
      text: excerpt,
      to: scene && title ? { at: "scene", id: scene } : { at: "background" },
    });
  };
  const texts = [{ id: "", title: "", notes: notes.background }, ...scenes.value.values()];
  const blocks = texts.flatMap((each) => each.notes ?? []);
  // A clue or a handout whose words are in the text is found there, and not a second time.
  const inText = markedIn(blocks.filter(({ kind }) => kind !== "place"));
  for (const { id, title, notes: text = [] } of texts) {
    look(id, title);
    for (const block of text) look(id, plainText(block));
    for (const { clue } of cluesByScene.value.get(id) ?? [])
      if (!inText.has(clue.id)) look(id, [...(clue.abilities ?? []), clue.text].join(" · "));
  }
  for (const { id, scene, title, text = "" } of notes.handouts)
    if (!inText.has(id)) look(scene, `${title} · ${text}`);
  for (const { scene, sheet } of notes.foes) look(scene, `${sheet.name} · ${sheet.notes ?? ""}`);
  return hits;
}

export function Search() {
  const [query, setQuery] = useState(page.value.at === "search" ? (page.value.words ?? "") : "");
  const rules = useRulesFound(query).answer?.slice(0, 3) ?? [];
  const elsewhere = useHitsEverywhere(query);
  useEffect(() => document.querySelector<HTMLElement>("main [type=search]")?.focus(), []);
  const hits = query.trim() ? searchNotes(query, 100) : [];
  return (
    <>
      <h2 class="title">Search your notes</h2>
      <Field label="Words to find" type="search" value={query} onInput={setQuery} />
      {query.trim() && !hits.length && elsewhere?.length === 0 && (
        <p class="muted">Nothing in any case has all those words.</p>
      )}
      {hits.map((hit, place) => (
        <Button key={place} look="card hit" onClick={() => go(hit.to)}>
          <b>{hit.where}</b>
          <span class="prose">{hit.text}</span>
        </Button>
      ))}
      <HitsEverywhere hits={elsewhere ?? []} />
      {rules.length > 0 && <h3 class="eyebrow">The rules</h3>}
      {rules.map(({ id, title, paragraphs }, place) => (
        <Button key={place} look="card hit" label={`Rule: ${title}`} onClick={() => showRule(id)}>
          <b>{title}</b>
          <span class="prose">{paragraphs[0]}</span>
        </Button>
      ))}
    </>
  );
}
