// Correcting a reading in mid-play: she selects words of the scene, and says what they are.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Clue, Meaning, Scene } from "../../generated/types";
import { modal } from "../../shared/Dialog";
import { cluesById, scenes, view } from "../../shared/gmView";
import { correct } from "./correct";
import { pageWords } from "./pageWords";
import { type Asking, SayWhat, type Selected } from "./SayWhat";
import { useTerms } from "./terms";

/** Milliseconds for which a selection must rest, so that the panel does not chase a finger or the arrow keys. */
const REST = 150;

const titles = (ids: string[] = []) => ids.flatMap((id) => scenes.value.get(id)?.title ?? []);

function meaningOf({
  abilities = [],
  all_abilities = false,
  core = false,
  cost = 0,
  leads_to,
}: Clue): Meaning {
  return { kind: "clue", abilities, all_abilities, core, cost, leads_to: titles(leads_to) };
}

function selectedIn(scene: Scene, range: Range): Selected | null {
  const section = document.getElementById(`open-${scene.id}`);
  const found = section && pageWords(section, scene, range);
  if (!found) return null;
  const { first, last, text, spans, before } = found;
  const clues = [...new Set(spans.map(({ clue }) => cluesById.value.get(clue ?? "")?.clue))];
  return {
    words: { on: "page", scene: scene.id, first, last },
    text,
    clues: clues.flatMap((clue) => (clue ? meaningOf(clue) : [])),
    test: spans.find(({ test }) => test)?.test ?? undefined,
    midClue: !!before?.clue && before.clue === spans[0]?.clue,
    scenes: {
      near: titles(scene.leads_to),
      all: view().notes.scenes.flatMap(({ id, title }) => (id === scene.id ? [] : title)),
    },
  };
}

export function MarkOnPage({ scene }: { scene: Scene }) {
  const [chosen, setChosen] = useState<{ selected: Selected; range: Range } | null>(null);
  const terms = useTerms("");
  const pressesElsewhere = useRef(0);
  useEffect(() => {
    setChosen(null);
    const stop = new AbortController();
    const options = { signal: stop.signal };
    let [timer, dragging, inPanel] = [0, false, false];
    const look = () => {
      const selection = getSelection();
      const range = selection?.isCollapsed === false && selection.getRangeAt(0).cloneRange();
      const selected = range && selectedIn(scene, range);
      if (range && selected) setChosen({ selected, range });
      // A tap in the panel may end the selection, but not what she is saying about it.
      else if (!inPanel) setChosen(null);
    };
    const soon = () => {
      clearTimeout(timer);
      if (!dragging) timer = setTimeout(look, REST);
    };
    const press = ({ target, pointerType }: PointerEvent) => {
      inPanel = !!(target as Element).closest(".say-what");
      if (!inPanel) pressesElsewhere.current++;
      dragging = pointerType === "mouse" && !inPanel;
    };
    const lift = () => {
      dragging = false;
      if (!inPanel) soon();
    };
    addEventListener("pointerdown", press, options);
    addEventListener("pointerup", lift, options);
    addEventListener("pointercancel", lift, options);
    document.addEventListener("selectionchange", soon, options);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [scene]);

  if (!chosen || !terms || modal.value) return null;
  const { selected, range } = chosen;
  const close = () => {
    getSelection()?.removeAllRanges();
    setChosen(null);
  };
  const ask = async (asking: Asking) => {
    const before = pressesElsewhere.current;
    // By the time of the answer she may be selecting other words.
    if ((await correct(asking)) && pressesElsewhere.current === before) close();
  };
  return (
    <SayWhat
      key={JSON.stringify(selected.words)}
      selected={selected}
      terms={terms}
      opened={selected.test && !selected.clues.length ? "test" : "clue"}
      near={() => range.getBoundingClientRect()}
      ask={ask}
      onClose={close}
    />
  );
}
