"""Lays a corkboard out for drawing: its numbered cards, their groups, and the string between them."""

import math
import textwrap
from typing import NamedTuple

from coreclue.model.corkboard import Pin
from coreclue.model.names import shortened
from coreclue.rules.corkboard.layout import Box
from coreclue.views.base import NoteView
from coreclue.views.corkboard import PastBoardView, StringView

_CREDITS = {"clue": "Clue", "handout": "Handout", "note": "From the GM"}
_LINE = 21


class Card(NamedTuple):
    number: int
    kind: str
    title: str
    text: str
    image: str | None
    credit: str
    private: bool
    notes: list[NoteView]
    pin: Pin

    @property
    def name(self) -> str:
        return shortened(self.pin.caption or self.title or self.text or "A picture", 50)

    @property
    def width(self) -> int:
        return 170 if self.kind == "entry" else 240

    @property
    def picture_height(self) -> int:
        return 0 if not self.image else 146 if self.kind == "entry" else 100

    @property
    def lines(self) -> list[str]:
        """As many of its words as fit on it."""
        words = self.title if self.kind == "entry" else ": ".join(filter(None, (self.title, self.text)))
        most = 5 if not self.image else 2 if self.kind == "entry" else 1
        return textwrap.wrap(self.pin.caption or words, self.width // 11, max_lines=most, placeholder="…")

    @property
    def height(self) -> int:
        return 48 + self.picture_height + _LINE * len(self.lines)

    @property
    def box(self) -> Box:
        x, y = self.pin.x, self.pin.y
        return Box(x - self.width // 2, y, x + self.width // 2, y + self.height)


class Tie(NamedTuple):
    start: Card
    end: Card
    string: StringView

    def _bow(self) -> tuple[float, float]:
        """The curve's control point. It bows upward, to clear the cards between two pins in a row."""
        start, end = self.start.pin, self.end.pin
        across, down = end.x - start.x, end.y - start.y
        length = math.hypot(across, down) or 1
        bow = math.copysign(min(length * 0.18, 64) / length, across)
        return (start.x + end.x) / 2 + down * bow * 0.6, (start.y + end.y) / 2 - across * bow

    @property
    def path(self) -> str:
        (x, y), start, end = self._bow(), self.start.pin, self.end.pin
        return f"M{start.x} {start.y}Q{x:.0f} {y:.0f} {end.x} {end.y}"

    @property
    def label(self) -> str:
        return shortened(self.string.label, 28)

    def label_place(self, cards: list[Card]) -> tuple[int, int]:
        """As near its middle as covers no card."""
        (bow_x, bow_y), start, end = self._bow(), self.start.pin, self.end.pin

        def along(t: float) -> tuple[int, int]:
            near, middle, far = (1 - t) ** 2, 2 * t * (1 - t), t**2
            return (
                round(near * start.x + middle * bow_x + far * end.x),
                round(near * start.y + middle * bow_y + far * end.y),
            )

        places = [along(step / 20) for step in sorted(range(3, 18), key=lambda step: abs(step - 10))]
        boxes, reach = [card.box for card in cards], 4 * len(self.label) + 10
        clear = (
            (x, y)
            for x, y in places
            if not any(map(Box(x - reach, y - 12, x + reach, y + 12).overlaps, boxes))
        )
        return next(clear, places[0])


class Drawing(NamedTuple):
    heading: str
    cards: list[Card]
    ties: list[Tie]
    groups: dict[str, Box]
    bounds: Box


def _around(boxes: list[Box], margin: int) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes or [Box(0, 0, 0, 0)], strict=True)
    return Box(min(lefts) - margin, min(tops) - margin, max(rights) + margin, max(bottoms) + margin)


def drawn(view: PastBoardView) -> Drawing:
    cards: dict[str, Card] = {}

    def add(
        id: str, kind: str, title: str, text: str, image: str | None, credit: str, private: object
    ) -> None:
        pin = view.corkboard.pins.get(id, Pin(0, 0))
        cards[id] = Card(len(cards) + 1, kind, title, text, image, credit, bool(private), [], pin)

    for item in reversed(view.board.items):
        add(
            item.id, item.kind, item.title, item.text, item.image, item.credit or _CREDITS[item.kind], item.to
        )
        cards[item.id].notes.extend(item.notes)
    for note in view.board.theories:
        add(note.id, "theory", "", note.text, None, f"{note.name}’s theory", note.private)
    for entry in reversed(view.corkboard.entries):
        add(
            entry.id,
            "entry",
            entry.name,
            "",
            entry.picture.digest if entry.picture else None,
            entry.kind.title(),
            entry.to,
        )
    grouped: dict[str, list[Box]] = {}
    for card in cards.values():
        grouped.setdefault(card.pin.group, []).append(card.box)
    return Drawing(
        view.corkboard.heading,
        list(cards.values()),
        [Tie(cards[each.start], cards[each.end], each) for each in reversed(view.corkboard.strings)],
        {name: _around(boxes, 24) for name, boxes in grouped.items() if name},
        _around([card.box for card in cards.values()], 70),
    )
