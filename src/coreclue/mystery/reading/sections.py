"""A file as a tree of headings, each with its contents read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Literal

from coreclue.model.mystery import SourceFile
from coreclue.mystery.reading.clues import read_clues
from coreclue.mystery.reading.contents import CLUES, Contents, read_contents
from coreclue.mystery.reading.fields import Heading, read_field, read_heading
from coreclue.mystery.reading.lines import split_lines
from coreclue.mystery.reading.pieces import Piece, read_pieces
from coreclue.mystery.reading.vocabulary import Vocabulary

# What a heading says that its section holds. "list" is the clues or leads of the scene above it.
Topic = Literal["", "people", "revelations", "handout", "handouts", "list"]

_TOPICS: dict[Topic, re.Pattern[str]] = {
    "people": re.compile(
        r"(?:the )?(?:(?:ready[ -]made|pre-?generated|sample|player) )?(?:investigators|characters|pcs)"
        r"|pre-?gens",
        re.I,
    ),
    "revelations": re.compile(r"(?:the )?revelations?(?: list)?|conclusions", re.I),
    "handouts": re.compile(r"(?:appendix.{0,5} )?(?:player )?handouts", re.I),
    "handout": re.compile(r"(?:player )?handout\b.*|.* \(handout\)", re.I),
}
_MATTER = re.compile(r"(title|alias(?:es)?): ?(.+)", re.I)
_CLUE_HEADING = re.compile(r"(?:\w+ )?clue\b.{0,4}[:–—-]|.*\((?:core|floating core) clue", re.I)


@dataclass(slots=True, eq=False)
class Section:
    file: str
    heading: Heading
    line: int
    level: int
    # The heading as written. A file that has none is named by its front matter or its own name.
    piece: Piece | None = None
    pieces: list[Piece] = field(default_factory=list)
    children: list["Section"] = field(default_factory=list)
    contents: Contents = field(default_factory=Contents)
    topic: Topic = ""
    # Other names that a link may use for it.
    aliases: list[str] = field(default_factory=list)

    def walk(self) -> Iterator["Section"]:
        yield self
        for child in self.children:
            yield from child.walk()


def read_sections(file: SourceFile, vocabulary: Vocabulary, alone: bool) -> Section:
    stem = PurePosixPath(file.name).stem or "Notes"
    root = Section(file.name, read_heading(stem), 1, 0, aliases=[stem, file.name.rpartition(".")[0]])
    titled = False
    stack = [root]
    for piece in split_lines(read_pieces(file), vocabulary, alone):
        matter = _MATTER.fullmatch(piece.text.plain) if piece.kind == "matter" else None
        if matter and matter[1].lower() == "title" and not titled and matter[2].strip("\"' "):
            root.heading, root.line, titled = read_heading(matter[2].strip("\"' ")), piece.line, True
        elif piece.kind == "heading" and not piece.quote:
            while stack[-1].level >= piece.depth:
                stack.pop()
            section = Section(file.name, read_heading(piece.text.flat), piece.line, piece.depth, piece)
            stack[-1].children.append(section)
            stack.append(section)
        else:
            stack[-1].pieces.append(piece)
            root.aliases += re.findall(r"[^\[\],;\"']{2,}", matter[2]) if matter else []
    root = _under_its_title(root, titled)
    _read(root, vocabulary, people=False)
    return root


def _under_its_title(root: Section, titled: bool) -> Section:
    """A file with one top heading is that section."""
    if len(root.children) != 1:
        return root
    only = root.children[0]
    if _topic(only.heading.title) == "list" or (titled and only.heading.title != root.heading.title):
        return root
    if only.level > 1 and any(piece.kind not in ("matter", "comment") for piece in root.pieces):
        return root
    only.pieces[:0] = root.pieces
    only.aliases = root.aliases
    return only


def _topic(title: str) -> Topic:
    if CLUES.fullmatch(title) or ((lead := read_field(title)) and not lead.value):
        return "list"
    return next((topic for topic, words in _TOPICS.items() if words.fullmatch(title)), "")


def _read(section: Section, vocabulary: Vocabulary, people: bool) -> None:
    section.topic = _topic(section.heading.title)
    people = people or section.topic == "people"
    section.contents = read_contents(section.heading.title, section.pieces, vocabulary, people)
    piece = section.piece
    if piece and _CLUE_HEADING.match(piece.text.flat[:200]) and not section.contents.declared:
        section.topic = "list"
        section.contents.clues[:0] = read_clues(piece.text, piece.line, vocabulary, listed=True)
    elif piece and (lead := read_field(piece.text.flat)) and lead.value:
        # "### Lead-Outs: The Mill" is a field, however large its type.
        section.topic, section.piece = "list", None
        as_line = Piece("paragraph", piece.text, piece.line)
        section.contents = read_contents("", [as_line, *section.pieces], vocabulary)
    for child in section.children:
        _read(child, vocabulary, people)
