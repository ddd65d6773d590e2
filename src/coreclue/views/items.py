"""Possessions and dedicated pools, as a sheet or a prompt shows them."""

from collections.abc import Iterable

from coreclue.model.item import Item
from coreclue.model.ruleset import Ruleset
from coreclue.views.base import View


class PossessionView(View):
    key: str
    label: str
    name: str
    count: int
    notes: str
    # For a dedicated pool, the ruleset's name for its ability.
    ability: str


def possession_views(ruleset: Ruleset, items: Iterable[Item]) -> list[PossessionView]:
    return [
        PossessionView(
            it.key, it.label, it.name, it.count, it.notes, it.ability and ruleset.ability(it.ability).name
        )
        for it in items
    ]
