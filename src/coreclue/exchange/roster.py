"""Reads a party from a spreadsheet saved as CSV or TSV, with a character to each column or to each row."""

import csv
import io
import re
from pathlib import Path
from typing import NamedTuple

from coreclue.content.text import read_text
from coreclue.model.character import Sheet
from coreclue.model.errors import BadInput
from coreclue.model.names import find, fold, tidy
from coreclue.model.ruleset import Ruleset

MAX_CELLS, MAX_CHARACTERS, MAX_RATING = 200_000, 100, 1000

_NUMBER = r"[+-]?\d{1,9}(?:[.,]0{1,2})?"
_RATING = re.compile(rf"'?(?:({_NUMBER}) ?(?:/|of) ?)?({_NUMBER})(?: ?\(\D*\))?")
_NOTHING = re.compile(r"[-–—.]*|n/?a|none|null|no", re.I)
_NAMES = re.compile(r"(?:(?:character|investigator|pc)s?(?: ?name)?|name|abilit(?:y|ies)|skills?):?", re.I)
_SUMS = re.compile(
    r"(?:.* )?(?:(?:sub)?totals?|sum|average|best|max(?:imum)?|points(?: \w+)?|coverage)\b.*|party|count",
    re.I,
)
_REMARKS = re.compile(
    r"(?:notes?|comments?|category|type|kind|group|player(?: name)?|occupation|drive"
    r"|age|id|no\.?|#|description):?",
    re.I,
)


class _Cell(NamedTuple):
    text: str
    line: int
    column: int


_Grid = list[list[_Cell]]


def read_roster(path: Path, ruleset: Ruleset) -> list[Sheet]:
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
        raise BadInput(f"Coreclue cannot read {path}. Save it as CSV and try again.")
    return parse_roster(read_text(path), str(path), ruleset)


def parse_roster(text: str, name: str, ruleset: Ruleset) -> list[Sheet]:
    """`name` is the file's, for messages. Abilities keep her names, apart from case and spacing."""
    # Whichever separator and way round puts the most abilities in one column is right.
    grids = [_grid(text, name, separator) for separator in ",;\t|"]
    grids += [[list(column) for column in zip(*grid, strict=True)] for grid in grids]
    choices = [
        (len({fold(cell.text) for cell in column if ruleset.known(_label(cell))}), len(grid[0]) > 1, grid, at)
        for grid in grids
        for at, column in enumerate(zip(*grid, strict=True))
    ]
    count, _, grid, at = max(choices, key=lambda choice: choice[:2], default=(0, False, [], 0))
    if not count:
        raise BadInput(
            f"{name} names no ability that this ruleset knows."
            " Put abilities down the first column and characters along the top, or the other way round."
        )
    return _Roster(name, ruleset, grid, at).sheets()


def _label(cell: _Cell) -> str:
    return cell.text.strip(":* ")


def _grid(text: str, name: str, separator: str) -> _Grid:
    source = io.StringIO(text.removeprefix("\ufeff"), newline=None)
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
    try:
        rows = [(reader.line_num, row) for row in reader if any(cell.strip() for cell in row)]
    except csv.Error as error:
        raise BadInput(f"{name}, line {reader.line_num}: this is not CSV ({error}).") from None
    width = max((n for _, row in rows for n, cell in enumerate(row, 1) if cell.strip()), default=0)
    if width * len(rows) > MAX_CELLS:
        raise BadInput(f"{name} has more than {MAX_CELLS:,} cells, which is too many for a party.")
    return [
        [_Cell(_clean(cell), line, column) for column, cell in enumerate((row + [""] * width)[:width], 1)]
        for line, row in rows
    ]


def _clean(cell: str) -> str:
    text = tidy(re.sub(r"[\u200b\ufeff]|\x1b\[[\d;]*m|</?[bi]>|&nbsp;", "", cell).replace("−", "-"))
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


