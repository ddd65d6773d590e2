"""Turns a section into the blocks of a scene or of the background, with her text in its own order."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from coreclue.model.mystery import Block
from coreclue.mystery.parse.audience import GM_LABEL
from coreclue.mystery.parse.blocks import Piece
from coreclue.mystery.parse.handouts import is_picture
from coreclue.mystery.parse.sections import Section
from coreclue.mystery.parse.sentences import Stretch
from coreclue.mystery.parse.spans import Linker

BoxKind = Literal["", "aloud", "handout", "sidebar"]


@dataclass(slots=True)
class Body:
    """What is shown of one section."""

    section: Section
    pieces: list[Piece]
    # Its heading is shown.
    titled: bool = True
    # By a piece's identity: the handout that it is part of.
    handouts: dict[int, tuple[str, BoxKind]] = field(default_factory=dict)
    # The line and id of each picture, foe and Challenge.
    places: list[tuple[int, str]] = field(default_factory=list)
    # The lines of the pictures that were found.
    pictures: set[int] = field(default_factory=set)

    def blocks(
        self, linker: Linker, scene: str, clues: Mapping[int, Sequence[tuple[Stretch, str]]]
    ) -> Iterator[Block]:
        """`clues` gives, by a piece's identity, where each clue's words are and its id."""
        places = sorted(self.places, key=lambda place: place[0], reverse=True)
        for piece in self.pieces:
            # A footnote stands out of its line's order.
            while places and places[-1][0] < piece.line and piece.kind != "footnote":
                line, item = places.pop()
                yield Block("place", line=line, item=item)
            if not (piece.line in self.pictures and is_picture(piece)):
                block = linker.block(piece, self.section.file, scene, clues.get(id(piece), ()))
                item, box = self.handouts.get(id(piece), ("", self._box(piece)))
                yield block.but(box=box, item=item) if box else block
        yield from (Block("place", line=line, item=item) for line, item in reversed(places))

    def _box(self, piece: Piece) -> BoxKind:
        box = self.section.contents.boxes.get(piece.quote)
        labelled = piece.prose and piece.kind != "matter" and GM_LABEL.match(piece.text.plain)
        return "sidebar" if labelled or (box and box.kind in ("sidebar", "unclear")) else ""
