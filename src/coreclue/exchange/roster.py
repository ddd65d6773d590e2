"""Reads a party from a spreadsheet, with a character to each column or to each row."""

import re
from collections.abc import Sequence

from coreclue.exchange.cells import NOTHING, RATING, Cell, Grid, SheetReader, grid_of, split
from coreclue.exchange.import_result import ImportResult
from coreclue.exchange.roster_shapes import about, simplified, turned
from coreclue.model.errors import BadInput
from coreclue.model.names import fold

_NAMES = re.compile(r"(?:(?:character|investigator|pc)s?(?: ?name)?|name|abilit(?:y|ies)|skills?):?", re.I)
_SUMS = re.compile(
    r"(?:.* )?(?:(?:sub)?totals?|sum|average|points(?: \w+)?|coverage)\b.*"
    r"|(?:party|group|team)(?: best| max)?|count|maximum|highest",
    re.I,
)
# Headings of a total that are also people's names. Such a column is a total only if its numbers agree.
_MAYBE_SUMS = re.compile("max|best", re.I)
# No rating is this large, or in money.
_AMOUNT = re.compile(
    r"(?!1000$)[$£€]?(?:\d{4,}|\d{1,3}(?:[.,]\d{3})+)(?:[.,]\d\d)?|[$£€] ?[\d.,]+|\d+[.,]\d[1-9]|\d+[.,][1-9]0"
)
_COMMENTS = r"notes?|comments?|remarks?"
_REMARKS = re.compile(
    rf"(?:{_COMMENTS}|category|type|kind|group|player(?: name)?|occupation|drive"
    r"|age|id|no\.?|#|description):?",
    re.I,
)


def no_abilities(name: str) -> BadInput:
    return BadInput(
        f"{name} names no ability that this ruleset knows."
        " Put abilities down the first column and characters along the top, or the other way round."
    )


