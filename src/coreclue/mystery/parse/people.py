"""Makes foes, ready-made investigators and Sources from the stat blocks in sections."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from coreclue.model.character import Sheet
from coreclue.mystery.parse.rows import rows_of
from coreclue.mystery.parse.sections import Section
from coreclue.mystery.parse.statblocks import Stats, lines_of
from coreclue.mystery.parse.vocabulary import Vocabulary
from coreclue.statblocks.lines import Line, is_group, is_part, name_in
from coreclue.statblocks.sheet import Problem, read_sheets
from coreclue.statblocks.writeups import find_writeups, read_writeup


class Person(NamedTuple):
    sheet: Sheet
    file: str
    line: int


def foe_name(title: str, above: str) -> str:
    """The name that a heading gives a foe. A heading such as "Stats" leaves that to the one above it."""
    return name_in(above or title if is_part(title) else title)


def _sheets(stats: Stats, name: str, vocabulary: Vocabulary) -> list[Sheet]:
    readings = read_sheets(stats.name or name, stats.fields, vocabulary.ruleset)
    return [each.sheet.but(notes="\n".join(remark.whole for remark in each.remarks)) for each in readings]


def foes_in(
    section: Section, above: str, own: bool, vocabulary: Vocabulary
) -> tuple[list[tuple[Sheet, int, Stats]], bool]:
    """Each foe, its line and its block; and whether the section was nothing but one foe's entry.

    `own` says that the heading is not a scene's, so that it may be the foe's name.
    """
    stats, name = section.contents.stats, foe_name(section.heading.title, above)
    if not own or len(stats) != 1 or stats[0].name not in ("", name) or (stats[0].title and is_group(name)):
        sheets = [
            (sheet, each.line, each)
            for each in stats
            for sheet in _sheets(each, each.title or name, vocabulary)
        ]
        return sheets, False
    prose = [piece.text.flat for piece in section.contents.prose]
    return [
        (sheet.but(notes="\n\n".join(filter(None, (*prose, sheet.notes)))), section.line, stats[0])
        for sheet in _sheets(stats[0], name, vocabulary)
    ], True


def unclear_in(section: Section, vocabulary: Vocabulary) -> Iterator[Problem]:
    """What could not be read, or had to be guessed, in a section's foes."""
    for stats in section.contents.stats:
        name = stats.name or stats.title or name_in(section.heading.title)
        yield from read_sheets(name, stats.fields, vocabulary.ruleset)[0].problems


def party_in(sections: Sequence[Section], vocabulary: Vocabulary) -> tuple[list[Person], list[Section]]:
    """The investigators or Sources in these sections, and the sections that are no part of one's write-up."""
    people: list[Person] = []
    rest: list[Section] = []
    for file, group in groupby(sections, key=lambda section: section.file):
        own = list(group)
        listed = [(section, stats) for section in own for stats in section.contents.stats if stats.listed]
        headings = {section.line for section, stats in listed if not stats.name}
        found = [person for section, stats in listed for person in _listed(section, stats, vocabulary)]
        read = [
            each for each in own if each.line not in headings and (each.contents.stats or not each.written)
        ]
        lines = [line for section in read for line in _lines(section, vocabulary)]
        for writeup in find_writeups(lines, vocabulary.ruleset):
            readings = read_writeup(writeup, vocabulary.ruleset, open_after_figures=bool(writeup.heading))
            found += [Person(reading.sheet, file, writeup.line) for reading in readings]
            headings |= {line.number for line in writeup.lines if line.heading}
        people += sorted(found, key=lambda person: person.line)
        rest += [section for section in own if section.line not in headings]
    return people, rest


def _lines(section: Section, vocabulary: Vocabulary) -> Iterator[Line]:
    contents = section.contents
    figures = (piece for stats in contents.stats for piece in stats.source)
    pieces = {
        id(piece): piece
        for piece in (*contents.body, *figures)
        if (piece.kind, piece.line) != ("heading", section.line)
    }
    title = "Characters" if section.topic in ("people", "sources") else section.heading.title
    # Two levels down, since the reader takes a level of 1 for the title of a page.
    yield Line(section.line, title, heading=section.level + 2)
    yield from lines_of(rows_of(sorted(pieces.values(), key=lambda piece: piece.line)), vocabulary)[0]


def _listed(section: Section, stats: Stats, vocabulary: Vocabulary) -> Iterator[Person]:
    """A Source written in one line. If its heading names it, the prose under that is the GM's."""
    prose = [] if stats.name else [piece.text.flat for piece in section.contents.prose]
    for sheet in _sheets(stats, section.heading.title, vocabulary):
        notes = "\n\n".join(filter(None, (*prose, sheet.notes)))
        yield Person(sheet.but(notes=notes), section.file, stats.line if stats.name else section.line)
