"""The word lists in words.toml, and the patterns that find their labels."""

import re
import tomllib
from collections.abc import Iterable
from importlib import resources

from coreclue.model.character import Harm
from coreclue.model.names import fold

_DATA = tomllib.loads(resources.files(__package__).joinpath("words.toml").read_text(encoding="utf-8"))

LISTS: dict[str, frozenset[str]] = {name: frozenset(words) for name, words in _DATA["lists"].items()}
HARM_WORDS: dict[Harm, frozenset[str]] = {harm: frozenset(words) for harm, words in _DATA["harms"].items()}

_NUMBERED: dict[str, str] = {label: key for key, labels in _DATA["numbered"].items() for label in labels}
_LABELS = _NUMBERED | {label: key for key, labels in _DATA["worded"].items() for label in labels}
_KEYS = {fold(label): key for label, key in _LABELS.items()}


def _any_of(labels: Iterable[str]) -> str:
    longest_first = "|".join(map(re.escape, sorted(labels, key=len, reverse=True)))
    return longest_first.replace(r"\ \-\ ", " ?[-–—] ?").replace("/", " ?/ ?")


# A label, then any remark in brackets, then a colon or a dash; or a numbered label, and then its number.
LABEL = re.compile(
    rf"(?<![\w'’-])(?:(?P<worded>{_any_of(_LABELS)})(?: ?\((?P<remark>[^()]{{1,40}})\))?(?: ?:| [–—-] (?!\d+ \())"
    rf"|(?P<numbered>{_any_of(_NUMBERED)}|stealth(?=:? [+-]\d)):?(?= (?:[+-] ?)?\d| d6?[+-]\d| none\b|(?<=weapon) [\w' ]{{2,30}} [+-]\d))",
    re.I,
)


def key_of(label: str) -> str:
    """The field that a label or a heading names, or "". Its number and a remark in brackets are ignored."""
    return _KEYS.get(fold(bare(label)), "") if len(label) < 90 else ""


def bare(title: str) -> str:
    """A heading without its number, its remark in brackets or its colon."""
    return re.sub(r"^\d{1,2}[.)] | ?\([^()]*\)$", "", title.strip(" :"))


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", re.sub("['’]", "", text.casefold()))
