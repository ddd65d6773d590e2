import { useEffect, useMemo, useState } from "preact/hooks";
import type { Gets } from "../generated/types";
import { explain, get } from "./api";
import { afterBackoff } from "./backoff";
import type { GetPath, WithQuery } from "./routes";

interface Fetched<T> {
  answer?: T;
  problem?: string;
}

/** Asks now, and again whenever `version` changes. With no path it asks nothing. */
export function useFetched<Path extends GetPath>(
  path: WithQuery<Path> | null,
  version: unknown = 0,
  using?: string,
): Fetched<Gets[Path]> {
  const [fetched, setFetched] = useState<Fetched<Gets[Path]>>({});
  useEffect(() => {
    let wanted = true;
    if (path)
      get<Path>(path, using).then(
        (answer) => wanted && setFetched({ answer }),
        (error) => wanted && setFetched({ problem: explain(error) }),
      );
    return () => {
      wanted = false;
    };
  }, [path, version, using]);
  return fetched;
}

/** Asks again a moment after each answer; less often while that stays the same, but within `longest` milliseconds. */
export function usePoll<Path extends GetPath>(
  path: Path | null,
  using?: string,
  longest?: number,
): Fetched<Gets[Path]> {
  const [tick, setTick] = useState(0);
  const fetched = useFetched(path, tick, using);
  const sameSince = useMemo(Date.now, [path, using, JSON.stringify(fetched)]);
  useEffect(() => afterBackoff(() => setTick((count) => count + 1), sameSince, 1200, longest), [fetched]);
  return fetched;
}
