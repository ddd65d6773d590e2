"""Finds the stat blocks among a section's pieces. The reading itself is in `coreclue.statblocks`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from coreclue.mystery.parse.blocks import Piece
from coreclue.mystery.parse.fields import read_field
from coreclue.mystery.parse.rows import Row, rows_of
from coreclue.mystery.parse.text import BOLD, BREAK, Text
from coreclue.mystery.parse.vocabulary import Vocabulary
from coreclue.statblocks.blocks import Block, find_blocks, grouped
from coreclue.statblocks.fields import Field, read_fields
from coreclue.statblocks.lines import Line, name_in, plain_figures

# Labels that a scene's own lines use too.
_ALSO_PROSE = ("cards", "difficulty", "name", "tags", "drive", "occupation", "templates")
_CLUE_LABEL = re.compile(r"[^:]{0,60}\b(?:core|clue|spend|handout)", re.I)


@dataclass(slots=True)
class Stats:
    """A stat block in a section."""

    line: int
    name: str
    fields: list[Field]
    # The places of the pieces that hold nothing else, and those pieces.
    pieces: tuple[int, ...] = ()
    source: list[Piece] = field(default_factory=list)
    # A title further above it, which names it if no heading does.
    title: str = ""
    # It is a Source written in one line.
    listed: bool = False


def is_stat_line(plain: str, vocabulary: Vocabulary) -> bool:
    fields = read_fields(plain_figures(plain), vocabulary.ruleset)
    return any(each.key and each.key not in _ALSO_PROSE for each in fields)


def lines_of(rows: Sequence[Row], vocabulary: Vocabulary) -> tuple[list[Line], list[int]]:
    """The rows as the reader's lines, and for each line the place of its row."""
    lines: list[Line] = []
    places: list[int] = []
    for place, row in enumerate(rows):
        before = rows[place - 1] if place else None
        made = list(_lines(row, before, vocabulary))
        # An empty line keeps a block from running into or out of a box.
        made[:0] = [Line(row.line, "")] if before and before.piece.quote != row.piece.quote else []
        lines += made
        places += [place] * len(made)
    return lines, places


def _lines(row: Row, before: Row | None, vocabulary: Vocabulary) -> Iterator[Line]:
    piece, cells = row.piece, [cell for cell in row.piece.cells if cell.plain]
    if len(piece.cells) > 1 and not (len(cells) == 1 and BREAK in cells[0].plain):
        plain = tuple(plain_figures(cell.live) for cell in piece.cells)
        yield Line(row.line, plain_figures(row.words), cells=plain, table=piece.table)
    elif cells:
        # A table with one cell is a box.
        for found in re.finditer(f"[^{BREAK}]+", cells[0].live):
            yield Line(row.line, plain_figures(found[0]), bold=_bold(cells[0][found.start() :]))
    elif piece.kind == "heading":
        # One inside a box, which titles it.
        yield Line(row.line, plain_figures(row.text.live), bold=len(row.text.plain))
        return
    elif row.words:
        follows = (
            before and row.line <= before.line + 1 and (before.piece is piece or piece.kind == "paragraph")
        )
        foreign = _is_foreign(row.words, vocabulary)
        text = plain_figures(row.words)
        yield Line(
            row.line,
            text,
            opens=not follows,
            bold=_bold(row.text),
            foreign=foreign,
            hidden=piece.kind == "matter",
        )
    if row.words != row.text.flat:
        yield Line(row.line, row.text.flat, hidden=True)


def _bold(text: Text) -> int:
    return next((at for at, style in enumerate(text.styles) if not style & BOLD), len(text.plain))


def _is_foreign(words: str, vocabulary: Vocabulary) -> bool:
    """Whether a line is a scene's field or a labelled clue, which no stat block above it may take."""
    labelled = ":" in words[:80] and (_CLUE_LABEL.match(words) or _may_be_clue(words, vocabulary))
    return bool(labelled or read_field(words))


def _may_be_clue(words: str, vocabulary: Vocabulary) -> bool:
    return any(named.investigative and words[named.start].isupper() for named in vocabulary.find(words))


def find_stats(pieces: Sequence[Piece], vocabulary: Vocabulary, lenient: bool = False) -> Iterator[Stats]:
    """With `lenient`, among ready-made investigators, any list of abilities makes a block."""
    rows, ruleset = rows_of(pieces), vocabulary.ruleset
    lines, row_of = lines_of(rows, vocabulary)
    blocks = [
        b for b in find_blocks(lines, ruleset) if b.is_foe(ruleset) or (lenient and b.lists_abilities())
    ]
    if not blocks:
        return
    index = {id(piece): place for place, piece in enumerate(pieces)}
    piece_of = [index[id(rows[row].piece)] for row in row_of]
    groups = grouped(blocks)
    used = {at for group in groups for at in _places(group, vocabulary)}
    left = {piece_of[at] for at, line in enumerate(lines) if line.hidden or (line.text and at not in used)}
    for group in groups:
        first, fields = group[0], [each for block in group for each in block.fields]
        taken = sorted({piece_of[at] for at in _places(group, vocabulary)} - left)
        above = None if first.name_at is None else lines[first.name_at]
        line = above.number if above and first.name else fields[0].line
        title = name_in(above.text) if above else ""
        yield Stats(line, first.name, fields, tuple(taken), [pieces[place] for place in taken], title)


def _places(group: list[Block], vocabulary: Vocabulary) -> Iterator[int]:
    """The lines that one foe's blocks use up. A block stays prose if a sentence after its figures may be a clue."""
    if group[0].name and group[0].name_at is not None:
        yield group[0].name_at
    for block in group:
        if not any(
            _may_be_clue(each.value, vocabulary) for each in block.fields if not (each.key or each.label)
        ):
            yield from range(block.start, block.end)
