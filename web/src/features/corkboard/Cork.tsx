// The window onto a corkboard. It pans and zooms, and keeps the board in sight until someone takes over.
import type { ComponentChildren, RefObject } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Board, Card } from "../board/cards";
import { boundsOf, Camera } from "./camera";
import { boxOf, middleOf } from "./geometry";
import { type Drag, listen } from "./gestures";

/** Milliseconds for which an unattended screen stays on one part of a large board. */
const STAY = 25_000;

export interface News {
  /** The cards that came last, while this screen was open. */
  fresh: Set<string>;
  /** The card that was last added, moved or tied. */
  latest: Card | undefined;
}

export function useNews(board: Board): News {
  const last = useRef<{ board: Board; news: News } | null>(null);
  return useMemo(() => {
    const { board: was = board, news } = last.current ?? {};
    const cards = [...board.cards.values()];
    const added = cards.filter(({ id }) => !was.cards.has(id));
    const moved = cards.find(({ id, x, y }) => was.cards.get(id)?.x !== x || was.cards.get(id)?.y !== y);
    const tied = board.strings.length > was.strings.length ? board.strings[0]?.ends[1] : undefined;
    const now = {
      // A whole board that arrives at once is another case's, and none of it is news.
      fresh: added.length
        ? new Set(added.length > 3 ? [] : added.map(({ id }) => id))
        : (news?.fresh ?? new Set()),
      latest: added[0] ?? tied ?? moved ?? board.cards.get(news?.latest?.id ?? "") ?? cards[0],
    } satisfies News;
    last.current = { board, news: now };
    return now;
  }, [board]);
}

/** What a toolbar or the keyboard can do to the window. */
export interface Steering {
  camera: Camera;
  /** What it keeps in sight by itself: all of the board, as much as can be read, or once someone steers, nothing. */
  following: "all" | "readable" | null;
}

interface Props {
  board: Board;
  latest: Card | undefined;
  /** The least scale that can be read on this screen and the most that looks right, given its width. */
  scales: (width: number) => [number, number];
  /** Nobody sits at it: it returns to each change, and between changes visits the cards that are out of sight. */
  unattended?: boolean;
  steering?: RefObject<Steering | null>;
  pickUp?: (press: PointerEvent) => Drag | null;
  children: ComponentChildren;
}

export function Cork(props: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const sheet = useRef<HTMLDivElement>(null);
  const own = useRef<Steering | null>(null);
  const steering = props.steering ?? own;
  const now = useRef(props);
  now.current = props;

  const follow = (glide: boolean, card = now.current.latest) => {
    const { board, scales } = now.current;
    const { camera, following } = steering.current ?? {};
    const focus = card && middleOf(boxOf(card));
    if (!camera || !following) return;
    const [least, most] = scales(camera.frame.clientWidth);
    camera.show(boundsOf(board), [following === "all" ? 0 : least, most], focus, glide);
  };
  useLayoutEffect(() => {
    if (!frame.current || !sheet.current) return;
    const steered: Steering = { camera: new Camera(frame.current, sheet.current), following: "readable" };
    steering.current = steered;
    follow(false);
    const resized = new ResizeObserver(() => follow(false));
    resized.observe(frame.current);
    const stop = listen(
      steered.camera,
      (press) => now.current.pickUp?.(press) ?? null,
      () => {
        steered.following = null;
      },
    );
    return () => {
      stop();
      resized.disconnect();
    };
  }, []);
  useEffect(() => {
    if (props.unattended && steering.current) steering.current.following = "readable";
    follow(true);
    if (!props.unattended) return;
    const unseen = new Set<Card>();
    const tour = setInterval(() => {
      if (!unseen.size) for (const card of props.board.cards.values()) unseen.add(card);
      for (const card of unseen) if (steering.current?.camera.sees(boxOf(card))) unseen.delete(card);
      const [next] = unseen;
      if (next) follow(true, next);
    }, STAY);
    return () => clearInterval(tour);
  }, [props.board]);
  return (
    <div class="cork" ref={frame}>
      <div class="cork-sheet" ref={sheet}>
        {props.children}
      </div>
    </div>
  );
}
