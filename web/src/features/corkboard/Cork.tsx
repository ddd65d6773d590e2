// The window onto a corkboard. It pans and zooms, and keeps the board in sight until someone takes over.
import type { ComponentChildren, RefObject } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Board, Card } from "../board/cards";
import { boundsOf, Camera } from "./camera";
import { boxOf, middleOf } from "./geometry";
import { type Drag, listen } from "./gestures";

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
  /** Whether it still keeps the board in sight by itself. */
  following: boolean;
}

interface Props {
  board: Board;
  latest: Card | undefined;
  /** The least scale that can be read on this screen and the most that looks right, given its width. */
  scales: (width: number) => [number, number];
  /** Any change to the board ends a pan or zoom made here, as on a screen that nobody sits at. */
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

  const follow = (glide: boolean) => {
    const { board, latest, scales } = now.current;
    const { camera, following } = steering.current ?? {};
    const focus = latest && middleOf(boxOf(latest));
    if (following) camera?.show(boundsOf(board), scales(camera.frame.clientWidth), focus, glide);
  };
  useLayoutEffect(() => {
    if (!frame.current || !sheet.current) return;
    const steered = { camera: new Camera(frame.current, sheet.current), following: true };
    steering.current = steered;
    follow(false);
    const resized = new ResizeObserver(() => follow(false));
    resized.observe(frame.current);
    const stop = listen(
      steered.camera,
      (press) => now.current.pickUp?.(press) ?? null,
      () => {
        steered.following = false;
      },
    );
    return () => {
      stop();
      resized.disconnect();
    };
  }, []);
  useEffect(() => {
    if (props.unattended && steering.current) steering.current.following = true;
    follow(true);
  }, [props.board]);
  return (
    <div class="cork" ref={frame}>
      <div class="cork-sheet" ref={sheet}>
        {props.children}
      </div>
    </div>
  );
}
