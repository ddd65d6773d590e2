"""Finds where in her file each thing that was read stands, for an editor to mark and a correction to change."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from coreclue.model.errors import BadInput
from coreclue.model.mystery import Block, Mystery, Scene, Span, WrittenTest
from coreclue.model.value import Value
from coreclue.mystery.edit.changes import line_starts
from coreclue.mystery.parse.meanings import notation_in

_WORD = re.compile(r"[^\W_]+")
# What is in the file and never in the text that was read.
_UNREAD = re.compile(r"\{#[\w-]+\}|</?span[^<>]*>|\{\.\w+\}|<br ?/?>|&\w{2,8};")
# A word is looked for among this many of the file's words after the last one found.
_NEAR = 12
_CLOSING = re.compile(r"[.,;:!?…\"”’')*_]*")


class Place(Value):
    file: str
    start: int
    end: int
    kind: Literal["clue", "test", "person", "foe", "link", "handout", "sidebar"]
    # The id of the clue, foe, scene or handout, the person's name, or the test's ability.
    id: str
    test: WrittenTest | None = None


class _Word(NamedTuple):
    # Where it starts and ends in the text of its block, and in the file.
    shown: tuple[int, int]
    written: tuple[int, int]


class _File:
    def __init__(self, text: str) -> None:
        self.text, self.lines = text, line_starts(text)
        blanked = list(_UNREAD.sub(lambda found: " " * len(found[0]), text))
        for marked, end in notation_in(text):
            blanked[marked.end : end] = " " * (end - marked.end)
        self.words = list(_WORD.finditer("".join(blanked)))
        self.starts = [word.start() for word in self.words]

    def aligned(self, blocks: Sequence[Block]) -> Iterator[tuple[Block, list[_Word]]]:
        """Each block with those of its words that are found in the file."""
        at, line = 0, 0
        for block in blocks:
            # Several blocks may come from one line.
            if block.line != line:
                at, line = (
                    bisect_left(self.starts, self.lines[min(block.line, len(self.lines)) - 1]),
                    block.line,
                )
            found = []
            for word in _WORD.finditer(text_of(block)):
                near = self.words[at : at + _NEAR]
                if (
                    skipped := next((n for n, other in enumerate(near) if other[0] == word[0]), None)
                ) is not None:
                    found.append(_Word(word.span(), near[skipped].span()))
                    at += skipped + 1
            yield block, found

    def stretch(self, words: Sequence[_Word], start: int, end: int, whole: bool) -> tuple[int, int] | None:
        """The place in the file of a stretch of a block. A `whole` one takes its closing punctuation."""
        inside = [word.written for word in words if word.shown[0] < end and start < word.shown[1]]
        if not inside:
            return None
        closing = _CLOSING.match(self.text, inside[-1][1]) if whole else None
        return inside[0][0], closing.end() if closing else inside[-1][1]


def _spans(block: Block) -> list[Span]:
    return [*block.spans, *(span for cell in block.cells for span in (*cell, Span(" ")))]


def text_of(block: Block) -> str:
    """A block's text as it is shown, with a space after each cell."""
    return "".join(span.text for span in _spans(block))


def places_in(mystery: Mystery) -> list[Place]:
    """Everything that is marked in the scenes. A clue or handout of several blocks has a place in each."""
    files = {file.name: file.text for file in mystery.files}
    read: dict[str, _File] = {}
    places: list[Place] = []
    for scene in mystery.scenes:
        file = read.get(scene.file) or read.setdefault(scene.file, _File(files[scene.file]))
        for block, words in file.aligned(scene.notes):
            for start, end, place in _marked(block):
                if stretch := file.stretch(
                    words, start, end, whole=place.kind in ("clue", "handout", "sidebar")
                ):
                    places.append(place.but(file=scene.file, start=stretch[0], end=stretch[1]))
    return places


def _marked(block: Block) -> Iterator[tuple[int, int, Place]]:
    """Each thing in a block, with its stretch of the block's text."""
    clues: dict[str, tuple[int, int]] = {}
    at = 0
    for span in _spans(block):
        start, at = at, at + len(span.text)
        if span.clue:
            clues[span.clue] = (clues.get(span.clue, (start,))[0], at)
        if span.test:
            yield start, at, Place("", 0, 0, "test", span.test.ability, span.test)
        elif foe := span.foe or span.quick_foe or span.hazard:
            yield start, at, Place("", 0, 0, "foe", foe)
        elif span.scene:
            yield start, at, Place("", 0, 0, "link", span.scene)
        elif span.person:
            yield start, at, Place("", 0, 0, "person", span.person)
    yield from ((start, end, Place("", 0, 0, "clue", id)) for id, (start, end) in clues.items())
    if block.box:
        yield 0, at, Place("", 0, 0, "sidebar" if block.box == "sidebar" else "handout", block.item)


def selected(
    mystery: Mystery, scene: Scene, first: tuple[int, int], last: tuple[int, int]
) -> tuple[int, int]:
    """Where a selection on the scene page is in the file. Each end is a block's index and a place in its `text_of`."""
    file = _File(next(each.text for each in mystery.files if each.name == scene.file))
    stretches = [
        stretch
        for index, (block, words) in enumerate(file.aligned(scene.notes))
        if first[0] <= index <= last[0]
        for start, end in [
            (first[1] if index == first[0] else 0, last[1] if index == last[0] else len(text_of(block)))
        ]
        if (
            stretch := file.stretch(
                words, start, end, whole=bool(re.search(r"\W$", text_of(block)[:end].rstrip()))
            )
        )
    ]
    if not stretches:
        raise BadInput("Select some words of the scene first.")
    return stretches[0][0], stretches[-1][1]
