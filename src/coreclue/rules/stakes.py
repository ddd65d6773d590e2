"""What a roll could cost that is fatal or lasting, so that the player is told before choosing."""

from coreclue.model.attempt import Attempt, CardTest, ContestRound, RiskLoss, RunAway
from coreclue.model.character import Character
from coreclue.model.ruleset import Condition, Ruleset
from coreclue.model.state import State
from coreclue.rules import roll

# The damage that a failed roll is taken to risk: a die and a heavy weapon. The real figure is the GM's secret.
_LIKELY_DAMAGE = 8


def _is_grave(condition: Condition) -> bool:
    return bool(
        condition.final
        or condition.lasting
        or condition.rating_loss
        or condition.rating_loss_after
        or {"act", "fight"} & set(condition.forbids)
    )


def _describe(condition: Condition, ability: str) -> str:
    if condition.final:
        return f"{condition.label}, and out of the story"
    if points := condition.rating_loss or condition.rating_loss_after:
        return f"{condition.label}, and costs {points} from your {ability} rating for good"
    return (
        f"{condition.label}, which lasts" if condition.lasting else f"{condition.label}, and unable to fight"
    )


def _lines_below(ruleset: Ruleset, character: Character, ability: str) -> list[tuple[int, str]]:
    """For each grave condition of this pool, the loss that would bring it and what it means. Nearest first."""
    role, pool = ruleset.track_of(ability), character.pool(ruleset, ability)
    bands = ruleset.tracks[role].bands if role else {}
    return sorted(
        (pool - line, _describe(ruleset.conditions[key], ability))
        for key, line in bands.items()
        if pool > line and _is_grave(ruleset.conditions[key])
    )


def of_loss(ruleset: Ruleset, character: Character, ability: str, points: int) -> str:
    """A warning, if losing this much for certain would be fatal or lasting."""
    fates = [fate for loss, fate in _lines_below(ruleset, character, ability) if loss <= points]
    return f"Losing {points} leaves you {fates[-1]}." if fates else ""


def _risk(state: State, attempt: Attempt) -> tuple[str, int]:
    """The pool that a failure takes from, and how much to allow for. The figure gives no secret loss away."""
    ruleset, purpose = state.ruleset, attempt.purpose
    if isinstance(purpose, RiskLoss) and (role := ruleset.track_of(attempt.ability)):
        usual = (incident.loss for incident in ruleset.tracks[role].incidents.values())
        return attempt.ability, max(_LIKELY_DAMAGE, purpose.loss, *usual)
    harms = (
        isinstance(purpose, RunAway)
        or (isinstance(purpose, ContestRound) and purpose.gun is not None)
        or (isinstance(purpose, CardTest) and any(action.damage is not None for action in purpose.failure))
    )
    return (
        (ruleset.tracks["health"].ability, _LIKELY_DAMAGE)
        if harms and "health" in ruleset.tracks
        else ("", 0)
    )


def by_spend(state: State, attempt: Attempt) -> dict[int, str]:
    """A warning for each spend that has one: what paying it does, and what failing afterwards could."""
    ruleset, rule, roller = state.ruleset, roll.rule_for(attempt), state.characters[attempt.who]
    risked, at_most = _risk(state, attempt)
    paid_from, at_risk = _lines_below(ruleset, roller, rule.pool()), _lines_below(ruleset, roller, risked)
    warnings = {}
    for spend in range(rule.least(), rule.most(state) + 1):
        sure = [f"Giving up {spend} leaves you {fate}." for loss, fate in paid_from if loss <= spend]
        used = spend if ruleset.same(risked, rule.pool()) else 0
        possible = [
            f"If you fail, losing {loss - used} or more {risked} leaves you {fate}."
            for loss, fate in at_risk
            if 0 < loss - used <= at_most
        ]
        if sure or possible:
            warnings[spend] = " ".join(sure[-1:] + possible)
    return warnings
