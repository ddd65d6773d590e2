"""The one path that every roll takes: gather, spend, roll, react, settle. Any stage can pause on a prompt."""

from collections.abc import Callable
from typing import Any, ClassVar, Generic, TypeVar

from coreclue.model.attempt import GM, Attempt, Helper, Modifier, Prompt, PromptKind, Purpose
from coreclue.model.events import PromptOpened, Rolled
from coreclue.model.state import State
from coreclue.rules import conditions, pools
from coreclue.rules.play import Play

P = TypeVar("P", bound=Purpose)

USUAL_DIFFICULTY = 4
STRAIN_FLOOR = -11


class RollRule(Generic[P]):
    """What differs between rolls. There is one subclass for each `Purpose`."""

    asks: ClassVar[PromptKind] = "test"
    # Straining takes the pool below 0, and no condition changes such a roll.
    strains: ClassVar[bool] = False

    def __init__(self, purpose: P, attempt: Attempt) -> None:
        self.purpose = purpose
        self.attempt = attempt

    def __init_subclass__(cls, purpose: type[Purpose]) -> None:
        _RULES[purpose] = cls

    def involves(self) -> tuple[str, ...]:
        return (self.attempt.who,)

    def objection(self, state: State) -> str | None:
        """Why it cannot be rolled now. Asked at the start, and again while it waits."""
        return conditions.cannot(state.ruleset, state.characters[self.attempt.who])

    def most(self, state: State) -> int:
        pool = state.characters[self.attempt.who].pool(state.ruleset, self.attempt.ability)
        return max(pool - STRAIN_FLOOR if self.strains else pool, 0)

    def must_ask(self, play: Play) -> bool:
        return not play[self.attempt.who].foe and self.most(play.state) > 0

    def difficulty(self, state: State) -> int | None:
        return self.attempt.difficulty

    def harder(self, state: State) -> tuple[Modifier, ...]:
        return () if self.strains else conditions.penalties(state.ruleset, state.characters[self.attempt.who])

    def settle(self, play: Play) -> None:
        """What follows from the result."""


_RULES: dict[type[Purpose], type[RollRule[Any]]] = {}


def rule_for(attempt: Attempt) -> RollRule[Any]:
    return _RULES[type(attempt.purpose)](attempt.purpose, attempt)


def begin(play: Play, attempt: Attempt) -> None:
    play.object("cannot_act", rule_for(attempt).objection(play.state))
    if attempt.spend is not None:
        _check_spend(play, attempt, attempt.spend)
    advance(play, attempt.but(forced=play.force))


def advance(play: Play, attempt: Attempt) -> None:
    """Runs it on from its stage until it settles or pauses."""
    moving: Attempt | None = attempt
    while moving:
        moving = _STAGES[moving.stage](play, moving)


def then(play: Play, attempt: Attempt) -> None:
    """Queued rather than called, since a contest can run for longer than the stack is deep."""
    play.queued.append(lambda: advance(play, attempt))


def ask(play: Play, kind: PromptKind, who: str, attempt: Attempt) -> None:
    seat = GM if kind == "difficulty" or play[who].foe else who
    play.emit(PromptOpened(Prompt(play.number(f"ask-{seat}"), kind, who, seat, attempt)))


def _gather(play: Play, attempt: Attempt) -> Attempt | None:
    for helper in attempt.helpers:
        if not helper.agreed and _present(play, helper):
            ask(play, "piggyback" if helper.follows else "assist", helper.who, attempt)
            return None
    return attempt.but(stage="spend")


def _spend(play: Play, attempt: Attempt) -> Attempt | None:
    """Nothing is paid until every choice is in, so calling a roll off costs nobody anything."""
    rule = rule_for(attempt)
    if attempt.spend is None and rule.must_ask(play):
        ask(play, rule.asks, attempt.who, attempt)
        return None
    spend = attempt.spend or 0
    _check_spend(play, attempt, spend)
    # The Difficulty is fixed first, so that a spend cannot make its own test harder.
    attempt = attempt.but(
        stage="roll",
        spend=spend,
        difficulty=rule.difficulty(play.state),
        harder=attempt.harder + rule.harder(play.state),
    )
    for helper in attempt.helpers:
        if helper.agreed and _present(play, helper):
            attempt = (_piggyback if helper.follows else _cooperate)(play, attempt, helper)
    pools.change_pool(play, attempt.who, attempt.ability, -spend, "roll")
    return attempt


def _check_spend(play: Play, attempt: Attempt, spend: int) -> None:
    rule = rule_for(attempt)
    if not rule.strains:
        pools.check_funds(play, attempt.who, attempt.ability, spend)
    elif spend > (most := rule.most(play.state)):
        name = play[attempt.who].name
        play.object(
            "not_enough_points", f"Straining stops at {STRAIN_FLOOR}, so {name} can give {most} at most."
        )


def _present(play: Play, helper: Helper) -> bool:
    return helper.who in play.state.characters and (
        play.force or not conditions.cannot(play.ruleset, play[helper.who])
    )


def _piggyback(play: Play, attempt: Attempt, follower: Helper) -> Attempt:
    """Each follower pays 1 point; each who cannot adds 2 to the Difficulty."""
    if play.pool(follower.who, attempt.ability) >= 1:
        pools.change_pool(play, follower.who, attempt.ability, -1, "spend")
        return attempt
    return attempt.but(harder=(*attempt.harder, Modifier(f"{play[follower.who].name} cannot keep up", 2)))


def _cooperate(play: Play, attempt: Attempt, assistant: Helper) -> Attempt:
    """An assistant adds all but one of the points that they pay."""
    left = max(play.pool(assistant.who, attempt.ability), 0)
    paid = assistant.points if play.force else min(assistant.points, left)
    if not paid:
        return attempt
    pools.change_pool(play, assistant.who, attempt.ability, -paid, "spend")
    return attempt.but(bonuses=(*attempt.bonuses, Modifier(f"from {play[assistant.who].name}", paid - 1)))


def _roll(play: Play, attempt: Attempt) -> Attempt:
    die, real = play.roll(attempt.who)
    play.spotlight(attempt.who)
    return attempt.but(stage="react", die=die, real_die=real)


def _react(play: Play, attempt: Attempt) -> Attempt | None:
    play.emit(Rolled(attempt))
    attempt = attempt.but(stage="settle")
    if attempt.difficulty is None:
        ask(play, "difficulty", attempt.who, attempt)
        return None
    return attempt


def _settle(play: Play, attempt: Attempt) -> None:
    rule_for(attempt).settle(play)


_STAGES: dict[str, Callable[[Play, Attempt], Attempt | None]] = {
    "gather": _gather,
    "spend": _spend,
    "roll": _roll,
    "react": _react,
    "settle": _settle,
}
