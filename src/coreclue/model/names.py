"""Names match whatever their case or spacing, and a miss suggests the nearest one."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from rapidfuzz import fuzz, process

from coreclue.model.errors import Refusal

T = TypeVar("T")

_SMALL_WORD = re.compile(r"(?<!\S)(?:an?|and|at|by|for|from|in|of|on|the|to|with)(?!\S)")
_PLAIN = str.maketrans("‘’“”–—‑", "''\"\"---")
# Letters that Unicode does not take apart into a plain one and an accent.
_UNACCENTED = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).translate(_PLAIN).casefold().split())


def alphabetical(name: str) -> tuple[str, str]:
    """A key that sorts an accented letter with its plain one. The screens sort again, by the reader's language."""
    letters = unicodedata.normalize("NFKD", name.casefold().translate(_UNACCENTED))
    return "".join(letter for letter in letters if not unicodedata.combining(letter)), name


def tidy(name: str) -> str:
    return " ".join(name.split())


def find(name: str, names: Iterable[str]) -> str | None:
    wanted = fold(name)
    for known in names:
        if fold(known) == wanted:
            return known
    return None


def _telling_words(name: str) -> str:
    """The name without "the", "of" and the like: the scorer takes any one shared word for a close match."""
    return " ".join(_SMALL_WORD.sub("", name.casefold()).split()) or name.casefold()


def nearest(name: str, names: Iterable[str], cutoff: int = 70) -> str | None:
    best = process.extractOne(
        name, list(names), scorer=fuzz.WRatio, processor=_telling_words, score_cutoff=cutoff
    )
    return best[0] if best else None


def did_you_mean(name: str, names: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing."""
    near = nearest(name, names)
    return f' Did you mean "{near}"?' if near else ""


def look_up(name: str, known: Mapping[str, T], noun: str) -> T:
    if found := find(name, known):
        return known[found]
    raise Refusal(f"unknown_{noun}", f'No {noun} is called "{name}".{did_you_mean(name, known)}')


def listed(words: Sequence[str], joiner: str = "and") -> str:
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def shortened(text: str, most: int = 200) -> str:
    """The text on one line. If it is longer than `most`, it ends after a whole word, with "…"."""
    text = tidy(text)
    if len(text) <= most:
        return text
    return f"{text[:most].rpartition(' ')[0].rstrip(',;:') or text[: most - 1]}…"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
