"""Recognises a test in running text: "Difficulty 5 Stealth test", "4-point Stability test"."""

import re
from typing import NamedTuple

from coreclue.model.mystery import WrittenTest
from coreclue.model.names import tidy
from coreclue.model.number_words import IN_WORDS, number_of
from coreclue.mystery.parse.vocabulary import Named, Vocabulary

_HINT = re.compile(r"test|diff|check|roll|loss|chase|against|\bvs\b|[a-z]\s\d\b|\bDC? ?\d", re.I)
_LEVEL = (
    r"\b(?:diff(?:iculty|\.)?(?:\snumber)?(?:\s(?:of|is))?[\s:=]{0,2}|DC\s?|(?-i:D))(?P<difficulty>\d{1,2})\b"
)
_POINTS = rf"\b(?P<loss>\d{{1,2}}|{IN_WORDS})[\s‑–-]?(?:point|pt)s?\.?"
DIFFICULTY = re.compile(rf"(?=diff){_LEVEL}", re.I)
_IN_WORDS = re.compile(rf"\bDifficulty\s(?:of\s)?(?P<difficulty>{IN_WORDS})\b")


def _patterns(*sources: str) -> list[re.Pattern[str]]:
    return [re.compile(source, re.I) for source in sources]


_BEFORE = _patterns(
    r"\b(?P<kind>(?:con)?test|roll|check)\s(?:of|against|on)\s(?:their\s)?$",
    rf"{_POINTS}[\s,]{{1,2}}(?:(?-i:[A-Z])\w+\s)?$",
    rf"{_LEVEL}[\s,]{{1,2}}(?:(?:(?-i:[A-Z])\w+|with|on|in|using)\s)?$",
    r"\b(?P<fall>loss)\sof\s(?P<loss>\d{1,2})(?:\spoints?)?\s(?:(?:on|in|from)\san?\s)?$",
    r"\b(?P<verb>roll|test|check)(?:s|ing)?\s(?:(?:their|his|her)\s)?$",
    r"\b(?P<fall>risk)(?:s|ing)?\s(?P<loss>\d)(?:\spoints?\sof)?\s$",
)
_AFTER = _patterns(
    r"\s(?:to\sthe\s(?=test\b))?(?P<kind>test|check|roll|contest|chase)s?\b",
    r"\s(?P<fall>loss)\b",
    rf"\s?\({_LEVEL}[,;/]\s?(?=loss|\d+\W?p)(?:loss:?\s)?(?P<loss>\d{{1,2}})(?:\W?(?:point|pt)s?\.?)?(?:\sloss)?\)",
    rf"\s?\({_POINTS}(?:\sloss)?[,;/]\s?{_LEVEL}\)",
    rf"[\s,:]{{0,2}}(?P<open>\()?(?:(?:at|against|vs\.?|with)\s)?(?:(?:a|the)\s)?{_LEVEL}(?(open)\)?|(?!\s(?:if|unless)\b))",
    rf"[^.;:!?()]{{0,50}}?\s(?:at|against|vs\.?)\s(?:a\s)?{_LEVEL}(?!\s(?:if|unless)\b)",
    r"[\s,;]{1,2}(?P<open>\()?(?:potential\s)?loss(?:\sof)?:?\s(?P<loss>\d{1,2})\b(?(open)\)?)",
    rf"[\s,;]{{1,2}}(?P<open>\()?{_POINTS}(?:\sloss)?(?(open)\)|(?<=loss))",
    r"\s(?:against|vs\.?)\s(?:an?\s)?(?P<difficulty>\d{1,2})\b(?![\s-](?:point|pt|[a-z]+s\b))",
    r"\s(?:(?P<open>\()|of\s|at\s|vs\.?\s|against\s|(?=\d))(?P<number>\d{1,2})\b(?(open)\))",
)
# In rough notes: "Sense Trouble 4 to hear it", "getting out is Athletics 6".
_BARE_FIGURE = re.compile(
    r"\s(?:at\s)?(?P<figure>[2-9])(?:(?P<purpose>\s(?:to|or(?!\s(?:more|better|higher|less|lower)))\s)|\.|$)"
)
_TAKES = re.compile(r"\b(?:is|it['’]s|needs|takes|requires)\s$")
_AGAINST = re.compile(
    r"[^.]*?\b(?:vs\.?|against)\s(?:an?\s)?(?P<difficulty>[2-9])\b(?![\s-](?:point|pt|[a-z]+s\b))"
)
CARDS = re.compile(
    r"\bMinor(?:\s(?P<deck>Shock|Injury))?:\s(?P<minor>[^:;.()]{1,60})[;.,/]\s?Major(?:\s\w+)?:\s(?P<major>[^:;.()]{1,60}?)(?=[;.)]|$)"
)
_TITLE = r"[A-Z][\w’'-]*(?:\s(?:(?:of|the|in|an?|on)\s){0,2}[A-Z][\w’'-]*){0,7}"
_ONE_CARD = re.compile(
    rf"\b(?:(?P<degree>Minor|Major)\s)?(?:Shock|Injury)(?:\s[Cc]ard)?,?\s"
    rf"(?![Cc]ards?\b)(?:[\"“](?P<quoted>[^\"“”]{{1,60}}?)[.,]?[\"”]|(?P<bare>{_TITLE}))"
)
_ON_FAILING = re.compile(
    r"\b(?:or|fail\w*)\b[^.]{0,40}?\b(?:tak(?:es?|ing)|gains?|gets?|suffers?|deals?)\s(?:the\s|an?\s)?$", re.I
)
_OR = re.compile(r"\s?(?:or\s|/\s?)", re.I)
_OR_BEFORE = re.compile(r"(?:\sor\s|\s?/\s?)$", re.I)
_REST = re.compile(r"[^.!?]{0,200}(?:[.!?]\s[^.!?]{0,120})?")
_OTHERWISE = re.compile(
    r"\b(?:if|unless|otherwise|instead|without|rises?|drops?|raises?|lowers?|falls?)\b[^;]*diff|diff\D*\d+\s(?:if|for|with)",
    re.I,
)
_LOSS = re.compile(
    rf"{_POINTS}(?!\s(?:\w+\s){{0,2}}spend|\sof\s(?!Stab|Comp|San))|\b(?:los(?:e|es|ing|s)(?:\sof|\sis)?:?|costs?|risk(?:s|ing)?)\s(?P<bare>\d{{1,2}})\b(?!\s(?:points?\sof\s)?Health)",
    re.I,
)
_NAME = r"[A-Z][a-z]{2,20}(?:\s[A-Z][a-z]{2,20})?"
_UNHEARD_OF = re.compile(
    rf"(?i:difficulty)\s\d{{1,2}}\s({_NAME})\s(?i:test)|\b[Aa]n?\s({_NAME})\stest(?=\W{{1,2}}(?:\w+\s){{0,2}}(?i:difficulty))"
)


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
        start, end = other.span(other.lastindex or 0)
        if not any(start <= at < end for at in names):
            names[start] = Named(" ".join(plain[start:end].split()), False, start, end)
    tests: list[Found] = []
    starts = sorted(names)
    for start, limit in zip(starts, [*starts[1:], len(plain)], strict=False):
        floor = tests[-1].end if tests else 0
        if start >= floor and (found := _around(plain, names[start], floor, limit, vocabulary)):
            tests += _with_choices(plain, found, names, vocabulary)
    ends = [*(found.start for found in tests[1:]), len(plain)]
    return [_completed(plain, found, end, vocabulary) for found, end in zip(tests, ends, strict=False)]


