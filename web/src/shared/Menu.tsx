import "./menu.css";
import { useEffect, useRef, useState } from "preact/hooks";

/** A "⋯" button that unfolds into things to do, by their labels. */
export function Menu({ label, items }: { label: string; items: Record<string, () => void> }) {
  const [shown, setShown] = useState(false);
  const box = useRef<HTMLDivElement>(null);
  const opener = useRef<HTMLButtonElement>(null);
  const fold = () => {
    setShown(false);
    opener.current?.focus();
  };
  useEffect(() => {
    if (!shown) return;
    const elsewhere = ({ target }: Event) => box.current?.contains(target as Node) || setShown(false);
    const onKey = ({ key }: KeyboardEvent) => key === "Escape" && fold();
    addEventListener("pointerdown", elsewhere);
    addEventListener("focusin", elsewhere);
    addEventListener("keydown", onKey);
    return () => {
      removeEventListener("pointerdown", elsewhere);
      removeEventListener("focusin", elsewhere);
      removeEventListener("keydown", onKey);
    };
  }, [shown]);
  return (
    <div class="more-menu" ref={box}>
      <button
        type="button"
        ref={opener}
        aria-label={label}
        aria-expanded={shown}
        onClick={() => setShown(!shown)}
      >
        ⋯
      </button>
      {shown && (
        <div>
          {Object.entries(items).map(([name, run]) => (
            <button
              type="button"
              key={name}
              onClick={() => {
                fold();
                run();
              }}
            >
              {name}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
