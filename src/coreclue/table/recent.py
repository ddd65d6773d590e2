"""The last page of the log for each seat, kept current without going back to the store."""

from coreclue.model.attempt import GM
from coreclue.store.log import PLAYERS, Entry, Line, Log

PAGE = 50
# More than a page is kept, to fill it again after an undo.
_KEPT = 80


def audiences(seat: str) -> tuple[str, ...]:
    return (GM,) if seat == GM else (PLAYERS, seat)


class Recent:
    def __init__(self, log: Log, seat: str, upto: int) -> None:
        self._audiences = audiences(seat)
        found = log.lines(self._audiences, 0, _KEPT, upto)[::-1]
        # Oldest first, with the entry that each is from.
        self._lines, self._seqs = [line for _, line in found], [seq for seq, _ in found]
        self._is_all = len(found) < _KEPT

    def newest(self, count: int = PAGE) -> list[Line]:
        return self._lines[: -count - 1 : -1]

    def follow(self, entry: Entry) -> bool:
        """Takes in an entry's lines. Returns False if the page must now be read from the store again."""
        lines, seqs = self._lines, self._seqs
        if entry.kind == "undo" and entry.target in seqs:
            first = seqs.index(entry.target)
            undone = slice(first, first + seqs.count(entry.target))
            del lines[undone], seqs[undone]
        for line in entry.lines:
            if line.audience in self._audiences:
                lines.append(line)
                seqs.append(entry.seq)
        if len(lines) > _KEPT + PAGE:
            del lines[:-_KEPT], seqs[:-_KEPT]
            self._is_all = False
        return entry.kind != "redo" and (self._is_all or len(lines) >= PAGE)