def _with_choices(plain: str, found: Found, names: dict[int, Named], vocabulary: Vocabulary) -> list[Found]:
    """The test, and the same test of each ability that may stand in: "Athletics or Fleeing"."""
    tests = [found]
    joined = _OR.match(plain, found.end)
    if joined and (other := names.get(joined.end())) and not other.investigative:
        bare = Found(found.test.but(ability=other.name), other.start, other.end)
        own = _around(plain, other, found.end, other.end + 30, vocabulary) or bare
        tests.append(own._replace(test=own.test.but(difficulty=own.test.difficulty or found.test.difficulty)))
    if joined := _OR_BEFORE.search(plain, max(0, found.start - 5), found.start):
        other = next((named for named in names.values() if named.end == joined.start()), None)
        if other and not other.investigative and not _around(plain, other, 0, found.start, vocabulary):
            tests.insert(0, Found(found.test.but(ability=other.name), other.start, other.end))
    return tests


def _completed(plain: str, found: Found, limit: int, vocabulary: Vocabulary) -> Found:
    """With a figure that comes later in its sentence, or in the next: "and failure costs 3 points"."""
    rest = _REST.match(plain, found.end, limit)
    test, words = found.test, rest[0] if rest else ""
    if vocabulary.ruleset.system.harm_cards and (
        cards := _cards_dealt(plain[found.end : min(limit, found.end + 300)])
    ):
        test = test.but(minor=tidy(cards[0]), major=tidy(cards[-1]))
    if (
        test.difficulty is None
        and found.unsure is None
        and (level := DIFFICULTY.search(words) or _IN_WORDS.search(words) or _AGAINST.match(words))
        and not _OTHERWISE.search(words)
    ):
        test = test.but(difficulty=number_of(level["difficulty"]))
    if test.loss is None and vocabulary.risks_loss(test.ability) and (loss := _LOSS.search(words)):
        return Found(test.but(loss=number_of(loss["loss"] or loss["bare"])), found.start, found.end)
    return found._replace(test=test)


