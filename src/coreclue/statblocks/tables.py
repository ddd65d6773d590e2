"""Reads a table as fields: one character in pairs of cells, or one to each row, or one to each column."""

import re
from collections.abc import Iterator, Sequence

from coreclue.model.ruleset import Ruleset
from coreclue.statblocks.fields import RATINGS, Field, read_fields
from coreclue.statblocks.lines import Line, is_part, is_title, name_in
from coreclue.statblocks.ratings import count_known, is_rated, items, read_rating
from coreclue.statblocks.words import LISTS, bare, key_of

_MOST_CELLS = 5000

# Each row's number in the file, and its cells.
_Rows = list[tuple[int, list[str]]]


def table_fields(lines: Sequence[Line], ruleset: Ruleset) -> list[tuple[int, Field]]:
    """Each field with its line number; a "name" starts each character. Empty for any other kind of table."""
    if sum(len(line.cells) for line in lines) > _MOST_CELLS:
        return []
    rows = [(line.number, list(line.cells)) for line in lines]
    if not any(rows[0][1]) and len(rows) > 1:
        del rows[0]
    header = rows[0][1]
    across = [cell for cell in header[1:] if _is_label(cell, ruleset)]
    down = [row for _, row in rows[1:] if _is_label(row[0], ruleset)]
    words_only = len(rows) > 1 and not re.search(r"\d", "".join(header[1:]))
    if words_only and across and len(down) * 2 < len(rows):
        fields = list(_by_rows(rows, ruleset))
    elif len(down) > 1 and _has_names(header, ruleset):
        fields = list(_by_columns(rows, ruleset))
    else:
        fields = list(_in_pairs(rows, ruleset))
    figures = {number for number, field in fields if field.key and re.search(r"\d", field.value)}
    # A list of prices or powers has numbers too, but few of its names are abilities.
    found = (read_rating(item) for _, field in fields if field.key in RATINGS for item in items(field.value))
    names = [each.name for each in found if each]
    known = [name for name in names if ruleset.known(name)]
    if len(known) * 4 < len(names) and not any(map(ruleset.track_of, known)):
        return []
    return fields if figures and len(figures) * 3 >= len(rows) else []


def _is_label(cell: str, ruleset: Ruleset) -> bool:
    return bool(key_of(cell) or ruleset.known(bare(cell)))


def _is_column_heading(cell: str) -> bool:
    return bare(cell).casefold() in LISTS["columns"]


def _has_names(header: list[str], ruleset: Ruleset) -> bool:
    corner = not header[0] or _is_column_heading(header[0]) or key_of(header[0]) == "name"
    named = all(is_title(c) and not (_is_column_heading(c) or _is_label(c, ruleset)) for c in header[1:])
    rated = any(count_known(cell, ruleset) for cell in header)
    return named and not rated and len(header) > (1 if corner else 2)


def _by_rows(rows: _Rows, ruleset: Ruleset) -> Iterator[tuple[int, Field]]:
    header = rows[0][1]
    named = key_of(header[0]) == "name" or not _is_label(header[0], ruleset)
    for number, row in rows[1:]:
        yield number, Field("name", row[0] if named else "")
        for label, value in list(zip(header + [""] * len(row), row, strict=False))[named:]:
            yield from ((number, field) for field in _pair(label, value, ruleset))


def _by_columns(rows: _Rows, ruleset: Ruleset) -> Iterator[tuple[int, Field]]:
    for column, name in enumerate(rows[0][1][1:], 1):
        yield rows[0][0], Field("name", name)
        for number, row in rows[1:]:
            yield from ((number, field) for field in _pair(row[0], "".join(row[column:][:1]), ruleset))
            yield from ((number, Field("", cell, row[0])) for cell in row[len(rows[0][1]) :] if cell)


def _in_pairs(rows: _Rows, ruleset: Ruleset) -> Iterator[tuple[int, Field]]:
    for place, (number, row) in enumerate(rows):
        cells = [cell for cell in row if cell]
        if len(cells) > 1 and _is_column_heading(cells[0]) and _is_column_heading(cells[1]):
            continue
        titled = len(cells) == 1 or (not place and not re.search(r"\d", "".join(cells[1:])))
        if cells and titled and is_title(name_in(cells[0])) and not read_fields(cells[0], ruleset):
            if not (is_part(cells[0]) or _is_label(cells[0], ruleset)):
                yield number, Field("name", name_in(cells[0]))
            yield from ((number, Field("", cell)) for cell in cells[1:] if not _is_column_heading(cell))
        else:
            yield from ((number, field) for field in _row(row, ruleset))


def _row(cells: list[str], ruleset: Ruleset) -> Iterator[Field]:
    at, label = 0, ""
    while at < len(cells):
        cell, value = cells[at], "".join(cells[at + 1 : at + 2])
        paired = _is_label(cell, ruleset) or (value and len(cell) <= 40 and not re.search(r"\d|: ", cell))
        if cell and paired:
            label = cell
            yield from _pair(cell, value, ruleset)
        elif cell:
            yield from read_fields(cell, ruleset) or [Field("", cell, label)]
        at += 2 if cell and paired else 1


def _pair(label: str, value: str, ruleset: Ruleset) -> list[Field]:
    label = label.rstrip(": ")
    if value.strip(" -–—") == "":
        return [Field(key, "", label)] if (key := key_of(label)) in RATINGS else []
    if fields := read_fields(f"{label}: {value}" if label else value, ruleset):
        return [field for field in fields if field.key != "name" or key_of(label) == "name"]
    rated = is_rated(f"{label} {value}", ruleset) and not _is_column_heading(label)
    return [Field("abilities", f"{label} {value}") if rated else Field("", value, label)]
