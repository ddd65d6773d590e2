import { signal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { notice } from "./notice";
import { unanswered } from "./pending";
import { RuleLink, ruleShown } from "./RuleLink";

/** The one dialog that is open. */
export const modal = signal<VNode | null>(null);
export function open(dialog: VNode): void {
  notice.value = null;
  modal.value = dialog;
}
export function close(): void {
  modal.value = null;
}

const showing = signal(0);

interface Props {
  title: string;
  eyebrow?: string | undefined;
  wide?: boolean;
  /** Hides the screen behind it, for when players will be looking. */
  curtain?: boolean;
  onClose?: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, eyebrow, wide, curtain, onClose = close, children }: Props) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    showing.value++;
    return () => {
      showing.value--;
      dialog?.close();
    };
  }, []);
  // Puts the focus back in the dialog when the focused control has been removed.
  useLayoutEffect(() => {
    const dialog = ref.current;
    if (!dialog || (dialog.contains(document.activeElement) && document.activeElement !== dialog)) return;
    (dialog.querySelector<HTMLElement>("[data-focus]") ?? dialog.querySelector("h2"))?.focus();
  });
  useLayoutEffect(() => {
    const dialog = ref.current;
    (dialog?.querySelector<HTMLElement>("[data-focus]") ?? dialog?.querySelector("h2"))?.focus();
  }, []);
  return (
    <dialog
      ref={ref}
      class={`${wide ? "wide" : ""} ${curtain ? "curtain" : ""}`}
      aria-label={title}
      onCancel={(event) => {
        if (event.target !== ref.current) return; // a file chooser was dismissed
        event.preventDefault();
        onClose();
      }}
    >
      <header>
        <div>
          {eyebrow && <p class="eyebrow">{eyebrow}</p>}
          <h2 tabIndex={-1}>{title}</h2>
        </div>
        <button type="button" class="quiet" aria-label="Close" onClick={onClose}>
          ✕
        </button>
      </header>
      {children}
      <Unsent />
      <Notice inDialog />
    </dialog>
  );
}

/** Says that a command is still unanswered, since a dialog hides the screen's connection status. */
function Unsent() {
  const waiting = unanswered.value > 0;
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    setSlow(false);
    const timer = setTimeout(() => setSlow(waiting), 1200);
    return () => clearTimeout(timer);
  }, [waiting]);
  if (!waiting || !slow) return null;
  return (
    <div class="notice done" role="status">
      <p>The table is out of reach. Your tap will count as soon as it is back.</p>
    </div>
  );
}

/** The latest refusal or warning. It goes inside the open dialog, since everything behind one is inert. */
export function Notice({ inDialog = false }: { inDialog?: boolean }) {
  const shown = inDialog === showing.value > 0 ? notice.value : null;
  const dismiss = () => {
    notice.value = null;
  };
  useEffect(() => {
    if (!shown || inDialog) return;
    const timer = setTimeout(() => {
      notice.value = null;
    }, 15000);
    return () => clearTimeout(timer);
  }, [shown, inDialog]);
  if (!shown) return null;
  return (
    <div class={`notice ${shown.tone}`} role="alert">
      <p>
        {shown.text} {shown.rule && !ruleShown.value && <RuleLink id={shown.rule}>Why?</RuleLink>}
      </p>
      {shown.offer && (
        <button type="button" onClick={shown.offer.run}>
          {shown.offer.label}
        </button>
      )}
      <button type="button" class="quiet" aria-label="Dismiss" onClick={dismiss}>
        ✕
      </button>
    </div>
  );
}
