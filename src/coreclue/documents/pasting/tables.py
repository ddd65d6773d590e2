"""Finds tables in pasted lines, where nothing but a space may part one cell from the next."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from coreclue.documents.pasting.lines import SERIES, length, usual_width
from coreclue.documents.prose import LABEL, POINTER, SMALL_WORDS, Vocabulary, ends_midway, ends_sentence

Rows = list[list[str]]

_FIGURE = r"(?:[-+−–]?\d{1,4}(?:[-–/]\d{1,4}|\+)?|[-–—])"
_FIGURES = re.compile(rf"((?:[A-Z][^\s\d,:]* ){{0,4}})((?:{_FIGURE}(?: |$))+)")
_HEADER = re.compile(r"(?!(?:The|An?) )[A-Z][^.,:;!?\d]{0,70}\??")
_COST = re.compile(rf"{_FIGURE}(?:[- ](?:points?|pts?\.?))?")
# Words that could all be part of a name, such as "Law or History (1 point)".
_NAME = re.compile(r"(?:(?:[^a-z\s.:“\"][^\s.:]*+|(?:or|and|of|points?|pts?|spend)\b[),]?)(?: |$))++")
_OPENERS = frozenset(
    [
        "The",
        "A",
        "An",
        "He",
        "She",
        "It",
        "They",
        "There",
        "His",
        "Her",
        "Its",
        "Their",
        "This",
        "That",
        "One",
        "Someone",
        "Nobody",
        "No",
    ]
)


def find_tables(texts: Sequence[str], parted: set[int], words: Vocabulary) -> dict[int, tuple[int, Rows]]:
    """By the line that each table starts on: the line after its last, and its rows."""
    finder = _Finder(texts, parted, words)
    tables: dict[int, tuple[int, Rows]] = {}
    at = free = 0
    while at < len(texts):
        start, end, rows = (
            finder.tabbed(at) or finder.of_figures(at, free) or finder.of_sentences(at) or (at, at + 1, [])
        )
        if rows:
            tables[start], free = (end, rows), end
        at = end
    return tables


def _columns(header: str) -> list[str]:
    return re.split(r"(?<![/&]) (?=[A-Z])", header)


class _Finder:
    def __init__(self, texts: Sequence[str], parted: set[int], words: Vocabulary) -> None:
        self._texts, self._parted, self._words = [*texts, ""], parted, words
        self._usual = usual_width(texts)
        self._repeats = Counter(texts)
        # Words that fill a short middle column, such as "Yes", come before the capital of a sentence in many rows.
        self._values = Counter(
            found[1]
            for before, line in pairwise(["", *texts])
            if (
                found := re.search(
                    r"^(?:[A-Z][\w-]* (?:or |and )?){0,5}?([A-Z][a-z]+) [A-Z“][\w’]* [a-z]",
                    f"{before} {line}" if " " not in before else line,
                )
            )
        )

    def tabbed(self, at: int) -> tuple[int, int, Rows] | None:
        end, tabs = at, self._texts[at].count("\t")
        while (
            tabs
            and self._texts[end].count("\t") == tabs
            and len(self._texts[end].partition("\t")[0]) > 2 - (end > at or tabs > 1) * 2
        ):
            end += 1
        return (at, end, [line.split("\t") for line in self._texts[at:end]]) if end - at > 1 else None

    def of_figures(self, at: int, free: int) -> tuple[int, int, Rows] | None:
        """Rows of numbers, under the words of a header that may have wrapped. `free` is the first line not yet used."""
        if at > free and _FIGURES.fullmatch(self._texts[at - 1]):
            return None
        rows: Rows = []
        end = at
        while found := _FIGURES.fullmatch(self._texts[end]):
            cells = [*filter(None, [found[1].strip()]), *found[2].split()]
            if len(cells) == 1 and rows:
                rows[-1] += cells
            else:
                rows.append(cells)
            end += 1
        if not rows or len(rows[0]) < 3 or len({len(row) for row in rows}) > 1:
            return None
        start, names = at, list[list[str]]()
        while (
            start > free and sum(map(len, names)) < len(rows[0]) and _HEADER.fullmatch(self._texts[start - 1])
        ):
            start -= 1
            # A line of one word is the wrapped end of a name, unless every cell has a line of its own.
            wrapped = (
                bool(names)
                and len(names[0]) == 1
                and (start + 1 not in self._parted)
                and (start in self._parted or " " in self._texts[start])
            )
            names.insert(0, _columns(self._texts[start]))
            if wrapped:
                names[0][-1] += " " + names.pop(1)[0]
        header = [name for line in names for name in line]
        while len(header) > len(rows[0]):
            # Of two words that make one name, the first is seldom a name by itself, and is often short.
            first = min(range(len(header) - 1), key=lambda place: len(header[place]))
            header[first : first + 2] = [" ".join(header[first : first + 2])]
        named = not _FIGURES.fullmatch(rows[0][0])
        return (
            (start, end, [[""] * (len(rows[0]) - len(header)) + header, *rows])
            if len(header) + named >= len(rows[0])
            else None
        )

    def of_sentences(self, at: int) -> tuple[int, int, Rows] | None:
        """A header, and rows that each open with a few short cells and go on with a sentence."""
        best, later = self._best_at(at), None
        if best:
            later = self._best_at(at + 1)
        # The line may be a heading, with the real header after it.
        return best if best and not (later and self._merit(later) >= self._merit(best)) else None

    def _merit(self, table: tuple[int, int, Rows]) -> int:
        return sum(map(len, table[2])) + (self._repeats[self._texts[table[0]]] > 1)

    def _best_at(self, at: int) -> tuple[int, int, Rows] | None:
        texts = self._texts
        if not _HEADER.fullmatch(texts[at]) or length(texts[at]) > self._usual:
            return None
        headers = [(_columns(texts[at]), at + 1)]
        for end in range(at + 2, min(at + 6, len(texts))):
            if not all(_HEADER.fullmatch(line) and len(line) < 30 for line in texts[at:end]):
                break
            headers.append((list(texts[at:end]), end))
        found = [
            (at, *read(header, start))
            for header, start in headers
            if 1 < len(header) < 6
            for read in (self._rows, self._rows_ending_short)
        ]
        enough = 2 if self._repeats[texts[at]] > 1 and len(_columns(texts[at])) > 2 else 3
        return max((each for each in found if len(each[2]) >= enough), key=self._merit, default=None)

    def _rows(self, header: list[str], at: int) -> tuple[int, Rows]:
        rows = [header]
        while opening := self._opening(at, len(header)):
            cells, lines, at = opening
            while self._is_wrapped(lines, at, len(header), len(cells) + 1 < len(header)):
                lines.append(self._texts[at])
                at += 1
            text = self._words.joined(lines)
            last = re.fullmatch(r"(.*[.!?][”\"]?) ([^.!?]+)", text) if len(cells) + 1 < len(header) else None
            rows.append([*cells, *(last.groups() if last else [text])])
        return at, rows

    def _rows_ending_short(self, header: list[str], at: int) -> tuple[int, Rows]:
        """Rows that open with a sentence in a narrow cell, and end with a name."""
        rows, texts = [header], self._texts
        while len(header) == 2:
            row = None
            for end in range(at, min(at + 14, len(texts) - 1)):
                ends_name = (
                    _NAME.fullmatch(texts[end]) and len(texts[end]) < 26 and not SERIES.match(texts[end])
                )
                if length(texts[end]) > 0.85 * self._usual or (row and not ends_name):
                    break
                found = re.fullmatch(
                    r"([A-Z“].*[.!?]”?) ([A-Z][^.!?]*)", self._words.joined(texts[at : end + 1])
                )
                if (
                    found
                    and _NAME.fullmatch(found[2])
                    and not (texts[end + 1][:1].islower() and not _NAME.fullmatch(texts[end + 1]))
                ):
                    row = list(found.groups()), end + 1
            if not row:
                break
            rows.append(row[0])
            at = row[1]
        return at, rows

    def _opening(self, at: int, columns: int) -> tuple[list[str], list[str], int] | None:
        """If a row starts here: its short cells, the first line of its sentence, and the next line's place."""
        texts, end = self._texts, at
        while end < min(at + 6, len(texts) - 1) and len(texts[end]) < 32 and _NAME.fullmatch(texts[end]):
            if POINTER.match(texts[end]) or (
                (found := _FIGURES.fullmatch(texts[end])) and found[2].count(" ") > 1
            ):
                return None
            end += 1
        if end >= len(texts) or (
            end > at and length(texts[end]) > 0.92 * self._usual > 0 and texts[end + 1][:1].islower()
        ):
            # A heading, and prose of the full width.
            return None
        tokens = " ".join(texts[at : end + 1]).split()
        # The words on lines of their own before the sentence, and all those that could belong to a name.
        own = len(tokens) - len(texts[end].split())
        run = next((place for place, token in enumerate(tokens) if not _NAME.fullmatch(token)), len(tokens))
        while run > own and tokens[run - 1].islower():
            run -= 1
        run += run < len(tokens) and not tokens[run][0].islower() and ":" not in tokens[run]
        if (
            run < 2
            or own == len(tokens)
            or (not own and tokens[0] in _OPENERS)
            or (LABEL.match(texts[end]) and (not own or columns < 3))
        ):
            return None
        cells = self._short_cells(tokens, own, run, columns)
        start = sum(len(cell.split()) for cell in cells)
        if (
            not own <= start < min(9, len(tokens))
            or not start
            or tokens[start][0].islower()
            or len(cells) + 2 < columns
        ):
            return None
        return cells, [" ".join(tokens[start:])], end + 1

    def _short_cells(self, tokens: Sequence[str], own: int, run: int, columns: int) -> list[str]:
        """The last word of the `run` may be the sentence's first."""
        marks = [
            place
            for place in range(1, run - 1)
            if self._is_value(tokens[place]) and tokens[place - 1] not in SMALL_WORDS
        ]
        if columns > 2 and marks:
            first = next((place for place in marks if _COST.fullmatch(tokens[place])), marks[-1])
            end = first + 1 + bool(re.fullmatch(r"points?|pts?", tokens[first + 1]))
            two = columns > 3 and first > 1 and self._is_value(tokens[first - 1])
            return [
                " ".join(tokens[start:stop]) for start, stop in pairwise([0, *[first - 1] * two, first, end])
            ]
        starts = [
            place
            for place in range(max(1, own), run)
            if tokens[place] in _OPENERS or tokens[place][0] in '“"'
        ]
        common = self._words.is_common(tokens[run - 1]) or _COST.fullmatch(tokens[0])
        return [" ".join(tokens[: starts[0] if starts else own or (run - 1) * bool(common)])]

    def _is_value(self, token: str) -> bool:
        return bool(_COST.fullmatch(token)) or (
            (self._values[token] > 1 and token not in _OPENERS and self._words.is_common(token))
            or (self._values[token] > 2 and token not in _OPENERS)
        )

    def _is_wrapped(self, lines: Sequence[str], at: int, columns: int, more_cells: bool) -> bool:
        """Whether the line is more of the row's last cell."""
        line = self._texts[at]
        if not line or len(lines) > 15:
            return False
        if line[0].islower() or ends_midway(lines[-1]):
            return True
        if (
            more_cells
            and ends_sentence(lines[-1])
            and len(line) < 30
            and not ends_sentence(line)
            and self._opening(at + 1, columns)
        ):
            return True
        if self._opening(at, columns) or LABEL.match(line):
            return False
        narrow = length(line) < 0.85 * self._usual and length(line) < 1.25 * max(map(length, lines))
        goes_on = ends_sentence(line) or self._texts[at + 1][:1].islower() or ends_midway(line)
        return (
            narrow
            and goes_on
            and at not in self._parted
            and (not ends_sentence(lines[-1]) or length(lines[-1]) > 0.7 * max(map(length, lines)))
        )
