"""The last page of the log for each seat, kept current without going back to the store."""

from coreclue.model.attempt import GM
from coreclue.table.log import PLAYERS, Entry, Line, Log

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
        self._texts = [line.text for line in self._lines]
        self._is_all = len(found) < _KEPT

    @property
    def page(self) -> list[Line]:
        return self._lines[:PAGE]

    @property
    def texts(self) -> list[str]:
        return self._texts[:PAGE]

    def follow(self, entry: Entry) -> bool:
        """False if the page must now be read again."""
        if entry.kind == "undo" and entry.target in self._seqs:
            first = self._seqs.index(entry.target)
            self._drop(slice(first, first + self._seqs.count(entry.target)))
        for line in entry.lines:
            if line.audience in self._audiences:
                self._seqs.insert(0, entry.seq)
                self._lines.insert(0, line)
                self._texts.insert(0, line.text)
        if len(self._lines) > _KEPT:
            self._drop(slice(_KEPT, None))
            self._is_all = False
        return entry.kind != "redo" and (self._is_all or len(self._lines) >= PAGE)

    def _drop(self, lines: slice) -> None:
        del self._seqs[lines], self._lines[lines], self._texts[lines]
