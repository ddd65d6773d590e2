"""Commands that add a card, a foe, a hazard or a Challenge to the game, for this case and later ones, or remove one."""

from typing import Annotated, Literal

from msgspec import Meta

from coreclue.model.commands.base import AbilityName, Command, Name, Number, Points, Positive, Text, pick
from coreclue.model.commands.cards import CardTitle
from coreclue.model.effect import Outcome


class WriteCard(Command, tag="write_card"):
    """Write a card"""

    title: Name
    deck: Name
    # Its plain effects are read and run, unless `as_words`.
    text: Text = ""
    # More effects, a sentence each. One that cannot be read, and that no card of hers has, is refused.
    effects: Annotated[tuple[Name, ...], Meta(max_length=20)] = ()
    as_words: bool = False
    continuity: bool = False


class WriteFoe(Command, tag="write_foe"):
    """Make up a QuickShock foe"""

    game_needed = "quickshock"
    name: Name
    escape: Points
    other: Points
    kill: Points
    toll: Points = 0
    # Left out: the game's cards for a foe that names none.
    minor: CardTitle | None = None
    major: CardTitle | None = None
    notes: Text = ""


class WriteHazard(Command, tag="write_hazard"):
    """Make up a hazard"""

    name: Name
    ability: AbilityName
    difficulty: Positive = 4
    # Failing deals one of these two; or else does a die plus `damage`, and deals `card`.
    minor: CardTitle | None = None
    major: CardTitle | None = None
    damage: Annotated[int, Meta(ge=-5, le=99)] | None = None
    card: CardTitle | None = None
    notes: Text = ""


class WriteChallenge(Command, tag="write_challenge"):
    """Make up a Challenge"""

    game_needed = "one-2-one"
    name: Name
    ability: AbilityName
    advance: Positive
    hold: Number | None = None
    # For each outcome: what happens, and the card that it deals.
    outcomes: Annotated[dict[Outcome, Text], pick("internal")] = {}
    gains: Annotated[dict[Outcome, CardTitle], pick("internal")] = {}
    extra_problem: CardTitle | None = None


class RemoveMadeUp(Command, tag="remove_made_up"):
    """Change or remove something that you made up"""

    kind: Literal["card", "foe", "hazard", "challenge"]
    name: Name
