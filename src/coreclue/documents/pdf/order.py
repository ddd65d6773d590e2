"""Puts a page in reading order, and gives each line the margins of its column.

White space says where the columns are. Where it allows two readings, as above and below a short heading
that spans the page, the order in which the text was drawn decides.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from coreclue.documents.pdf.floats import place, wrap_round
from coreclue.documents.pdf.page import Box, Float, Item, Line, Rect, Span, Style, around, body_style, rows_of
from coreclue.documents.pdf.tables import cells_of, gutters, is_next_row, is_row, unruled_table

_Band = list[Line]


def arrange(lines: Sequence[Line], floats: Sequence[Float], body: Style, page: Rect) -> list[Item]:
    columns = _Columns(body, page)
    items = columns.read(lines) if lines else []
    if columns.asides:
        # The margins are found again, now that the notes beside the text are out of it.
        noted = {line for note in columns.asides for line in note.items if isinstance(line, Line)}
        return arrange([line for line in lines if line not in noted], [*floats, *columns.asides], body, page)
    for each in sorted(floats, key=lambda each: (each.rect.top, each.rect.left)):
        items.insert(place(each, items), each)
        wrap_round(each, items)
    return items


class _Columns:
    def __init__(self, body: Style, page: Rect) -> None:
        self._body, self._page = body, page
        # Notes in the margin, which are placed as boxes are.
        self.asides: list[Box] = []

    def read(self, lines: Sequence[Line], depth: int = 0) -> list[Item]:
        margins = _margins(lines, self._body)
        for line in lines:
            line.margins = margins
        items: list[Item] = []
        for strips in _sections(_strips(lines)):
            walls = gutters(line for strip in strips for line in strip)
            if not walls or depth > 6:
                items += [line for strip in strips for line in cells_of(strip, ())[0]]
                continue
            for part in _parts(_bands(strips), walls):
                items += self._side_by_side(part, depth) if isinstance(part, list) else [part]
        return items

    def _side_by_side(self, band: _Band, depth: int) -> list[Item]:
        columns, strips = cells_of(band, gutters(band)), _strips(band)
        if len(columns) == 1 and any(map(gutters, strips)):
            return self.read(band, depth + 1)
        if len(columns) == 1 or len(rows_of(band)) == 1:
            return [line for strip in strips for line in _joined(strip)]
        rects = [around(line.rect for line in column) for column in columns]
        main = max(range(len(columns)), key=lambda at: rects[at].width)
        starts = [*(rect.left for rect in rects), self._page.right - rects[0].left]
        items: list[Item] = []
        hanging = False
        for at, column in enumerate(columns):
            inner, style = self.read(column, depth + 1), body_style(column)
            narrow = starts[at + 1] - starts[at] < 0.7 * rects[main].width and body_style(columns[main]).like(
                self._body
            )
            hanging |= narrow and style.size > 1.12 * self._body.size
            if narrow and not hanging and (not style.like(self._body) or style.italic):
                self.asides += _margin_notes(column, self._body)
            else:
                items += inner
        if hanging and len(columns) == 2:
            # Each heading in the margin goes before the text beside it.
            raised = set(columns[1 - main])
            items.sort(
                key=lambda item: item.rect.top - self._body.size * (isinstance(item, Line) and item in raised)
            )
        return items


def _strips(lines: Sequence[Line]) -> list[_Band]:
    """The lines, parted wherever white runs right across."""
    strips: list[_Band] = []
    edge = 0.0
    for rect, line in sorted(((line.rect, line) for line in lines), key=lambda each: each[0].top):
        if not strips or rect.top >= edge:
            strips.append([])
            edge = rect.bottom
        strips[-1].append(line)
        edge = max(edge, rect.bottom)
    return strips


def _sections(strips: Sequence[_Band]) -> list[list[_Band]]:
    """Runs of strips that share a gutter. Any other strip is a run by itself."""
    runs: list[tuple[list[_Band], _Band]] = []
    for strip in strips:
        if runs and gutters(runs[-1][1]) and gutters(runs[-1][1] + strip):
            runs[-1][0].append(strip)
            runs[-1][1].extend(strip)
        else:
            runs.append(([strip], list(strip)))
    sections: list[list[_Band]] = []
    for run, held in runs:
        # One column may start higher than the other.
        while gutters(held) and sections and gutters(held + sections[-1][-1]):
            drawn_with_it = max(line.order for line in sections[-1][-1]) > min(line.order for line in held)
            above = around(line.rect for strip in sections[-1] for line in strip)
            in_one_column = not any(above.left < wall < above.right for wall in gutters(held))
            if len(sections[-1]) > 1 and not (drawn_with_it or in_one_column):
                break
            run.insert(0, sections[-1].pop())
            held += run[0]
            sections = [section for section in sections if section]
        sections.append(run)
    return sections


def _bands(strips: Sequence[_Band]) -> list[_Band]:
    """The strips, joined except where all that is above was drawn before all that is below."""
    latest = list(accumulate((max(line.order for line in strip) for strip in strips), max))
    earliest = list(accumulate((min(line.order for line in strip) for strip in strips[::-1]), min))[::-1]
    bands = [list(strips[0])]
    for at, strip in enumerate(strips[1:]):
        if latest[at] < earliest[at + 1]:
            bands.append([])
        bands[-1] += strip
    return bands


def _margins(lines: Sequence[Line], body: Style) -> tuple[float, float]:
    text = [line for line in lines if line.style.size < 1.15 * body.size] or lines
    starts = Counter(round(line.left) for line in text)
    shared = [line.left for line in text if starts[round(line.left)] > 1 or len(text) < 8]
    # One line that sticks out does not make all the others short.
    ends = sorted((line.right for line in text), reverse=True)
    right = ends[2] if len(ends) > 11 and ends[0] - ends[2] < 4 * body.size else ends[0]
    return min(shared or [line.left for line in text]), right


def _parts(bands: Sequence[_Band], walls: Sequence[float]) -> list[_Band | Float]:
    """Tables, and bands that are each to be read column by column."""
    runs: list[list[_Band]] = []
    for band in bands:
        if runs and is_row(runs[-1][0]) and is_next_row(runs[-1], band):
            runs[-1].append(band)
        else:
            runs.append([band])
    parts: list[_Band | Float] = []
    for rows in runs:
        # Prose that was drawn straight across its columns is no table, and is still read down them.
        band, last = [line for row in rows for line in row], parts[-1] if parts else None
        if len(rows) > 1 and (table := unruled_table(rows)):
            parts.append(table)
        elif isinstance(last, list) and not max(line.left for line in last) > walls[0] > min(
            line.left for line in band
        ):
            last += band
        else:
            parts.append(band)
    return parts


def _joined(strip: _Band) -> list[Line]:
    """A single row with gaps in it, as one line."""
    first, *rest = cells_of(strip, ())[0]
    if not gutters(strip) or any(not 0.7 < line.style.size / first.style.size < 1.4 for line in rest):
        return [first, *rest]
    for line in sorted(rest, key=lambda each: each.left):
        first.respan([*first.spans, Span(" ", first.spans[-1].style), *line.spans])
        first.right = max(first.right, line.right)
    return [first]


def _margin_notes(column: Sequence[Line], body: Style) -> list[Box]:
    notes: list[list[Line]] = []
    for line in column:
        if not notes or line.base - notes[-1][-1].base > 3 * body.size:
            notes.append([])
        notes[-1].append(line)
    return [Box(around(line.rect for line in note), note[0].page, list(note)) for note in notes]
