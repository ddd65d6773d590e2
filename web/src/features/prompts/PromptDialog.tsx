import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { PromptView } from "../../generated/types";
import { Dialog } from "../../shared/Dialog";
import { REACTION } from "../../shared/taps";
import { PromptPanel } from "./PromptPanel";

interface Props {
  prompt: PromptView;
  /** How many more are queued behind it. */
  more: number;
  putOff: () => void;
  /** A tip, above the question. */
  children?: ComponentChildren;
}

/** A prompt on its owner's phone. It opens unasked, perhaps under a finger, so at first it takes no taps. */
export function PromptDialog({ prompt, more, putOff, children }: Props) {
  const [seen, setSeen] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSeen(true), REACTION);
    return () => clearTimeout(timer);
  }, []);
  return (
    <Dialog
      eyebrow={prompt.heading + (more ? ` · ${more} more after this` : "")}
      title={prompt.title}
      onClose={putOff}
    >
      {children}
      <fieldset disabled={!seen}>
        <PromptPanel prompt={prompt} />
      </fieldset>
    </Dialog>
  );
}
