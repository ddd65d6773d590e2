"""Rewrites a deck to use a game's own names for abilities, such as Hand-to-Hand for Scuffling."""

from typing import Any

from coreclue.model.deck import Deck
from coreclue.model.ruleset import Ruleset
from coreclue.model.value import Value

# The fields of rules, triggers, conditions, costs, actions and hazards that name abilities.
_NAMING = {"ability", "aid", "free_push", "has", "of", "penalizes", "pool", "pools", "push", "spend", "test", "using"}  # fmt: skip


def with_own_names(deck: Deck, ruleset: Ruleset) -> Deck:
    listed = set(ruleset.abilities)
    names = {
        spelling: own
        for own in ruleset.abilities
        for spelling in (ruleset.ability(own).name, *ruleset.ability(own).aliases)
        if spelling not in listed
    }
    names |= {f"not {old}": f"not {own}" for old, own in names.items()}
    renamed: Deck = _renamed(deck, names, naming=False)
    return renamed


def _renamed(value: Any, names: dict[str, str], naming: bool) -> Any:
    if isinstance(value, str):
        return names.get(value, value) if naming else value
    if isinstance(value, tuple):
        return tuple(_renamed(item, names, naming) for item in value)
    if isinstance(value, dict):
        return {key: _renamed(item, names, naming) for key, item in value.items()}
    if isinstance(value, Value):
        given = ((field, inner) for field in value.__struct_fields__ if (inner := getattr(value, field)))
        return value.but(**{field: _renamed(inner, names, field in _NAMING) for field, inner in given})
    return value
