import "./search.css";
import { useEffect, useState } from "preact/hooks";
import type { Block } from "../../generated/types";
import { Button, Field } from "../../shared/controls";
import { go, type Page } from "../../shared/gmPage";
import { cluesByScene, scenes, view } from "../../shared/gmView";

export interface Hit {
  where: string;
  text: string;
  to: Page;
}

const plain = (block: Block) =>
  [block.spans ?? [], ...(block.cells ?? [])]
    .map((spans) => spans.map((span) => span.text).join(""))
    .join(" ");

const fold = (text: string) =>
  text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replace(/[‘’]/g, "'");

export const matches = (text: string, query: string) =>
  fold(query)
    .split(/\s+/)
    .every((word) => fold(text).includes(word));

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
  for (const block of notes.background) look(null, plain(block));
  for (const scene of scenes.value.values()) {
    look(scene.id, scene.title);
    for (const block of scene.notes ?? []) look(scene.id, plain(block));
    for (const { clue } of cluesByScene.value.get(scene.id) ?? [])
      look(scene.id, [...(clue.abilities ?? []), clue.text].join(" · "));
  }
  for (const handout of notes.handouts) look(handout.scene, `${handout.title} · ${handout.text ?? ""}`);
  for (const { scene, sheet } of notes.foes) look(scene, `${sheet.name} · ${sheet.notes ?? ""}`);
  return hits;
}

export function Search() {
  const [query, setQuery] = useState("");
  useEffect(() => document.querySelector<HTMLElement>("main [type=search]")?.focus(), []);
  const hits = query.trim() ? searchNotes(query, 100) : [];
  return (
    <>
      <h2 class="title">Search your notes</h2>
      <Field label="Words to find" type="search" value={query} onInput={setQuery} />
      {query.trim() && !hits.length && <p class="muted">Nothing in your notes has all those words.</p>}
      {hits.map((hit, place) => (
        <Button key={place} look="card hit" onClick={() => go(hit.to)}>
          <b>{hit.where}</b>
          <span class="prose">{hit.text}</span>
        </Button>
      ))}
    </>
  );
}
