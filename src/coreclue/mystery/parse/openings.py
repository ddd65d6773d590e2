"""Recognises how a clue opens: `**Law** or **History** (Core, "The Mill"), 1-point spend:`."""

import re
from typing import NamedTuple

from coreclue.mystery.parse.marks import GROUP, Mark, Scanner
from coreclue.mystery.parse.text import Text
from coreclue.mystery.parse.vocabulary import ordinary

_STOP = re.compile(r"[\s}]{0,3}(?::|[–—|]|--?\s|\.(?:\s|$)|$)")
# Some GMs write the rating that a clue wants: "Reassurance > 3:".
_THRESHOLD = re.compile(r"\s?[<>≥≤+−-]=?\s?\d{1,2}[\s}]{0,3}:")
_FINDS = re.compile(
    r"\s(?:(?:also|will|can|quickly)\s)?(?:shows?|reveals?|tells?|finds?|suggests|indicates|identifies|confirms"
    r"|notices|spots|knows|turns\sup|gets|uncovers|recalls|recogni[sz]es|determines|dates|establishes)\b"
)
_ARTICLE = re.compile(r"(?:the|an?|his|her|their|in|on|at|from|if|when)\b", re.I)
_LIMIT = 600


class Opening(NamedTuple):
    marks: list[Mark]
    # Where the clue's own words start. 0 when the marks are part of its first sentence.
    end: int
    # It is set apart, by a colon or the like, so that it cannot be an ordinary sentence.
    labelled: bool = False


def read_opening(text: Text, scanner: Scanner, footnote: bool = False) -> Opening:
    plain = scanner.plain
    limit = min(len(plain), _LIMIT)
    marks: list[Mark] = []
    at = bracketed = 0
    while True:
        more = scanner.run(at, limit)
        marks += more
        at = more[-1].end if more else at
        group = GROUP.match(plain, scanner.skip(at, limit))
        inside = scanner.group(group) if group else []
        if not group or not inside:
            break
        marks += inside
        at = bracketed = group.end()
    if not marks:
        return Opening([], 0)
    # An ordinary remark may stand before the colon: "Research (at the library):".
    stop = (
        _STOP.match(plain, at) or _THRESHOLD.match(plain, at) or (group and _STOP.match(plain, group.end()))
    )
    if stop and _names_are_abilities(text, marks, scanner, footnote):
        whole = stop.re is _STOP and stop.start() == at
        return Opening(marks, stop.end() if whole else at, labelled=True)
    early = [mark for mark in marks if mark.end <= bracketed]
    if early and _names_are_abilities(text, early, scanner, footnote):
        # "Geology (Core) shows…" needs its subject.
        subject = early[0].kind == "ability" and plain[bracketed:].lstrip()[:1].islower()
        return Opening(early, 0 if subject and _FINDS.match(plain, bracketed) else bracketed, labelled=True)
    close = plain.find("}", 0, limit) if plain[0] == "{" else -1
    braced = [mark for mark in marks if mark.end <= close]
    if braced and not plain[braced[-1].end : close].strip():
        return Opening(braced, close + 1, labelled=True)
    return Opening(_subject(text, marks, scanner), 0)


def _names_are_abilities(text: Text, marks: list[Mark], scanner: Scanner, footnote: bool) -> bool:
    """Whether the unknown names among the marks can be taken for abilities, rather than for a label."""
    plain = scanner.plain
    if marks[0].kind in ("delay", "lead") and plain[0] not in "([":
        return False
    known = any(mark.kind == "ability" for mark in marks)
    tagged = any(mark.kind in ("tag", "cost") for mark in marks)
    for mark in marks:
        if mark.kind != "word" or scanner.vocabulary.near(mark.text):
            continue
        if not mark.text.istitle() or _ARTICLE.match(mark.text):
            return False
        beside = plain[max(0, mark.start - 4) : mark.start] + "…" + plain[mark.end : mark.end + 4]
        listed = known and re.search(r"(?:/|\bor)\s?…|…\s?(?:/|or\b)", beside)
        # Pasted text has no bold, but an ability still stands straight before its tags.
        marked = text.bold(mark.start, mark.end) or (tagged and plain.startswith(" (", mark.end))
        if not (listed or plain[0] == "{" or (marked and (known or tagged or footnote))):
            return False
    return True


def _subject(text: Text, marks: list[Mark], scanner: Scanner) -> list[Mark]:
    """The abilities that a sentence opens with: "Geology shows…", but not "Notice the door"."""
    count = next((n for n, mark in enumerate(marks) if mark.kind != "ability"), len(marks))
    if not count:
        first = scanner.plain[marks[0].start : marks[0].end].lower()
        return marks[:1] if first == "core clue" else []
    first_mark, last = marks[0], marks[count - 1]
    written = scanner.plain[first_mark.start : first_mark.end]
    investigative = scanner.vocabulary.at(scanner.plain, first_mark.start)
    if not investigative or not investigative.investigative or first_mark.start > 2:
        return []
    # "Chemistry Lab" is a place, and "Pathology reports" are things.
    sure = (
        count > 1 or " " in written or re.match(r"\s(?:on|to|with|lets|allows)\b", scanner.plain[last.end :])
    )
    plainly = sure and written.istitle() and not ordinary(written)
    return marks[:count] if plainly or _FINDS.match(scanner.plain, last.end) else []
