"""Finds the ready-made investigators in notes whose headings do not set them apart."""

import re
from itertools import takewhile

from coreclue.mystery.parse.sections import Section
from coreclue.statblocks.gm_only import is_secret_heading
from coreclue.statblocks.lines import is_part

_ANYONE = re.compile(r"(?:the )?characters", re.I)


def _investigates(section: Section) -> bool:
    blocks = (stats for part in section.walk() for stats in part.contents.stats)
    return any(field.key == "investigative" for stats in blocks for field in stats.fields)


def adopt_party(section: Section) -> None:
    """Moves investigators under an "Investigators" heading of their own level, as bold headings all are."""
    for at, child in enumerate(section.children):
        if child.topic == "people" and not (child.children or child.contents.stats):
            after = section.children[at + 1 :]
            run = list(takewhile(lambda each: not (each.topic or each.contents.declared), after))
            while run and not _is_of_party(run[-1]):
                run.pop()
            if any(map(_investigates, run)):
                child.children += run
                del section.children[at + 1 : at + 1 + len(run)]
        adopt_party(child)


def _is_of_party(section: Section) -> bool:
    return (
        _investigates(section) or is_part(section.heading.title) or is_secret_heading(section.heading.title)
    )


def take_party(sections: list[Section]) -> list[Section]:
    """Removes, and gives back, an "Investigators" section inside a scene or a vault's index.

    There a heading of just "Characters" is left alone, since those are more likely the GM's.
    """
    headings = (s for s in sections[1:] if s.topic == "people" and not _ANYONE.fullmatch(s.heading.title))
    party = {part for section in headings if _investigates(section) for part in section.walk()}
    taken = [section for section in sections if section in party]
    sections[:] = [section for section in sections if section not in party]
    return taken
