// The corkboard as the GM and the players work on it. It is loaded when first opened.
import { type ReadonlySignal, useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Button } from "../../shared/controls";
import { close, Dialog, open } from "../../shared/Dialog";
import { Menu } from "../../shared/Menu";
import { CardDetails, cardActions, type Showing, type Tools } from "../board/CardDetails";
import { GroupDialog, RewordDialog, StringDialog } from "../board/CardDialogs";
import { type Boarded, boardOf, type Card } from "../board/cards";
import { useChosenBoard } from "../board/PastBoards";
import { Cork, type Steering, useNews } from "./Cork";
import { boundsOf } from "./camera";
import { boxOf, curve, type Point, shifted } from "./geometry";
import type { Drag } from "./gestures";
import { regroup, useMoves } from "./moves";
import { Printout } from "./Printout";
import { type Lifted, Sheet, type Taps } from "./Sheet";

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const ZOOM = 1.35;
const MOST = 1.15;
/** A phone opens close enough to read. A laptop gives up some of that to show more. */
const scales = (width: number): [number, number] => [width < 700 ? 0.58 : 0.4, MOST];
/** Below this scale a finger covers several cards, so it pans. */
const TOO_SMALL_TO_PICK = 0.25;

export function Corkboard({ view, tools }: { view: Boarded; tools: Tools }) {
  const chosen = useChosenBoard(view);
  return <Worktop key={chosen.past} {...chosen} tools={tools} />;
}

