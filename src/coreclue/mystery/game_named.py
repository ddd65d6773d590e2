"""Says which game some notes are for: the one that they name, or the one that their words suggest."""

import re
from collections.abc import Collection, Iterable

from coreclue.content.rulesets import as_written, srd_spellings, suited_games
from coreclue.content.word_lists import any_of, list_names, words
from coreclue.model.names import find

_RULES = re.compile(
    r"^[ \t>*_-]{0,8}(?:rules|rule ?set|game|system)[*_ ]{0,3}:[*_ \"']{0,5}(\w[^\n(,;]{0,40})", re.I | re.M
)
# A game is named near the top of a file.
_TOP = 20_000
# How many of a game's own words the notes must have.
_ENOUGH = 2
# How many of them its title counts for.
_TITLE = 3


def declared_in(texts: Iterable[str]) -> str | None:
    """The bundled ruleset in a line such as "Rules: QuickShock", which may name a game that it suits."""
    names = {_bare(each): name for name, games in suited_games().items() for each in (name, *games)}
    written = (_bare(line) for text in texts for line in _RULES.findall(text[:_TOP]))
    return next((names[name] for name in written if name in names), None)


def own_declared_in(texts: Iterable[str], own: Collection[str]) -> str | None:
    """The one of her own rulesets in a line such as "Rules: fens" or "Rules: standard (fens)"."""
    for text in texts:
        for found in _RULES.finditer(text[:_TOP]):
            written = text[found.start(1) : _TOP].partition("\n")[0].strip("*\"' \r")
            if name := find(written, own) or find(written.partition("(")[2].removesuffix(")"), own):
                return name
    return None


def suggested_by(text: str) -> str | None:
    """The bundled ruleset that accounts for most of the telling words and abilities in the text."""
    games = list_names("games")
    own = {name: set(re.findall(rf"\b{any_of(name, file='games')}(?!\w)", text)) for name in games}
    titles = suited_games()
    lists = {name: set(as_written(name)["abilities"]) for name in games}
    mentioned = _mentions(text, srd_spellings().union(*lists.values(), *titles.values()))
    rare = {
        each for each in mentioned - srd_spellings() if " " in each or not words("ordinary").fullmatch(each)
    }
    telling = rare.union(*own.values())

    def merit(name: str) -> tuple[int, int]:
        titled = not mentioned.isdisjoint(titles[name])
        return len(telling & (own[name] | lists[name])) + _TITLE * titled, len(mentioned & lists[name])

    best = max(games, key=merit)
    return best if merit(best)[0] >= _ENOUGH else None


def _mentions(text: str, names: Iterable[str]) -> set[str]:
    """The longest name counts, so "Forensic Psychology" is no mention of Psychology."""
    choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return set(re.findall(rf"(?<!\w)(?:{choices})(?!\w)", text.replace("’", "'")))


def _bare(name: str) -> str:
    return re.sub(r"^the\b|gumshoe|rules|[\W_]", "", name.lower()).replace("onetoone", "one2one")
