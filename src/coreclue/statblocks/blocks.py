"""Finds where each stat block begins and ends, and the name that goes with it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from coreclue.model.ruleset import Ruleset
from coreclue.statblocks.fields import LONGEST, RATINGS, Field, read_fields, read_remark
from coreclue.statblocks.gm_only import is_secret_heading
from coreclue.statblocks.in_prose import fields_in_prose
from coreclue.statblocks.lines import PAGE_MARK, Line, is_part, is_title, name_in
from coreclue.statblocks.ratings import count_known, is_rated, items, read_rating
from coreclue.statblocks.tables import table_fields
from coreclue.statblocks.words import LABEL, key_of
from coreclue.statblocks.wrapping import joined

# What a character has only one of: meeting it again means that the next character has begun.
_ONCE = ("hit_threshold", "toll", "numbers", "drive", "alertness", "name")
_ONCE_RATED = re.compile(r"\b(?:health|athletics)(?=:? \(?\d)", re.I)
_MOST_WRAPS, _MOST_FIELDS = 30, 1000
# How far above its figures a name may be.
_NAME_LINES, _NAME_LETTERS = 60, 3000


@dataclass(slots=True)
class Block:
    # Its place among the lines that were searched. Its name is not in it.
    start: int
    end: int
    fields: list[Field] = field(default_factory=list)
    name: str = ""
    # The place of the line that names it, or of a title further up that may.
    name_at: int | None = None
    # It is part of a sentence, which still has to be read as prose.
    in_prose: bool = False
    in_table: bool = False
    marks: set[str] = field(default_factory=set)

    def has(self, *keys: str) -> bool:
        return any(each.key in keys for each in self.fields)

    def rated(self) -> list[str]:
        """The abilities that it gives a number."""
        return rated_in(self.fields)

    def lists_abilities(self) -> bool:
        return bool(self.rated()) or any(f.key == "investigative" and f.value for f in self.fields)

    def is_foe(self, ruleset: Ruleset) -> bool:
        """Whether it has enough figures to be a stat block wherever it stands."""
        anchors = {"hit_threshold": r"\d+(?:$|[,.;/]| ?\(| [^a-z])", "toll": r"\d", "challenge": r"\w+ \d+\+"}
        if any(re.match(anchors[f.key], f.value) for f in self.fields if f.key in anchors):
            return True
        rated = self.rated()
        tracked = any(ruleset.track_of(name) for name in rated)
        listed = any(f.key in RATINGS and f.label for f in self.fields) and (tracked or not self.in_table)
        armed = self.has("hit_threshold", "weapons", "armor")
        return bool(rated) and (listed or (tracked and (len(rated) > 1 or armed)))


def find_blocks(lines: Sequence[Line], ruleset: Ruleset) -> list[Block]:
    """Every run of fields, however slight. The caller decides which of them make a character."""
    finder, at = _Finder(lines, ruleset), 0
    while at < len(lines):
        at = finder.read(at)
    floor, taken = 0, {at for block in finder.blocks for at in range(block.start, block.end)}
    for block in finder.blocks:
        if not block.name and not lines[block.start].heading:
            _find_name(block, lines, floor, taken)
        floor = block.end if block.marks or block.lists_abilities() else floor
    return finder.blocks


def rated_in(fields: Sequence[Field]) -> list[str]:
    found = (read_rating(item) for f in fields if f.key in RATINGS for item in items(f.value))
    return [each.name for each in found if each and each.rating is not None]


def grouped(blocks: Sequence[Block]) -> list[list[Block]]:
    """The blocks by character. Those with prose between them are one's, until a figure is repeated or a new name comes."""
    groups: list[list[Block]] = []
    marks: set[str] = set()
    listed = False
    for block in blocks:
        lists = block.has(*RATINGS, "difficulty")
        named = block.has("name") or (lists and listed and block.name_at is not None)
        # Stray fields before the first name are nobody's.
        unnamed = groups and not listed and not marks and block.name_at is not None
        if not groups or block.marks & marks or named or (unnamed and block.name_at != groups[-1][0].name_at):
            groups.append([])
            marks, listed = set(), False
        groups[-1].append(block)
        marks, listed = marks | block.marks, listed or lists
    return groups


def _marks(fields: Sequence[Field]) -> set[str]:
    rated = (name.lower() for f in fields if f.key in RATINGS for name in _ONCE_RATED.findall(f.value))
    figures = ("escape" for f in fields if f.key == "difficulty" and "escape" in f.value.lower())
    return {*rated, *figures, *(f.key for f in fields if f.key in _ONCE)}


