"""The difference between two views. It depends on their values alone, so it reveals nothing that they do not.

A change is `[path, value]`, or `[path, items, kept]` for a list that has gained items at its front and
kept so many of its first old ones. The screens' `live.ts` applies them.
"""

from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

Path = tuple[str | int, ...]
Change = tuple[Path, *tuple[Any, ...]]

_PLAIN = frozenset((int, str, bool))


def changes(old: Any, new: Any) -> list[Change]:
    found: list[Change] = []
    _differ(old, new, (), found)
    return found


def _differ(old: Any, new: Any, path: Path, found: list[Change]) -> None:
    kind = type(new)
    if kind in _PLAIN or kind is not type(old):
        found.append((path, new))
        return
    pairs: Any
    # The order of a dictionary is part of what is shown.
    if kind is dict and list(old) == list(new):
        pairs = zip(new, old.values(), new.values(), strict=True)
    # A full log loses as many lines as it gains.
    elif kind is list and (len(new) > len(old) or path[-1:] == ("log",)) and (gained := _gained(old, new)):
        found.append((path, new[:gained], len(new) - gained))
        return
    elif kind is list and len(old) == len(new):
        pairs = zip(range(len(new)), old, new, strict=True)
    # A value that leaves its defaults out may have gained or lost a field.
    elif isinstance(new, Struct) and not new.__struct_config__.omit_defaults:
        pairs = zip(new.__struct_encode_fields__, astuple(old), astuple(new), strict=True)
    else:
        found.append((path, new))
        return
    for step, was, now in pairs:
        if was is not now and (was != now or (type(now) is dict and list(was) != list(now))):
            if type(now) in _PLAIN:
                found.append(((*path, step), now))
            else:
                _differ(was, now, (*path, step), found)


def _gained(old: list[Any], new: list[Any]) -> int:
    """How many items have been put in front of the old ones, or 0 if that is not what happened."""
    at = 0
    try:
        while old:
            at = new.index(old[0], at + 1)
            if new[at:] == old[: len(new) - at]:
                return at
    except ValueError:
        pass
    return 0
