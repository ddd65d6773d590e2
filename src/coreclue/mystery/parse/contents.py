"""Sorts the pieces under one heading into fields, clues, stat blocks and prose."""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from coreclue.model.mystery import SceneType, WrittenTest
from coreclue.mystery.parse.anchors import Paragraph
from coreclue.mystery.parse.blocks import Piece
from coreclue.mystery.parse.boxes import Box, boxes_in
from coreclue.mystery.parse.clues import Draft, Mention, pointers, read_clues
from coreclue.mystery.parse.fields import Field, only_types, read_field, types_in
from coreclue.mystery.parse.gates import lies_beyond, test_before
from coreclue.mystery.parse.lines import CALLOUT
from coreclue.mystery.parse.meanings import OUTER
from coreclue.mystery.parse.sentences import Stretch, sentences
from coreclue.mystery.parse.statblocks import Stats, find_stats
from coreclue.mystery.parse.tables import columns_of, row_clues
from coreclue.mystery.parse.text import Text
from coreclue.mystery.parse.vocabulary import Vocabulary

CLUES = re.compile(
    r"(?:(?:the|other|more|available|additional|bonus|optional) )?(?:(core|floating|alternate|pipe) )?clues"
    r"(?: (?:\w+|(?:to|in|at|from|for|available|found) [\w '’]{1,30}))?:?",
    re.I,
)
# A sentence that announces a list of clues: "He gives up two core clues:".
_ANNOUNCES = re.compile(r"\b(?:(core|floating)\s)?clues\b[^.!?]{0,60}:$", re.I)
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
    # Everything but stat blocks and bare type lines, in order. Lead lines are here too, until it is
    # known whether they say more than names.
    body: list[Piece] = field(default_factory=list)
    boxes: dict[int, Box] = field(default_factory=dict)

    @property
    def declared(self) -> bool:
        return bool(self.type_lines) or any(lead.kind in ("in", "out") for lead in self.leads)

    @property
    def clue_pieces(self) -> list[Piece]:
        return list({id(piece): piece for clue in self.clues for piece, _ in clue.places}.values())

    @property
    def prose(self) -> list[Piece]:
        """The pieces that hold no clue."""
        clued = {id(piece) for piece in self.clue_pieces}
        return [piece for piece in self.body if id(piece) not in clued]


