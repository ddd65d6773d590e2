"""Possessions as one line of text, and back: "Lantern; Flare ×3 — damp; 2 points of Athletics (on the sands)"."""

import re
from collections.abc import Iterable

from coreclue.model.item import Item, with_item
from coreclue.model.names import tidy
from coreclue.model.ruleset import Ruleset

_POOL = re.compile(
    r"(\d{1,4})[ -](?:dedicated )?(?:pool )?points? (?:of|in) ([^(,]+?)(?: \((.+)\)|, (.+))", re.I
)
_COUNT_LAST = re.compile(r"(.+?)(?: ?×| x| \([×x]?) ?(\d{1,3}|1000)\)?")
_COUNT_FIRST = re.compile(r"(\d{1,3}) ?[×x] (.+)")
_COMMA_OUTSIDE_BRACKETS = re.compile(r",(?![^()]{0,200}\))")


def written(item: Item) -> str:
    return f"{item.label} — {tidy(item.notes)}" if item.notes else item.label


def read_items(text: str, ruleset: Ruleset) -> tuple[Item, ...]:
    """Splits at semicolons or lines if there are any, since a name may hold a comma; else at commas."""
    whole = re.search(r"[;\n]", text) or _POOL.match(text)
    parts: Iterable[str] = re.split(r"[;\n]", text) if whole else _COMMA_OUTSIDE_BRACKETS.split(text)
    items: tuple[Item, ...] = ()
    for part in filter(None, map(tidy, parts)):
        name, _, notes = part.partition(" — " if " — " in part else " - ")
        items = with_item(items, _item(name, ruleset).but(notes=notes))
    return items


def _item(words: str, ruleset: Ruleset) -> Item:
    if (found := _POOL.fullmatch(words)) and ruleset.known(found[2]) and int(found[1]):
        return Item(found[3] or found[4], int(found[1]), ability=found[2])
    if (found := _COUNT_LAST.fullmatch(words)) and int(found[2]):
        return Item(found[1], int(found[2]))
    if (found := _COUNT_FIRST.fullmatch(words)) and int(found[1]):
        return Item(found[2], int(found[1]))
    return Item(words)
