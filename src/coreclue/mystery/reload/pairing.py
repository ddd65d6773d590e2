"""Pairs the things in an old version of the notes with those in a new one."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Generic, Protocol, TypeVar

# With more than a few comparisons to make, those within a group go first; with too many, only those.
_FEW, _MAX_PAIRS = 2500, 100_000
_SURE, _LIKELY, _MARGIN = 75, 45, 10


class _HasId(Protocol):
    @property
    def id(self) -> str: ...


T = TypeVar("T", bound=_HasId)


def _by_key(things: Mapping[str, T], key: Callable[[T], Hashable], in_order: bool) -> dict[Hashable, str]:
    """Ids by key, without a list for each. A shared key gives no id, unless its repeats are to be numbered."""
    ids: dict[Hashable, str] = {}
    repeats: Counter[Hashable] = Counter()
    for id, thing in things.items():
        if (value := key(thing)) and ids.setdefault(value, id) != id:
            repeats[value] += 1
            ids |= {(value, repeats[value]): id} if in_order else {value: ""}
    return ids


class Pairing(Generic[T]):
    """Each step pairs some of what the steps before it left."""

    def __init__(self, old: Iterable[T], new: Iterable[T]) -> None:
        self.old = {thing.id: thing for thing in old}
        self.new = {thing.id: thing for thing in new}
        # New id to old id.
        self.pairs: dict[str, str] = {}
        # Old id to the new id that it may be.
        self.uncertain: dict[str, str] = {}

    def pair(self, old: str, new: str) -> None:
        self.pairs[new] = old
        del self.old[old], self.new[new]

    def _grouped(self, key: Callable[[T], Hashable]) -> Iterable[tuple[list[T], list[T]]]:
        groups: dict[Hashable, tuple[list[T], list[T]]] = {}
        for side, things in enumerate((self.old, self.new)):
            for thing in things.values():
                if value := key(thing):
                    groups.setdefault(value, ([], []))[side].append(thing)
        return groups.values()

    def by(self, key: Callable[[T], Hashable], in_order: bool = False) -> None:
        """Pairs those that alone share a key; with `in_order`, several that share one, as they come."""
        if not (self.old and self.new):
            return
        old, new = _by_key(self.old, key, in_order), _by_key(self.new, key, in_order)
        for value, one in old.items():
            if one and (other := new.get(value)):
                self.pair(one, other)

    def by_likeness(self, score: Callable[[T, T], float], group: Callable[[T], Hashable]) -> None:
        """Pairs those that score well out of 100, and clearly better than any rival."""
        if len(self.old) * len(self.new) > _FEW:
            self._by_likeness(score, group)
        if len(self.old) * len(self.new) <= _MAX_PAIRS:
            self.uncertain = {}
            self._by_likeness(score, lambda _: True)

    def _by_likeness(self, score: Callable[[T, T], float], group: Callable[[T], Hashable]) -> None:
        scores: list[tuple[float, str, str]] = []
        for old, new in self._grouped(group):
            if len(old) * len(new) <= _MAX_PAIRS:
                scores += [(s, a.id, b.id) for a in old for b in new if (s := score(a, b)) >= _LIKELY]
        scores.sort(key=lambda entry: -entry[0])
        rivals: dict[tuple[int, str], list[tuple[float, str, str]]] = {}
        for entry in scores:
            rivals.setdefault((0, entry[1]), []).append(entry)
            rivals.setdefault((1, entry[2]), []).append(entry)
        offered = set()
        for entry in scores:
            points, one, other = entry
            if one not in self.old or other not in self.new or one in self.uncertain or other in offered:
                continue
            contested = any(
                rival is not entry
                and rival[0] > points - _MARGIN
                and rival[1] in self.old
                and rival[2] in self.new
                for rival in (*rivals[0, one], *rivals[1, other])
            )
            if points >= _SURE and not contested:
                self.pair(one, other)
            else:
                self.uncertain[one] = other
                offered.add(other)
