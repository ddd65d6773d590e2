"""Everything that the wall is ever sent: only what every player may see."""

from coreclue.model.attempt import WALL, Challenge, Strike
from coreclue.model.book import Picture
from coreclue.model.state import State
from coreclue.rules import attendance, conditions
from coreclue.rules.corkboard.wall import on_wall
from coreclue.views.base import (
    BoardView,
    FightView,
    QuickFightView,
    View,
    board_view,
    clock_text,
    fight_view,
    quick_fight_view,
)
from coreclue.views.chases import ChaseView, chase_view
from coreclue.views.corkboard import CorkboardView, corkboard_view
from coreclue.views.counters import CounterView, public_counters
from coreclue.views.known import WhosWhoView, whos_who_view
from coreclue.views.pictures import portraits_view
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


class ShownView(View):
    """What the GM has put up: the id of a card on the board, or else text and a picture."""

    card: str
    text: str
    image: str | None


class WallView(View):
    shown: ShownView | None
    board: BoardView
    corkboard: CorkboardView
    whos_who: WhosWhoView
    portraits: dict[str, Picture]
    party: list[MemberView]
    roll: RollView | None
    fight: FightView | None
    quick_fight: QuickFightView | None
    chase: ChaseView | None
    counters: list[CounterView]
    clock: str


def wall_view(state: State) -> WallView:
    viewer, shown = viewer_at(WALL), on_wall(state)
    return WallView(
        shown=ShownView(shown.card, shown.text, shown.image) if shown else None,
        board=board_view(state, viewer),
        corkboard=corkboard_view(state, viewer),
        whos_who=whos_who_view(state, viewer),
        portraits=portraits_view(state),
        party=[MemberView(c.name, conditions.labels(state.ruleset, c)) for c in attendance.present(state)],
        roll=_latest_roll(state),
        fight=fight_view(state, viewer),
        quick_fight=quick_fight_view(state, viewer),
        chase=chase_view(state),
        counters=public_counters(state),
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
    elif isinstance(roll.purpose, Strike):
        result = "Hit" if roll.success else "Miss"
    else:
        result = "Success" if roll.success else "Failure"
    spent, bonus = roll.spend or 0, sum(each.amount for each in roll.bonuses)
    name = state.characters[roll.who].name
    return RollView(name, roll.ability, roll.faces, spent, bonus, result, bool(roll.success))
