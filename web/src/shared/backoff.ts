// Asking less and less often while nothing happens, since tunnels ration requests and phones have batteries.

const LONGEST = 20_000;
const LONGEST_UNSEEN = 120_000;

let lastSignOfLife = 0;
const waiting = new Set<() => void>();

/**
 * Runs `run` after a wait that grows with the time since `quietSince`, from `shortest` to `longest`
 * milliseconds. `hurry` brings it back to the shortest. Returns what cancels it.
 */
export function afterBackoff(run: () => void, quietSince: number, shortest: number, longest = LONGEST) {
  const began = Date.now();
  let timer: number | undefined;
  const cancel = () => {
    clearTimeout(timer);
    waiting.delete(schedule);
  };
  const schedule = () => {
    const quiet = began - Math.max(quietSince, lastSignOfLife);
    const wait = Math.min(Math.max(shortest, quiet / 6), document.hidden ? LONGEST_UNSEEN : longest);
    clearTimeout(timer);
    timer = setTimeout(
      () => {
        cancel();
        run();
      },
      began + wait - Date.now(),
    );
  };
  waiting.add(schedule);
  schedule();
  return cancel;
}

/** Someone is looking, or the table is back: whatever waits is tried soon. */
export function hurry(): void {
  lastSignOfLife = Date.now();
  for (const schedule of waiting) schedule();
}

for (const event of ["pointerdown", "keydown", "online"]) addEventListener(event, hurry, true);
document.addEventListener("visibilitychange", () => document.hidden || hurry());
