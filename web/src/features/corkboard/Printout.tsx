// The corkboard on paper: the whole of it on one page, and then its list.
import "./print.css";
import { render } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Cards } from "../board/BoardList";
import type { Tools } from "../board/CardDetails";
import type { Board } from "../board/cards";
import { boundsOf } from "./camera";

/** The room on a landscape page of A4 or Letter, in CSS pixels. */
const PAGE = { width: 950, height: 620 };

/** Goes inside `.corkboard`. It is empty until the browser prints, whether by our button or its own. */
export function Printout({ board, tools }: { board: Board; tools: Tools }) {
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const place = list.current;
    if (!place) return;
    const fill = () => {
      const { left, top, right, bottom } = boundsOf(board);
      const scale = Math.min(PAGE.width / (right - left), PAGE.height / (bottom - top), 1.2);
      const x = (PAGE.width - (left + right) * scale) / 2;
      place.parentElement?.style.setProperty(
        "--on-paper",
        `translate(${x}px, ${-top * scale}px) scale(${scale})`,
      );
      const cards = [...board.cards.values()];
      // Printing will not wait for a picture to be fetched. They are all on the first page.
      render(<Cards board={board} cards={cards} tools={tools} fixed pictures={false} />, place);
    };
    const empty = () => render(null, place);
    addEventListener("beforeprint", fill);
    addEventListener("afterprint", empty);
    return () => {
      removeEventListener("beforeprint", fill);
      removeEventListener("afterprint", empty);
    };
  }, [board, tools]);
  return <div class="cork-printout" ref={list} />;
}
