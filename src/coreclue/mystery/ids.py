"""Short ids that come from a thing's words, so that it keeps its id when others are added."""

from collections.abc import Iterable

from coreclue.model.names import fold
from coreclue.model.value import digest_of


class Ids:
    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(taken)
        self._repeats: dict[str, int] = {}

    def make(self, kind: str, *words: str) -> str:
        content = "\n".join(fold(part[:2000]) for part in words).encode(errors="replace")
        return self.unused(f"{kind}-{digest_of(content)[:7]}")

    def unused(self, wanted: str) -> str:
        id = wanted
        while id in self._taken:
            self._repeats[wanted] = self._repeats.get(wanted, 1) + 1
            id = f"{wanted}-{self._repeats[wanted]}"
        self._taken.add(id)
        return id