class Roster:
    """A grid turned so that abilities run down the column `at`."""

    def __init__(self, name: str, result: ImportResult, grid: Grid, at: int) -> None:
        self.name, self.result, self.grid, self.at = name, result, grid, at

    @staticmethod
    def in_text(text: str, name: str, result: ImportResult) -> "Roster | None":
        separators = [separator for separator in ",;\t|" if separator in text] or [","]
        return Roster._best([split(text, name, separator) for separator in separators], name, result)

    @staticmethod
    def in_rows(rows: Sequence[Sequence[str]], name: str, result: ImportResult) -> "Roster | None":
        return Roster._best([grid_of(enumerate(rows, 1), name)], name, result)

    @staticmethod
    def _best(grids: list[Grid], name: str, result: ImportResult) -> "Roster | None":
        """The grid, either way round, that has the most abilities in one column; or None if none has any."""
        grids += [turned(grid) for grid in grids]

        def merit(grid: Grid, at: int) -> tuple[int, bool, bool]:
            abilities = {fold(row[at].text) for row in grid if _heads(row[at], result)}
            # With only one ability, the way round that leaves room for names above it.
            return len(abilities), len(grid[0]) > 1, not _heads(grid[0][at], result)

        choices = [(merit(grid, at), grid, at) for grid in grids if grid for at in range(len(grid[0]))]
        (count, *_), grid, at = max(choices, key=lambda choice: choice[0], default=((0, False, False), [], 0))
        return Roster(name, result, grid, at) if count else None

    def numbers(self) -> int:
        """How many ratings stand beside abilities. Running text has none."""
        rows = (row for row in self.grid if self.result.ruleset.known(row[self.at].label))
        return sum(bool(RATING.fullmatch(cell.text)) for row in rows for cell in self._others(row))

    def has_names(self) -> bool:
        """Whether there is a row that could hold the characters' names."""
        try:
            return bool(self._header())
        except BadInput:
            return False

    def _others(self, row: list[Cell]) -> list[Cell]:
        return row[: self.at] + row[self.at + 1 :]

    def _first(self) -> int:
        first = next((n for n, row in enumerate(self.grid) if _heads(row[self.at], self.result)), None)
        if first is None:
            raise no_abilities(self.name)
        return first

    def _header(self) -> list[Cell]:
        """The row that holds the characters' names."""
        grid, at, first = self.grid, self.at, self._first()
        above = [row for row in grid[:first] if any(map(_is_word, self._others(row)))]
        # Names may follow the abilities, in a last column.
        named = [row for row in above if _NAMES.fullmatch(row[at].text)] or [
            row for row in grid if re.fullmatch("(?i)(?:character )?name|character", row[at].label)
        ]
        if not above and not named:
            raise grid[first][at].trouble(self.name, "no characters' names come before this. Add them.")
        # "Name" outranks "Ability", whose row may only say "Rating".
        named.sort(key=lambda row: not re.match("abil|skill", row[at].text, re.I))
        plain = [row for row in above if not _REMARKS.fullmatch(row[at].text)] or above
        return (named or sorted(plain, key=lambda row: sum(map(_is_word, self._others(row)))))[-1]

    def _role(self, row: list[Cell], header: list[Cell]) -> str:
        """What a row holds: "ability", "field", "remark", or "" for a total or a title."""
        head, cells = row[self.at], self._others(row)
        if self.result.ruleset.known(head.label):
            return "ability"
        if all(cell.text in ("", top.text) for cell, top in zip(row, header, strict=True)) or not head.label:
            return ""
        if head.field:
            return "field"
        if _NAMES.fullmatch(head.text) and head.text == header[self.at].text:
            raise head.trouble(self.name, "a second table starts here. Save each in a file of its own.")
        if any(_SUMS.fullmatch(cell.text) for cell in (head, *row[: self.at])) or _MAYBE_SUMS.fullmatch(
            head.text
        ):
            return ""
        rated = any(RATING.fullmatch(cell.text) for cell in cells)
        if (
            rated
            and not _REMARKS.fullmatch(head.label)
            and any(_AMOUNT.fullmatch(cell.text) for cell in cells)
        ):
            what = f'"{head.label}" holds amounts and not ratings, so it goes into the GM notes.'
            self.result.warn(head.place(self.name), what)
            return "remark"
        return "ability" if rated and not _REMARKS.fullmatch(head.label) else "remark"

    def _role_before_names(self, row: list[Cell], header: list[Cell]) -> str:
        """A row above the names is a title, unless it says what it holds. A column to their left is never one."""
        head = row[self.at]
        if _heads(head, self.result) or _REMARKS.fullmatch(head.label):
            return self._role(row, header)
        if not self._has_a_character_to_each_row():
            return "field" if head.field and head.field != header[self.at].field else ""
        role = self._role(row, header)
        # Figures that no ability is called after are more likely row numbers here.
        return "remark" if role == "ability" else role

    def _has_a_character_to_each_row(self) -> bool:
        return len({row[self.at].line for row in self.grid}) == 1

    def read(self) -> None:
        self.grid, self.at = simplified(self.grid, self.at, self._first(), self.name, self.result)
        header = self._header()
        top = self.grid.index(header)
        before = [(self._role_before_names(row, header), row) for row in self.grid[:top]]
        after = [(self._role(row, header), row) for row in self.grid[top + 1 :]]
        rows = [(role, row) for role, row in before + after if role]
        columns = [index for index in range(len(header)) if self._is_character(index, header, rows)]
        if not columns:
            raise BadInput(f"{self.name} has abilities but no ratings. Give each character's as numbers.")
        self.result.headings += [row[self.at].label for role, row in rows if role == "ability"]
        seen = set()
        for index in columns:
            head = header[index]
            if not head.text:
                raise head.trouble(
                    self.name, "these ratings have no character's name. Add one, or delete them."
                )
            if fold(head.text) in seen:
                raise head.trouble(self.name, f'"{head.text}" is here twice. Give each character one place.')
            seen.add(fold(head.text))
            self._character(head, [(role, row[self.at], row[index]) for role, row in rows])

    def _is_character(self, index: int, header: list[Cell], rows: list[tuple[str, list[Cell]]]) -> bool:
        head = header[index]
        if any(row[self.at].field == "kind" and fold(row[index].text) in ("pc", "foe") for _, row in rows):
            return True
        rated = [row for role, row in rows if role == "ability"]
        cells = [row[index] for row in rated]
        if re.fullmatch(_COMMENTS, head.label, re.I) and any(cell.text for cell in cells):
            self.result.warn(head.place(self.name), f'"{head.text}" is no character’s, and is left out.')
        # The word "Total" may stand under "Player", and not under "Character".
        if not head.text and any(_SUMS.fullmatch(row[index].text) for row in self.grid):
            return False
        if _SUMS.fullmatch(head.text) or _REMARKS.fullmatch(head.text) or index == self.at:
            return False
        if head.text and head.text == header[self.at].text:
            return False
        if _MAYBE_SUMS.fullmatch(head.text) and index > self.at + 2:
            before = slice(self.at + 1, index)
            return any(_points(row[index]) != max(map(_points, row[before])) for row in rated)
        if any(RATING.fullmatch(cell.text) for cell in cells):
            if index < self.at and self._is_title_line(index, cells):
                return False
            # Before the abilities there may be categories, or unnamed row numbers.
            return index > self.at or bool(head.text)
        short = any(0 < len(cell.text) < 11 for cell in cells)
        if index > self.at and head.text and not short and len(self.grid) > 2 and len(head.text.split()) < 4:
            self.result.warn(head.place(self.name), f'"{head.text}" has no ratings, and is left out.')
        return index > self.at and bool(head.text) and short

    def _is_title_line(self, index: int, cells: list[Cell]) -> bool:
        """Whether it is a line such as "Players, 3" above the headings, in a file with a character to each row."""
        if not self._has_a_character_to_each_row() or self.at == len(self.grid[0]) - 1:
            return False
        if sum(bool(RATING.fullmatch(cell.text)) for cell in cells) > 1:
            self.result.warn(
                self.grid[0][index].place(self.name), "this row is above the headings, and is left out."
            )
        return True

    def _character(self, head: Cell, cells: list[tuple[str, Cell, Cell]]) -> None:
        reader = SheetReader(head.text, self.name, self.result)
        for role, label, cell in cells:
            if not cell.text or (
                NOTHING.fullmatch(cell.text) and label.field not in ("drive", "description", "notes")
            ):
                continue
            if role == "ability":
                reader.ability(label.label, cell)
            elif label.field:
                reader.field(label.field, label.label, cell)
            else:
                reader.remark(label.label, cell)
        self.result.add(reader.sheet, reader.foe, head.place(self.name), reader.pushes)


def _heads(cell: Cell, result: ImportResult) -> bool:
    """Whether a cell names an ability, its pool, or the Hit Threshold."""
    known = result.ruleset.known
    return len(cell.text) < 90 and bool(
        known(cell.label) or known(about(cell)) or cell.field == "hit_threshold"
    )


def _points(cell: Cell) -> int:
    return int(cell.text) if cell.text.isdecimal() and len(cell.text) < 9 else 0


def _is_word(cell: Cell) -> bool:
    return not NOTHING.fullmatch(cell.text) and not RATING.fullmatch(cell.text)
