"""Commands for the corkboard and the wall."""

from typing import Annotated

from msgspec import Meta, field

from coreclue.model.commands.base import Command, Name, Text, pick

# A card's id, or the name, title or text on it.
BoardCard = Annotated[str, Meta(pattern=r"\S", max_length=20_000), pick("corkboard")]
Label = Annotated[str, Meta(max_length=200)]
FARTHEST = 50_000
Coordinate = Annotated[int, Meta(ge=-FARTHEST, le=FARTHEST)]


class Connect(Command, tag="connect"):
    """Tie a string between two cards on the board"""

    players = True
    aside = True

    start: BoardCard = field(name="from")
    to: BoardCard
    label: Label = ""


class Disconnect(Command, tag="disconnect"):
    """Cut a string on the board"""

    players = True
    aside = True

    start: BoardCard = field(name="from")
    to: BoardCard


class MoveOnBoard(Command, tag="move_on_board"):
    """Move a card on the board"""

    players = True
    aside = True

    card: BoardCard
    x: Coordinate
    y: Coordinate
    with_group: bool = False


class GroupOnBoard(Command, tag="group_on_board"):
    """Group cards on the board"""

    players = True
    aside = True

    cards: Annotated[tuple[BoardCard, ...], Meta(min_length=1, max_length=1000)]
    # Left out, they leave their groups.
    group: Label = ""


class Reword(Command, tag="reword"):
    """Reword a card on the board, or its heading"""

    players = True
    aside = True

    # Left out: the heading.
    card: BoardCard | None = None
    text: Text = ""


class PutUp(Command, tag="put_up"):
    """Put something up on the wall"""

    # With none of them, the wall goes back to the board.
    card: BoardCard | None = None
    handout: Annotated[Name, pick("handout")] | None = None
    text: Text | None = None
