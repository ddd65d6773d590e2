"""Where cards hang. One that nobody has placed takes the next free place in its part of the board.

People hang in rows above the origin, other cards in rows below it, and private cards to its left. The
shared cards are laid out without the private ones, so that those leave no gap.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import count, product
from math import ceil, sqrt
from typing import NamedTuple

from coreclue.model.corkboard import Pin
from coreclue.model.reuse import reused
from coreclue.rules.corkboard.cards import BoardCard, Cards

Pins = dict[str, Pin]

# The most room that a card takes, as width and height. web/src/features/corkboard/geometry.ts draws to these.
_TEXT, _PORTRAIT = (240, 170), (170, 240)
_GAP = 50
# What a group's outline and name add around its cards.
_GROUP_MARGIN = 45
# No smaller than a card.
_CELL = 300


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


def box_of(card: BoardCard, pin: Pin) -> Box:
    width, height = _PORTRAIT if card.portrait else _TEXT
    return Box(pin.x - width // 2, pin.y, pin.x + width // 2, pin.y + height)


def _outline(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    margin = _GROUP_MARGIN
    return Box(min(lefts) - margin, min(tops) - margin, max(rights) + margin, max(bottoms) + margin)


class _Taken:
    """The room that some cards and their groups take, filed by cell so that a look-up reads only a few."""

    def __init__(self, cards: Cards, pins: Mapping[str, Pin]) -> None:
        self._cells: dict[tuple[int, int], list[Box]] = {}
        groups: dict[str, list[Box]] = {}
        for id, pin in pins.items():
            box = box_of(cards[id], pin)
            self._cells.setdefault((box.left // _CELL, box.top // _CELL), []).append(box)
            groups.setdefault(pin.group, []).append(box)
        self._groups = [_outline(boxes) for name, boxes in groups.items() if name]

    def is_free(self, box: Box) -> bool:
        columns = range(box.left // _CELL - 1, box.right // _CELL + 1)
        rows = range(box.top // _CELL - 1, box.bottom // _CELL + 1)
        near = (other for cell in product(columns, rows) for other in self._cells.get(cell, ()))
        return not any(map(box.overlaps, self._groups)) and not any(map(box.overlaps, near))


def _growing_grid(first: int, more: int) -> Iterator[tuple[int, int]]:
    """Columns and rows: a row of `first`, and then by turns another row and `more` columns."""
    columns = 0
    for row in count():
        yield from product(range(columns), [row])
        yield from product(range(columns, wider := first + more * row), range(row + 1))
        columns = wider


def _places(grid: Iterator[tuple[int, int]], size: tuple[int, int], upward: bool = False) -> Iterator[Pin]:
    width, height = size[0] + _GAP, size[1] + _GAP
    for column, row in grid:
        yield Pin(size[0] // 2 + column * width, (-1 - row if upward else row) * height)


def _stored(card: BoardCard, pins: Pins) -> Pin | None:
    return pins.get(card.id) or next((pins[id] for id in card.was if id in pins), None)


@reused(512)
def shared_pins(cards: Cards, stored: Pins) -> Pins:
    """The place of each card that everyone holds."""
    placed: Pins = {}
    points = set()
    for id, card in cards.items():
        # A card that undo brings back may find another exactly in its place.
        if (pin := _stored(card, stored)) and (pin.x, pin.y) not in points:
            placed[id] = pin
            points.add((pin.x, pin.y))
    if len(placed) == len(cards):
        return placed
    taken = _Taken(cards, placed)
    above, below = _places(_growing_grid(5, 2), _PORTRAIT, upward=True), _places(_growing_grid(3, 2), _TEXT)

    def free_place(card: BoardCard) -> Pin:
        # Most places that are taken are taken exactly, which is quicker to see.
        places = (each for each in (above if card.portrait else below) if (each.x, each.y) not in points)
        pin = next(each for each in places if taken.is_free(box_of(card, each)))
        was = _stored(card, stored)
        return was.but(x=pin.x, y=pin.y) if was else pin

    return {id: placed.get(id) or free_place(card) for id, card in cards.items()}


@reused(2048)
def pins_of(cards: Cards, shared: Pins, stored: Pins) -> Pins:
    """The place of each of one seat's `cards`. `stored` is for those that are not among the `shared`."""
    if cards.keys() == shared.keys():
        return shared
    pins = {id: pin for id, pin in shared.items() if id in cards}
    private = {id: _stored(card, stored) for id, card in cards.items() if id not in shared}
    taken = _Taken(cards, pins | {id: pin for id, pin in private.items() if pin})
    width, height = _TEXT[0] + _GAP, _PORTRAIT[1] + _GAP
    left = (Pin(-200 - column * width, row * height) for row, column in _growing_grid(2, 1))
    for id, pin in private.items():
        # One that was moved still uses up a place, so that the others stay where they are.
        pins[id] = pin or next(each for each in left if taken.is_free(box_of(cards[id], each)))
        if pin:
            next(left)
    return pins


def gathered(cards: Cards, pins: Pins, group: str, movable: Collection[str]) -> Pins:
    """New places for a group's `movable` cards, side by side, if its outline would take in any other card."""
    members = {id: box_of(cards[id], pin) for id, pin in pins.items() if pin.group == group}
    others = {id: pin for id, pin in pins.items() if id not in members}
    if not movable or _Taken(cards, others).is_free(_outline(members.values())):
        return {}
    staying = {id: pins[id].but(group="") for id in members if id not in movable}
    taken, anchor = _Taken(cards, others | staying), pins[next(iter(staying or movable))]
    columns, width = ceil(sqrt(len(movable))), _TEXT[0] + _GAP
    height = (_PORTRAIT if any(cards[id].portrait for id in movable) else _TEXT)[1] + _GAP
    block = {id: Pin(at % columns * width, at // columns * height) for at, id in enumerate(movable)}
    left, top, right, bottom = _outline(box_of(cards[id], pin) for id, pin in block.items())
    x, y = next(
        (x, y) for x, y in _around(anchor) if taken.is_free(Box(left + x, top + y, right + x, bottom + y))
    )
    return {id: pins[id].but(x=pin.x + x, y=pin.y + y) for id, pin in block.items()}


def _around(pin: Pin) -> Iterator[tuple[int, int]]:
    """Points in ever wider rings about a pin. The steps lengthen, so that the search is short on any board."""
    reach = 0
    while True:
        for across, down in sorted(product(range(-4, 5), repeat=2), key=lambda at: abs(at[0]) + abs(at[1])):
            if 4 in (abs(across), abs(down)):
                yield pin.x + across * reach // 4, pin.y + down * reach // 4
        reach += _GAP + reach // 10
