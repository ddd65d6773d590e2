"""The one path that every roll takes: gather, spend, roll, react, settle. Any stage can pause on a prompt."""

from collections.abc import Callable
from typing import Any, ClassVar, Generic, TypeVar

from coreclue.model.attempt import Attempt, Challenge, Helper, Modifier, Prompt, PromptKind, Purpose, Simple
from coreclue.model.commands.rolls import Answer
from coreclue.model.events import Rolled
from coreclue.model.ruleset import Ruleset
from coreclue.model.state import State
from coreclue.rules import conditions, pools, prompts
from coreclue.rules.effects import active_rules
from coreclue.rules.effects.happening import Happening, Phase, announce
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
        roller, ability = state.characters[self.attempt.who], self.attempt.ability
        # No card excuses anyone from a roll to stay conscious.
        banned = (
            None
            if self.strains
            else active_rules.objection(state, roller, "tests", ability, f"test {ability}")
        )
        return conditions.cannot(state.ruleset, roller) or banned

    def most(self, state: State) -> int:
        roller, ability = state.characters[self.attempt.who], self.pool()
        if state.ruleset.system.dice_ratings or active_rules.banned_by(state, roller, "spends", ability):
            return 0
        pool = roller.pool(state.ruleset, ability)
        return max(pool - STRAIN_FLOOR if self.goes_below_zero(state) else pool, 0)

    def must_ask(self, play: Play) -> bool:
        return not play[self.attempt.who].foe and self.most(play.state) > self.least()

    def difficulty(self, state: State) -> int | None:
        return self.attempt.difficulty

    def harder(self, state: State) -> tuple[Modifier, ...]:
        return (
            ()
            if self.strains
            else conditions.penalties(state.ruleset, state.characters[self.attempt.who])
            + active_rules.difficulties(state, self.attempt)
        )

    def pool(self) -> str:
        """The ability that pays for it."""
        return self.attempt.ability

    def least(self) -> int:
        return 0

    def goes_below_zero(self, state: State) -> bool:
        return self.strains

    def throw(self, play: Play) -> Attempt | None:
        """Rolls the dice, or pauses. In One-2-One a rating is a number of dice, rolled until they are enough."""
        attempt = with_die(play, self.attempt)
        dice = play.rating(attempt.who, attempt.ability) if play.ruleset.system.dice_ratings else 1
        while len(attempt.faces) < dice and not attempt.success:
            attempt = with_die(play, attempt)
        return attempt

    def react(self, play: Play) -> bool:
        """False if it pauses, with the die down, before its result is known."""
        return True

    def resume(self, play: Play, answer: Answer) -> Attempt:
        return self.attempt.but(spend=answer.strain if self.strains else answer.spend)

    def settle(self, play: Play) -> None:
        """What follows from the result."""


_RULES: dict[type[Purpose], type[RollRule[Any]]] = {}


def rule_for(attempt: Attempt) -> RollRule[Any]:
    return _RULES[type(attempt.purpose)](attempt.purpose, attempt)


def never_rolled(ruleset: Ruleset, ability: str) -> str | None:
    if ruleset.ability(ability).investigative:
        return f"{ability} is an investigative ability, so it is never rolled."
    return None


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


def _gather(play: Play, attempt: Attempt) -> Attempt | None:
    for helper in attempt.helpers:
        if not helper.agreed and _present(play, helper):
            play.ask("piggyback" if helper.follows else "assist", helper.who, attempt)
            return None
    return attempt.but(stage="spend")


def _spend(play: Play, attempt: Attempt) -> Attempt | None:
    """Nothing is paid until every choice is in, so calling a roll off costs nobody anything."""
    rule = rule_for(attempt)
    if attempt.spend is None and rule.must_ask(play):
        play.ask(rule.asks, attempt.who, attempt)
        return None
    spend = rule.least() if attempt.spend is None else attempt.spend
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
    if not rule.strains and not play.state.fight:
        # Outside a fight, a test is their turn.
        conditions.lapse(play, "test", attempt.who)
        conditions.lapse(play, "turn", attempt.who)
    had = play.pool(attempt.who, rule.pool())
    attempt = _heard(play, attempt, "before")
    left = play.pool(attempt.who, rule.pool())
    if left < had and not rule.goes_below_zero(play.state):
        # What a card takes before the test is no longer there to spend.
        spend = min(spend, max(left, 0))
    pools.change_pool(play, attempt.who, rule.pool(), -spend, "roll")
    attempt = attempt.but(spend=spend)
    return attempt.but(bonuses=attempt.bonuses + active_rules.modifiers(play.state, attempt))


