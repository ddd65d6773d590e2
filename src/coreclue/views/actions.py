"""What a character can do besides using an ability or a card: it differs with the game, and with the moment."""

from coreclue.model.attempt import Attempt
from coreclue.model.character import Character
from coreclue.model.state import State
from coreclue.rules import building, conditions, hazards, improvement, refreshes, stitches
from coreclue.rules.ability_tests import LUCKY_SHOT
from coreclue.rules.fights import turns
from coreclue.views.base import View
from coreclue.views.hands import Action


class Growth(View):
    heading: str
    abilities: list[str]


class MovesView(View):
    # None in a game without them.
    stitches: int | None = None
    stitch_taps: list[Action] = []
    taps: list[Action] = []
    # Pools that a time-out could refresh, and how many of them.
    time_out: list[str] = []
    time_out_pools: int = 0
    # Abilities with points to put into a contact or cover.
    stores: list[str] = []
    # General abilities that they lack: those that anyone may try, or that the lucky shot would reach.
    unrated: list[str] = []
    lucky: bool = False
    called_shots: list[str] = []
    growth: list[Growth] = []
    ticks: dict[str, int] = {}


def moves_view(state: State, me: Character) -> MovesView:
    ruleset, switches = state.ruleset, state.ruleset.switches
    called = list(ruleset.called_shots) if switches.called_shots else []
    if me.foe or conditions.gone(ruleset, me):
        return MovesView(called_shots=called)
    lucky = switches.lucky_shots and LUCKY_SHOT not in state.case.flags
    lacking = [
        ability.name
        for ability in map(ruleset.ability, ruleset.abilities if lucky or switches.test_unrated else ())
        if not (ability.investigative or ability.needs_rating or ruleset.track_of(ability.name))
        and not me.rating(ruleset, ability.name)
    ]
    return MovesView(
        stitches=stitches.held(me) if switches.stitches else None,
        stitch_taps=_stitch_taps(state, me) if switches.stitches else [],
        taps=_taps(state, me),
        time_out=sorted(stitches.refreshable(state, me)) if switches.time_outs else [],
        time_out_pools=refreshes.TIME_OUT_POOLS,
        stores=[
            name
            for name, pool in me.pools.items()
            if pool > 0 and ": " not in name and ruleset.ability(name).never_refreshes
        ],
        unrated=sorted(lacking),
        lucky=lucky,
        called_shots=called,
        growth=_growth(state, me),
        ticks={ability: ticks for ability, ticks in me.ticks.items() if ticks},
    )


def _taps(state: State, me: Character) -> list[Action]:
    ruleset, fight, taps = state.ruleset, state.fight, []
    scrounger = ruleset.quickshock.scrounger
    if scrounger and me.rating(ruleset, scrounger) and hazards.HUNKERED not in state.case.flags:
        taps.append(Action("Hunker down", {"do": "hunker_down", "who": me.name}))
    if not fight or me.id not in fight.order or not turns.standing(state, me):
        return taps
    taps.append(Action("Run away", {"do": "flee", "who": me.name}))
    if me.rating(ruleset, ruleset.roles.shooting):
        taps.append(Action("Reload under fire", {"do": "reload", "who": me.name}))
    if turns.names_the_next(state, me.id):
        waiting = (state.characters[id] for id in fight.order if id != me.id and id not in fight.acted)
        taps += [
            Action(f"{other.name} goes next", {"do": "move_turn", "who": other.name})
            for other in waiting
            if not other.hidden and turns.standing(state, other)
        ]
    return taps


def _stitch_taps(state: State, me: Character) -> list[Action]:
    def tap(label: str, use: str, **more: str) -> Action:
        return Action(label, {"do": "stitch", "who": me.name, "use": use} | more)

    taps, blow, allies = [], state.blow, [ally for ally in state.party if ally.id != me.id]
    if stitches.held(me):
        if stitches.travel_prompt(state, me.id):
            taps.append(tap("Skip the Travel test", "skip travel"))
        if blow and me.id in (blow.who, blow.target):
            dealt = blow.who == me.id
            taps.append(
                tap("1 more damage with your last blow", "more damage")
                if dealt
                else tap("1 less damage from the last blow", "less damage")
            )
        taps += [
            tap(f"Refresh {stitches.REFRESHES} {name}", "refresh", ability=name)
            for name in stitches.refreshable(state, me)
        ]
    if stitches.held(me) >= stitches.TEAMWORK_COST:
        rolling = {prompt.who for prompt in state.prompts.values() if isinstance(prompt.paused, Attempt)}
        taps += [
            tap(f"Two for +1 to {ally.name}’s roll", "teamwork", target=ally.name)
            for ally in allies
            if ally.id in rolling
        ]
    return taps + [tap(f"Award one to {ally.name}", "award", target=ally.name) for ally in allies]


def _growth(state: State, me: Character) -> list[Growth]:
    ruleset, earned = state.ruleset, me.marks.get("improvement", 0)
    kept = {budget: left for budget in building.BUDGETS if (left := improvement.banked(state, me, budget))}
    if not (earned or kept):
        return []
    owned = (ruleset.ability(name).name for name in me.ratings if ": " not in name)
    # Where Pushes do the spending, an investigative ability has no rating to raise.
    budgets = {
        each.name: building.budget_of(each)
        for each in sorted(map(ruleset.ability, {*ruleset.abilities, *owned}), key=lambda each: each.name)
        if ruleset.system.investigative_ratings or not (each.investigative and me.rating(ruleset, each.name))
    }
    offers = [Growth(f"Improve: {earned} to spend", list(budgets))] if earned else []
    return offers + [
        Growth(
            f"Build points kept back: {left} {budget}", [name for name in budgets if budgets[name] == budget]
        )
        for budget, left in kept.items()
    ]
