"""Commands for a chase with a Lead."""

from typing import Annotated

from coreclue.model.commands.base import (
    AbilityName,
    Command,
    Name,
    Number,
    Points,
    Positive,
    Several,
    Who,
    pick,
)


class StartChase(Command, tag="chase"):
    """Start a chase"""

    # In QuickShock, either side may be one foe of the deck.
    runners: Who | Several
    pursuers: Who | Several
    ability: AbilityName
    lead: Positive | None = None
    difficulty: Number | None = None


class ChangeChase(Command, tag="change_chase"):
    """Change the chase"""

    # Whose ability or Lead changes. Left out: everyone's.
    who: Who | Several = ()
    ability: AbilityName | None = None
    lead: Points | None = None
    difficulty: Number | None = None
    # It sets the Difficulty of this exchange, and befalls whoever fails.
    hazard: Annotated[Name, pick("hazard")] | None = None


class EndChase(Command, tag="end_chase"):
    """End the chase"""
