"""Recognises how a clue opens: `**Law** or **History** (Core, "The Mill"), 1-point spend:`."""

import re
from itertools import takewhile
from typing import NamedTuple

from coreclue.content.word_lists import words
from coreclue.mystery.parse.fields import ARROW
from coreclue.mystery.parse.marks import GROUP, Mark, Scanner
from coreclue.mystery.parse.sentences import VERB
from coreclue.mystery.parse.text import Text

_STOP = re.compile(r"[\s}]{0,3}(?::|[–—|]|--?\s|\.(?:\s|$)|$)")
# Some GMs write the rating that a clue wants: "Reassurance > 3:".
_THRESHOLD = re.compile(r"\s?[<>≥≤+−-]=?\s?\d{1,2}[\s}]{0,3}:")
# A table's row that has lost its lines, as in pasted text: "Geology 0 The sand…", "Law Core The deed…".
_ROW = re.compile(r"\s(?:(?P<cost>[0-3])|(?P<core>Core|CORE)|[–—-]|No|Free)\s(?=[\"“]?[A-Z](?!ore\b|lue\b))")
_ARROWED = re.compile(rf"\s?{ARROW}\s?(?=[a-z]|\S+\s\S+\s\S+\s\S)")
_LIMIT = 600


class Opening(NamedTuple):
    """Marks that are set apart, by a colon or the like, so that they cannot be an ordinary sentence."""

    marks: list[Mark]
    # Where the clue's own words start.
    end: int


def read_opening(text: Text, scanner: Scanner, start: int = 0, footnote: bool = False) -> Opening:
    opening = _row_opening(scanner, start) or _one_opening(text, scanner, start, footnote)
    if opening.marks and not any(mark.kind in ("ability", "word") for mark in opening.marks):
        # "Core clue: Streetwise. The car went north."
        second = _one_opening(text, scanner, scanner.skip(opening.end, len(scanner.plain)), False)
        if any(mark.kind == "ability" for mark in second.marks):
            return Opening(opening.marks + second.marks, second.end)
    elif opening.marks and not any(mark.kind in ("tag", "cost") for mark in opening.marks):
        # "Photography - 1 pt - the print is reversed."
        second = _one_opening(text, scanner, scanner.skip(opening.end, len(scanner.plain)), False)
        if second.marks and all(mark.kind in ("tag", "cost") for mark in second.marks):
            return Opening(opening.marks + second.marks, second.end)
    return opening


def _row_opening(scanner: Scanner, start: int) -> Opening | None:
    marks = list(takewhile(lambda mark: mark.kind == "ability", scanner.run(start, start + _LIMIT)))
    if not marks or not (row := _ROW.match(scanner.plain, marks[-1].end)):
        return None
    marks += [Mark("cost", *row.span(), number=int(row["cost"]))] if row["cost"] else []
    marks += [Mark("tag", *row.span(), "core")] if row["core"] else []
    return Opening(marks, row.end()) if scanner.vocabulary.is_investigative(marks[0].text) else None


def _one_opening(text: Text, scanner: Scanner, start: int, footnote: bool) -> Opening:
    plain = scanner.plain
    limit = min(len(plain), start + _LIMIT)
    marks: list[Mark] = []
    at = bracketed = start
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
        return Opening([], start)
    # An ordinary remark may stand before the colon: "Research (at the library):".
    stop = (
        _STOP.match(plain, at) or _THRESHOLD.match(plain, at) or (group and _STOP.match(plain, group.end()))
    )
    # In "Research -> the rumour is new" the scanner has taken the arrow for a lead.
    own = list(takewhile(lambda mark: mark.kind != "lead" or mark.end <= bracketed, marks))
    if any(mark.kind == "ability" for mark in own) and (
        arrow := _ARROWED.match(plain, max(own[-1].end, bracketed))
        or (group and _ARROWED.match(plain, group.end()))
    ):
        return Opening(own, arrow.end())
    if stop and _names_are_abilities(text, marks, scanner, start, footnote):
        whole = stop.re is _STOP and stop.start() == at
        return Opening(marks, stop.end() if whole else at)
    early = [mark for mark in marks if mark.end <= bracketed]
    if early and _names_are_abilities(text, early, scanner, start, footnote):
        # "Geology (Core) shows…" needs its subject.
        subject = early[0].start == start and early[0].kind != "tag" and VERB.match(plain, bracketed)
        return Opening([], start) if subject else Opening(early, bracketed)
    close = plain.find("}", start, limit) if plain.startswith("{", start) else -1
    braced = [mark for mark in marks if mark.end <= close]
    if braced and not plain[braced[-1].end : close].strip():
        return Opening(braced, close + 1)
    return Opening([], start)


def is_clue_label(text: Text, opening: Opening, scanner: Scanner) -> bool:
    """Whether the marks make a clue of what follows, as "Law:" does and "Health:" does not."""
    plain, vocabulary, marks = scanner.plain, scanner.vocabulary, opening.marks
    if any(mark.kind in ("tag", "cost", "need", "reveal") for mark in marks):
        return True
    names = [mark for mark in marks if mark.kind in ("ability", "word")]
    investigative = any(vocabulary.is_investigative(mark.text) for mark in names)
    if not any(c.isalpha() for c in plain[opening.end : opening.end + _LIMIT]):
        # A bare "Law" is no clue. With a colon or in bold, it labels what comes next.
        alone = bool(names) and not plain[: names[0].start].strip(" ([{") and not plain[opening.end :].strip()
        return investigative and alone and (plain.endswith(":") or text.bold(names[0].start, names[0].end))
    if investigative:
        return not re.match(r"\s?[+−-]?\d{1,2}\s?(?:[,;]|$)", plain[opening.end : opening.end + 6])
    tested = any(mark.kind == "test" for mark in marks) or bool(scanner.tests)
    if plain[: marks[0].start].endswith(("{", "{ ")):
        return bool(names)
    usable = [mark for mark in names if not vocabulary.is_track(mark.text)]
    if not usable or plain[marks[0].start : opening.end].lower().startswith("weapon"):
        return False
    pointed = re.search(rf"{ARROW}|\bleads? to\b", plain[opening.end :], re.I)
    return bool(pointed) or (text.bold(marks[0].start, marks[0].end) and not tested)


def _names_are_abilities(text: Text, marks: list[Mark], scanner: Scanner, start: int, footnote: bool) -> bool:
    """Whether the unknown names among the marks can be taken for abilities, rather than for a label."""
    plain = scanner.plain
    if marks[0].kind in ("delay", "lead") and plain[start] not in "([":
        return False
    known = any(mark.kind == "ability" for mark in marks)
    tagged = any(mark.kind in ("tag", "cost") for mark in marks)
    for mark in marks:
        if mark.kind != "word" or scanner.vocabulary.near(mark.text):
            continue
        first = mark.text.partition(" ")[0]
        not_a_name = words("small", "using").fullmatch(first) or (
            first.endswith(("ing", "ed")) and first != mark.text
        )
        if not mark.text.istitle() or not_a_name:
            return False
        beside = plain[max(0, mark.start - 4) : mark.start] + "…" + plain[mark.end : mark.end + 4]
        listed = known and re.search(r"(?:/|\bor)\s?…|…\s?(?:/|or\b)", beside)
        # Pasted text has no bold, but an ability still stands straight before its tags.
        marked = text.bold(mark.start, mark.end) or (tagged and plain.startswith(" (", mark.end))
        if not (listed or plain[start] == "{" or (marked and (known or tagged or footnote))):
            return False
    return True