def _cards_dealt(words: str) -> list[str]:
    """The Minor and Major cards in the words after a test, or the one card that any failure deals."""
    if labelled := CARDS.search(words):
        return [labelled["minor"], labelled["major"]]
    named = list(_ONE_CARD.finditer(words))
    if not named or not _ON_FAILING.search(words, 0, named[0].start()):
        return []
    whole = len(named) == 1 or [each["degree"] for each in named] == ["Minor", "Major"]
    return [each["quoted"] or each["bare"] for each in named] if whole else []


def _around(plain: str, named: Named, floor: int, limit: int, vocabulary: Vocabulary) -> Found | None:
    parts: dict[str, str] = {}
    start, end = named.start, named.end
    for pattern in (*_BEFORE, _BEFORE[1]):
        if found := pattern.search(plain, max(floor, start - 30), start):
            parts, start = found.groupdict() | parts, found.start()
    for pattern in _AFTER:
        found = pattern.match(plain, end, limit)
        if found and not any(key in parts for key in found.groupdict() if key != "open"):
            if "number" in pattern.groupindex and (
                parts.keys().isdisjoint(("kind", "verb")) or "difficulty" in parts
            ):
                continue
            # In "Stability test against 3" the figure may be the loss, which is asked about.
            if (
                pattern is _AFTER[-2]
                and vocabulary.risks_loss(named.name)
                and not ("loss" in parts or _LOSS.search(plain, found.end(), found.end() + 25))
            ):
                continue
            parts, end = found.groupdict() | parts, found.end()
    risky = vocabulary.risks_loss(named.name)
    bare = (
        _BARE_FIGURE.match(plain, end)
        if not parts and not named.investigative and plain[start].isupper()
        else None
    )
    if (
        bare
        and not vocabulary.is_track(named.name)
        and (bare["purpose"] or _TAKES.search(plain, max(0, start - 12), start))
    ):
        parts, end = {"difficulty": bare["figure"]}, bare.end("figure")
    loss = (
        number_of(parts["loss"])
        if risky and "loss" in parts and parts.keys() & {"kind", "fall", "verb"}
        else None
    )
    if risky and "loss" in parts and "difficulty" in parts:
        loss = number_of(parts["loss"])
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
