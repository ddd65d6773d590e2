"""Possessions, and dedicated pools."""

from collections.abc import Iterable

from coreclue.model.names import counted, fold
from coreclue.model.value import Value

MOST_ITEMS, MOST_OF_ONE = 200, 1000


class Item(Value):
    """A thing that someone has. With `ability` it is a dedicated pool: `count` points, for use as `name` says."""

    name: str
    count: int = 1
    notes: str = ""
    ability: str = ""
    # Points of a dedicated pool that are promised to a roll which has yet to be made.
    pledged: int = 0

    @property
    def key(self) -> str:
        """What commands call it. One character's items each have their own."""
        return f"{self.ability}, {self.name}" if self.ability else self.name

    @property
    def label(self) -> str:
        if self.ability:
            return f"{counted(self.count, 'point')} of {self.ability} ({self.name})"
        return self.name if self.count == 1 else f"{self.name} ×{self.count}"


def with_item(items: Iterable[Item], new: Item) -> tuple[Item, ...]:
    """The items with this one added. More of the same adds to its count and its notes."""
    held = {fold(item.key): item for item in items}
    if same := held.get(fold(new.key)):
        notes = same.notes if new.notes in same.notes else f"{same.notes}\n{new.notes}".strip()
        new = same.but(count=same.count + new.count, notes=notes)
    return tuple((held | {fold(new.key): new}).values())
