// Writing a card. It opens over any other dialog, so that what she has typed there is kept.
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { CardPreview, Command } from "../../generated/types";
import { explain, post } from "../../shared/api";
import { Check, Form } from "../../shared/controls";
import { Dialog } from "../../shared/Dialog";
import { notice } from "../../shared/notice";
import { addToDeck, deck } from "../cards/deck";
import { blankCard, type CardDraft, CardFields, effectsOf } from "./CardFields";

export const cardWriter = signal<VNode | null>(null);

const putAway = () => {
  cardWriter.value = null;
};

interface Props {
  start: Partial<CardDraft>;
  /** Its text starts as words, of which none is run. */
  words?: boolean;
  /** The one deck that it may be in. */
  only?: string | undefined;
  done?: (title: string, deck: string) => void;
}

export function writeCard(props: Props): void {
  notice.value = null;
  cardWriter.value = <WriteCard {...props} />;
}

/** Milliseconds without typing before the preview is asked for. */
const PAUSE = 200;

function usePreview(command: Command): { card?: CardPreview; problem?: string } {
  const [preview, setPreview] = useState({});
  useEffect(() => {
    let wanted = true;
    const ask = () =>
      post("/screen/card-preview", command).then(
        (card) => wanted && setPreview({ card }),
        (error) => wanted && setPreview({ problem: explain(error) }),
      );
    const timer = setTimeout(ask, PAUSE);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [JSON.stringify(command)]);
  return preview;
}

export function Reading({ card: { story, rules } }: { card: CardPreview }) {
  return (
    <>
      <p>
        <span class="eyebrow">The table runs</span> {rules.join(" ") || "Nothing yet."}
      </p>
      {story && (
        <p>
          <span class="eyebrow">You play out</span> {story}
        </p>
      )}
    </>
  );
}

function WriteCard({ start, words = false, only, done }: Props) {
  const decks = only ? [only] : deck.value.making.decks;
  const [card, setCard] = useState({ ...blankCard("", decks[0] ?? "affliction"), ...start });
  const [asWords, setAsWords] = useState(words);
  const { title, text, continuity } = card;
  const command = {
    do: "write_card",
    title,
    deck: card.deck,
    text,
    effects: effectsOf(card),
    continuity,
    as_words: asWords,
  } satisfies Command;
  const preview = usePreview({ ...command, title: title.trim() || "…" });
  const keep = () =>
    addToDeck(command, () => {
      putAway();
      done?.(title.trim().replace(/\s+/g, " "), card.deck);
    });
  return (
    <Dialog
      title={start.had ? "Change a card" : "Write a card"}
      eyebrow="It is kept, for later cases too"
      wide
      onClose={putAway}
    >
      <Form submit="Keep the card" onSubmit={keep}>
        <CardFields card={card} set={setCard} decks={decks} />
        <div class={`card held ${card.deck} stack tight`} role="status">
          {preview.card ? <Reading card={preview.card} /> : <p class="muted">{preview.problem ?? "…"}</p>}
          {text.trim() && (
            <Check label="Leave my text as words, and run none of it" on={asWords} set={setAsWords} />
          )}
        </div>
      </Form>
    </Dialog>
  );
}
