"""What a character may do now besides using an ability or a card. Each offer asks the rule that would decide it."""

from typing import Any

import msgspec

from coreclue.model.attempt import Attempt
from coreclue.model.character import Character
from coreclue.model.state import State
from coreclue.rules import ability_tests, attendance, catchall, conditions, hazards, stitches
from coreclue.rules.fights import turns


class Action(msgspec.Struct, frozen=True):
    """A command that a seat may send, with its button's label, and why it would be refused just now."""

    label: str
    command: dict[str, Any]
    objection: str | None = None
    # What is fatal or lasting about it.
    warnings: tuple[str, ...] = ()


def general_actions(state: State, me: Character) -> list[Action]:
    if me.away:
        return [Action("I am here after all", {"do": "attend", "who": me.name})]
    can_hunker = state.ruleset.quickshock.scrounger and not hazards.hunker_objection(state, me)
    able = can_hunker and not conditions.cannot(state.ruleset, me)
    hunker = [Action("Hunker down", {"do": "hunker_down", "who": me.name})] if able else []
    return hunker + _fight_actions(state, me)


def foe_actions(state: State, foe: Character) -> list[Action]:
    pool, points = catchall.pool_of(state.ruleset, foe), catchall.half_of_what_is_lost(state.ruleset, foe)
    if not points or state.fight or conditions.gone(state.ruleset, foe):
        return []
    rest = {"do": "refresh", "who": foe.name, "abilities": [pool], "points": points}
    return [Action(f"It has had a few hours’ rest: +{points} {pool}", rest)]


def _fight_actions(state: State, me: Character) -> list[Action]:
    fight = state.fight
    if not fight or me.id not in fight.order or not turns.standing(state, me) or turns.lost_turn(state, me):
        return []
    actions = [Action("Run away", {"do": "flee", "who": me.name})]
    if me.rating(state.ruleset, state.ruleset.roles.shooting):
        actions.append(Action("Reload under fire", {"do": "reload", "who": me.name}))
    if turns.names_the_next(state, me.id):
        waiting = (state.characters[id] for id in fight.order if id != me.id and id not in fight.acted)
        actions += [
            Action(f"{other.name} goes next", {"do": "move_turn", "who": other.name})
            for other in waiting
            if not other.hidden and turns.standing(state, other)
        ]
    return actions


def stitch_actions(state: State, me: Character) -> list[Action]:
    def action(label: str, use: str, **more: str) -> Action:
        return Action(label, {"do": "stitch", "who": me.name, "use": use} | more)

    if not state.ruleset.switches.stitches or not attendance.takes_part(state, me):
        return []
    actions, blow = [], state.blow
    allies = attendance.allies(state, me)
    if stitches.held(me):
        if stitches.travel_prompt(state, me.id):
            actions.append(action("Skip the Travel test", "skip travel"))
        if blow and blow.who == me.id:
            actions.append(action("1 more damage with your last blow", "more damage"))
        elif blow and blow.target == me.id and blow.damage:
            actions.append(action("1 less damage from the last blow", "less damage"))
        actions += [
            action(f"Refresh {stitches.REFRESHES} {name}", "refresh", ability=name)
            for name in stitches.refreshable(state, me)
        ]
    if stitches.held(me) >= stitches.TEAMWORK_COST:
        rolling = {prompt.who for prompt in state.prompts.values() if isinstance(prompt.paused, Attempt)}
        actions += [
            action(f"Two for +1 to {ally.name}’s roll", "teamwork", target=ally.name)
            for ally in allies
            if ally.id in rolling
        ]
    return actions + [action(f"Award one to {ally.name}", "award", target=ally.name) for ally in allies]


def can_take_lucky_shot(state: State) -> bool:
    return ability_tests.lucky_shot_objection(state) is None


def unrated_abilities(state: State, me: Character) -> list[str]:
    """General abilities that they lack and could test: because the game allows it, or with the lucky shot."""
    ruleset = state.ruleset
    if not (ruleset.switches.test_unrated or can_take_lucky_shot(state)):
        return []
    names = (ruleset.ability(name).name for name in ruleset.abilities)
    return sorted(
        name for name in names if ability_tests.lacks(ruleset, me, name) and not ruleset.track_of(name)
    )
