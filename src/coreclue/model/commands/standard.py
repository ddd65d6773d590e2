"""Commands for the rarer procedures of standard GUMSHOE and its variants, and for a campaign."""

from typing import Annotated, Literal

from coreclue.model.commands.base import (
    AbilityName,
    Command,
    Name,
    Number,
    Points,
    Positive,
    Several,
    Text,
    Who,
    pick,
)


class TollTest(Command, tag="toll_test"):
    """Call for a toll test"""

    players = True
    game_needed = "standard"

    who: Who
    ability: AbilityName
    difficulty: Number | None = None


class Showdown(Command, tag="showdown"):
    """Start a showdown, competitive test or zero-sum contest"""

    ability: AbilityName
    # Left out: everyone in `who` is asked, in secret.
    spends: dict[Who, Points] | None = None
    who: Several = ()
    kind: Literal["showdown", "competitive", "prize", "harm"] = "showdown"
    difficulty: Number | None = None
    cap: Points | None = None


class ParadoxTest(Command, tag="paradox_test"):
    """Call for a Paradox test"""

    players = True
    game_needed = "standard"

    who: Who | Several
    loss: Points | None = None
    difficulty: Number | None = None
    spend: Points | None = None
    incident: Annotated[Name, pick("incident")] | None = None
    # Earlier overlaps with themself in this scene; generations beyond the third, for an ancestor.
    overlaps: Points = 0
    generations: Points = 0
    foreign_timeline: bool = False


class Flee(Command, tag="flee"):
    """Run from the fight"""

    players = True
    game_needed = "standard"

    who: Who
    spend: Points | None = None
    # Left out: every foe still standing in the fight.
    foes: Several = ()
    # On a failure this foe pays to bar the way, and deals no damage.
    blocker: Who | None = None


class Reload(Command, tag="reload"):
    """Reload under fire"""

    players = True
    game_needed = "standard"

    who: Who
    spend: Points | None = None


class TimeOut(Command, tag="time_out"):
    """Take a time-out"""

    players = True
    game_needed = "standard"

    who: Who
    abilities: tuple[AbilityName, ...]


class Stitch(Command, tag="stitch"):
    """Award or spend a Stitch"""

    players = True
    game_needed = "standard"

    who: Who
    use: Literal["award", "refresh", "teamwork", "more damage", "less damage", "skip travel"]
    target: Who | None = None
    ability: AbilityName | None = None


class AddModifier(Command, tag="add_modifier"):
    """Add a situational modifier or a boost"""

    players = True

    who: Who
    # When it applies: "flying". Left out, it is a boost, and always does.
    when: Name | None = None
    by: Number = 1
    abilities: tuple[AbilityName, ...] = ()


class Assign(Command, tag="assign"):
    """Put points into a contact or cover"""

    players = True

    who: Who
    ability: AbilityName
    name: Name
    points: Positive


class Attend(Command, tag="attend"):
    """Mark a player as here or away"""

    players = True

    who: Who
    away: bool = False


class RollCall(Command, tag="roll_call"):
    """Say who is here tonight"""

    # Everyone else is away.
    here: Several


class Seat(Command, tag="seat"):
    """Set the seating order"""

    # From left to right. Any who are left out follow, as they were.
    order: Several


class AllowBuild(Command, tag="allow_build"):
    """Allow a character who breaks the build rules"""

    who: Who


class MovePoint(Command, tag="move_point", rename={"source": "from"}):
    """Move an investigative point, after being Subsumed"""

    players = True
    game_needed = "standard"

    who: Who
    source: AbilityName
    to: AbilityName


class Train(Command, tag="train"):
    """Award potential points for training"""

    who: Who
    ability: AbilityName
    points: Positive = 1


class SetAbility(Command, tag="set_ability"):
    """Add, rename or change one of the game's abilities"""

    ability: AbilityName
    rename: Name | None = None
    alias: Name | None = None
    kind: Literal["investigative", "general"] | None = None
    category: Name | None = None
    description: Text | None = None
    refreshes: Literal["case", "day", "never"] | None = None
    remove: bool = False
