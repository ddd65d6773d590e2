"""Tells text that is for the GM from text that players may hear."""

import re

from coreclue.content.word_lists import any_of, words
from coreclue.statblocks.gm_only import GM_LABEL as GM_LABEL

_QUOTED = re.compile(r"“[^“”]*”|\"[^\"]*\"")
_OPENS = r"[\s(\[]*"
_ASIDE = re.compile(rf"{_OPENS}{any_of('aside_labels')}\s?[:–—]", re.I)
_REALLY = re.compile(rf"{_OPENS}(?:but\s)?{any_of('really')}\b", re.I)
_INSTRUCTION = re.compile(rf"{_OPENS}{any_of('instructions')}\b(?!['’])", re.I)
_WHAT_IF = re.compile(
    rf"{_OPENS}(?:if|should|once|when|after|as\ssoon\sas|unless)\s(?:they|anyone|anybody|nobody|(?:the|an?|any)\s{any_of('party')})\b"
    rf"|.*\b(?:any(?:one|body)|(?:an?|any|each|every)\s{any_of('party')})\swho\b",
    re.I | re.S,
)


def is_secret(sentence: str) -> bool:
    """Whether it is labelled as the GM's, or tells her what is really so."""
    return bool(GM_LABEL.match(sentence) or _ASIDE.match(sentence) or _REALLY.match(sentence))


def is_table_talk(plain: str) -> bool:
    """Whether it speaks of the game, outside quotation marks: of players, scenes or handouts."""
    return bool(words("table_talk").search(_QUOTED.sub("", plain)))


def is_instruction(sentence: str) -> bool:
    """Whether it tells the GM how to run the game."""
    return bool(_INSTRUCTION.match(sentence)) or is_table_talk(sentence)


def is_what_if(sentence: str) -> bool:
    """Whether it turns to something else that the investigators may do."""
    return bool(_WHAT_IF.match(_QUOTED.sub("", sentence)))
