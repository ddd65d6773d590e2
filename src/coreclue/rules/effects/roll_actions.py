"""The actions that change a test or a fight's total, or stop something happening."""

from coreclue.model.attempt import Attempt, FightRoll, Modifier, Simple
from coreclue.model.effect import Action
from coreclue.model.events import QuickFightChanged
from coreclue.model.steps import Steps
from coreclue.rules.effects import running
from coreclue.rules.effects.happening import Happening
from coreclue.rules.effects.running import evaluator, handles
from coreclue.rules.play import Play


def _adjusted(attempt: Attempt, steps: Steps, amount: int) -> Attempt:
    return attempt.but(bonuses=(*attempt.bonuses, Modifier(steps.title, amount, running.card_id(steps))))


@handles("bonus", "worsen", "margin", "outcome", "die_counts_as", "extra die")
def _change_test(play: Play, action: Action, steps: Steps, happening: Happening) -> Steps | None:
    attempt = happening.attempt
    if attempt is None:
        return steps
    if action.bonus is not None:
        happening.attempt = _adjusted(attempt, steps, evaluator(play.state, steps).amount(action.bonus))
    elif action.worsen is not None or action.margin is not None:
        happening.attempt = _adjusted(
            attempt, steps, -action.worsen if action.worsen else (action.margin or 0) - attempt.margin
        )
    elif action.outcome:
        lower = "hold" if attempt.outcome == "advance" else "setback"
        # An Edge that has made it an Advance beats a Problem.
        happening.attempt = (
            attempt
            if attempt.verdict == "advance"
            else attempt.but(verdict=lower if action.outcome == "lower" else action.outcome)
        )
    elif action.die_counts_as is not None:
        play.say(
            f"{steps.title} turns {play[steps.you].name}’s {happening.face} into a {action.die_counts_as}."
        )
        happening.face = action.die_counts_as
    else:
        happening.amount += 1
    return steps


@handles("refuse", "cancel", "waste")
def _stop(play: Play, action: Action, steps: Steps, happening: Happening) -> Steps | None:
    """Stops what is about to happen. "refuse" refuses a Push or a chosen test, but not an unavoidable test."""
    attempt = happening.attempt
    chosen = happening.kind == "push" or (attempt and (isinstance(attempt.purpose, Simple) or attempt.spend))
    if action.simply == "refuse" and chosen and not (attempt and isinstance(attempt.purpose, FightRoll)):
        play.object("card_forbids", f"{play[steps.you].name} cannot pay what {steps.title} asks for that.")
    else:
        happening.stopped = "waste" if action.simply == "waste" else "cancel"
    return steps


@handles("fight_total")
def _fight_total(play: Play, action: Action, steps: Steps, happening: Happening) -> Steps | None:
    if (fight := play.state.quick) and not fight.over:
        play.emit(QuickFightChanged(fight.but(total=fight.total + (action.fight_total or 0))))
        play.say(f"{steps.title} weighs on the fight from the start.")
    return steps
