// What the GM has put up, as large as it will go.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { ShownView } from "../../generated/types";
import { Picture } from "../../shared/Picture";
import { Portrait } from "../../shared/Portrait";
import type { Card } from "../board/cards";

/** In rem. */
const TEXT = { most: 2.6, least: 0.6 };

export function Shown({ shown, card }: { shown: ShownView; card: Card | undefined }) {
  const { text, image } = card ?? shown;
  const words = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const box = words.current;
    if (!box) return;
    const fit = () => {
      for (let size = TEXT.most; size >= TEXT.least; size *= 0.94) {
        box.style.fontSize = `${size}rem`;
        if (box.scrollHeight <= box.clientHeight) break;
      }
    };
    const resized = new ResizeObserver(fit);
    resized.observe(box.parentElement ?? box);
    document.fonts.addEventListener("loadingdone", fit);
    return () => {
      resized.disconnect();
      document.fonts.removeEventListener("loadingdone", fit);
    };
  }, [text, image, card?.title]);
  return (
    <section class={`shown ${text ? "" : "wordless"}`} aria-label="Put up by the GM">
      {image ? (
        <Picture key={image} digest={image} alt={card?.title || "A picture"} />
      ) : (
        card?.entry && <Portrait name={card.title} kind={card.entry.kind} square size="18rem" />
      )}
      {(text || card?.title) && (
        <div ref={words}>
          {card?.title && <h2>{card.title}</h2>}
          <p class="written">{text}</p>
        </div>
      )}
    </section>
  );
}
