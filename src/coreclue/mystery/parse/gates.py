"""Decides whether a test stands before a clue. It does only when the words say so."""

import re
from collections.abc import Sequence

from coreclue.model.mystery import WrittenTest
from coreclue.mystery.parse.anchors import Paragraph
from coreclue.mystery.parse.marks import Mark
from coreclue.mystery.parse.sentences import Stretch
from coreclue.mystery.parse.written_tests import DIFFICULTY, Found

_SUCCESS = r"\b(?:succe(?:ss|ed)\w{0,6}|pass(?:es|ing)?(?=\s(?:an?|the|it)\b|,)|win(?:s|ning)?)\b"
_NEEDED = re.compile(rf"{_SUCCESS}|\b(?:requir\w{{1,3}}|must|needs?|only|after|behind)\b", re.I)
_FOR_THE_CLUE = re.compile(rf"{_SUCCESS}|\bto\s(?:find|get|learn|notice|spot)\s(?:this|it|them|that)\b", re.I)
_EITHER_WAY = re.compile(
    r"\b(?:regardless|either\sway|anyway|whatever\sthe|whether\s|even\s(?:on|if|with)|pass\sor\sfail|win\sor\slose)",
    re.I,
)
_ON_SUCCESS = re.compile(
    rf"\W*(?:(?:on|with|after)\s(?:an?\s)?|(?:if|those|anyone)\s(?:\w+\s){{1,2}})?{_SUCCESS}", re.I
)
# The clue is where the test leads, which may or may not be the only way there.
_BEYOND = re.compile(
    r"\W*(?:inside|within|once\s(?:inside|in|open|it|through|past)|behind\sit|beyond|in\sit)\b", re.I
)
_MOST = 50


def gate_of(
    paragraph: Paragraph, passage: Stretch, start: int, marks: Sequence[Mark], abilities: Sequence[str]
) -> WrittenTest | None:
    """`start` is where the clue's own words start, after its label."""
    plain, vocabulary = paragraph.plain, paragraph.vocabulary
    if any(mark.kind == "tag" and mark.text == "no test" for mark in marks):
        return None
    tests = [found for found in paragraph.tests[:_MOST] if passage.start <= found.start < passage.end]
    labelled = {mark.start for mark in marks if mark.kind == "test"}
    if gate := next((t.test for t in tests if t.start < start or t.start in labelled), None):
        return gate
    if _EITHER_WAY.search(plain, *passage):
        return None
    aided = any(map(vocabulary.is_investigative, abilities))
    if gate := next((t.test for t in tests if _stands_before(paragraph, t, start, aided)), None):
        return gate
    level = DIFFICULTY.search(plain, *passage)
    if level and not tests and (level.start() in labelled or not aided):
        general = [name for name in abilities if not vocabulary.is_investigative(name)]
        return WrittenTest(
            next(iter([*general, *abilities]), vocabulary.ruleset.roles.search), int(level["difficulty"])
        )
    return test_before(paragraph, passage.start) if _ON_SUCCESS.match(plain, start) else None


def _stands_before(paragraph: Paragraph, found: Found, start: int, aided: bool) -> bool:
    sentence = next(each for each in paragraph.sentences if found.start < each.end)
    before = paragraph.plain[max(start, sentence.start) : found.start]
    if paragraph.vocabulary.risks_loss(found.test.ability):
        return bool(re.search(_SUCCESS, before, re.I))
    if sentence.start > start:
        return bool(
            _FOR_THE_CLUE.search(paragraph.plain, sentence.start, sentence.end)
            and "(" not in before
            and re.search(r"\b(?:this|it)\b", paragraph.plain[found.end : sentence.end])
        )
    opens = len(before.split()) <= 3 or before.endswith("(")
    # An ability before the test has found the clue already.
    early = not any(named.investigative for named in paragraph.vocabulary.find(before))
    return not aided or (early and (opens or bool(_NEEDED.search(before))))


def test_before(paragraph: Paragraph, at: int) -> WrittenTest | None:
    """The test of skill in the two sentences before this place, if there is one."""
    starts = [0, 0, *(each.start for each in paragraph.sentences if each.start < at)]
    tests = [found.test for found in paragraph.tests[:_MOST] if starts[-2] <= found.start < at]
    return next((test for test in reversed(tests) if not paragraph.vocabulary.is_track(test.ability)), None)


def lies_beyond(plain: str, at: int = 0) -> bool:
    """Whether the words here place what follows behind the test before them: "Inside, …"."""
    return bool(_BEYOND.match(plain, at))
