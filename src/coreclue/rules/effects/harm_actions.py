"""The actions that belong to standard GUMSHOE: damage, conditions, Stability tests and turns."""

from coreclue.model.attempt import Attempt, RiskLoss
from coreclue.model.effect import Action
from coreclue.model.events import FightChanged
from coreclue.model.steps import Steps
from coreclue.rules import pools, roll, wounds
from coreclue.rules.effects.happening import Happening
from coreclue.rules.effects.running import evaluator, handles
from coreclue.rules.fights import turns
from coreclue.rules.play import Play


@handles("damage")
def _damage(play: Play, action: Action, steps: Steps, happening: Happening) -> Steps | None:
    if "health" in play.ruleset.tracks:
        points = max(evaluator(play.state, steps).amount(action.damage or 0), 0)
        if play.ruleset.system.turn_based_fights:
            wounds.wound(play, steps.you, points)
        else:
            pools.change_pool(play, steps.you, play.ruleset.tracks["health"].ability, -points, "damage")
    return steps


@handles("condition")
def _condition(play: Play, action: Action, steps: Steps, happening: Happening) -> Steps | None:
    if action.condition in play.ruleset.conditions:
        pools.set_condition(play, steps.you, action.condition, True)
    return steps


@handles("stability")
def _stability(play: Play, action: Action, steps: Steps, happening: Happening) -> Steps | None:
    difficulty = evaluator(play.state, steps).amount(action.difficulty)
    for ability in evaluator(play.state, steps).pools(action.pools):
        roll.advance(
            play, Attempt(steps.you, ability, RiskLoss(action.stability or 0), difficulty=difficulty)
        )
    return steps


@handles("end turn")
def _end_turn(play: Play, action: Action, steps: Steps, happening: Happening) -> Steps | None:
    turns.has_acted(play, steps.you)
    return steps


@handles("act again", "act next")
def _act(play: Play, action: Action, steps: Steps, happening: Happening) -> Steps | None:
    if (fight := play.state.fight) and steps.you in fight.order:
        if action.simply == "act next":
            turns.move(play, steps.you, None)
        elif steps.you in fight.acted:
            play.emit(FightChanged(fight.but(acted=tuple(id for id in fight.acted if id != steps.you))))
        else:
            play.mark(steps.you, "attacked", play[steps.you].marks.get("attacked", 0) - 1)
    return steps
