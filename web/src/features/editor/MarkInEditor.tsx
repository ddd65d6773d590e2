// Saying what the words selected in the editor are.
import type { Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { signal } from "@preact/signals";
import type { GameTerms } from "../../generated/types";
import { modal } from "../../shared/Dialog";
import type { Destinations } from "../marking/MeaningFields";
import { type Asking, type Kind, SayWhat, type Selected } from "../marking/SayWhat";
import type { Draft } from "./draft";
import type { Stretch } from "./pairs";
import { codePoints } from "./snapshot";
import { placesBetween } from "./understood";

/** The panel is open for the selection, with this kind's details showing. */
const panel = signal<(Stretch & { opened: Kind | null }) | null>(null);
const dragging = signal(false);

/** Selects some words, and opens the panel at what they are or are to be. */
export function openPanel({ view }: Draft, { from, to }: Stretch, kind?: Kind): void {
  const kinds = placesBetween(view.state, from, to).map(({ place }) => place.kind);
  const opened = kind ?? (["clue", "test"] as const).find((each) => kinds.includes(each)) ?? null;
  view.dispatch({
    selection: { anchor: from, head: to },
    effects: EditorView.scrollIntoView(to, { yMargin: 80 }),
  });
  view.focus();
  panel.value = { from, to, opened };
}

export function closePanel(): void {
  panel.value = null;
}

export const panelForSelection: Extension = [
  EditorView.updateListener.of(({ state, selectionSet, docChanged, transactions }) => {
    if (!selectionSet && !docChanged) return;
    const { from, to } = state.selection.main;
    const chosen = transactions.some(
      (each) => each.isUserEvent("select") && !each.isUserEvent("select.search"),
    );
    panel.value = chosen && from < to && !docChanged ? { from, to, opened: null } : null;
  }),
  EditorView.domEventObservers({
    mousedown() {
      dragging.value = true;
      const done = () => {
        dragging.value = false;
      };
      for (const event of ["mouseup", "dragend"]) addEventListener(event, done, { once: true });
    },
  }),
  keymap.of([
    {
      key: "Mod-Enter",
      run() {
        document.querySelector<HTMLElement>(".say-what button")?.focus();
        return !!panel.value;
      },
    },
  ]),
];

export function destinations(draft: Draft): Destinations {
  const [scenes, here] = [draft.reading.value?.scenes ?? [], draft.scene.value];
  const others = scenes.filter((scene) => scene !== here);
  return {
    near: others.filter(({ id }) => here?.leads_to.includes(id)).map(({ title }) => title),
    all: others.map(({ title }) => title),
  };
}

function selectedIn(draft: Draft, { from, to }: Stretch): Selected {
  const { state } = draft.view;
  const places = placesBetween(state, from, to);
  const clues = places.filter(({ place }) => place.kind === "clue");
  const known = draft.reading.value?.clues ?? {};
  return {
    words: {
      on: "file",
      file: draft.file.value,
      start: codePoints(state.doc, from),
      end: codePoints(state.doc, to),
    },
    text: state.sliceDoc(from, to),
    clues: [...new Set(clues.map(({ place }) => place.id))].flatMap((id) => known[id] ?? []),
    test: places.find(({ place }) => place.test)?.place.test ?? undefined,
    midClue: !!clues[0] && clues[0].from < from,
    scenes: destinations(draft),
  };
}

export function MarkInEditor({ draft, terms }: { draft: Draft; terms: GameTerms }) {
  const [now, { view }] = [panel.value, draft];
  // Only a scene's words can be marked.
  if (!now || dragging.value || modal.value || !draft.scene.value || now.to > view.state.doc.length)
    return null;
  const near = () => {
    const [first, last] = [view.coordsAtPos(now.from, 1), view.coordsAtPos(now.to, -1)];
    const left = view.contentDOM.getBoundingClientRect().left;
    return last && { top: first?.top ?? 0, bottom: last.bottom, left: Math.max(left, last.left - 420) };
  };
  const close = () => {
    closePanel();
    view.focus();
  };
  const ask = async (asking: Asking) => {
    const done = await draft.ask(asking);
    if (done && !panel.value && !view.state.selection.main.empty)
      view.dispatch({ selection: { anchor: view.state.selection.main.to } });
    if (done) close();
  };
  return (
    <SayWhat
      key={JSON.stringify(now)}
      selected={selectedIn(draft, now)}
      terms={terms}
      opened={now.opened}
      near={near}
      ask={ask}
      onClose={close}
    />
  );
}
