"""Running out of shots. Nobody does unless the GM says so, or the `shots` switch has them counted."""

from coreclue.model.character import Character
from coreclue.model.state import State
from coreclue.rules import conditions
from coreclue.rules.play import Play

UNLOADED = "unloaded"


def shots_left(state: State, shooter: Character) -> int | None:
    """None when their shots are not being counted. A foe's never are, nor anyone's outside a fight."""
    if shooter.has(UNLOADED):
        return 0
    most = state.ruleset.switches.shots
    counted = most and state.fight and not shooter.foe and UNLOADED in state.ruleset.conditions
    return max(most - shooter.marks.get("shots", 0), 1) if counted else None


def objection(shooter: Character) -> str | None:
    if shooter.has("empty"):
        return f"{shooter.name} could not reload, and cannot shoot this round."
    return f"{shooter.name} must reload before shooting again." if shooter.has(UNLOADED) else None


def fire(play: Play, who: str) -> None:
    left = shots_left(play.state, play[who])
    if left == 1:
        play.mark(who, "shots", None)
        conditions.gain(play, who, UNLOADED)
    elif left:
        play.mark(who, "shots", play[who].marks.get("shots", 0) + 1)


def refill(play: Play, who: str) -> None:
    play.mark(who, "shots", None)
    conditions.lose(play, who, UNLOADED)
