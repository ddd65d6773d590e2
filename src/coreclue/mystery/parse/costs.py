"""Recognises a spend in running text: "a 1-point Law spend", "spends a point of Law", "a Flattery Push"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from coreclue.model.number_words import number_of
from coreclue.mystery.parse.vocabulary import Named
from coreclue.mystery.parse.written_tests import Found

_AMOUNT = r"(?P<amount>\d{1,2}|zero|one|two|three|four|an?(?=\s)|another)"
_MORE = r"(?:(?:additional|extra|further|more|second|single)\s)?"
_POINTS = rf"{_MORE}{_AMOUNT}[\s‑–-]?{_MORE}(?:points?|pts?)\b\.??"
# In these patterns, § stands for the abilities of one finder.
_OF = r"(?:\s(?:of|from|in|into|on|with)(?:\s(?:his|her|their|your|either))?)?\s§"
_COSTS = [
    re.compile(source, re.I)
    for source in (
        rf"\b(?:(?:a|an|another)\s)?{_POINTS}(?:\s§|\s\w+)?\sspend\b(?:{_OF})?",
        rf"\b(?:(?:an?\s)?(?:§\s)?spend(?:s|ing)?|expenditure)\s(?:of\s)?{_POINTS}(?:{_OF})?",
        rf"\b(?:spend(?:s|ing)?|costs?)\s(?:of\s)?{_AMOUNT}{_OF}(?:\s(?:points?|pts?)\b)?",
        rf"(?:(?<=for\s)|(?<=costs\s)|(?<=with\s)|(?<=[(\[])|(?<=,\s)(?=[^,]{{1,12}}\)))(?:an?\s)?{_POINTS}(?:{_OF}|(?=[,:)\]]|\s(?:you|they|he|she|it|can|will|may)\b))",
        rf"(?:(?<=for\s)|(?<=costs\s)|(?<=with\s)|(?<=takes\s)){_AMOUNT}\s§\s(?:points?|pts?)\b",
        rf"\bat\s(?:an?|the)\s(?:cost|price)\sof\s{_POINTS}(?:{_OF})?",
        rf"\b{_POINTS}(?:{_OF}|\sspent(?:{_OF})?)",
        rf"(?:\ban?\s)?§\sspend\sof\s{_AMOUNT}\b",
        rf"(?:\ban?\s)?§\s?\({_POINTS}(?:\sspend)?\)",
        r"(?:\b(?:an?|another|one)\s)?§\s(?:spend|push)\b",
        rf"\b(?:spend(?:s|ing)?\s)?(?:an?|another|one)\s{_MORE}(?:spend|(?-i:Push))\b(?:{_OF})?",
        r"\b(?:push(?:es|ing)?|spend(?:s|ing)?(?:\s(?:from|of))?)\s§",
        r"\bspend(?:s|ing)?\s(?P<amount>[1-3]|one|two|three)(?=\s(?:to|and)\s|[,)])",
    )
]
_HINT = re.compile(r"spen[dt]|push|point|pts?\b|cost", re.I)
_WAIVED = re.compile(
    r"\b(?:no|without|not\s(?:need|require)|n['’]t\s(?:need|require)|need\snot)\s(?:\w+\s)?$", re.I
)
# Points of these are a pool, a rating or harm, and buy nothing.
_NOT_A_PRICE = re.compile(r"\s(?:\w+\s)?(?:pool|bonus|refresh|loss|damage|penalty)\b|\sof\s(?!§)", re.I)
_GAINED = re.compile(
    r"\b(?:gain|earn|add|grant|confer|refresh|regain|lose|worth|least|ha[sv]|rating\sof)\w*\s$", re.I
)
# "It is worth a point of Law to read it", "if she has a Push left".
_PUT_TO_USE = re.compile(r"\s(?:left\b|to\s(?!the\b|an?\b|any|each|their\b|them\b|whoever\b)[a-z])")


class Cost(NamedTuple):
    start: int
    end: int
    points: int


def find_costs(plain: str, abilities: Sequence[Named], tests: Sequence[Found]) -> list[Cost]:
    """In order. `abilities` are the names in the text, with each run of alternatives as one."""
    if not _HINT.search(plain):
        return []
    masked, places = _masked(plain, abilities)
    costs: list[Cost] = []
    for pattern in _COSTS:
        for found in pattern.finditer(masked):
            start, end = places[found.start()], places[found.end()]
            others = [*(cost[:2] for cost in costs[-50:]), *((test.start, test.end) for test in tests[:50])]
            taken = any(first < end and start < last for first, last in others)
            before, after = masked[max(0, found.start() - 25) : found.start()], masked[found.end() :][:25]
            priced = "§" in found[0] or not (_NOT_A_PRICE.match(after) or "¤" in after[:6])
            gained = _GAINED.search(before) and not _PUT_TO_USE.match(after)
            if not taken and priced and not gained:
                amount = found.groupdict().get("amount") or "1"
                costs.append(Cost(start, end, 0 if _WAIVED.search(before) else number_of(amount)))
    return sorted(costs)


def _masked(plain: str, abilities: Sequence[Named]) -> tuple[str, list[int]]:
    """The text with § for an investigative ability and ¤ for a general one, and where each letter was."""
    parts, places, at = [], list[int](), 0
    for named in abilities:
        squared = named.start > at and plain[named.start - 1] + plain[named.end : named.end + 1] == "[]"
        parts += [plain[at : named.start - squared], "§" if named.investigative else "¤"]
        places += range(at, named.start - squared + 1)
        at = named.end + squared
    return "".join([*parts, plain[at:]]), [*places, *range(at, len(plain) + 1)]
