"""A file as a tree of headings, each with its contents read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from string import ascii_uppercase
from typing import Literal

from coreclue.model.mystery import SourceFile
from coreclue.mystery.parse.blocks import Piece, read_pieces
from coreclue.mystery.parse.boxes import FOR_THE_GM
from coreclue.mystery.parse.clues import read_clues
from coreclue.mystery.parse.contents import CLUES, Contents, read_contents
from coreclue.mystery.parse.fields import Heading, read_field, read_heading
from coreclue.mystery.parse.lines import split_lines
from coreclue.mystery.parse.listed_sources import listed_source
from coreclue.mystery.parse.text import BOLD, Text
from coreclue.mystery.parse.vocabulary import Vocabulary
from coreclue.mystery.parse.written import Written, read_written

# What a heading says that its section holds. "list" is the clues or leads of the scene above it.
Topic = Literal["", "people", "sources", "revelations", "handout", "handouts", "list"]

_TOPICS: dict[Topic, re.Pattern[str]] = {
    "people": re.compile(
        r"(?:the )?(?:(?:ready[ -]made|pre-?generated|sample|player) )?(?:investigators|characters|pcs)"
        r"|pre-?gens",
        re.I,
    ),
    "revelations": re.compile(r"(?:the )?(?:list of )?revelations?(?: list)?(?: ?[(:].*)?|conclusions", re.I),
    "handouts": re.compile(
        r"(?:appendix.{0,5} )?(?:(?:player )?handouts|player (?:documents|props)|(?:documents|props|handouts) for (?:the )?players)",
        re.I,
    ),
    "handout": re.compile(r"(?:player )?handout\b.*|(?:exhibit|prop) \w{1,2}:.*|.* \(handout\)", re.I),
}
_SOURCES = re.compile(r"(?:[\w'’]+ ){0,2}sources", re.I)
_LETTERED = re.compile(r"[A-Z]\. \S")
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
    written: Written = field(default_factory=Written)
    # The title of the heading over it.
    above: str = ""
    # Its heading is a clue or a clue's label, and so is the first piece of its contents.
    heading_is_clue: bool = False

    @property
    def story(self) -> list[Piece]:
        """Its paragraphs, bullets and rows, without fields and the titles of boxes."""
        fields = {id(lead.piece) for lead in self.contents.leads if lead.kind in ("in", "out")}
        kinds = ("paragraph", "item", "footnote", "row")
        titles = {line for line, box in self.contents.boxes.items() if box.title}
        story = (piece for piece in self.contents.body if piece.kind in kinds and id(piece) not in fields)
        return [piece for piece in story if piece.line not in titles or len(piece.text.plain) > 80]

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
    _read_letters(root)
    title = alone and _is_title(root)
    root = _under_its_title(root, titled, title)
    _box_sidebars(root, vocabulary, runs_on=is_flat(root) or file.name.lower().endswith(".txt"))
    _read(root, vocabulary, "", title=title and root.piece is not None)
    return root


def _read_letters(root: Section) -> None:
    """Takes "C. Mill" for a lettered heading where the letters run from A. Alone, it might be somebody's name."""
    lettered = [s for s in root.walk() if s.piece and _LETTERED.match(s.piece.text.flat)]
    letters = "".join(s.piece.text.flat[0] for s in lettered if s.piece)
    if len(letters) > 2 and ascii_uppercase.startswith(letters):
        for section, letter in zip(lettered, letters, strict=True):
            title = section.heading.title.removeprefix(f"{letter}. ")
            section.heading = section.heading._replace(title=title, label=letter)


def is_flat(root: Section) -> bool:
    """Whether all its headings have one level, as in pasted text, where a scene's own headings look like scenes."""
    return not any(child.children for child in root.children)


