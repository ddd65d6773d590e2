"""Sorts the pieces under one heading into fields, clues, stat blocks and prose."""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from coreclue.model.mystery import SceneType
from coreclue.mystery.parse.blocks import Piece
from coreclue.mystery.parse.clues import Draft, Mention, pointers, read_clues
from coreclue.mystery.parse.fields import Field, only_types, read_field, types_in
from coreclue.mystery.parse.lines import CALLOUT
from coreclue.mystery.parse.statblocks import Stats, find_stats
from coreclue.mystery.parse.tables import columns_of, row_clues
from coreclue.mystery.parse.text import Text
from coreclue.mystery.parse.vocabulary import Vocabulary
from coreclue.mystery.parse.written_tests import find_tests

CLUES = re.compile(
    r"(?:(?:the|other|more|available) )?(?:(core|floating|alternate|pipe) )?clues(?: \w+)?:?", re.I
)

# Bullets beneath a clue are part of it, up to this many letters; after that they are prose.
_LONGEST_CLUE = 5000


class Lead(NamedTuple):
    """Words that may name the scenes before or after this one."""

    # "prose" is a pointer in the middle of her notes.
    kind: Literal["in", "out", "onward", "prose"]
    mention: Mention
    piece: Piece
    # The line after it, in case a title was wrapped.
    following: str = ""


@dataclass(slots=True)
class Contents:
    types: list[SceneType] = field(default_factory=list)
    type_lines: list[Piece] = field(default_factory=list)
    leads: list[Lead] = field(default_factory=list)
    clues: list[Draft] = field(default_factory=list)
    stats: list[Stats] = field(default_factory=list)
    # Lead lines are here too, until it is known whether they say more than names.
    prose: list[Piece] = field(default_factory=list)
    # The pieces that became clues, for a section that turns out to be no scene.
    clue_pieces: list[Piece] = field(default_factory=list)

    @property
    def declared(self) -> bool:
        return bool(self.type_lines) or any(lead.kind in ("in", "out") for lead in self.leads)


def read_contents(
    heading: str, pieces: list[Piece], vocabulary: Vocabulary, people: bool = False, stats: bool = True
) -> Contents:
    reader = _Reader(vocabulary)
    reader.contents.stats = list(find_stats(pieces, vocabulary, lenient=people)) if stats else []
    taken = {index for where in {each.pieces for each in reader.contents.stats} for index in where}
    reader.introduce(heading)
    reader.headed = reader.listed is not None
    for index, piece in enumerate(pieces):
        if index not in taken:
            following = pieces[index + 1].text.plain[:100] if index + 1 < len(pieces) else ""
            reader.take(piece, following)
    return reader.contents


