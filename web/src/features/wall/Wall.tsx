// The screen that the whole table looks at. Nothing on it can be changed from here.
import "./wall.css";
import { useMemo } from "preact/hooks";
import type { WallView } from "../../generated/types";
import { connected } from "../../shared/live";
import { boardOf } from "../board/cards";
import { ChaseCard } from "../chase/Leads";
import { Cork, useNews } from "../corkboard/Cork";
import { Sheet } from "../corkboard/Sheet";
import { Shown } from "./Shown";
import { Counters, Party, Roll, TurnOrder } from "./Strips";

/** At the least, about seven cards fill the screen's width. A larger board is shown a part at a time. */
const scales = (width: number): [number, number] => [width / 2150, width / 1000];

export function Wall({ view }: { view: WallView }) {
  const board = useMemo(() => boardOf(view), [view.board, view.corkboard]);
  const { fresh, latest } = useNews(board);
  const sheet = useMemo(() => <Sheet board={board} fresh={fresh} />, [board]);
  return (
    <div class="wall">
      <header>
        <h1>{board.heading}</h1>
        <p role="status">{connected.value ? view.clock : "Finding the table again…"}</p>
      </header>
      <main>
        {view.shown ? (
          <Shown shown={view.shown} card={board.cards.get(view.shown.card)} />
        ) : (
          <Cork board={board} latest={latest} scales={scales} unattended>
            {sheet}
          </Cork>
        )}
        {!view.shown && !board.cards.size && <p class="cork-empty">What you find will be pinned up here.</p>}
      </main>
      {view.chase && <ChaseCard chase={view.chase} />}
      <TurnOrder view={view} />
      <footer>
        <Party view={view} />
        <Roll view={view} />
        <Counters counters={view.counters} />
      </footer>
    </div>
  );
}