def read_contents(
    heading: str, pieces: list[Piece], vocabulary: Vocabulary, people: bool = False, stats: bool = True
) -> Contents:
    reader = _Reader(vocabulary)
    reader.contents.stats = list(find_stats(pieces, vocabulary, lenient=people)) if stats else []
    taken = {index for where in {each.pieces for each in reader.contents.stats} for index in where}
    left = [piece for index, piece in enumerate(pieces) if index not in taken]
    reader.contents.boxes = boxes_in(left, vocabulary)
    reader.introduce(heading)
    reader.headed = reader.listed is not None
    for piece, following in zip(left, [*left[1:], None], strict=False):
        reader.take(piece, following.text.plain[:100] if following else "")
    return reader.finish()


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
        # The clue that she marked last, unless she has marked a handout since.
        self.stated: Draft | None = None
        # The paragraph and bullets that hold the current piece, and the last clue of each.
        self.parents: list[tuple[Piece, Draft | None]] = []

    def introduce(self, plain: str, depth: int = 0) -> None:
        clues, lead = CLUES.fullmatch(plain) or _ANNOUNCES.search(plain[-100:]), read_field(plain)
        if clues or not self.headed:
            self.listed = (clues[1] or "").lower() if clues else None
        self.naming = lead if lead and lead.kind != "type" and not lead.value else None
        self.floor = depth

    def finish(self) -> Contents:
        # A label with nothing under it, or a sentence that only announces a list, is no clue.
        self.contents.clues = [c for c in self.contents.clues if c.text.plain or c.leads or c.core]
        return self.contents

    def take(self, piece: Piece, following: str) -> None:
        parent = self._parent(piece)
        box = self.contents.boxes.get(piece.quote)
        plain = piece.text.live.strip()
        found = read_field(plain) if piece.prose else None
        if found and not (parent and found.kind == "onward" and piece.kind == "item"):
            self.introduce(plain, piece.depth)
            self._field(found, piece, following)
            return
        if piece.kind == "row" and self._row(piece):
            return
        self.contents.body.append(piece)
        if not piece.prose:
            return
        under = piece.kind == "item" and piece.depth > self.floor
        announces = CLUES.fullmatch(plain) or _ANNOUNCES.search(plain[-100:])
        if not under or announces:
            self.introduce(plain, piece.depth)
        if piece.kind != "matter" and not CLUES.fullmatch(plain):
            self._clues_or_prose(piece, parent, under, box)

    def _parent(self, piece: Piece) -> Draft | None:
        """The clue that this piece is part of, or that introduces it."""
        above, clue = self.parents[-1] if self.parents else (piece, None)
        while self.parents and (piece.kind != "item" or self.parents[-1][0].depth >= piece.depth):
            self.parents.pop()
        if self.parents:
            return self.parents[-1][1]
        box = self.contents.boxes.get(piece.quote)
        follows = piece.kind == "paragraph" and above.kind != "item" and (not box or box.kind == "aloud")
        return clue if clue and clue.introduces and follows else self.callouts.get(piece.quote)

    def _field(self, found: Field, piece: Piece, following: str) -> None:
        if found.kind == "type":
            self.contents.types += types_in(found.value)
            self.contents.type_lines.append(piece)
            if not only_types(found.value):
                self.contents.body.append(piece)
            return
        wordy = found.kind == "onward" and ":" not in piece.text.plain[:15]
        mention = Mention(found.value, "arrow" if wordy else "firm")
        self.contents.leads.append(Lead(found.kind, mention, piece, following))
        self.contents.body.append(piece)

    def _clues_or_prose(self, piece: Piece, parent: Draft | None, under: bool, box: Box | None) -> None:
        text = piece.text
        introduced = bool(parent and parent.introduces and (piece.kind == "item" or not parent.text.plain))
        listed = (self.listed is not None and under and not parent and not self.naming) or introduced
        skipped = callout.end() if (callout := CALLOUT.match(text.plain)) else 0
        opens_callout = bool(callout and box and box.kind == "clues")
        clues = read_clues(
            text[skipped:],
            piece.line,
            self.vocabulary,
            listed=listed or opens_callout,
            whole=piece.kind == "item",
            footnote=piece.kind == "footnote",
        )
        if box and box.kind != "clues":
            stated = [clue for clue in clues if clue.stated or clue.continued]
            clues = stated or self._in_a_box(piece, box, clues, listed)
        for clue in clues:
            start, end = clue.stretch
            clue.places.append((piece, Stretch(start and start + skipped, end + skipped)))
        clues = self._continued(clues, piece)
        if clues:
            self._add(clues, piece, parent)
            between = text.without(stretch for clue in clues for _, stretch in clue.places)
            self.contents.leads += [Lead("prose", mention, piece) for mention in pointers(between.live)]
            self.callouts |= {piece.quote: clues[0]} if opens_callout else {}
        elif (
            parent
            and len(parent.text.plain) < _LONGEST_CLUE
            and not (parent.stated or text.marked_as(*OUTER))
        ):
            parent.text = Text.join([parent.text, text], " –\n" if piece.kind == "item" else "\n")
            parent.leads += pointers(text.live)
            parent.places.append((piece, Stretch(0, len(text.plain))))
        else:
            self._leads(piece, under)
        last = clues[-1] if clues else parent
        if piece.kind == "item":
            self.parents.append((piece, clues[0] if clues and not clues[-1].introduces else last))
        else:
            self.parents.append((piece, last if clues and last and last.introduces else None))

    def _continued(self, clues: list[Draft], piece: Piece) -> list[Draft]:
        """Gives words that are marked as continued to the clue that she marked last, and returns the others."""
        for mark in piece.text.marked_as("clue", "handout", "continued"):
            own = next(
                (
                    c
                    for c in clues
                    if (c.stated or c.continued) and mark.start <= c.places[0][1].start < mark.end
                ),
                None,
            )
            if mark.meaning.kind != "continued":
                self.stated = own
            elif own and self.stated:
                self.stated.text = Text.join([self.stated.text, own.text], " ")
                self.stated.places += own.places
        return [clue for clue in clues if not clue.continued]

    def _in_a_box(self, piece: Piece, box: Box, clues: list[Draft], listed: bool) -> list[Draft]:
        """A letter may well bold "History", so only a labelled clue counts, and none in a box for the GM."""
        sure = [clue for clue in clues if clue.certain and (clue.abilities or clue.tags or listed)]
        if not sure or box.kind == "handout" or box.labelled:
            return []
        self.contents.boxes[piece.quote] = Box("clues", box.title)
        return clues

    def _leads(self, piece: Piece, under: bool) -> None:
        mentions = pointers(piece.text.live)
        if self.naming and under and not mentions:
            kind = self.naming.kind if self.naming.kind != "type" else "out"
            force: Literal["firm", "arrow"] = "arrow" if kind == "onward" else "firm"
            self.contents.leads.append(Lead(kind, Mention(piece.text.live, force), piece))
        self.contents.leads += [Lead("prose", mention, piece) for mention in mentions]

    def _add(self, clues: list[Draft], piece: Piece, parent: Draft | None) -> None:
        first = clues[0]
        if first.stated:
            self.contents.clues += clues
            return
        if self.listed and first.cost is None and piece.kind in ("item", "row"):
            first.tags.append(self.listed)
        if parent and first.abilities and parent.introduces and len(said := sentences(parent.text.plain)) > 1:
            # In "Law shows that the will is forged. The desk has more:", the list is no part of the clue.
            parent.text = parent.text[: said[-1].start].strip()
        elif parent:
            self._inherit(first, parent)
        elif self.parents and piece.kind == "item":
            for clue in (clue for clue in clues if not clue.test and "no test" not in clue.tags):
                clue.test, clue.possible_test = self._test_above(self.parents[-1][0])
        self.contents.clues += clues

    def _test_above(self, above: Piece) -> tuple[WrittenTest | None, WrittenTest | None]:
        """The test that surely stands before the bullets under a piece, and the one that may."""
        paragraph = Paragraph(above.text[-1000:], self.vocabulary)
        test, last = test_before(paragraph, len(paragraph.plain)), paragraph.sentences[-1]
        if above.kind == "item" and len(paragraph.sentences) == 1:
            return test, None
        if re.search(r"\bsucce(?:ss|ed)[^.]*:$", paragraph.plain[last.start :], re.I):
            return test, None
        return None, test if lies_beyond(paragraph.plain, last.start) else None

    def _inherit(self, clue: Draft, parent: Draft) -> None:
        if not clue.abilities:
            clue.abilities, clue.all_abilities = parent.abilities, parent.all_abilities
        clue.test = clue.test or parent.test
        if parent.introduces:
            # "Research (Core):" above a list is only the label of each bullet.
            clue.tags += parent.tags if clue.cost is None else []
            clue.cost = parent.cost if clue.cost is None else clue.cost
            clue.leads += parent.leads
            clue.needs += parent.needs
            clue.reveals += parent.reveals
            clue.delay = clue.delay or parent.delay
            only_a_label = len(sentences(parent.text.plain)) <= 2
            if only_a_label and self.contents.clues and self.contents.clues[-1] is parent:
                clue.name = clue.name or parent.name
                self.contents.clues.pop()

    def _row(self, piece: Piece) -> bool:
        """Reads a row of a table, and says whether it was a field."""
        found = read_field(": ".join(cell.live.rstrip(":") for cell in piece.cells if cell.plain))
        if found and len(piece.cells) == 2 and found.kind != "onward":
            self._field(found, piece, "")
            return True
        titles = columns_of(piece)
        if piece.line == piece.table:
            self.columns = []
        # The header may follow a title, or be missing.
        if not any(self.columns) and any(titles) and piece.line <= piece.table + 3:
            self.columns = titles
        elif not ((box := self.contents.boxes.get(piece.quote)) and box.labelled):
            clues = row_clues(piece, self.columns, self.vocabulary, self.listed is not None)
            # A later clue of the row starts where its first words do.
            starts = [0, *(max(0, piece.text.plain.find(clue.text.plain[:15])) for clue in clues[1:])]
            for clue, start, end in zip(clues, starts, [*starts[1:], len(piece.text.plain)], strict=False):
                clue.places.append((piece, Stretch(start, end)))
            if clues := [clue for clue in clues if not clue.continued]:
                self._add(clues, piece, None)
        return False