def _heard(play: Play, attempt: Attempt, phase: Phase, judged_later: bool = False) -> Attempt:
    """Lets the cards react. A Quick Test feels their penalties, but does not use them up."""
    quick = isinstance(attempt.purpose, Challenge) and attempt.purpose.quick and phase != "before"
    if attempt.trivial or quick or not play.state.cards_held:
        return attempt
    happening = Happening("test", who=(attempt.who,), phase=phase, attempt=attempt, judged_later=judged_later)
    announce(happening, play)
    return happening.attempt or attempt


def _check_spend(play: Play, attempt: Attempt, spend: int) -> None:
    rule = rule_for(attempt)
    if spend and play.ruleset.system.dice_ratings:
        play.object("no_pools", "In One-2-One there are no points to spend on a test.")
    elif spend < rule.least():
        play.object(
            "spend_more", f"Trying again takes a bigger spend than last time: at least {rule.least()}."
        )
    elif not rule.goes_below_zero(play.state):
        pools.check_funds(play, attempt.who, rule.pool(), spend)
        if spend > (most := rule.most(play.state)):
            play.object("not_enough_points", f"{play[attempt.who].name} can spend {most} at most on this.")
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


def land(play: Play, attempt: Attempt, given: int | None = None) -> tuple[int, bool]:
    """One die, as the cards leave it, and whether it was a real one."""
    face, real = (given, True) if given else play.roll(attempt.who)
    if play[attempt.who].foe or not play.state.cards_held:
        return face, real
    announce(landing := Happening("test", who=(attempt.who,), phase="die", attempt=attempt, face=face), play)
    return landing.face, real


def with_die(play: Play, attempt: Attempt) -> Attempt:
    face, real = land(play, attempt, attempt.given_face)
    rolled = attempt.but(real_die=attempt.real_die or real, given_face=None)
    return rolled.but(die=face) if attempt.die is None else rolled.but(more=(*attempt.more, face))


def _roll(play: Play, attempt: Attempt) -> Attempt | None:
    rolled = rule_for(attempt).throw(play)
    if rolled:
        play.spotlight(attempt.who)
    return rolled and rolled.but(stage="react")


def _react(play: Play, attempt: Attempt) -> Attempt | None:
    attempt = _heard(play, attempt, "result")
    return _declare(play, attempt) if rule_for(attempt).react(play) else None


def _declare(play: Play, attempt: Attempt, judged_later: bool = False) -> Attempt | None:
    """The result can no longer change."""
    play.emit(Rolled(attempt, judged_later))
    attempt = _heard(play, attempt, "after", judged_later).but(stage="settle")
    if attempt.difficulty is None and isinstance(attempt.purpose, Simple):
        play.ask("difficulty", attempt.who, attempt)
        return None
    return attempt


def _settle(play: Play, attempt: Attempt) -> None:
    rule_for(attempt).settle(play)


@prompts.resume.register
def _(attempt: Attempt, play: Play, prompt: Prompt, answer: Answer) -> None:
    if prompt.kind == "difficulty":
        judged = _heard(play, attempt.but(difficulty=answer.difficulty), "result", judged_later=True)
        resumed = _declare(play, judged, judged_later=True)
    elif attempt.stage == "react":
        # The cards have had their say on this result already.
        resumed = _declare(play, rule_for(attempt).resume(play, answer))
    elif prompt.kind in ("assist", "piggyback"):
        resumed = _with_helper(
            play, attempt, prompt.who, answer.spend or 0, bool(answer.spend or answer.accept)
        )
    else:
        resumed = rule_for(attempt).resume(play, answer)
    if resumed:
        advance(play, resumed)


def _with_helper(play: Play, attempt: Attempt, who: str, points: int, agreed: bool) -> Attempt:
    pools.check_funds(play, who, attempt.ability, points)
    helpers = tuple(
        h.but(agreed=True, points=points) if h.who == who else h
        for h in attempt.helpers
        if h.who != who or agreed
    )
    # The leader may have spent those points elsewhere while waiting, and then chooses again.
    spend = attempt.spend or 0
    affordable = spend <= rule_for(attempt).most(play.state) and not active_rules.spend_ban(
        play.state, play[attempt.who], attempt.ability, spend
    )
    return attempt.but(helpers=helpers, spend=attempt.spend if affordable else None)


@prompts.overtaken.register
def _(attempt: Attempt, state: State, prompt: Prompt) -> bool:
    rule = rule_for(attempt)
    if not all(id in state.characters for id in rule.involves()):
        return True
    return prompt.kind != "difficulty" and not attempt.forced and bool(rule.objection(state))


_STAGES: dict[str, Callable[[Play, Attempt], Attempt | None]] = {
    "gather": _gather,
    "spend": _spend,
    "roll": _roll,
    "react": _react,
    "settle": _settle,
}
