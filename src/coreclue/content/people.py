"""Invents a person from the word lists in words/people.toml."""

import random
from collections.abc import Collection
from functools import cache
from importlib import resources

import msgspec

from coreclue.model.value import Value

# Before this year, people get the names of the "period" style.
_MODERN_FROM = 1960


class _Style(Value):
    rulesets: tuple[str, ...] = ()
    given: tuple[str, ...] = ()
    family: tuple[str, ...] = ()
    manners: tuple[str, ...] = ()
    wants: tuple[str, ...] = ()


class Invented(Value):
    name: str
    manner: str
    want: str


@cache
def styles() -> dict[str, _Style]:
    text = resources.files("coreclue.content").joinpath("words", "people.toml").read_bytes()
    return msgspec.toml.decode(text, type=dict[str, _Style])


def style_for(ruleset: str, year: int | None) -> str:
    style = next((name for name, each in styles().items() if ruleset in each.rulesets), "modern")
    if year is None or style not in ("modern", "period"):
        return style
    return "modern" if year >= _MODERN_FROM else "period"


def invent(ruleset: str, year: int | None, taken: Collection[str], pick: random.Random) -> Invented:
    """While the lists last, no word of the name is in a `taken` one, so that players do not suspect a relative."""
    style, common = styles()[style_for(ruleset, year)], styles()["any"]
    used = {word for name in taken for word in name.split()}
    given, family = (
        [word for word in each if word not in used] or each for each in (style.given, style.family)
    )
    names = [f"{first} {last}" for first in given for last in family]
    name = pick.choice([each for each in names if each not in taken] or names)
    want = pick.choice(common.wants + style.wants)
    return Invented(name, pick.choice(common.manners + style.manners), f"Wants {want}.")
