// The seat's view, kept current across sleep, dropped Wi-Fi and server restarts.
// It comes by WebSocket, and by plain HTTP for as long as there is none.
import { type Signal, signal } from "@preact/signals";
import { api, get, key, Refused } from "./api";
import { afterBackoff, hurry } from "./backoff";

export const connected = signal(false);
/** The table refused the key that was last used, and none has been tried since. */
export const shutOut = signal(false);

const WRONG_KEY = 4401;
// The rest are in milliseconds.
const PING_EVERY = 5000;
const FIRST_RETRY = 700;
const LAST_REDIAL = 300_000;
/** How long a socket has to bring a view before plain HTTP is tried beside it. */
const HEAD_START = 2500;
/** A socket that is dropped sooner than this counts as having failed. */
const STEADY = 10_000;
/** Longer than the server holds a request while nothing changes. */
const POLL_TIMEOUT = 35_000;

type Path = (string | number)[];
/** With `kept`, the value is the items put in front of that many of a list's old ones. */
type Change = [path: Path, value: unknown, kept?: number];

/** Applies one change. It copies only along the path, so that the rest is not drawn again. */
function changed(old: unknown, [[step, ...rest], value, kept]: Change): unknown {
  if (step === undefined)
    return kept === undefined ? value : [...(value as unknown[]), ...(old as unknown[]).slice(0, kept)];
  const within = (part: unknown) => changed(part, kept === undefined ? [rest, value] : [rest, value, kept]);
  if (Array.isArray(old)) return old.map((item, place) => (place === step ? within(item) : item));
  const parts = old as Record<string, unknown>;
  return { ...parts, [step]: within(parts[step]) };
}

interface SocketEvents {
  heard: (message: { view?: unknown; changes?: Change[] }) => void;
  /** `lasted` is how long it worked for. */
  lost: (wrongKey: boolean, lasted: number) => void;
}

/** Opens one socket. Returns what closes it, after which it reports nothing. */
function dial({ heard, lost }: SocketEvents): () => void {
  let socket: WebSocket | undefined;
  let answered = true;
  let workingSince = 0;
  const hangUp = () => {
    clearInterval(ping);
    if (socket) socket.onclose = socket.onmessage = socket.onopen = null;
    socket?.close();
  };
  const drop = (code?: number) => {
    hangUp();
    lost(code === WRONG_KEY, workingSince && Date.now() - workingSince);
  };
  // After sleep a socket can look open and be dead, so silence counts as a drop.
  const ping = setInterval(() => {
    if (!answered) return drop();
    answered = false;
    if (workingSince) socket?.send("{}");
  }, PING_EVERY);
  try {
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${api}/live`);
  } catch {
    // A browser that forbids them is treated as a socket that stays silent.
    return hangUp;
  }
  socket.onopen = () => socket?.send(JSON.stringify({ key: key.value }));
  socket.onmessage = ({ data }) => {
    answered = true;
    workingSince ||= Date.now();
    heard(JSON.parse(data));
  };
  socket.onclose = ({ code }) => drop(code);
  return hangUp;
}

interface PollEvents {
  /** With null if the view is as it was. */
  heard: (view: unknown) => void;
  lost: (wrongKey: boolean) => void;
}

/** After `wait`, asks over and over for the view once it has changed. Returns what stops that. */
function poll(wait: number, { heard, lost }: PollEvents): () => void {
  let stopped = false;
  let failingSince = 0;
  let cancel = afterBackoff(() => ask(""), Date.now(), wait);
  const ask = async (seen: string) => {
    const request = new AbortController();
    const timer = setTimeout(() => request.abort(), POLL_TIMEOUT);
    cancel = () => request.abort();
    const reply = await get(`/screen/changes?seen=${seen}`, key.value, request.signal).catch(
      (error: Error) => error,
    );
    clearTimeout(timer);
    if (stopped) return;
    if (reply instanceof Error) {
      failingSince ||= Date.now();
      cancel = afterBackoff(() => ask(""), failingSince, FIRST_RETRY);
      lost(reply instanceof Refused && reply.code === "wrong_key");
    } else {
      failingSince = 0;
      ask(reply.seen);
      heard(reply.view);
    }
  };
  return () => {
    stopped = true;
    cancel();
  };
}

export function follow<V extends object>(view: Signal<V | null>, rejected: () => void): () => void {
  let hangUp = () => {};
  let stopPolling: (() => void) | undefined;
  let redial: number | undefined;
  let failures = 0;
  let unreachable = false;

  const show = (latest: unknown) => {
    if (!connected.value) hurry();
    connected.value = true;
    if (latest) view.value = latest as V;
  };
  const refused = () => {
    stop();
    shutOut.value = true;
    rejected();
  };
  const endPolling = () => {
    stopPolling?.();
    stopPolling = undefined;
  };
  const pollAfter = (wait: number) => {
    if (stopPolling) return;
    connected.value = unreachable = false;
    stopPolling = poll(wait, {
      heard(latest) {
        // The socket's failures were the table's absence, and say nothing against sockets.
        if (unreachable) connectAfresh();
        unreachable = false;
        show(latest);
      },
      lost(wrongKey) {
        connected.value = false;
        unreachable = true;
        if (wrongKey) refused();
      },
    });
  };
  const connect = () => {
    hangUp();
    clearTimeout(redial);
    pollAfter(HEAD_START);
    hangUp = dial({
      heard({ view: whole, changes }) {
        endPolling();
        show(whole ?? changes?.reduce(changed, view.value));
      },
      lost(wrongKey, lasted) {
        if (wrongKey) return refused();
        if (lasted > STEADY) failures = 0;
        redial = setTimeout(connect, Math.min(FIRST_RETRY * 2 ** failures++, LAST_REDIAL));
        pollAfter(2 * FIRST_RETRY);
      },
    });
  };
  const connectAfresh = () => {
    failures = 0;
    connect();
  };
  const woken = () => {
    if (document.hidden) return;
    endPolling();
    connectAfresh();
  };
  const stop = () => {
    hangUp();
    endPolling();
    clearTimeout(redial);
    connected.value = false;
    document.removeEventListener("visibilitychange", woken);
    removeEventListener("online", woken);
  };

  shutOut.value = false;
  document.addEventListener("visibilitychange", woken);
  addEventListener("online", woken);
  connect();
  return stop;
}
