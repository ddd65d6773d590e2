// The panel beside some selected words, in which she says what they are.
import "./marking.css";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { DraftAsking, GameTerms, Meaning, WrittenTest } from "../../generated/types";
import { Button } from "../../shared/controls";
import { ClueFields, type Destinations, TestFields } from "./MeaningFields";
import { abilitiesOf } from "./terms";

export type Asking = DraftAsking["asking"];
export type Kind = Exclude<Meaning["kind"], "continued">;

export interface Selected {
  words: Extract<Asking, { ask: "mark" }>["words"];
  text: string;
  /** The clues and the test that the words touch. */
  clues: Meaning[];
  test: WrittenTest | undefined;
  /** They start in the middle of a clue. */
  midClue: boolean;
  scenes: Destinations;
}

interface Props {
  selected: Selected;
  terms: GameTerms;
  /** The kind whose details are open at first, if any. */
  opened: Kind | null;
  /** Where the words are on the screen. */
  near: () => { top: number; bottom: number; left: number } | null;
  ask: (asking: Asking) => void;
  onClose: () => void;
}

const KINDS: Record<Kind, string> = {
  clue: "Clue",
  test: "Test",
  person: "Person",
  handout: "Handout",
  prose: "Just prose",
};
/** Fewer words than this, inside a clue, stand for the whole of it. */
const FEW_WORDS = 4;

/** What the words already are, or else what they seem to say. */
function likely(kind: "clue" | "test", { text, clues, test }: Selected, terms: GameTerms): Meaning {
  const plain = ` ${text.replace(/[^\p{L}\d]+/gu, " ")} `;
  const named = abilitiesOf(terms, kind === "clue").filter((name) => plain.includes(` ${name} `));
  if (kind === "clue") return clues[0] ?? { kind, abilities: named, core: / core /i.test(plain) };
  if (!test)
    return {
      kind,
      abilities: named.slice(0, 1),
      difficulty: Number(/difficulty (\d\d?) /i.exec(plain)?.[1]) || null,
    };
  return { kind, abilities: [test.ability], difficulty: test.difficulty ?? null, loss: test.loss ?? null };
}

export function SayWhat({ selected, terms, opened, near, ask, onClose }: Props) {
  const { words, text, clues, midClue, scenes } = selected;
  const detailed = (kind: Kind | null) =>
    kind === "clue" || kind === "test" ? likely(kind, selected, terms) : null;
  const [meaning, setMeaning] = useState(detailed(opened));
  const panel = useBeside(near, onClose);
  const choose = (kind: Kind) => {
    const details = detailed(kind);
    if (!details) ask({ ask: "mark", words, meaning: { kind } });
    else if (kind !== meaning?.kind) setMeaning(details);
  };
  const isClue = meaning?.kind === "clue";
  const whole_clue = isClue && clues.length === 1 && text.trim().split(/\s+/).length < FEW_WORDS;
  return (
    <section
      ref={panel}
      class={`say-what ${meaning ? "detailed" : ""}`}
      aria-label="What are these words?"
      // The words stay selected while she presses a button.
      onMouseDown={(event) => (event.target as Element).closest("select") || event.preventDefault()}
    >
      <div class="row">
        {Object.entries(KINDS).map(([kind, label]) => (
          <Button key={kind} pressed={meaning?.kind === kind} onClick={() => choose(kind as Kind)}>
            {label}
          </Button>
        ))}
        {clues.length === 1 && midClue && (
          <Button
            title="These words start a second clue"
            onClick={() => ask({ ask: "split", words, second: isClue ? meaning : null })}
          >
            Split here
          </Button>
        )}
        {clues.length === 2 && <Button onClick={() => ask({ ask: "join", words })}>Join the two</Button>}
        <Button look="quiet shut" label="Close" onClick={onClose}>
          ✕
        </Button>
      </div>
      {meaning && (
        <>
          <div class="details">
            {isClue ? (
              <ClueFields meaning={meaning} set={setMeaning} terms={terms} scenes={scenes} />
            ) : (
              <TestFields meaning={meaning} set={setMeaning} terms={terms} />
            )}
          </div>
          <div class="row">
            <p class="grow muted small">
              {whole_clue && "This changes the whole clue. "}
              {isClue && !meaning.abilities?.length && "With no ability, anyone can find it."}
            </p>
            <Button
              look="primary"
              disabled={!isClue && !meaning.abilities?.length}
              onClick={() => ask({ ask: "mark", words, meaning, whole_clue })}
            >
              Done
            </Button>
          </div>
        </>
      )}
    </section>
  );
}

const GAP = 10;

/** Keeps the panel under the words, or over them where there is no room, and closes it on Escape. */
function useBeside(near: Props["near"], onClose: () => void) {
  const panel = useRef<HTMLElement>(null);
  const place = () => {
    const [box, words] = [panel.current, near()];
    if (!box || !words) return;
    const { offsetWidth: width, offsetHeight: height } = box;
    const fitsBelow = words.bottom + height + 2 * GAP <= innerHeight;
    const top = fitsBelow || words.top < height + 2 * GAP ? words.bottom + GAP : words.top - height - GAP;
    box.style.top = `${Math.max(GAP, Math.min(top, innerHeight - height - GAP))}px`;
    box.style.left = `${Math.max(GAP, Math.min(words.left, innerWidth - width - GAP))}px`;
  };
  useLayoutEffect(place);
  useEffect(() => {
    const stop = new AbortController();
    const options = { signal: stop.signal, capture: true };
    addEventListener("scroll", place, options);
    addEventListener("resize", place, options);
    addEventListener("keydown", ({ key }) => key === "Escape" && onClose(), options);
    return () => stop.abort();
  });
  return panel;
}
