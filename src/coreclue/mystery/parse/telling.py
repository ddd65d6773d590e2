"""Decides how far a clue's information runs on in prose, where nothing marks its end.

The sentence after a clue is as often for the GM as for the players, so it is taken only with a reason.
"""

import re
from typing import NamedTuple

from coreclue.content.word_lists import any_of, words
from coreclue.mystery.parse.sentences import word_count

_TELLS_MORE = re.compile(
    rf"[\"“‘]|(?:He|She|They|It)\s(?:(?:also|then|further)\s)?{any_of('telling')}\b"
    r"|By\s(?:his|her|their)\s(?:own\s)?account\b|According\sto\s(?:him|her|them)\b|[^.]{1,80},\s(?:he|she)\ssays\b"
)
_ANNOUNCES = re.compile(
    r"\b(?:gets?|earns?|yields?|supplies|gives?(?:\sup)?|wins?)(?:\s(?:them|you))?\s(?:the|a)\s(?:\w+\s)?core\sclue"
    r"(?:\shere)?\W*$|\bwhat\s(?:he|she|they)\s\w+\sis\s(?:the|a)\score\sclue\W*$"
    r"|\b(?:gets?|draws?)\s(?:it|the\s\w+)\sout\sof\s(?:him|her|them)(?:\s\([^()]{1,40}\))?\W*$",
    re.I,
)
# It says only that the ability works: "Streetwise wins the agents a hearing".
_ONLY_WORKS = re.compile(rf"\s(?:\w+\sthe\s{any_of('party')}\b(?!.*(?:\bthat\s|:))|works\b(?!\sout))", re.S)
_WITNESS = re.compile(rf"\b(?:he|she|they)\s(?:\w+ly\s)?(?:{any_of('telling')}|allows?|tells?|relates?)\b")
_CARRIES_ON = re.compile(rf"(?:{any_of('carrying_on')}|every|the)\b", re.I)
# Information in this many words is brief, and in this many is complete whatever its verb.
_BRIEF, _ENOUGH = 9, 12


def tells_more(sentence: str) -> bool:
    """Whether a witness or a document plainly goes on: "She adds that…"."""
    return bool(_TELLS_MORE.match(sentence))


def announces(sentence: str) -> bool:
    """Whether it only says that a clue is coming: "Flattery gets the core clue."."""
    return bool(_ANNOUNCES.search(sentence))


class Telling(NamedTuple):
    # The clue's words so far, after its ability.
    said: str
    # It is a bullet or has a label, so she has marked its end herself.
    listed: bool
    core: bool

    def goes_on_with(self, sentence: str) -> bool:
        said = self.said
        if self.listed or tells_more(sentence) or sentence.rstrip().endswith(":"):
            return True
        reports = words("reporting", "finding").search(said)
        if _ONLY_WORKS.match(said) or not (reports or word_count(said) >= _ENOUGH):
            return True
        # What follows a colon is the whole of it.
        open_ended = ":" not in said and (self.core or word_count(said) <= _BRIEF or _WITNESS.search(said))
        return bool(open_ended and _CARRIES_ON.match(sentence) and not words("narrating").search(sentence))
