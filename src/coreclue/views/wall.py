"""Everything that the wall is ever sent: only what every player may see."""

from coreclue.model.attempt import WALL, Challenge
from coreclue.model.state import State
from coreclue.rules import attendance, conditions
from coreclue.views.base import FightView, QuickFightView, View, clock_text, fight_view, quick_fight_view
from coreclue.views.viewers import viewer_at


class MemberView(View):
    name: str
    conditions: list[str]


class RollView(View):
    """An investigator's roll, without its Difficulty."""

    who: str
    ability: str
    faces: tuple[int, ...]
    spent: int
    bonus: int
    # Empty while it waits for the GM to give a Difficulty.
    result: str
    good: bool


class WallView(View):
    party: list[MemberView]
    roll: RollView | None
    fight: FightView | None
    quick_fight: QuickFightView | None
    clock: str


def wall_view(state: State) -> WallView:
    viewer = viewer_at(WALL)
    return WallView(
        party=[MemberView(c.name, conditions.labels(state.ruleset, c)) for c in attendance.present(state)],
        roll=_latest_roll(state),
        fight=fight_view(state, viewer),
        quick_fight=quick_fight_view(state, viewer),
        clock=clock_text(state),
    )


def _latest_roll(state: State) -> RollView | None:
    roll = state.latest_roll
    if roll is None or roll.who not in state.characters:
        return None
    if roll.success is None:
        result = ""
    elif isinstance(roll.purpose, Challenge) and not roll.purpose.quick:
        result = roll.outcome.capitalize()
    else:
        result = "Success" if roll.success else "Failure"
    spent, bonus = roll.spend or 0, sum(each.amount for each in roll.bonuses)
    name = state.characters[roll.who].name
    return RollView(name, roll.ability, roll.faces, spent, bonus, result, bool(roll.success))
