"""Finds a name in running text: whole, or for a person by any word of it that is not a title."""

import re
from functools import lru_cache

from coreclue.content.word_lists import words
from coreclue.model.book import Kind
from coreclue.model.names import fold

_ARTICLE = re.compile(r"(?:the|an?)\s+(?=\S)", re.I)


@lru_cache(maxsize=8192)
def name_words(name: str) -> tuple[str, ...]:
    """The words that tell a person apart: no title, initial or word such as "the"."""
    plain = [word.strip(".,“”\"‘’'()") for word in name.split()]
    # A last word is a surname, even if it is "Bishop".
    own = [word for word in plain[:-1] if not words("honorifics", "particles").fullmatch(word)] + plain[-1:]
    return tuple(word for word in own if len(word) > 1 and word not in ("The", "the", "of", "and"))


def _spelt(text: str) -> str:
    return r"\s+".join(re.sub("['’]", "['’]", re.escape(word)) for word in text.split())


@lru_cache(maxsize=8192)
def mention_of(name: str, kind: Kind) -> re.Pattern[str]:
    """A word by itself counts only with its capital, so that Will Stone is not found in "the stone will fall"."""
    bare = _ARTICLE.sub("", name, count=1) if _ARTICLE.match(name) else name
    ways = (
        [f"(?i:{_spelt(bare)})"]
        if " " in bare or bare != name
        else [_spelt(form) for form in (bare, bare.upper(), bare.capitalize())]
    )
    if kind == "person" and bare == name:
        parts = [word for word in name_words(name) if not word.islower()]
        ways += [_spelt(form) for word in parts for form in (word, word.upper())]
    # Scripts that put no space between words have no edge of a word to look for.
    return re.compile(rf"(?<![0-9A-Za-zÀ-ԯ])(?:{'|'.join(ways)})(?![0-9A-Za-zÀ-ԯ])")


def masked(text: str, name: str, kind: Kind, alias: str) -> str:
    """The text with the alias in place of each mention of the name, and of any title before it."""
    one = mention_of(name, kind).pattern
    lead = words("honorifics").pattern if kind == "person" else r"\b(?:the|an?)"
    run = re.compile(rf"(?:(?i:{lead})\.?\s)?{one}(?:\s{one})*")
    # An alias may hold part of the name, as "the widow Tully" does.
    pieces = re.split(f"((?i:{_spelt(alias)}))", text)
    hidden = "".join(piece if at % 2 else run.sub(lambda _: alias, piece) for at, piece in enumerate(pieces))
    return hidden[:1].upper() + hidden[1:] if text[:1].isupper() else hidden


def is_alike(one: str, other: str, kind: Kind) -> bool:
    """Whether two names could be one's: "Mr Pell" and "Gideon Pell"."""
    ours, theirs = ({fold(word) for word in name_words(name)} for name in (one, other))
    if not ours or not theirs:
        return fold(one) == fold(other)
    return ours == theirs or (kind == "person" and (ours < theirs or theirs < ours))
