"""Says which game some notes are for: the one that they name, or the one that their words suggest."""

import re
from collections.abc import Iterable

from coreclue.content.rulesets import bundled_rulesets
from coreclue.content.word_lists import any_of, list_names

_RULES = re.compile(
    r"^[ \t>*_-]{0,8}(?:rules|rule ?set|game|system)[*_ ]{0,3}:[*_ \"']{0,5}(\w[^\n(,;]{0,40})", re.I | re.M
)
# A game is named near the top of a file.
_TOP = 20_000
# How many of a game's own words the notes must have.
_ENOUGH = 2


def declared_in(texts: Iterable[str]) -> str | None:
    """The bundled ruleset in a line such as "Rules: QuickShock"."""
    names = {_bare(name): name for name in bundled_rulesets()}
    written = (_bare(line) for text in texts for line in _RULES.findall(text[:_TOP]))
    return next((names[name] for name in written if name in names), None)


def suggested_by(text: str) -> str | None:
    """The bundled ruleset of whose own words the text has most."""
    signs = {name: set(re.findall(rf"\b{any_of(name, file='games')}(?!\w)", text)) for name in _with_signs()}
    best = max(signs, key=lambda name: len(signs[name]))
    return best if len(signs[best]) >= _ENOUGH else None


def _with_signs() -> list[str]:
    return [name for name in bundled_rulesets() if name in list_names("games")]


def _bare(name: str) -> str:
    return re.sub(r"gumshoe|rules|[\W_]", "", name.lower()).replace("onetoone", "one2one")
