"""Reads a list of abilities and their ratings."""

import re
from typing import NamedTuple

from coreclue.model.ruleset import Ruleset
from coreclue.statblocks.lines import is_capitalised

_COMMA = re.compile(r"[,;•·|](?![^()]{0,200}\))")
# Columns lose their commas when they are copied: "Athletics 6 Health 8".
_RUN_ON = re.compile(r"(?<=[\d)])\.? (?:and |& )?(?=[A-Z][^\d()]{2,40} \d)(?![^()]{0,200}\))")
_RATING = re.compile(
    r"(?P<name>[^\W\d][^\d():\[]{0,60}?)(?: ?\((?P<before>[^\d()]*)\))?"
    r"(?:(?:: ?| | ?\()(?P<first>-?\d{1,9})(?: ?(?:/|of) ?(?P<second>\d{1,9}))?(?: ?(?:dice|die|d6))?\)?\*?)?"
    r"(?: ?\((?P<after>[^()]*)\))?",
    re.I,
)


class Rating(NamedTuple):
    name: str
    # None where the ability is listed with no number.
    pool: int | None
    rating: int | None
    # What is in brackets beside it.
    remark: str


def items(text: str) -> list[str]:
    """The items of a list, which commas inside brackets do not part."""
    parts = (re.sub(r"(?i)^(?:and|&) ", "", part.strip(" .")) for part in _COMMA.split(text))
    return [item for part in parts for item in _RUN_ON.split(part) if item]


def rejoined(parts: list[str], ruleset: Ruleset) -> list[str]:
    """The items, with an ability that has a comma in its name made whole again."""
    whole: list[str] = []
    for part in parts:
        found = read_rating(f"{whole[-1]}, {part}") if whole else None
        if found and ruleset.known(found.name):
            whole[-1] += f", {part}"
        else:
            whole.append(part)
    return whole


def last_item(text: str) -> str:
    return _COMMA.split(text[-300:])[-1].strip()


def read_rating(item: str) -> Rating | None:
    """Such as "Health 8", "Health: 6/8", "Cool 2 dice", "Languages 2 (Dutch)" or "Law"."""
    found = _RATING.fullmatch(item)
    if not found or len(found["name"].split()) > 4:
        return None
    pool, rating = found["first"], found["second"] or found["first"]
    remark = found["before"] or found["after"] or ""
    return Rating(found["name"].strip(), int(pool) if pool else None, int(rating) if rating else None, remark)


def is_rated(item: str, ruleset: Ruleset) -> bool:
    """Whether it has a number, and a name that the rules know or that is written like another game's ability."""
    found = read_rating(item)
    return bool(
        found and found.rating is not None and (ruleset.known(found.name) or is_capitalised(found.name))
    )


def count_known(text: str, ruleset: Ruleset) -> int:
    """How many of the rules' abilities the text rates, if it opens with a rating and is mostly ratings."""
    parts = items(text) if len(text) < 4000 else []
    rated = [part for part in parts if is_rated(part, ruleset)]
    if not rated or rated[0] != parts[0] or len(rated) * 2 < len(parts):
        return 0
    return sum(bool(found and ruleset.known(found.name)) for found in map(read_rating, rated))