class _Roster:
    """A grid turned so that abilities run down the column `at`."""

    def __init__(self, name: str, ruleset: Ruleset, grid: _Grid, at: int) -> None:
        self.name, self.ruleset, self.at = name, ruleset, at
        first = next(n for n, row in enumerate(grid) if ruleset.known(_label(row[at])))
        above = [row for row in grid[:first] if any(map(_is_word, self._others(row)))]
        if not above:
            raise self._trouble(grid[first][at], "no characters' names come before this. Add them.")
        named = [row for row in above if _NAMES.fullmatch(row[at].text)]
        # "Name" outranks "Ability", whose row may only say "Rating".
        named.sort(key=lambda row: not re.match("abil|skill", row[at].text, re.I))
        plain = [row for row in above if not _REMARKS.fullmatch(row[at].text)] or above
        self.header = (named or sorted(plain, key=lambda row: sum(map(_is_word, self._others(row)))))[-1]
        self.rows = [row for row in grid[grid.index(self.header) + 1 :] if self._is_rated(row)]

    def _others(self, row: list[_Cell]) -> list[_Cell]:
        return row[: self.at] + row[self.at + 1 :]

    def _trouble(self, cell: _Cell, what: str) -> BadInput:
        return BadInput(f"{self.name}, line {cell.line}, column {cell.column}: {what}")

    def _is_rated(self, row: list[_Cell]) -> bool:
        label, cells = _label(row[self.at]), self._others(row)
        if self.ruleset.known(label) or fold(label) in ("armor", "armour"):
            return True
        summed = any(_SUMS.fullmatch(cell.text) for cell in row[: self.at + 1])
        repeated = [cell.text for cell in row] == [cell.text for cell in self.header]
        if summed or repeated or _REMARKS.fullmatch(label):
            return False
        # Numbers with no label at all are sums too.
        return bool(label) and any(_RATING.fullmatch(cell.text) for cell in cells)

    def sheets(self) -> list[Sheet]:
        sheets: dict[str, Sheet] = {}
        for index in range(len(self.header)):
            head, cells = self.header[index], [row[index] for row in self.rows]
            numbers = any(_RATING.fullmatch(cell.text) for cell in cells)
            if (
                _SUMS.fullmatch(head.text)
                or _REMARKS.fullmatch(head.text)
                or head.text == self.header[self.at].text
            ):
                continue
            # Before the abilities there may be categories, or unnamed row numbers.
            if index <= self.at and not (numbers and head.text):
                continue
            if not numbers and (not head.text or not any(0 < len(cell.text) < 7 for cell in cells)):
                continue
            if not head.text:
                raise self._trouble(head, "these ratings have no character's name. Add one, or delete them.")
            if fold(head.text) in sheets:
                raise self._trouble(head, f'"{head.text}" is here twice. Give each character one place.')
            if len(sheets) == MAX_CHARACTERS:
                raise self._trouble(head, f"there are more than {MAX_CHARACTERS} characters.")
            sheets[fold(head.text)] = self._sheet(head.text, cells)
        if not sheets:
            raise BadInput(f"{self.name} has abilities but no ratings. Give each character's as numbers.")
        return list(sheets.values())

    def _sheet(self, name: str, cells: list[_Cell]) -> Sheet:
        sheet, spellings = Sheet(name), self.ruleset.spellings()
        ratings: dict[str, int] = {}
        pools: dict[str, int] = {}
        for row, cell in zip(self.rows, cells, strict=True):
            label = _label(row[self.at])
            if _NOTHING.fullmatch(cell.text):
                continue
            if fold(label) in ("armor", "armour"):
                sheet = sheet.but(
                    armor=find(cell.text, self.ruleset.armor) or self._numbers(cell, name, label)[1]
                )
                continue
            pool, rating = self._numbers(cell, name, label)
            ability = (self.ruleset.known(label) and find(label, spellings)) or label
            if fold(label) == "hitthreshold":
                sheet = sheet.but(hit_threshold=rating)
            elif rating and ratings.setdefault(ability, rating) != rating:
                what = f"{name} already has {ability} {ratings[ability]}, and here has {rating}. Keep one."
                raise self._trouble(cell, what)
            elif rating and pool != rating:
                pools[ability] = pool
        return sheet.but(ratings=ratings, pools=pools)

    def _numbers(self, cell: _Cell, name: str, label: str) -> tuple[int, int]:
        """The pool and the rating."""
        what = f'{name}\'s {label} is "{cell.text[:40]}"'
        found = _RATING.fullmatch(cell.text)
        if not found:
            dated = re.search(r"\d[-/.]\d+[-/.]\d|\d[- ][A-Za-z]{3}$|^[A-Za-z]{3}[- ]\d", cell.text)
            hint = " The spreadsheet may have turned it into a date." if dated else ""
            raise self._trouble(cell, f"{what}. Write a whole number, or pool/rating such as 6/8.{hint}")
        pool, rating = (int(re.split("[.,]", part)[0]) for part in (found[1] or found[2], found[2]))
        if not 0 <= rating <= MAX_RATING or pool < -MAX_RATING:
            raise self._trouble(cell, f"{what}. A rating is from 0 to {MAX_RATING:,}.")
        if pool > rating:
            raise self._trouble(
                cell, f"{what}, a pool above its rating. Write the pool first: {rating}/{pool}."
            )
        return pool, rating


def _is_word(cell: _Cell) -> bool:
    return not _NOTHING.fullmatch(cell.text) and not _RATING.fullmatch(cell.text)
