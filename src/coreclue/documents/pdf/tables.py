"""Finds a table's rows and cells, from its rules or from the gaps in its text."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from dataclasses import replace

from coreclue.documents.pdf.page import Line, Rect, Shape, Span, Table, around, rows_of
from coreclue.documents.prose import BULLET


def gutters(lines: Iterable[Line]) -> list[float]:
    """The middle of each upright strip of white that runs past all the lines."""
    found, edge = [], None
    for line in sorted(lines, key=lambda each: each.left):
        if edge is not None and line.left - edge > 3:
            found.append((edge + line.left) / 2)
        edge = line.right if edge is None else max(edge, line.right)
    return found


def cells_of(lines: Iterable[Line], walls: Sequence[float]) -> list[list[Line]]:
    cells: list[list[Line]] = [[] for _ in range(len(walls) + 1)]
    for row in rows_of(lines):
        for line in row:
            cells[bisect(walls, line.left + 1)].append(line)
    return cells


def _distinct(edges: Iterable[float]) -> list[float]:
    kept: list[float] = []
    for edge in sorted(edges):
        if not kept or edge - kept[-1] > 5:
            kept.append(edge)
    return kept


def ruled_table(rect: Rect, shapes: Sequence[Shape], lines: Sequence[Line]) -> Table | None:
    """The table that touching rules or shaded cells make, if they make one."""
    straight = [shape.rect for shape in shapes if shape.kind in ("rule", "panel")]
    uprights = [
        (x, each)
        for each in straight
        if each.height > 8
        for x in ((each.left, each.right) if each.width > 9 else ((each.left + each.right) / 2,))
        if rect.left + 12 < x < rect.right - 12
        and any(line.left > x - 2 and each.top < line.base < each.bottom for line in lines)
        and any(line.right < x + 2 and each.top < line.base < each.bottom for line in lines)
    ]
    if not uprights:
        return None
    _, top, _, bottom = around(each for _, each in uprights)
    walls = _distinct(x for x, _ in uprights)
    floors = _distinct(y for each in straight if each.width > 9 for y in (each.top, each.bottom))
    bands: dict[int, list[Line]] = {}
    for line in lines:
        if top < line.base < bottom + 1:
            bands.setdefault(bisect(floors, line.base - line.style.size / 3), []).append(line)
    rows = [cells_of(bands[band], walls) for band in sorted(bands)]
    # With no rules between its rows, only the gaps in the text can tell them apart.
    if not rows or (len(rows) < 3 and min(map(len, rows[-1])) > 2):
        return None
    # A row alone has been parted from its table by the end of a column, if rules enclose each of its cells.
    if len(rows) == 1 and not (all(rows[0]) and all(shape.kind == "rule" for shape in shapes)):
        return None
    return Table(Rect(rect.left, top, rect.right, bottom), lines[0].page, rows)


def is_row(band: Sequence[Line]) -> bool:
    """Whether the band has text side by side that is short enough to be cells."""
    heights = sorted(map(len, cells_of(band, gutters(band))))
    sizes = [line.style.size for line in band]
    return len(heights) > 1 and max(sizes) < 1.5 * min(sizes) and heights[-1] < 15 and heights[-2] < 8


def is_next_row(rows: Sequence[Sequence[Line]], band: Sequence[Line]) -> bool:
    """Whether the band keeps to the columns of the rows above it, as another row or a wrapped cell."""
    above = [line for row in rows for line in row]
    walls, kept, own = gutters(above), gutters([*above, *band]), gutters(band)
    if own:
        return is_row(band) and len(kept) >= min(len(walls), len(own))
    first = band[0]
    close = first.base - max(line.base for line in rows[-1]) < 1.7 * first.style.size
    return close and len(kept) >= len(walls) > 0 and first.left > walls[0] and not BULLET.match(first.text)


def unruled_table(bands: Sequence[Sequence[Line]]) -> Table | None:
    """The table that these bands of text make, if they are not columns of prose."""
    lines = [line for band in bands for line in band]
    below = gutters(line for band in bands[1:] for line in band)
    if len(below) > len(gutters(lines)):
        bands = [[part for line in bands[0] for part in _parted(line, below)], *bands[1:]]
        lines = [line for band in bands for line in band]
    walls = gutters(lines)
    rows: list[list[list[Line]]] = []
    for band in bands:
        cells = cells_of(band, walls)
        if rows and _continues(rows[-1], cells):
            for cell, more in zip(rows[-1], cells, strict=True):
                cell += more
        else:
            rows.append(cells)
    columns = cells_of(lines, walls)
    wordy = all(sum(len(line.text) for line in column) > 24 * len(column) for column in columns)
    running = sum(line.text[0].islower() for line in columns[0]) * 3 > len(columns[0])
    if len(rows) < 2 or not walls or (wordy and running):
        return None
    return Table(around(line.rect for line in lines), lines[0].page, rows)


def _parted(line: Line, walls: Sequence[float]) -> list[Line]:
    """Parts a header's line at a space that is on a wall, since the names of narrow columns may nearly touch."""
    letter = (line.right - line.left) / len(line.text)
    for wall in walls:
        place = (wall - line.left) / letter - 0.5
        spaces = [at for at, each in enumerate(line.text) if each == " " and 0 < at < len(line.text) - 1]
        at = min(spaces, key=lambda at: abs(at - place), default=0)
        if at and line.left < wall < line.right and abs(at - place) < 2.5:
            first = replace(line, spans=[Span(line.text[:at], line.style)], right=wall - 2)
            rest = replace(line, spans=[Span(line.text[at + 1 :], line.style)], left=wall + 2)
            return [first, *_parted(rest, walls)]
    return [line]


def _continues(row: Sequence[Sequence[Line]], cells: Sequence[Sequence[Line]]) -> bool:
    """Whether the cells hold the wrapped ends of those in the row above."""
    first = next(cell[0] for cell in cells if cell)
    close = first.base - max(line.base for cell in row for line in cell) < 1.6 * first.style.size
    return close and (not cells[0] or (sum(map(bool, cells)) == 1 and first.text[0].islower()))
