"""Recognises a test in running text: "Difficulty 5 Stealth test", "4-point Stability test"."""

import re
from typing import NamedTuple

from coreclue.model.mystery import WrittenTest
from coreclue.mystery.parse.vocabulary import Named, Vocabulary

_HINT = re.compile(r"test|diff|check|roll|loss|chase|\bDC? ?\d", re.I)
_LEVEL = r"\b(?:diff(?:iculty|\.)?(?:\snumber)?(?:\sof)?[\s:=]{0,2}|DC\s?|(?-i:D))(?P<difficulty>\d{1,2})\b"
_POINTS = r"\b(?P<loss>\d{1,2})[\s‑–-]?(?:point|pt)s?\.?"
DIFFICULTY = re.compile(rf"(?=diff){_LEVEL}", re.I)


def _patterns(*sources: str) -> list[re.Pattern[str]]:
    return [re.compile(source, re.I) for source in sources]


_BEFORE = _patterns(
    rf"{_POINTS}[\s,]{{1,2}}$",
    rf"{_LEVEL}[\s,]{{1,2}}$",
    r"\b(?P<kind>(?:con)?test)\sof\s$",
    r"\b(?P<verb>roll|test)s?\s(?:their\s)?$",
)
_AFTER = _patterns(
    r"\s(?P<kind>test|check|roll|contest|chase)s?\b",
    r"\s(?P<fall>loss)\b",
    rf"\s?\({_LEVEL}[,;/]\s?(?=loss|\d+\W?p)(?:loss:?\s)?(?P<loss>\d{{1,2}})(?:\W?(?:point|pt)s?\.?)?(?:\sloss)?\)",
    rf"\s?\({_POINTS}(?:\sloss)?[,;/]\s?{_LEVEL}\)",
    rf"[\s,:]{{0,2}}(?P<open>\()?(?:(?:at|against|vs\.?|with)\s)?(?:a\s)?{_LEVEL}(?(open)\)?)",
    rf"[^.;:!?()]{{0,50}}?\s(?:at|against|vs\.?)\s(?:a\s)?{_LEVEL}",
    r"[\s,;]{1,2}(?P<open>\()?(?:potential\s)?loss(?:\sof)?:?\s(?P<loss>\d{1,2})\b(?(open)\)?)",
    rf"[\s,;]{{1,2}}(?P<open>\()?{_POINTS}(?:\sloss)?(?(open)\)|(?<=loss))",
    r"\s(?:(?P<open>\()|of\s|at\s|vs\.?\s|(?=\d))(?P<number>\d{1,2})\b(?(open)\))",
)
_UNHEARD_OF = re.compile(r"(?i:difficulty)\s\d{1,2}\s([A-Z][a-z]{2,20}(?:\s[A-Z][a-z]{2,20})?)\s(?i:test)")


class Found(NamedTuple):
    test: WrittenTest
    start: int
    end: int
    # The number in "Sanity check of 3", which may be the loss or the Difficulty.
    unsure: int | None = None


def find_tests(plain: str, vocabulary: Vocabulary) -> list[Found]:
    if not _HINT.search(plain):
        return []
    names = {named.start: named for named in vocabulary.find(plain)}
    for other in _UNHEARD_OF.finditer(plain):
        names.setdefault(other.start(1), Named(" ".join(other[1].split()), False, *other.span(1)))
    tests: list[Found] = []
    starts = sorted(names)
    for start, limit in zip(starts, [*starts[1:], len(plain)], strict=False):
        floor = tests[-1].end if tests else 0
        if start >= floor and (found := _around(plain, names[start], floor, limit, vocabulary)):
            tests.append(found)
    return tests


def _around(plain: str, named: Named, floor: int, limit: int, vocabulary: Vocabulary) -> Found | None:
    parts: dict[str, str] = {}
    start, end = named.start, named.end
    for pattern in (*_BEFORE, _BEFORE[0]):
        if found := pattern.search(plain, max(floor, start - 30), start):
            parts, start = found.groupdict() | parts, found.start()
    for pattern in _AFTER:
        found = pattern.match(plain, end, limit)
        if found and not any(key in parts for key in found.groupdict() if key != "open"):
            if "number" in pattern.groupindex and ("kind" not in parts or "difficulty" in parts):
                continue
            parts, end = found.groupdict() | parts, found.end()
    risky = vocabulary.risks_loss(named.name)
    loss = int(parts["loss"]) if risky and "loss" in parts and parts.keys() & {"kind", "fall"} else None
    if risky and "loss" in parts and "difficulty" in parts:
        loss = int(parts["loss"])
    called = "kind" in parts or ("verb" in parts and plain[named.start].isupper())
    if "difficulty" not in parts and loss is None and (named.investigative or not called):
        return None
    number = int(parts["number"]) if "number" in parts else None
    difficulty = int(parts["difficulty"]) if "difficulty" in parts else None
    unsure = number if risky and loss is None else None
    test = WrittenTest(
        named.name,
        difficulty if number is None or unsure is not None else number,
        loss,
        contest=parts.get("kind", "").lower() in ("contest", "chase"),
    )
    return Found(test, start, end, unsure)