class _Reader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.contents = Contents()
        # What the bullets that follow are: clues with this tag, or the names of a lead line.
        self.listed: str | None = None
        self.naming: Field | None = None
        self.headed = False
        self.floor = 0
        self.columns: list[str] = []
        # By its first line, the clue that opens a `[!clue]` callout and owns the rest of it.
        self.callouts: dict[int, Draft] = {}
        # The bullets that hold the current one, and the clue that each made.
        self.parents: list[tuple[Piece, Draft | None]] = []

    def introduce(self, plain: str, depth: int = 0) -> None:
        clues, lead = CLUES.fullmatch(plain), read_field(plain)
        if clues or not self.headed:
            self.listed = (clues[1] or "").lower() if clues else None
        self.naming = lead if lead and lead.kind != "type" and not lead.value else None
        self.floor = depth

    def take(self, piece: Piece, following: str) -> None:
        while self.parents and (piece.kind != "item" or self.parents[-1][0].depth >= piece.depth):
            self.parents.pop()
        if piece.kind == "row":
            self._row(piece)
            return
        if not piece.prose:
            self.contents.prose.append(piece)
            return
        plain = piece.text.live.strip()
        under = piece.kind == "item" and piece.depth > self.floor
        if not under or CLUES.fullmatch(plain) or read_field(plain):
            self.introduce(plain, piece.depth)
        parent = self.parents[-1][1] if self.parents else self.callouts.get(piece.quote)
        found = read_field(plain)
        if found and not (parent and found.kind == "onward"):
            self._field(found, piece, following)
        elif piece.kind == "matter" or CLUES.fullmatch(plain):
            self.contents.prose.append(piece)
        else:
            self._clue_or_prose(piece, parent, under)

    def _field(self, found: Field, piece: Piece, following: str) -> None:
        if found.kind == "type":
            self.contents.types += types_in(found.value)
            self.contents.type_lines.append(piece)
            if not only_types(found.value):
                self.contents.prose.append(piece)
            return
        wordy = found.kind == "onward" and ":" not in piece.text.plain[:15]
        mention = Mention(found.value, "arrow" if wordy else "firm")
        self.contents.leads.append(Lead(found.kind, mention, piece, following))
        self.contents.prose.append(piece)

    def _clue_or_prose(self, piece: Piece, parent: Draft | None, under: bool) -> None:
        text = piece.text
        callout = CALLOUT.match(text.plain)
        listed = (self.listed is not None and under and not parent) or bool(parent and not parent.text.plain)
        boxed = bool(callout and "clue" in callout[1].lower())
        if callout and boxed:
            text, listed = text[callout.end() :], True
        clues = read_clues(
            text, piece.line, self.vocabulary, listed=listed, footnote=piece.kind == "footnote"
        )
        # A letter that the players read may well bold "History".
        if piece.quote and not any(clue.certain for clue in clues):
            clues = []
        if clues:
            self._add(clues, piece, parent)
            self.callouts |= {piece.quote: clues[0]} if boxed and piece.quote else {}
        elif parent and len(parent.text.plain) < _LONGEST_CLUE:
            parent.text = Text.join([parent.text, text], " –\n")
            parent.leads += pointers(text.live)
            self.contents.clue_pieces.append(piece)
        else:
            self.contents.prose.append(piece)
            mentions = pointers(text.live)
            if self.naming and under and not mentions:
                kind = self.naming.kind if self.naming.kind != "type" else "out"
                force: Literal["firm", "arrow"] = "arrow" if kind == "onward" else "firm"
                self.contents.leads.append(Lead(kind, Mention(text.live, force), piece))
            self.contents.leads += [Lead("prose", mention, piece) for mention in mentions]
        if piece.kind == "item":
            self.parents.append((piece, clues[0] if clues else parent))

    def _add(self, clues: list[Draft], piece: Piece, parent: Draft | None) -> None:
        first = clues[0]
        if self.listed and first.cost is None and piece.kind in ("item", "row"):
            first.tags.append(self.listed)
        if parent:
            self._inherit(first, parent)
        elif self.parents and not first.test:
            tests = find_tests(self.parents[-1][0].text[:1000].live, self.vocabulary)
            first.test = next((t.test for t in tests if not self.vocabulary.risks_loss(t.test.ability)), None)
        self.contents.clues += clues
        self.contents.clue_pieces.append(piece)

    def _inherit(self, clue: Draft, parent: Draft) -> None:
        if not clue.abilities:
            clue.abilities, clue.all_abilities = parent.abilities, parent.all_abilities
        clue.test = clue.test or parent.test
        if not parent.text.plain:
            # "Research (Core):" above a list is only the label of each bullet.
            clue.tags += parent.tags if clue.cost is None else []
            clue.cost = parent.cost if clue.cost is None else clue.cost
            clue.leads += parent.leads
            clue.needs += parent.needs
            clue.reveals += parent.reveals
            clue.delay = clue.delay or parent.delay
            if self.contents.clues and self.contents.clues[-1] is parent:
                clue.name = clue.name or self.contents.clues[-1].name
                self.contents.clues.pop()

    def _row(self, piece: Piece) -> None:
        found = read_field(": ".join(cell.live.rstrip(":") for cell in piece.cells if cell.plain))
        if found and len(piece.cells) == 2 and found.kind != "onward":
            self._field(found, piece, "")
            return
        if piece.line == piece.table:
            self.columns = columns_of(piece)
            self.contents.prose.append(piece)
            return
        clues = row_clues(piece, self.columns, self.vocabulary, self.listed is not None)
        if not clues:
            self.contents.prose.append(piece)
            return
        prose = self.contents.prose
        if prose and prose[-1].line == piece.table and all(self.columns):
            # A header whose every column was understood has nothing left to say.
            self.contents.clue_pieces.append(prose.pop())
        self._add(clues, piece, None)
