"""Reads a list of revelations: the conclusions that the players must reach."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from coreclue.mystery.parse.blocks import Piece
from coreclue.mystery.parse.fields import NAME, Heading
from coreclue.mystery.parse.sections import Section

_NUMBERED = re.compile(r"(?:R|revelation\s#?)(\d{1,3}|(?-i:[A-Z]))\s?[:.)–—-]\s", re.I)


class Entry(NamedTuple):
    piece: Piece
    # The bullets or paragraphs beneath it, which are the ways to it.
    ways: list[Piece]
    section: Section

    @property
    def text(self) -> str:
        return NAME.sub("", self.piece.text.flat)

    def heading(self, position: int) -> Heading:
        found, named = _NUMBERED.match(self.text), NAME.search(self.piece.text.plain)
        label = f"R{found[1] if found else position}"
        return Heading(
            self.text[found.end() :] if found else self.text, label, name=named[1] if named else ""
        )


def entries_of(section: Section) -> Iterator[Entry]:
    """Each is a heading under the section's, a bullet, or a paragraph that is numbered or has bullets beneath it."""
    if headed := [child for child in section.children if child.piece]:
        for child in headed:
            clued = {id(piece) for piece in child.contents.clue_pieces}
            ways = [piece for piece in child.contents.body if piece.kind == "item" or id(piece) in clued]
            yield from [Entry(child.piece, ways, child)] if child.piece else []
        return
    entry = None
    for piece in section.contents.body:
        titled = piece.kind == "paragraph" and (
            _NUMBERED.match(piece.text.plain) or piece.text.bold(0, len(piece.text.plain))
        )
        if entry and piece.kind == "item" and piece.depth > entry.piece.depth:
            entry.ways.extend([piece] if piece.depth == entry.piece.depth + 1 else [])
        elif piece.kind == "item" or titled:
            yield from [entry] if entry else []
            entry = Entry(piece, [], section)
    yield from [entry] if entry else []
