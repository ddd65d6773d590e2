"""Finds where TOML departs from the value that it should become, and says so in a GM's words."""

from collections.abc import Iterator
from typing import Any

from msgspec import inspect

from coreclue.model.names import did_you_mean, listed

Place = tuple[str, ...]

LARGEST = 1000
_PLAIN: dict[type, tuple[type, str]] = {
    inspect.BoolType: (bool, "true or false"),
    inspect.IntType: (int, "a whole number"),
    inspect.StrType: (str, "text in quotes"),
    inspect.VarTupleType: (list, "a list in [brackets]"),
    inspect.TupleType: (list, "a list in [brackets]"),
    inspect.DictType: (dict, "a table of names and values"),
    inspect.StructType: (dict, "a table of names and values"),
}


def dotted(place: Place) -> str:
    """As it would be written in a heading: tracks.sanity, or templates."Good Girl"."""
    return ".".join(key if key.isidentifier() else f'"{key}"' for key in place)


def misfits(value: Any, kind: inspect.Type, place: Place = ()) -> Iterator[tuple[Place, str]]:
    if isinstance(kind, inspect.UnionType):
        choices = [each for each in kind.types if not isinstance(each, inspect.NoneType)]
        found = [list(misfits(value, each, place)) for each in choices]
        yield from found[0] if all(found) else ()
    elif isinstance(kind, inspect.LiteralType):
        if value not in kind.values:
            yield place, f'it cannot be "{value}".{_choose(str(value), [str(each) for each in kind.values])}'
    elif (plain := _PLAIN.get(type(kind))) and type(value) is not plain[0]:
        yield place, f"it should be {plain[1]}."
    elif isinstance(kind, inspect.IntType) and abs(value) > LARGEST:
        yield place, f"{value} is too large. Numbers go up to {LARGEST:,}."
    elif isinstance(kind, inspect.VarTupleType):
        for item in value:
            # An ability is known by its name, though it has become one of a list.
            name = (str(item["name"]),) if isinstance(item, dict) and "name" in item else ()
            yield from misfits(item, kind.item_type, place + name)
    elif isinstance(kind, inspect.DictType):
        for key, item in value.items():
            yield from misfits(key, kind.key_type, place)
            yield from misfits(item, kind.value_type, (*place, key))
    elif isinstance(kind, inspect.StructType):
        yield from _table(value, kind, place)


def _table(value: dict[str, Any], kind: inspect.StructType, place: Place) -> Iterator[tuple[Place, str]]:
    fields = {field.encode_name: field for field in kind.fields}
    for key, item in value.items():
        if key in fields:
            yield from misfits(item, fields[key].type, (*place, key))
        else:
            yield place, f'there is no "{key}" here.{_choose(key, list(fields))}'
    for key in (key for key, field in fields.items() if field.required and key not in value):
        yield place, f'it needs "{key}".' + ("" if place else ' Start the file with extends = "standard".')


def _choose(given: str, choices: list[str]) -> str:
    return did_you_mean(given, choices) or f" Use {listed(choices, 'or')}."