def _box_sidebars(root: Section, vocabulary: Vocabulary, runs_on: bool) -> None:
    """Puts what stands under a heading such as "Sidebar" or "GM only" in a box, with that heading as its title.

    With `runs_on`, nothing marks a sidebar's end, and the scene is taken to go on at its next clue.
    """
    for section in root.walk():
        if (
            section.piece
            and section is not root
            and FOR_THE_GM.search(section.heading.title)
            and not _opens_with_type(section)
        ):
            pieces = section.pieces
            clued = (
                n for n, p in enumerate(pieces) if runs_on and n and read_clues(p.text, p.line, vocabulary)
            )
            end = next(clued, len(pieces))
            section.pieces = [
                replace(p, quote=section.line) for p in (section.piece, *pieces[:end])
            ] + pieces[end:]
            section.piece = None


def _is_title(root: Section) -> bool:
    """One top heading over everything else is the mystery's title, even if it is "Next" or "Clues"."""
    first = not any(piece.kind not in ("matter", "comment") for piece in root.pieces)
    return (
        first and len(root.children) == 1 and root.children[0].level == 1 and bool(root.children[0].children)
    )


def _under_its_title(root: Section, titled: bool, title: bool) -> Section:
    """A file with one top heading is that section."""
    if len(root.children) != 1:
        return root
    only = root.children[0]
    listing = _topic(only.heading.title) == "list" and not (title or _opens_with_type(only))
    if listing or (titled and only.heading.title != root.heading.title):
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


def _opens_with_type(section: Section) -> bool:
    found = read_field(section.pieces[0].text.plain) if section.pieces else None
    return bool(found and found.kind == "type")


def _is_label(heading: Piece, vocabulary: Vocabulary) -> bool:
    """Whether a heading within a scene is nothing but abilities and their tags."""
    clues = (
        read_clues(Text.of(heading.text.plain, BOLD), heading.line, vocabulary) if heading.depth > 2 else []
    )
    return bool(clues and clues[0].abilities and not clues[0].text.plain)


def _read(section: Section, vocabulary: Vocabulary, within: Topic, title: bool = False) -> None:
    heading = section.heading.title
    # A title or a scene may be called what would otherwise be a label.
    named = title or _opens_with_type(section)
    section.topic = _topic(heading)
    if named and section.topic == "list":
        section.topic, heading = "", ""
    elif not named and vocabulary.ruleset.system.solo and _SOURCES.fullmatch(heading):
        section.topic = "sources"
    within = section.topic if section.topic in ("people", "sources") else within
    card = "" if named else heading
    section.written, pieces = read_written(
        card, "" if named else section.above, section.line, section.pieces, vocabulary
    )
    listed = [listed_source(each, vocabulary) if within == "sources" else None for each in pieces]
    pieces = [each for each, source in zip(pieces, listed, strict=True) if not source]
    # A faulty profile stays as prose, and must not pass for a standard foe.
    sound = not any(profile.fault for profile in section.written.profiles)
    section.contents = read_contents(heading, pieces, vocabulary, bool(within), stats=sound)
    section.contents.stats += filter(None, listed)
    piece = None if named else section.piece
    if piece and _CLUE_HEADING.match(piece.text.flat[:200]) and not section.contents.declared:
        section.topic = "list"
        section.contents = read_contents("Clues", [replace(piece, kind="item", depth=1), *pieces], vocabulary)
        section.heading_is_clue = True
    elif piece and not section.contents.declared and not section.written and _is_label(piece, vocabulary):
        # "### Forensics (core)" labels what stands beneath it.
        label = replace(piece, kind="paragraph", depth=0, text=Text.of(piece.text.plain, BOLD))
        section.topic, section.heading_is_clue = "list", True
        section.contents = read_contents("", [label, *pieces], vocabulary)
    elif piece and (lead := read_field(piece.text.flat)) and lead.value:
        # "### Lead-Outs: The Mill" is a field, however large its type.
        section.topic, section.piece = "list", None
        as_line = Piece("paragraph", piece.text, piece.line)
        section.contents = read_contents("", [as_line, *pieces], vocabulary)
    for child in section.children:
        child.above = section.heading.title
        _read(child, vocabulary, within)
