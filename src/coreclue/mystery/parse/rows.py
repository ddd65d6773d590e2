"""A section's pieces line by line, for the forms that do not care where Markdown ends a paragraph."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from coreclue.mystery.parse.blocks import Piece
from coreclue.mystery.parse.fields import read_field
from coreclue.mystery.parse.text import BREAK, Text

_LINE = re.compile(f"[^\n{BREAK}]+")


@dataclass(frozen=True, slots=True)
class Row:
    piece: Piece
    text: Text
    line: int
    # What it means: nothing, for code and comments.
    words: str


def rows_of(pieces: Sequence[Piece]) -> list[Row]:
    rows = []
    for piece in pieces:
        if not piece.prose:
            words = " ".join(piece.text.live.split()) if piece.kind == "row" else ""
            rows.append(Row(piece, piece.text, piece.line, words))
            continue
        live, line, counted = piece.text.live, piece.line, 0
        for found in _LINE.finditer(piece.text.plain):
            start, end = found.span()
            line, counted = line + piece.text.plain.count("\n", counted, start), start
            rows.append(Row(piece, piece.text[start:end].strip(), line, " ".join(live[start:end].split())))
    return rows


def pieces_left(rows: Sequence[Row], taken: Collection[int]) -> list[Piece]:
    """The pieces without the rows that were taken. A row with a comment in it stays, to be shown."""
    left = []
    for _, group in groupby(enumerate(rows), key=lambda pair: id(pair[1].piece)):
        own = list(group)
        kept = [row for at, row in own if at not in taken or row.words != row.text.flat]
        if len(kept) == len(own):
            left.append(kept[0].piece)
        elif kept:
            text = Text.join([row.text for row in kept], "\n")
            left.append(replace(kept[0].piece, text=text, line=kept[0].line))
    return left


def is_name(row: Row) -> bool:
    """A short line that is no sentence, field or bullet."""
    words = row.words.rstrip(":")
    short = 0 < len(words) <= 80 and row.piece.kind in ("paragraph", "row") and not read_field(row.words)
    return short and words[0] == words[0].upper() and not re.search(r"[.,;][\"”’)]?$", words)
