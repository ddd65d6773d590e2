"""Splits a paragraph into sentences."""

import re
from bisect import bisect
from typing import NamedTuple

from coreclue.content.word_lists import any_of, words

_END = re.compile(r"(?<![(\[])[.!?…]+[\"”’')\]]*(?:\[\^\w{1,40}\])*(?=\s+\S)")
_ABBREVIATION = re.compile(
    rf"(?:\b(?:(?=\w{{2,4}}\.)(?!Miss|Lady|Lord|Sir|Dean|Duke|Aunt|Don){any_of('honorifics')}"
    r"|St|Mt|Ft|No|Jr|Sr|Co|Ltd|Inc|Det|Insp|Jan|Feb|Aug|Sept?|Oct|Nov|Dec|[Dd]iff|vs|pp?|pg|cf|approx|e\.g|i\.e)"
    r"|(?<![\w'’])(?<!Handout )(?<!Node )[A-HJ-Z])\.$"
)
_OPENS = re.compile(rf"(?=[A-Z][a-z ])(?i:{any_of('small')})\s(?![A-Z][a-z]+[,.])")
# A sentence does not end inside brackets or a quotation.
_ENCLOSED = re.compile(r"\([^()]{1,400}\)|\[[^\[\]]{1,400}\]|“[^“”]{1,900}”|(?<!\w)\"[^\"]{1,900}\"")
# What follows the subject of a sentence: a verb that ends in "s" or a helping verb, perhaps after an adverb.
VERB = re.compile(
    r"(?:\s?\([^()]{1,60}\))?\s(?:(?:\w+ly|also|then|soon|alone|here|now|even|at\sonce)\s)?"
    r"(?:(?!(?:is|was|has|his|its|this|as|us|across|does\snot)\b)[a-z]+s|will|can|could|would|may|might"
    r"|(?:is|are)\s(?:needed|required|enough|all))\b"
)
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?")


class Stretch(NamedTuple):
    start: int
    end: int


def sentences(plain: str) -> list[Stretch]:
    """Together they cover the text. Each starts at its first letter and ends where the next starts."""
    enclosed = [at for found in _ENCLOSED.finditer(plain) for at in (found.start(), found.end() - 1)]
    starts = [0]
    for found in _END.finditer(plain):
        start = found.end() + len(gap := plain[found.end() : found.end() + 200]) - len(gap.lstrip())
        inside = bisect(enclosed, found.end() - 1) % 2
        abbreviated = _ABBREVIATION.search(plain, max(0, found.start() - 12), found.end())
        # An initial may end a sentence too: "It is signed D.H. Anyone with Art sees…".
        if abbreviated and len(abbreviated[0]) == 2 and _OPENS.match(plain, start):
            abbreviated = None
        # In rough notes, a sentence may start with a small letter.
        runs_on = plain[start : start + 1].islower() and (found[0] != "." or plain[:1].isupper())
        if not (inside or abbreviated or runs_on):
            starts.append(start)
    return [Stretch(start, end) for start, end in zip(starts, [*starts[1:], len(plain)], strict=True)]


def word_count(plain: str) -> int:
    return len(_WORD.findall(plain))


def has_verb(plain: str, start: int, end: int) -> bool:
    """Whether the words that start here say something of a subject just before them."""
    return bool(VERB.match(plain, start, end) or words("reporting", "finding").search(plain, start, end))


def is_title_case(plain: str) -> bool:
    """Whether every word but the small ones has a capital."""
    found = [word for word in _WORD.findall(plain) if not words("small").fullmatch(word)]
    return bool(found) and not any(word[0].islower() for word in found)


def topics(plain: str) -> set[str]:
    """The words that say what a text is about, in lower case and without a plural or possessive ending."""
    found = (word.lower() for word in _WORD.findall(plain))
    return {re.sub(r"['’]?s$", "", word) for word in found if not words("small").fullmatch(word)} - {""}
