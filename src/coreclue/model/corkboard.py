"""A corkboard's stored layout: where each card is, and the strings between cards."""

from coreclue.model.value import Value


class Pin(Value):
    """Where a card hangs, by the middle of its top edge. A card of text is 240 wide."""

    x: int
    y: int
    group: str = ""
    # The players' own words for the card, shown in place of the GM's.
    caption: str = ""


class String(Value):
    start: str
    end: str
    label: str = ""
    # The one seat that sees it, if it was tied to a card that not everyone held.
    to: str | None = None


class Corkboard(Value):
    # The players' own, since the mystery's title may be a spoiler.
    heading: str = ""
    pins: dict[str, Pin] = {}
    # Kept apart, so that nothing done to a private card shows when it is shared with everyone.
    private_pins: dict[str, Pin] = {}
    strings: dict[str, String] = {}


class OnWall(Value):
    """What the wall shows in place of the board: one of its cards, or else text and a picture."""

    card: str = ""
    text: str = ""
    image: str | None = None
    # The handout that it came from.
    source: str = ""


UNTOUCHED = Corkboard()
