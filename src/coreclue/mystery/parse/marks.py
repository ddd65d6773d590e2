"""Recognises the marks on a clue, one at a time: abilities, tags, costs, destinations, prerequisites."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from coreclue.model.number_words import IN_WORDS, number_of
from coreclue.mystery.parse.fields import ARROW
from coreclue.mystery.parse.sentences import is_title_case
from coreclue.mystery.parse.vocabulary import Vocabulary
from coreclue.mystery.parse.written_tests import DIFFICULTY, Found

# "word" is a name that is no known ability; "aside" is the rest of a bracket that began with a tag.
Kind = Literal["ability", "word", "tag", "cost", "test", "lead", "need", "reveal", "delay", "aside"]


class Mark(NamedTuple):
    kind: Kind
    start: int
    end: int
    text: str = ""
    number: int = 0


NUMBER = rf"(?:\d{{1,3}}|zero|a|an|{IN_WORDS})"
_MINUTES = {"m": 1, "h": 60, "d": 1440, "w": 10080}

GROUP = re.compile(
    r"\(((?:[^()]|\([^()]{0,80}\)){1,300}+)\)|(?<![\[!])\[([^\[\]^]{1,300}+)\](?!\])|\{([^{}#%]{3,100}+)\}"
)
_GAP = re.compile(r"(?:[\s,;/&+{}|]|!$|\b(?:or|and)\b){0,12}", re.I)
_TAG = re.compile(
    r"(?:(?:(?<=\()an?\s)?(core|alternate|pipe|floating|leveraged|restricted|timed|inconspicuous|passive|automatic|no\stest)"
    r"(?:\s(?:clue|result)s?(?:\s#?\d{1,2}(?=\s?[:.)\]–—(]))?)?|(?:(?:bonus|optional|extra)\s)?clue(?:\s#?\d{1,3}(?:\.\d{1,2}|[a-z])?)?|simple\ssearch|(?:no|any)\sability(?:\s(?:needed|required))?|non-core|no\sspend|free)\b",
    re.I,
)
POINTS = rf"\b(?P<points>{NUMBER})[\s‑–-]?(?:points?|pts?)\b"
_COST = re.compile(
    rf"(?:(?:an?|spend|costs?:?)\s)?{POINTS}(?:\.(?=[\s):]))?(?:\s(?:spend|clue|of)\b)?"
    r"|(?:spend|costs?):?\s(?P<amount>\d{1,2})\b|(?:an?\s(?:\d\s)?|\d\s)?(?:spend|push)\b",
    re.I,
)
_POINTS_OF = re.compile(r"([1-3])\s")
_RATING = re.compile(r"\s(?:(\d)|\((\d)\))(?=\s?(?:[,;:)\]/]|or\b(?!\s(?:better|more|higher|above))|$))")
_QUOTED = re.compile(r"[\"“”][^\"“”]{1,200}[\"“”]|\[\[[^\[\]]{1,200}\]\]|[‘'][^,;]{1,200}[’'](?!\w)")
_UNTIL = r"(?=[,;]\s?(?:needs?|requires?|reveals?|core|timed|\d[\s-]?p)\b|[:;(]|$)"
_LEAD = re.compile(
    rf"(?:{ARROW}|(?:leads?|points?)\sto\b:?|lead-out:|to(?=\s[\"“\[]))\s?(.{{1,200}}?){_UNTIL}", re.I | re.S
)
_NEED = re.compile(
    rf"(?:(?P<need>needs?|requires?|prerequisites?|prereq|after)|reveals?|revelation)"
    rf"(?::\s?|\s(?=#))(?P<names>.{{1,200}}?)(?:{_UNTIL}|(?=,\s?[\"“]))",
    re.I | re.S,
)
DELAY = re.compile(
    rf"(?:(?:after|in|takes):?\s)?\b(?:({NUMBER})[\s-]?(min(?:ute)?|h(?:ou)?r|(?<=\d)h|day|week)s?|overnight|next\sday)\b",
    re.I,
)
_WORD = re.compile(r"[^\W\d_]{2,20}(?:[ -](?!or\b|and\b|spend\b)[^\W\d_]{2,20}){0,2}(?![\w'’])")


def minutes(found: re.Match[str]) -> int:
    if found[1]:
        return number_of(found[1]) * _MINUTES.get(found[2][0].lower(), 1)
    return 720 if "night" in found[0].lower() else 1440


class Scanner:
    """Reads runs of marks from one clue's text."""

    def __init__(self, plain: str, vocabulary: Vocabulary, tests: list[Found]) -> None:
        self.plain, self.vocabulary = plain, vocabulary
        self.tests = {found.start: found for found in tests}

    def run(self, start: int, end: int) -> list[Mark]:
        """The marks that follow one another from here."""
        recognisers: tuple[Callable[[int, int], list[Mark]], ...] = (
            self._test,
            self._cost,
            self._ability,
            self._tag,
            self._pointer,
            self._delay,
            self._word,
        )
        marks: list[Mark] = []
        while len(marks) < 40 and (start := self.skip(start, end)) < end:
            more = next((found for recognise in recognisers if (found := recognise(start, end))), None)
            if not more:
                break
            marks += more
            start = more[-1].end
        return marks

    def skip(self, start: int, end: int) -> int:
        gap = _GAP.match(self.plain, start, end)
        return gap.end() if gap else start

    def group(self, found: re.Match[str]) -> list[Mark]:
        """The marks in a bracket, or none if it is an ordinary remark."""
        if self.vocabulary.core_sign.fullmatch(found[0]):
            return [Mark("tag", *found.span(), "core")]
        start, end = found.span(found.lastindex or 0)
        marks = self.run(start, end)
        for index, mark in enumerate(marks):
            if mark.kind == "word" and not self._plausible(marks, index):
                marks = marks[:index]
                break
        rest = self.skip(marks[-1].end, end) if marks else start
        if rest >= end:
            # Words in quotes, or a length of time, mean something only beside another mark.
            lone = all(m.kind == "delay" or (m.kind == "lead" and m.start == start) for m in marks)
            return [] if lone and not _LEAD.match(self.plain, start, end) else marks
        tagged = any(mark.kind in ("tag", "cost") and mark.text != "clue" for mark in marks)
        if tagged and self.plain[marks[-1].end :][:2].strip()[:1] in (",", ";", ":", "–", "—", "-"):
            return [*marks, Mark("aside", rest, end, self.plain[rest:end].strip(" :–—-"))]
        return []

    def _plausible(self, marks: list[Mark], index: int) -> bool:
        mark = marks[index]
        priced = index + 1 < len(marks) and marks[index + 1].kind == "cost" and mark.text[0].isupper()
        return priced or bool(self.vocabulary.near(mark.text))

    def _test(self, start: int, end: int) -> list[Mark]:
        if found := self.tests.get(start):
            return [Mark("test", start, found.end)]
        level = DIFFICULTY.match(self.plain, start, end)
        return [Mark("test", start, level.end())] if level else []

    def _cost(self, start: int, end: int) -> list[Mark]:
        if self.plain[start - 1 : start] == "(" and (points := _POINTS_OF.match(self.plain, start, end)):
            named = self.vocabulary.at(self.plain, points.end())
            if named and named.investigative:
                return [Mark("cost", start, points.end(), number=int(points[1]))]
        if not (found := _COST.match(self.plain, start, end)):
            article = re.match(r"[Aa]n? ", self.plain[start : start + 3])
            return self._ability(start + article.end(), end) if article else []
        amount = found["points"] or found["amount"]
        # No amount is -1, so that "2-point Law spend" keeps its 2.
        return [Mark("cost", start, found.end(), number=number_of(amount) if amount else -1)]

    def _ability(self, start: int, end: int) -> list[Mark]:
        named = self.vocabulary.at(self.plain, start)
        if not named or named.end > end:
            return []
        marks = [Mark("ability", start, named.end, named.name)]
        if named.investigative and (rating := _RATING.match(self.plain, named.end, end)):
            marks.append(Mark("cost", named.end, rating.end(), number=int(rating[1] or rating[2])))
        return marks

    def _tag(self, start: int, end: int) -> list[Mark]:
        if sign := self.vocabulary.core_sign.match(self.plain, start, end):
            return [] if sign[0][0] in "([" else [Mark("tag", start, sign.end(), "core")]
        found = _TAG.match(self.plain, start, end)
        if found and found[0].lower() in ("free", "no spend"):
            return [Mark("delay", start, found.end())]
        return [Mark("tag", start, found.end(), (found[1] or "clue").lower())] if found else []

    def _pointer(self, start: int, end: int) -> list[Mark]:
        if found := _NEED.match(self.plain, start, end):
            if found["need"] and DELAY.fullmatch(found["names"]):
                return []
            return [Mark("need" if found["need"] else "reveal", start, found.end(), found["names"])]
        if found := _LEAD.match(self.plain, start, end):
            return [Mark("lead", start, found.end(), found[1].strip())]
        found = _QUOTED.match(self.plain, start, end)
        # A sentence in quotation marks is speech, and no scene's title.
        spoken = found and found[0][-2] in ".!?…" and not is_title_case(found[0])
        return [Mark("lead", start, found.end(), found[0])] if found and not spoken else []

    def _delay(self, start: int, end: int) -> list[Mark]:
        found = DELAY.match(self.plain, start, end)
        return [Mark("delay", start, found.end(), number=minutes(found))] if found else []

    def _word(self, start: int, end: int) -> list[Mark]:
        found = _WORD.match(self.plain, start, end)
        return [Mark("word", start, found.end(), found[0])] if found else []
