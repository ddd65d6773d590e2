"""Reshapes a roster with separate pool cells, or a row for each rating, to one cell for each character and ability."""

import re

from coreclue.exchange.cells import MAX_CELLS, NOTHING, Cell, Grid
from coreclue.exchange.import_result import ImportResult
from coreclue.model.names import fold, shortened

_POOL = re.compile(r"(?:(.+?)[ :-]{1,3})?\(?(?:pool|current)\)?|current (.+)", re.I)
_RATING = re.compile(r"(?:(.+?)[ :-]{1,3})?\(?ratings?\)?", re.I)
# Max is also somebody's name, so it means a rating only where there is a pool to go with it.
_MOST = re.compile(r"(?:(.+?)[ :-]{1,3})?\(?max(?:imum)?\)?|max(?:imum)? (.+)", re.I)
_WHO = re.compile(r"(?:character|investigator|pc)(?: name)?|name", re.I)
_NUMBER = re.compile(r"(-?\d{1,9})(?:[.,]00?)?(?![\d.,])")
_HEADER_ROWS = 10


def turned(grid: Grid) -> Grid:
    return [list(column) for column in zip(*grid, strict=True)]


def simplified(grid: Grid, at: int, first: int, file: str, result: ImportResult) -> tuple[Grid, int]:
    """The reshaped grid, and the column of its abilities. In `grid` they run down `at` from the row `first`."""
    top = range(max(0, first - _HEADER_ROWS), first)
    listed = next((n for n in top if _is_long(grid[n], at)), None)
    columns, abilities = turned(grid), grid[first][at]
    for heading in top if listed is None else [listed]:
        columns = _with_pools(columns, heading)
    # The abilities' own column may be headed "Pool", and must not be joined to another.
    kept = (n for n, column in enumerate(columns) if column[first] is abilities)
    if (place := next(kept, None)) is not None:
        grid, at = turned(columns), place
    if listed is not None and _is_long(grid[listed], at):
        grid, at = _wide(grid[listed:], at, file, result), 0
    elif first:
        grid[first - 1] = [_bare(cell) for cell in grid[first - 1]]
    grid = _with_pools(grid, at)
    for row in grid:
        # "Health Rating" is Health, but Credit Rating is an ability's whole name.
        if not result.ruleset.known(row[at].label) and result.ruleset.known(_bare(row[at]).text):
            row[at] = _bare(row[at])
    return grid, at


def _subject(pattern: re.Pattern[str], cell: Cell) -> str | None:
    """Whose pool or rating a heading says it is: "" if it does not say, and None if it is neither."""
    found = pattern.fullmatch(cell.label) if len(cell.text) < 100 else None
    return next(filter(None, found.groups()), "") if found else None


def about(heading: Cell) -> str:
    """The heading without any word such as "Pool" or "Max"."""
    return next(filter(None, (_subject(each, heading) for each in (_POOL, _RATING, _MOST))), heading.label)


def _bare(cell: Cell) -> Cell:
    subject = _subject(_RATING, cell)
    return cell if subject is None else cell._replace(text=subject)


def _with_pools(lines: Grid, label: int) -> Grid:
    """Joins "Health Pool" to "Health", and "Pool" to the "Rating" beside it."""
    subjects = [_rated(line[label]) for line in lines]
    named = {fold(subject): n for n, subject in enumerate(subjects) if subject}
    named |= {fold(line[label].label): n for n, line in enumerate(lines) if subjects[n]}
    joined: dict[int, int] = {}
    for n, line in enumerate(lines):
        if (subject := _subject(_POOL, line[label])) is not None:
            beside = [m for m in (n - 1, n + 1) if 0 <= m < len(lines) and subjects[m] == ""]
            rivals = [named[fold(subject)]] if fold(subject) in named else [] if subject else beside
            if (rating := next((m for m in rivals if m not in joined), None)) is not None:
                joined[rating] = n
    result, pools = list(lines), set(joined.values())
    for rating, pool in joined.items():
        result[rating] = list(map(_joined, lines[rating], lines[pool]))
        heading = lines[rating][label]
        result[rating][label] = heading._replace(text=_subject(_POOL, lines[pool][label]) or "Rating")
    return [line for n, line in enumerate(result) if n not in pools]


def _rated(heading: Cell) -> str | None:
    subjects = (_subject(_RATING, heading), _subject(_MOST, heading), heading.label or None)
    return next((subject for subject in subjects if subject is not None), None)


def _joined(rating: Cell, pool: Cell) -> Cell:
    if NOTHING.fullmatch(pool.text) or pool.text == rating.text:
        return rating
    written = "0" if NOTHING.fullmatch(rating.text) else rating.text
    if (left := _NUMBER.fullmatch(pool.text)) and (full := _NUMBER.match(written)):
        return rating._replace(text=f"{full[0]} (pool {left[1]}){written[full.end() :]}")
    words = f"{rating.text} {pool.text}".strip()
    return pool._replace(text=words, whole=words)


def _is_long(header: list[Cell], at: int) -> bool:
    """Whether the headings are for a table with one row for each ability of each character."""
    labels = [cell.label for n, cell in enumerate(header) if n != at]
    return any(map(_WHO.fullmatch, labels)) and "rating" in map(fold, labels)


def _wide(grid: Grid, at: int, file: str, result: ImportResult) -> Grid:
    header, *rows = grid
    who = next(n for n, cell in enumerate(header) if n != at and _WHO.fullmatch(cell.label))
    rating = next(n for n, cell in enumerate(header) if fold(cell.label) == "rating")
    for n, cell in enumerate(header):
        if n not in (who, at, rating) and any(row[n].text for row in rows):
            result.warn(cell.place(file), f'the column "{shortened(cell.text, 40)}" is left out.')
    names: dict[str, Cell] = {}
    entries: list[tuple[str, Cell, Cell]] = []
    name = None
    for row in rows:
        # A name may be written only on its first row.
        name = row[who] if row[who].text or name is None else name
        if row[at].text:
            names.setdefault(fold(name.text), name)
            entries.append((fold(name.text), row[at], row[rating]))
    # A repeated ability takes a new line, so that the reader can say so.
    lines: dict[tuple[str, int], tuple[Cell, dict[str, Cell]]] = {}
    seen: dict[tuple[str, str], int] = {}
    for key, ability, cell in entries:
        turn = seen[key, fold(ability.text)] = seen.get((key, fold(ability.text)), 0) + 1
        lines.setdefault((fold(ability.text), turn), (ability, {}))[1][key] = cell
    if len(lines) * len(names) > MAX_CELLS:
        raise header[who].trouble(file, "there are too many characters and abilities under this.")
    blank = header[at]._replace(text="", whole="")
    body = [[ability, *(cells.get(key, blank) for key in names)] for ability, cells in lines.values()]
    return [[header[who], *names.values()], *body]
