"""Cards, foes and hazards from TOML. A mistake names the file, the entry and the fix."""

from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from coreclue.model.deck import SECTIONS, Deck, Foe, Hazard
from coreclue.model.effect import Action, Card, Trigger, show_blanks
from coreclue.model.errors import BadInput
from coreclue.model.names import did_you_mean, listed

T = TypeVar("T")
Dealer = TypeVar("Dealer", Foe, Hazard)

DECK_SECTIONS = (*SECTIONS, "foes", "hazards")
# A bare word stands for a table with this one key.
_SHORT: dict[type, str] = {Trigger: "at", Action: "simply"}
_DEEPEST = 40


def read_deck(data: Mapping[str, Any], file: str) -> Deck:
    """The sections of `data` that hold cards, foes or hazards. `deck_faults` checks what they refer to."""
    entries: dict[str, dict[str, Any]] = {}
    for section in DECK_SECTIONS:
        entries[section] = data.get(section, {})
        if not isinstance(entries[section], dict) or not all(
            isinstance(e, dict) for e in entries[section].values()
        ):
            raise BadInput(
                f'{file}: each entry under {section} needs its own heading, such as [{section}."A Name"].'
            )
    cards = {
        f"{deck}: {name}": _entry({"title": name, "deck": deck} | fields, Card, f'{file}, "{name}"')
        for section, deck in SECTIONS.items()
        for name, fields in entries[section].items()
    }
    foes = {
        name: _entry({"name": name} | fields, Foe, f'{file}, "{name}"')
        for name, fields in entries["foes"].items()
    }
    hazards = {
        name: _entry({"name": name} | fields, Hazard, f'{file}, "{name}"')
        for name, fields in entries["hazards"].items()
    }
    return Deck(cards, _with_shown_titles(foes), _with_shown_titles(hazards))


def _with_shown_titles(entries: dict[str, Dealer]) -> dict[str, Dealer]:
    """The titles of a foe's or a hazard's cards go straight onto screens and paper."""
    return {
        name: it.but(minor=show_blanks(it.minor), major=show_blanks(it.major)) for name, it in entries.items()
    }


def _entry(fields: dict[str, Any], kind: type[T], place: str) -> T:
    try:
        return msgspec.convert(_longhand(fields, _DESCRIBED[kind], 0), kind)
    except (msgspec.ValidationError, ValueError) as error:
        raise BadInput(
            f"{place}: {str(error).replace('`', '').replace('$.', '').rstrip('.')}.".replace("?.", "?")
        ) from None


_DESCRIBED: dict[type, inspect.Type] = {kind: inspect.type_info(kind) for kind in (Card, Foe, Hazard)}


def _longhand(value: Any, kind: inspect.Type, depth: int) -> Any:
    """Expands the shorthand: a lone item becomes a list of one, and a bare word becomes its table."""
    if depth > _DEEPEST:
        raise ValueError("its rules are nested too deeply")
    if isinstance(value, int) and abs(value) > 1000:
        raise ValueError(f"{value} is too large; numbers go up to 1,000")
    match kind:
        case inspect.UnionType() if isinstance(kind.types[-1], inspect.NoneType) and len(kind.types) == 2:
            return _longhand(value, kind.types[0], depth)
        case inspect.VarTupleType():
            return [
                _longhand(item, kind.item_type, depth + 1)
                for item in (value if isinstance(value, list) else [value])
            ]
        case inspect.DictType() if isinstance(value, dict):
            return {key: _longhand(item, kind.value_type, depth + 1) for key, item in value.items()}
        case inspect.LiteralType() if isinstance(value, str) and value not in kind.values:
            choices = [str(choice) for choice in kind.values]
            raise ValueError(
                f'"{value}" is not understood.{did_you_mean(value, choices) or " Use " + listed(choices, "or")}'
            )
        case inspect.StructType():
            return _table(
                {_SHORT[kind.cls]: value} if isinstance(value, str) and kind.cls in _SHORT else value,
                kind,
                depth,
            )
    return value


def _table(value: Any, kind: inspect.StructType, depth: int) -> Any:
    if not isinstance(value, dict):
        return value
    fields = {field.encode_name: field.type for field in kind.fields}
    for key in value.keys() - fields.keys():
        raise ValueError(
            f'the {kind.cls.__name__.lower()} has no "{key}".{did_you_mean(key, fields) or " See docs/cards.md"}'
        )
    return {key: _longhand(item, fields[key], depth + 1) for key, item in value.items()}
