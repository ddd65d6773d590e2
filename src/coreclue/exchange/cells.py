"""A spreadsheet's cells: splitting text into them, and reading one character's into a sheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from coreclue.exchange.import_result import MAX_NUMBER, ImportResult
from coreclue.exchange.possessions import read_items
from coreclue.model.character import Sheet
from coreclue.model.errors import BadInput
from coreclue.model.item import with_item
from coreclue.model.names import find, fold, shortened, tidy
from coreclue.rules.fights.defenses import figure_names
from coreclue.statblocks.arms import read_armor
from coreclue.statblocks.named_lists import with_list

MAX_CELLS = 200_000

_NUMBER = r"[+-]?\d{1,9}(?:[.,]0{1,9})?"
RATING = re.compile(
    rf"'?(?:({_NUMBER}) ?(?:/|of) ?)?({_NUMBER})(?: ?\(pool (-?\d{{1,9}})\))?(?: ?\((\D*|.*;)\))?", re.I
)
NOTHING = re.compile(r"[-–—.]*|#?n/?a|none|null|nan|no", re.I)
# What a spreadsheet would take for a formula, and the mark that stops it.
RISKY = re.compile(r"\s*[=+\-@＝＋－＠']")
_TICKS = ("x", "yes", "y", "true", "✓", "✔")
_INVESTIGATORS = ("pc", "investigator", "player", "playercharacter")
_FOES = ("foe", "npc", "gmc", "enemy", "monster", "creature", "antagonist", "opponent", "villain")

# Headings that are not abilities, and the field of a sheet that each one fills.
FIELDS = {
    "Kind": "kind", "Drive": "drive", "Description": "description", "Templates": "templates",
    "Hit Threshold": "hit_threshold", "Armor": "armor", "Own Weapons": "weapons", "Cards": "starting_cards",
    "Pushes": "pushes", "Minor": "minor", "Alertness Modifier": "alertness", "Stealth Modifier": "stealth",
    "Attack Bonus": "attack_bonus", "Attacks": "attacks", "Attack Pattern": "pattern",
    "Possessions": "items", "Counters": "counters", "GM Notes": "notes",
}  # fmt: skip
_FOLDED = {fold(label): field for label, field in FIELDS.items()} | {
    "armour": "armor", "ht": "hit_threshold", "type": "kind", "weapon": "weapons", "notes": "notes",
    "alertness": "alertness", "pattern": "pattern", "template": "templates",
    **dict.fromkeys(("equipment", "gear", "inventory", "items"), "items"),
}  # fmt: skip


class Cell(NamedTuple):
    text: str
    line: int
    column: int
    # The text as typed, with its line breaks.
    whole: str = ""

    @property
    def label(self) -> str:
        return self.text.strip(":* ")

    @property
    def field(self) -> str | None:
        return _FOLDED.get(fold(self.label))

    def place(self, file: str) -> str:
        return f"{file}, line {self.line}, column {self.column}"

    def trouble(self, file: str, what: str) -> BadInput:
        return BadInput(f"{self.place(file)}: {what}")


Grid = list[list[Cell]]


def split(text: str, name: str, separator: str) -> Grid:
    source = io.StringIO(text, newline=None)
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
    try:
        return grid_of(((reader.line_num, [_unguarded(cell) for cell in row]) for row in reader), name)
    except csv.Error as error:
        raise BadInput(f"{name}, line {reader.line_num}: this is not CSV ({error}).") from None


def _unguarded(cell: str) -> str:
    """The cell without the marks that keep a spreadsheet from taking it for a formula."""
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return cell[1:] if cell.startswith("'") and RISKY.match(cell, 1) else cell


def grid_of(lines: Iterable[tuple[int, Sequence[str]]], name: str) -> Grid:
    rows, width = [], 0
    for line, row in lines:
        # An empty row is skipped, and so is the rule under a Markdown table's header.
        if any(re.search(r"[^\s:-]", cell) for cell in row):
            rows.append((line, list(row)))
            width = max(width, *(n for n, cell in enumerate(row, 1) if cell.strip()))
            if width * len(rows) > MAX_CELLS:
                raise BadInput(f"{name} has more than {MAX_CELLS:,} cells, which is too many for a party.")
    return [
        [_cell(text, line, n) for n, text in enumerate((row + [""] * width)[:width], 1)] for line, row in rows
    ]


def _cell(text: str, line: int, column: int) -> Cell:
    plain = tidy(re.sub(r"[\u200b\ufeff]|\x1b\[[\d;]*m|</?[bi]>|&nbsp;|\*\*", "", text))
    return Cell(re.sub(r"(?<!\w)[−–—‑] ?(?=\d)", "-", plain), line, column, text.strip())


class SheetReader:
    """Builds one character's sheet, a cell at a time."""

    def __init__(self, name: str, file: str, result: ImportResult) -> None:
        self.sheet, self.file, self.result = Sheet(name), file, result
        self.foe = False
        self.pushes: int | None = None

    def remark(self, label: str, cell: Cell) -> None:
        if listed := with_list(self.sheet, label, cell.whole, self.result.ruleset):
            self.sheet = listed
            return
        self.sheet = self.sheet.but(
            notes=f"{self.sheet.notes}\n{label}{': ' * bool(label)}{cell.whole}".strip()
        )

    def ability(self, label: str, cell: Cell) -> None:
        sheet, rules, ability = self.sheet, self.result.ruleset, self.result.spelling(label)
        if fold(label) == "weapons" and re.match(r"[^\W\d].*\d", cell.text):
            return self.field("weapons", label, cell)
        if figure := find(label, figure_names(rules)):
            self.sheet = sheet.but(
                defenses=sheet.defenses | {figure: self._number(cell.text, label, cell, 0)}
            )
            return None
        if not rules.known(label) and (counter := self.result.own_counter(label)):
            return self._counter(counter, cell.text, cell)
        # With Pushes an investigative ability is had or not, so a tick says it all.
        ticked = rules.switches.pushes and rules.ability(label).investigative and fold(cell.text) in _TICKS
        pool, rating, within = (1, 1, "") if ticked else self._rating(cell, label)
        ability = find(ability, sheet.ratings) or ability
        if rating and sheet.ratings.get(ability, rating) != rating:
            what = f"{sheet.name} already has {ability} {sheet.ratings[ability]}, and here has {rating}."
            raise cell.trouble(self.file, f"{what} Keep one.")
        self.sheet = sheet.but(
            ratings=sheet.ratings | ({ability: rating} if rating else {}),
            pools=sheet.pools | ({ability: pool} if pool != rating else {}),
            specialities=sheet.specialities | ({ability: _items(within)} if _items(within) else {}),
        )
        return None

    def field(self, field: str, label: str, cell: Cell) -> None:
        text = cell.text
        if field == "kind" and (kind := fold(text).rstrip(".")) in (*_INVESTIGATORS, *_FOES):
            self.foe = kind in _FOES
        elif field in ("kind", "notes"):
            self.remark(label if field == "kind" else "", cell)
        elif field == "pushes":
            self.pushes = self._rating(cell, label)[0]
        elif field == "weapons":
            for text in _items(cell.whole):
                self._weapon(text, cell)
        elif field == "counters":
            for text in _items(cell.whole):
                name, _, level = text.rpartition(" ")
                self._counter(name.rstrip(":") or label, level, cell)
        elif field == "items":
            self._possessions(cell)
        elif field == "armor":
            self._armor(label, cell)
        else:
            self.sheet = self.sheet.but(**{field: self._value(field, label, cell)})

    def _value(self, field: str, label: str, cell: Cell) -> object:
        if field in ("drive", "description"):
            return cell.whole
        if field in ("templates", "starting_cards"):
            return _items(cell.whole)
        if field == "minor":
            if fold(cell.text) not in (*_TICKS, "1", "0", "n", "false"):
                what = f'{self.sheet.name}\'s {label} is "{shortened(cell.text, 40)}". Write yes or no.'
                raise cell.trouble(self.file, what)
            return fold(cell.text) in (*_TICKS, "1")
        if field == "pattern":
            return tuple(self._number(part, label, cell, 0) for part in re.split("[,;/]", cell.text))
        signed = field in ("alertness", "stealth", "attack_bonus")
        return self._number(cell.text, label, cell, -MAX_NUMBER if signed else 0)

    def _counter(self, name: str, level: str, cell: Cell) -> None:
        number = self._number(level, name, cell, -MAX_NUMBER)
        self.sheet = self.sheet.but(counters=self.sheet.counters | {name: number})

    def _possessions(self, cell: Cell) -> None:
        for item in read_items(cell.whole, self.result.ruleset):
            self.sheet = self.sheet.but(items=with_item(self.sheet.items, item))

    def _weapon(self, text: str, cell: Cell) -> None:
        """Adds a weapon written as "Knife", "Knife -1" or "Old Bess +1 (Shooting)"."""
        sheet, weapons = self.sheet, self.result.ruleset.weapons
        if found := re.fullmatch(r"(.+?):? ?\(?([+−–-]\d{1,4}|(?<= )0)\)?(?: \(([^\W\d][^()]*)\))?", text):
            name, damage, ability = found[1], int(re.sub("[−–]", "-", found[2])), found[3]
        elif known := find(text, weapons):
            name, damage, ability = text, weapons[known].damage, None
        else:
            raise cell.trouble(
                self.file, f'{sheet.name}\'s weapon "{shortened(text, 40)}" needs its damage, as in Knife -1.'
            )
        self.sheet = sheet.but(
            weapons=sheet.weapons | {name: damage},
            weapon_abilities=sheet.weapon_abilities | ({name: ability} if ability else {}),
        )

    def _armor(self, label: str, cell: Cell) -> None:
        if re.fullmatch(r"[\d.,+-]+", cell.text):
            self.sheet = self.sheet.but(armor=self._number(cell.text, label, cell, 0))
            return
        armor = read_armor(cell.text, self.result.ruleset)
        if armor.unclear:
            what = f'{self.sheet.name}\'s {label} is "{shortened(cell.text, 40)}"'
            raise cell.trouble(
                self.file, f'{what}. Write a whole number, or words such as "2 against bullets".'
            )
        self.sheet = self.sheet.but(armor=armor.points, armor_against=armor.against)

    def _number(self, text: str, label: str, cell: Cell, least: int) -> int:
        if re.fullmatch(_NUMBER, text.strip()) and least <= (number := _whole(text)) <= MAX_NUMBER:
            return number
        what = f'{self.sheet.name}\'s {label} is "{shortened(cell.text, 40)}"'
        raise cell.trouble(self.file, f"{what}. Write a whole number from {least:,} to {MAX_NUMBER:,}.")

    def _rating(self, cell: Cell, label: str) -> tuple[int, int, str]:
        """A cell's pool, rating and specialities."""
        what = f'{self.sheet.name}\'s {label} is "{shortened(cell.text, 40)}"'
        found = RATING.fullmatch(cell.text)
        # "1,000" is a thousand to some and one to others.
        if not found or re.search(r"\d[.,]000\b", cell.text):
            dated = re.search(r"\d[-/.]\d+[-/.]\d|\d[- ][A-Za-z]{3}$|^[A-Za-z]{3}[- ]\d", cell.text)
            hint = " The spreadsheet may have turned it into a date: write 6 of 8." if dated else ""
            raise cell.trouble(self.file, f"{what}. Write a whole number, or pool/rating such as 6/8.{hint}")
        pool, rating = _whole(found[3] or found[1] or found[2]), _whole(found[2])
        if not 0 <= rating <= MAX_NUMBER or abs(pool) > MAX_NUMBER:
            raise cell.trouble(self.file, f"{what}. A rating is from 0 to {MAX_NUMBER:,}.")
        if pool > rating and not found[3]:
            fix = f"Write the pool first: {rating}/{pool}. If you meant it, write {rating} (pool {pool})."
            raise cell.trouble(self.file, f"{what}, a pool above its rating. {fix}")
        return pool, rating, found[4] or ""


def _whole(number: str) -> int:
    return int(re.split("[.,]", number)[0])


def _items(text: str) -> tuple[str, ...]:
    """Splits a list at semicolons or lines if it has any, since a name may hold a comma; else at commas."""
    parts = re.split(r"[;\n]" if re.search(r"[;\n]", text) else ",", text)
    return tuple(filter(None, map(tidy, parts)))