class _Finder:
    def __init__(self, lines: Sequence[Line], ruleset: Ruleset) -> None:
        self.lines, self.ruleset = lines, ruleset
        self.blocks: list[Block] = []

    def read(self, at: int) -> int:
        """Reads what starts at this line, and gives the place of the next."""
        line = self.lines[at]
        block = self.blocks[-1] if self.blocks and self.blocks[-1].end == at else None
        if block and (block.in_prose or len(block.fields) > _MOST_FIELDS or line.heading):
            block = None
        if block and (line.hidden or (PAGE_MARK.fullmatch(line.text) and not line.cells)):
            block.end = at + 1
            return at + 1
        if line.hidden or not line.text or (line.heading and key_of(line.text) in ("", "name")):
            return at + 1
        if line.cells:
            return self._table(block, at)
        fields, end = self._unwrapped(at, block)
        if fields:
            self._add(block, [replace(each, line=line.number) for each in fields], at, end)
        else:
            self._prose(at)
        return end

    def _table(self, block: Block | None, at: int) -> int:
        end = at + 1
        while (
            end < len(self.lines) and self.lines[end].cells and self.lines[end].table == self.lines[at].table
        ):
            end += 1
        for number, each in table_fields(self.lines[at:end], self.ruleset):
            block = self._add(block, [replace(each, line=number)], at, end)
            block.in_table = True
        return end

    def _unwrapped(self, at: int, block: Block | None) -> tuple[list[Field], int]:
        """The fields of this line and of those that it wraps on to, and the place after them."""
        text, end = self.lines[at].text, at + 1
        fields = self._fields(text, self.lines[at], block)
        while end < min(len(self.lines), at + _MOST_WRAPS) and len(text) < LONGEST:
            after = self.lines[end]
            if after.heading or after.cells or after.hidden or not after.text:
                break
            # The start of a list or a label is no field until the rest of it comes.
            last = fields[-1] if fields else Field("abilities", text)
            broken = end == at + 1 and len(text) < 40 and (block or not after.opens)
            worth_trying = fields or (broken and re.search(r"[\d:]", after.text))
            longer = joined(text, last, after, self.ruleset) if worth_trying else None
            more = self._fields(longer, self.lines[at], block) if longer else []
            if not longer or not more or (not fields and more[0].key in ("", "name")):
                break
            text, fields, end = longer, more, end + 1
        return fields, end

    def _fields(self, text: str, line: Line, block: Block | None) -> list[Field]:
        fields = read_fields(_with_colon(text, line.bold, self.ruleset), self.ruleset)
        last = block.fields[-1] if block and block.fields else None
        if last and last.key in RATINGS and not fields and self._carries_on_list(text, last):
            fields = [Field("abilities", text)]
        if last and last.key == "investigative" and fields and fields[0].key == "abilities":
            fields[0] = fields[0] if fields[0].label else replace(fields[0], key="investigative")
        if fields or not block or line.foreign:
            return fields
        remark = read_remark(text)
        return [remark] if remark else []

    def _carries_on_list(self, text: str, last: Field) -> bool:
        """Whether a line is more abilities: other games', or ones with no numbers."""
        parts = items(text[:LONGEST])
        found = [each for each in map(read_rating, parts) if each]
        known = sum(bool(self.ruleset.known(each.name)) for each in found)
        rated = sum(is_rated(part, self.ruleset) for part in parts)
        awaited = not last.value or last.value.endswith((",", ";"))
        unnumbered = last.key == "investigative" or awaited
        return bool(parts) and ((unnumbered and known * 2 >= len(parts)) or (rated == len(parts) > 0))

    def _add(self, block: Block | None, fields: list[Field], start: int, end: int) -> Block:
        marks = _marks(fields)
        named = fields[0].key == "name"
        if not block or marks & block.marks or (named and (block.marks or block.rated())):
            block = Block(start, end)
            self.blocks.append(block)
        if named:
            block.name = fields[0].value
        block.fields += fields
        block.marks |= marks
        block.end = end
        return block

    def _prose(self, at: int) -> None:
        line = self.lines[at]
        if not line.opens and at and not self._follows_block(at):
            return
        end = at + 1
        while end < len(self.lines) and not self.lines[end].opens and not self._is_figures(end):
            end += 1
        text = " ".join(each.text for each in self.lines[at:end])
        for fields in fields_in_prose(text, line.bold, self.ruleset):
            self._add(None, [replace(each, line=line.number) for each in fields], at, at).in_prose = True

    def _follows_block(self, at: int) -> bool:
        return bool(self.blocks) and self.blocks[-1].end == at

    def _is_figures(self, at: int) -> bool:
        return bool(read_fields(self.lines[at].text, self.ruleset))


def _with_colon(text: str, bold: int, ruleset: Ruleset) -> str:
    """Puts in the colon after a bold label, or after a name, as in "Thug Athletics 4, Health 6"."""
    if 0 < bold < len(text) - 1 and text[bold] == " " and key_of(text[:bold]) and not LABEL.match(text):
        return f"{text[:bold]}:{text[bold:]}"
    first = _ONCE_RATED.search(text[:100])
    end = bold or (first.start() - 1 if first else 0)
    name = text[: max(0, end)]
    plain = name[-1:].isalpha() and is_title(name) and not re.search(r"\d", name) and not ruleset.known(name)
    return (
        f"{name}:{text[end:]}" if plain and count_known(text[end:].partition(". ")[0], ruleset) > 1 else text
    )


def _find_name(block: Block, lines: Sequence[Line], floor: int, taken: set[int]) -> None:
    """The title just above the figures names them. One above a few lines of description only may."""
    letters = 0
    for at in range(block.start - 1, max(floor, block.start - _NAME_LINES) - 1, -1):
        line = lines[at]
        if line.heading or line.cells or letters > _NAME_LETTERS:
            return
        if at in taken or line.hidden or PAGE_MARK.fullmatch(line.text) or is_part(line.text):
            continue
        if is_name(line):
            # A bold name outranks a plain subtitle beneath it.
            above = lines[at - 1] if at > floor else None
            if above and not line.bold and above.bold and not above.heading and is_name(above):
                at, line, letters = at - 1, above, 1
            block.name_at, block.name = at, "" if letters else name_in(line.text)
            return
        letters += len(line.text)


def is_name(line: Line) -> bool:
    """Whether the whole line is written like a name."""
    text, sentence = name_in(line.text), line.text.endswith((".", ",")) and line.bold < len(line.text) - 1
    unfit = sentence or line.foreign or line.hidden or is_part(text) or is_secret_heading(text)
    return is_title(text) and not unfit
