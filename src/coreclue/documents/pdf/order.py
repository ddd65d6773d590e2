"""Puts a page in reading order, and gives each line the margins of its column.

White space says where the columns are. Where it allows two readings, as above and below a short heading
that spans the page, the order in which the text was drawn decides.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, groupby

from coreclue.documents.pdf.page import Box, Float, Item, Line, Span, Style, around, body_style
from coreclue.documents.pdf.tables import cells_of, gutters, unruled_table

_Band = list[Line]


def arrange(lines: Sequence[Line], floats: Sequence[Float], body: Style) -> list[Item]:
    asides: list[Float] = []
    items = _column(lines, body, asides, 0) if lines else []
    for each in sorted([*floats, *asides], key=lambda each: (each.rect.top, each.rect.left)):
        items.insert(_place(each, items), each)
        _wrap_round(each, items)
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
    sections: list[list[_Band]] = []
    held: list[Line] = []
    for strip in strips:
        if held and gutters(held) and gutters(held + strip):
            sections[-1].append(strip)
            held += strip
            continue
        run, held = [strip], list(strip)
        # One column may start higher than the other.
        while gutters(held) and sections and len(sections[-1]) == 1 and gutters(held + sections[-1][0]):
            run.insert(0, sections.pop()[0])
            held += run[0]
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
    return min(shared or [line.left for line in text]), max(line.right for line in text)


def _column(lines: Sequence[Line], body: Style, asides: list[Float], depth: int) -> list[Item]:
    margins = _margins(lines, body)
    for line in lines:
        line.margins = margins
    items: list[Item] = []
    for strips in _sections(_strips(lines)):
        walls = gutters(line for strip in strips for line in strip)
        if not walls or depth > 6:
            items += [line for strip in strips for line in cells_of(strip, ())[0]]
            continue
        for part in _parts(_bands(strips), walls):
            items += _side_by_side(part, body, asides, depth) if isinstance(part, list) else [part]
    return items


def _parts(bands: Sequence[_Band], walls: Sequence[float]) -> list[_Band | Float]:
    """Tables, and bands that are each to be read column by column."""
    kinds: list[bool] = []
    for band in bands:
        cells = cells_of(band, walls)
        tall = sum(len(cell) > 7 for cell in cells) > 1 or max(map(len, cells)) > 14
        wrapped = bool(kinds) and kinds[-1] and not cells[0]
        kinds.append(not tall and (wrapped or bool(gutters(band))))
    parts: list[_Band | Float] = []
    for tabular, run in groupby(zip(kinds, bands, strict=True), lambda each: each[0]):
        rows = [band for _, band in run]
        if tabular and (table := unruled_table(rows)):
            parts.append(table)
            continue
        # Prose that was drawn straight across its columns is still read down them.
        for band in [[line for row in rows for line in row]] if tabular else rows:
            last = parts[-1] if parts else None
            if isinstance(last, list) and not (
                _reaches(last, walls[0]) and min(line.left for line in band) < walls[0]
            ):
                last += band
            else:
                parts.append(band)
    return parts


def _reaches(band: _Band, wall: float) -> bool:
    return any(line.left > wall for line in band)


def _side_by_side(band: _Band, body: Style, asides: list[Float], depth: int) -> list[Item]:
    walls = gutters(band)
    if not walls:
        return (
            [line for strip in _strips(band) for line in _joined(strip)]
            if not any(gutters(strip) for strip in _strips(band))
            else _column(band, body, asides, depth + 1)
        )
    columns = cells_of(band, walls)
    if all(len(column) == 1 for column in columns) and len(_strips(band)) == 1:
        return list(_joined(band))
    widths = [around(line.rect for line in column).width for column in columns]
    items: list[Item] = []
    for column, width in zip(columns, widths, strict=True):
        inner = _column(column, body, asides, depth + 1)
        style = body_style(column)
        beside_text = body_style(columns[widths.index(max(widths))]).like(body)
        if width < 0.65 * max(widths) and beside_text and (not style.like(body) or style.italic):
            if style.size > 1.12 * body.size:
                # Headings that hang in the margin.
                items += inner
            else:
                asides += _margin_notes(column, body)
        else:
            items += inner
    if (
        any(
            body_style(column).size > 1.12 * body.size and width < 0.65 * max(widths)
            for column, width in zip(columns, widths, strict=True)
        )
        and len(columns) == 2
    ):
        items.sort(
            key=lambda item: (
                item.rect.top
                - (body.size if isinstance(item, Line) and item.style.size > 1.12 * body.size else 0)
            )
        )
    return items


def _joined(strip: _Band) -> list[Line]:
    """A single row with gaps in it, as one line."""
    first, *rest = cells_of(strip, ())[0]
    if not gutters(strip):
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


def _span_of(item: Item) -> tuple[float, float]:
    return item.margins if isinstance(item, Line) else (item.rect.left, item.rect.right)


def _place(each: Float, items: Sequence[Item]) -> int:
    """Where a box, table or picture comes: after what is above it in its column."""
    rect = each.rect
    spans = [_span_of(item) for item in items]
    shared = [min(right, rect.right) - max(left, rect.left) for left, right in spans]
    own = [at for at, (left, right) in enumerate(spans) if shared[at] > 0.3 * min(rect.width, right - left)]
    if not own and items:
        left, right = spans[nearest := shared.index(max(shared))]
        if rect.width > 0.7 * (right - left):
            return len(items) if rect.left > left else 0
        own = [at for at, span in enumerate(spans) if span == spans[nearest]]
    above = [at for at in own if items[at].rect.top < rect.top + 2]
    below = [at for at in own if at not in above]
    if above and below:
        # At the top of a later column, what is above may be a heading that spans them all.
        upper, lower = spans[above[-1]], spans[below[0]]
        if lower[0] - upper[0] > (upper[1] - upper[0]) / 4 and below[0] > above[-1]:
            return below[0]
    return above[-1] + 1 if above else below[0] if below else 0


def _wrap_round(each: Float, items: Sequence[Item]) -> None:
    """Narrows the margins of lines that run beside it, so that they do not seem short or indented."""
    rect = each.rect
    lines = [
        item
        for item in items
        if isinstance(item, Line) and item.rect.top < rect.bottom + 14 and item.base > rect.top - 8
    ]
    after = [line for line in lines if line.margins[0] < rect.right - 5 <= line.left]
    for line in after:
        line.margins = min(other.left for other in after), line.margins[1]
    before = [
        line
        for line in lines
        if line.right <= rect.left + 5 < line.margins[1] and line.margins[0] < rect.left - 40
    ]
    for line in before:
        line.margins = line.margins[0], max(other.right for other in before)
