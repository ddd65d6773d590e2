// The seat's view, kept current across sleep, dropped Wi-Fi and server restarts.
import { type Signal, signal } from "@preact/signals";
import { api, key } from "./api";

export const connected = signal(false);
/** The table refused the key that was last used, and none has been tried since. */
export const shutOut = signal(false);

const WRONG_KEY = 4401;
const PING_EVERY = 5000;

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

export function follow<V extends object>(view: Signal<V | null>, rejected: () => void): () => void {
  let socket: WebSocket | undefined;
  let heard = true;
  let retry: number | undefined;

  const disconnect = () => {
    clearTimeout(retry);
    if (socket) socket.onclose = socket.onmessage = socket.onopen = null;
    socket?.close();
    connected.value = false;
  };
  const connect = () => {
    disconnect();
    heard = true;
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${api}/live`);
    socket.onopen = () => socket?.send(JSON.stringify({ key: key.value }));
    socket.onmessage = (message) => {
      const { view: whole, changes } = JSON.parse(message.data);
      heard = connected.value = true;
      if (whole || changes) view.value = whole ?? changes.reduce(changed, view.value);
    };
    socket.onclose = ({ code }) => {
      connected.value = false;
      if (code !== WRONG_KEY) retry = setTimeout(connect, 700);
      else {
        stop();
        shutOut.value = true;
        rejected();
      }
    };
  };
  // After sleep a socket can look open and be dead, so silence counts as a drop.
  const ping = setInterval(() => {
    if (!heard) return connect();
    heard = false;
    if (connected.value) socket?.send("{}");
  }, PING_EVERY);
  const woken = () => document.hidden || connect();
  const stop = () => {
    disconnect();
    clearInterval(ping);
    document.removeEventListener("visibilitychange", woken);
    removeEventListener("online", woken);
  };

  shutOut.value = false;
  document.addEventListener("visibilitychange", woken);
  addEventListener("online", woken);
  connect();
  return stop;
}
