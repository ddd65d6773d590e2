"""Follows links between scenes."""

from collections.abc import Iterable, Mapping, Sequence


def reachable(starts: Sequence[str], links: Mapping[str, Iterable[str]]) -> set[str]:
    seen, waiting = set(starts), list(starts)
    while waiting:
        fresh = [id for id in links.get(waiting.pop(), ()) if id not in seen]
        seen.update(fresh)
        waiting += fresh
    return seen