function Worktop({
  shown,
  past,
  whileEmpty,
  picker,
  tools,
}: ReturnType<typeof useChosenBoard> & { tools: Tools }) {
  const { unconfirmed, move } = useMoves();
  const board = useMemo(
    () => boardOf(shown, { ...shown.corkboard.pins, ...unconfirmed }),
    [shown.board, shown.corkboard, unconfirmed],
  );
  const { fresh, latest } = useNews(board);
  const steering = useRef<Steering | null>(null);
  const by = useSignal<Point>({ x: 0, y: 0 });
  const [lifted, setLifted] = useState<Lifted | null>(null);
  /** The card that a new string starts from, and whether its loose end is being dragged. */
  const [tying, setTying] = useState<{ id: string; dragged?: boolean } | null>(null);
  const start = board.cards.get(tying?.id ?? "");
  const showing = useSignal<Showing>({ board, tools, fixed: past > 0 });
  useLayoutEffect(() => {
    showing.value = { board, tools, fixed: past > 0 };
  }, [board, tools]);

  /** The camera, which from now on is left to this person. */
  const steer = () => {
    if (steering.current) steering.current.following = null;
    return steering.current?.camera;
  };
  const showAll = () => {
    steer()?.show(boundsOf(board), [0, MOST]);
    if (steering.current) steering.current.following = "all";
  };
  useEffect(() => {
    const own = latest?.theory?.mine && fresh.has(latest.id);
    if (own && !steering.current?.following) steer()?.bringIn(boxOf(latest));
  }, [fresh]);
  const cardAt = (element: Element | null) =>
    showing.peek().board.cards.get(element?.closest<HTMLElement>("[data-card]")?.dataset.card ?? "");
  const cardsAt = (element: Element) => {
    const card = cardAt(element);
    return card
      ? [card]
      : (board.groups.get(element.closest<HTMLElement>("[data-group]")?.dataset.group ?? "") ?? []);
  };
  const tie = (from: Card, end: Card | undefined) => {
    setTying(null);
    if (end && end.id !== from.id) open(<StringDialog board={showing.peek().board} start={from} end={end} />);
  };

  function pickUp({ target, pointerType }: PointerEvent): Drag | null {
    const cards = cardsAt(target as Element);
    const [first] = cards;
    const tiny = pointerType === "touch" && (steering.current?.camera.scale ?? 1) < TOO_SMALL_TO_PICK;
    if (!first || past || tiny) return null;
    const follow = (now: Point) => {
      by.value = now;
    };
    if ((target as Element).matches(".cork-pin")) {
      setTying({ id: first.id, dragged: true });
      const drop = (_: Point, { x, y }: Point) => tie(first, cardAt(document.elementFromPoint(x, y)));
      return { move: follow, drop, cancel: () => setTying(null) };
    }
    // Someone else may move these meanwhile. They stay under the finger all the same.
    setLifted({ from: new Map(cards.map((card) => [card.id, card])), by });
    const drop = (whole: Point) => {
      setLifted(null);
      move(cards, whole);
      if (cardAt(target as Element)) regroup(showing.peek().board, first, whole);
    };
    return { move: follow, drop, cancel: () => setLifted(null) };
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [arrow, cards] = [ARROWS[event.key], past ? [] : cardsAt(event.target as Element)];
    if (arrow && cards[0]) {
      const length = event.shiftKey ? 100 : 20;
      const step = { x: arrow.x * length, y: arrow.y * length };
      move(cards, step, true);
      steer()?.bringIn(boxOf(cards[0], shifted(cards[0], step)));
    } else if (arrow) steer()?.pan(-arrow.x * 120, -arrow.y * 120, true);
    else if (["+", "=", "-"].includes(event.key)) steer()?.zoom(event.key === "-" ? 1 / ZOOM : ZOOM);
    else if (event.key === "0") showAll();
    else if (event.key === "Escape") setTying(null);
    else return;
    event.preventDefault();
  }

  function onFocusIn({ target }: FocusEvent): void {
    const [card] = cardsAt(target as Element);
    if (card && (target as Element).matches(":focus-visible")) steer()?.bringIn(boxOf(card));
  }

  const sheet = useMemo(() => {
    const details = ({ id }: Card) =>
      open(<CardDialog id={id} showing={showing} tie={() => setTying({ id })} />);
    const taps: Taps = past
      ? { card: details }
      : {
          card: (card) => (start ? tie(start, card) : details(card)),
          string: ({ ends }) => tie(...ends),
          group: (cards) => open(<GroupDialog board={board} cards={cards} whole />),
        };
    return <Sheet board={board} fresh={fresh} lifted={lifted} taps={taps} />;
  }, [board, lifted, start]);

  const rename = () => open(<RewordDialog heading={shown.corkboard.heading} />);
  return (
    <div class="corkboard">
      <div class="cork-bar">
        <h2>{board.heading}</h2>
        {picker}
        {!past && tools.add}
        <Menu
          label="More for the board"
          items={{ ...(!past && { "Change the heading…": rename }), "Print the board": () => print() }}
        />
      </div>
      <section
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys pan it
        tabIndex={0}
        aria-label="Corkboard"
        aria-describedby="cork-keys"
        onKeyDown={onKeyDown}
        onFocusIn={onFocusIn}
      >
        <Cork board={board} latest={latest} scales={scales} steering={steering} pickUp={pickUp}>
          {sheet}
          {start && tying?.dragged && <LooseString from={start} by={by} />}
        </Cork>
        {!board.cards.size && <p class="cork-empty">{whileEmpty}</p>}
        <div class="cork-hint" role="status">
          {start && !tying?.dragged && (
            <p>
              <span>Pick the card to tie it to.</span>
              <Button onClick={() => setTying(null)}>Cancel</Button>
            </p>
          )}
        </div>
        <div class="cork-zoom">
          <Button label="Zoom out" repeats onClick={() => steer()?.zoom(1 / ZOOM)}>
            −
          </Button>
          <Button label="Zoom in" repeats onClick={() => steer()?.zoom(ZOOM)}>
            +
          </Button>
          <Button onClick={showAll}>Show all</Button>
        </div>
        <p class="cork-keys" id="cork-keys">
          Drag a card to move it, or its pin to tie a string. Keys: Tab and Enter pick a card, arrows move it,
          + and − zoom.
        </p>
      </section>
      <Printout board={board} tools={tools} />
    </div>
  );
}

function LooseString({ from, by }: { from: Point; by: ReadonlySignal<Point> }) {
  return (
    <svg class="cork-strings over lifted" aria-hidden="true">
      <path d={curve(from, shifted(from, by.value))} />
    </svg>
  );
}

function CardDialog({ id, showing, tie }: { id: string; showing: ReadonlySignal<Showing>; tie: () => void }) {
  const { board, fixed } = showing.value;
  const card = board.cards.get(id);
  useEffect(() => {
    if (!card) close();
  }, [card]);
  if (!card) return null;
  const pickOther = () => {
    close();
    tie();
  };
  return (
    <Dialog title="On the board">
      <div class={`stack tight listed-${card.kind}`}>
        <CardDetails {...showing.value} card={card} />
      </div>
      {!fixed && (
        <div class="row">
          {Object.entries({ ...cardActions(board, card), "Tie a string…": pickOther }).map(([label, run]) => (
            <Button key={label} onClick={run}>
              {label}
            </Button>
          ))}
        </div>
      )}
    </Dialog>
  );
}
