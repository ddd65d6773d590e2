"""The last page of the log for each seat, kept current without going back to the store."""

from coreclue.model.attempt import GM
from coreclue.table.log import PLAYERS, Entry, Line, Log

PAGE = 50
# The rest fill the page again after an undo.
_KEPT = 80


def audiences(seat: str) -> tuple[str, ...]:
    return (GM,) if seat == GM else (PLAYERS, seat)


class Recent:
    def __init__(self, log: Log, seat: str, upto: int) -> None:
        self._audiences = audiences(seat)
        # Oldest first, each with its entry's seq.
        self._lines = log.lines(self._audiences, 0, _KEPT, upto)[::-1]
        self._is_all = len(self._lines) < _KEPT
        # For as long as `run` is the same object, lines have only been added, and `added` counts them.
        self.run, self.added = object(), 0

    def newest(self, count: int = PAGE) -> list[Line]:
        return [line for _, line in self._lines[: -count - 1 : -1]]

    def can_spare(self, count: int) -> bool:
        return self._is_all or len(self._lines) - count >= PAGE

    def follow(self, entry: Entry) -> bool:
        """False if the page must now be read again."""
        if entry.kind == "undo":
            self._lines, self.run = [each for each in self._lines if each[0] != entry.target], object()
        lines = self._lines
        for line in entry.lines:
            if line.audience in self._audiences:
                lines.append((entry.seq, line))
                self.added += 1
        if len(lines) > _KEPT:
            del lines[:-_KEPT]
            self._is_all = False
        return entry.kind != "redo" and (self._is_all or len(lines) >= PAGE)
