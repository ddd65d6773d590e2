"""Commands for fights, wounds and healing."""

from typing import Annotated, Literal

from coreclue.model.commands.base import (
    AbilityName,
    Command,
    Draw,
    Name,
    Points,
    Positive,
    Several,
    Who,
    pick,
)


class Attack(Command, tag="attack"):
    """Attack"""

    game_needed = "standard"

    players = True

    # Several, for a group of foes.
    who: Who | Several
    target: Who
    ability: AbilityName | None = None
    weapon: Annotated[Name, pick("weapon")] | None = None
    spend: Points | None = None
    point_blank: bool = False
    cover: Literal["exposed", "partial", "full"] = "partial"
    called: Annotated[Name, pick("called")] | None = None
    # After a called shot, 6 more points put the Hurt at −6 or kill the seriously wounded.
    finish: bool = False
    drop: Literal["charge", "gunpoint"] | None = None
    # How far off the target of a shot is.
    metres: Points | None = None
    draw: Draw = {}


class Damage(Command, tag="damage"):
    """Deal damage"""

    game_needed = "standard"

    who: Who
    points: Points


class Heal(Command, tag="heal"):
    """Heal someone"""

    players = True

    who: Who
    target: Who
    ability: AbilityName
    points: Positive


class StartFight(Command, tag="start_fight"):
    """Start a fight"""

    game_needed = "standard"

    # Left out: everyone who can fight.
    who: Several = ()
    surprised: Several = ()
    # The aggressor, or whoever the GM names to open.
    first: Who | None = None
    # What it opens with, which decides initiative. Left out: each fighter's own weapon.
    ability: AbilityName | None = None


class JoinFight(Command, tag="join_fight"):
    """Bring someone into the fight"""

    game_needed = "standard"

    who: Who | Several


class NextTurn(Command, tag="next_turn"):
    """Next turn"""

    game_needed = "standard"


class MoveTurn(Command, tag="move_turn"):
    """Move someone in the turn order"""

    game_needed = "standard"

    players = True

    who: Who
    # Left out: next.
    position: Positive | None = None


class EndFight(Command, tag="end_fight"):
    """End the fight"""
