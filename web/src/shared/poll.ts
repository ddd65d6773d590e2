import { useEffect, useState } from "preact/hooks";
import { ask, explain } from "./api";

interface Fetched<T> {
  answer?: T;
  problem?: string;
}

/** Asks now, and again whenever `version` changes. With no path it asks nothing. */
export function useFetched<T>(path: string, version: unknown = 0, using?: string): Fetched<T> {
  const [fetched, setFetched] = useState<Fetched<T>>({});
  useEffect(() => {
    let wanted = true;
    if (path)
      ask<T>(path, undefined, using).then(
        (answer) => wanted && setFetched({ answer }),
        (error) => wanted && setFetched({ problem: explain(error) }),
      );
    return () => {
      wanted = false;
    };
  }, [path, version, using]);
  return fetched;
}

/** Asks again a moment after each answer. */
export function usePoll<T>(path: string, using?: string): Fetched<T> {
  const [tick, setTick] = useState(0);
  const fetched = useFetched<T>(path, tick, using);
  useEffect(() => {
    const timer = setTimeout(() => setTick((count) => count + 1), 1200);
    return () => clearTimeout(timer);
  }, [fetched]);
  return fetched;
}
