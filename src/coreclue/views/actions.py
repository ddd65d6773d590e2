"""What a character may do besides using an ability or a card, as rules/actions.py offers it."""

from coreclue.model.character import Character
from coreclue.model.names import alphabetical
from coreclue.model.state import State
from coreclue.rules import (
    actions,
    advantages,
    building,
    conditions,
    hospital,
    improvement,
    refreshes,
    stitches,
    subsuming,
)
from coreclue.rules.actions import Action
from coreclue.rules.fights import ammunition, turns
from coreclue.table.figures import duration
from coreclue.views.base import View


class Growth(View):
    heading: str
    abilities: list[str]


class ActionsView(View, rename={"general": "taps", "stitch_actions": "stitch_taps"}):
    # None in a game without them.
    stitches: int | None = None
    stitch_actions: list[Action] = []
    general: list[Action] = []
    # Pools that a time-out could refresh, and how many of them.
    time_out: list[str] = []
    time_out_pools: int = 0
    # Abilities with points to put into a contact or cover.
    stores: list[str] = []
    # General abilities that they lack: those that anyone may try, or that the lucky shot would reach.
    unrated: list[str] = []
    lucky: bool = False
    called_shots: list[str] = []
    # None unless ammunition is being counted.
    shots_left: int | None = None
    # How long until they leave hospital, in words and in minutes.
    hospital: str = ""
    hospital_minutes: int = 0
    # A card has taken their turns in this fight.
    lost_turn: bool = False
    # Investigative points that they may move, and where to.
    movable: int = 0
    move_to: list[str] = []
    growth: list[Growth] = []
    ticks: dict[str, int] = {}


def actions_view(state: State, me: Character) -> ActionsView:
    ruleset, switches = state.ruleset, state.ruleset.switches
    called = list(ruleset.called_shots) if switches.called_shots else []
    if me.foe or conditions.gone(ruleset, me):
        return ActionsView(
            called_shots=called,
            general=actions.foe_actions(state, me) if me.foe else [],
            lost_turn=bool(turns.lost_turn(state, me)),
        )
    return ActionsView(
        stitches=stitches.held(me) if switches.stitches else None,
        stitch_actions=actions.stitch_actions(state, me),
        general=actions.general_actions(state, me),
        time_out=sorted(stitches.refreshable(state, me), key=alphabetical) if switches.time_outs else [],
        time_out_pools=refreshes.TIME_OUT_POOLS,
        stores=[
            name for name, pool in me.pools.items() if pool > 0 and advantages.fills_stores(ruleset, name)
        ],
        unrated=actions.unrated_abilities(state, me),
        lucky=actions.can_take_lucky_shot(state),
        called_shots=called,
        shots_left=ammunition.shots_left(state, me),
        hospital=duration(stay) if (stay := hospital.minutes_left(state, me)) else "",
        hospital_minutes=stay,
        lost_turn=bool(turns.lost_turn(state, me)),
        movable=subsuming.movable(me),
        move_to=subsuming.destinations(ruleset) if subsuming.movable(me) else [],
        growth=_growth(state, me),
        ticks={ability: ticks for ability, ticks in me.ticks.items() if ticks},
    )


def _growth(state: State, me: Character) -> list[Growth]:
    earned = me.marks.get("improvement", 0)
    kept = {budget: left for budget in building.BUDGETS if (left := improvement.banked(state, me, budget))}
    if not (earned or kept):
        return []
    budgets = improvement.improvable(state, me)
    offers = [Growth(f"Improve: {earned} to spend", list(budgets))] if earned else []
    return offers + [
        Growth(
            f"Build points kept back: {left} {budget}", [name for name in budgets if budgets[name] == budget]
        )
        for budget, left in kept.items()
    ]
