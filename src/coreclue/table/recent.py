"""The last page of the log for each seat, kept current without going back to the store."""

from coreclue.model.attempt import GM
from coreclue.table.log import PLAYERS, Entry, Log

PAGE = 50
# The rest fill the page again after an undo.
_KEPT = 80


def audiences(seat: str) -> tuple[str, ...]:
    return (GM,) if seat == GM else (PLAYERS, seat)


class Recent:
    """Newest first."""

    def __init__(self, log: Log, seat: str, upto: int) -> None:
        self._audiences = audiences(seat)
        found = log.lines(self._audiences, 0, _KEPT, upto)
        self._seqs, self._lines = [seq for seq, _ in found], [line for _, line in found]
        self._is_all = len(found) < _KEPT
        self.page = self._lines[:PAGE]

    def follow(self, entry: Entry) -> bool:
        """False if the page must now be read again."""
        if entry.kind == "undo" and entry.target in self._seqs:
            first = self._seqs.index(entry.target)
            undone = slice(first, first + self._seqs.count(entry.target))
            del self._seqs[undone], self._lines[undone]
        new = [line for line in reversed(entry.lines) if line.audience in self._audiences]
        self._seqs[:0], self._lines[:0] = [entry.seq] * len(new), new
        if len(self._lines) > _KEPT:
            del self._seqs[_KEPT:], self._lines[_KEPT:]
            self._is_all = False
        self.page = self._lines[:PAGE]
        return entry.kind != "redo" and (self._is_all or len(self._lines) >= PAGE)
