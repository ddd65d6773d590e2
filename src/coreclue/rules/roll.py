"""The one path that every roll takes: gather, spend, roll, react, settle. Any stage can pause on a prompt."""

from collections.abc import Callable
from typing import Any, ClassVar, Generic, TypeVar

from coreclue.model.attempt import Attempt, Challenge, Modifier, Prompt, PromptKind, Purpose, Simple
from coreclue.model.commands.rolls import Answer
from coreclue.model.errors import Refusal
from coreclue.model.events import Rolled
from coreclue.model.ruleset import Ruleset
from coreclue.model.state import State
from coreclue.rules import attendance, conditions, dedicated, helping, late_spends, pools, prompts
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
        """Whether to wait for the player: there is a spend to choose or, with `ask`, a die to roll."""
        who = self.attempt.who
        has_die = self.attempt.given_face or play.has_die(who)
        # A Challenge has prompts of its own, one for each die.
        for_die = play.asks and not has_die and not isinstance(self.purpose, Challenge)
        can_draw = play[who].items and dedicated.pools_for(play.state, who, self.attempt.ability)
        return not play[who].foe and (for_die or bool(can_draw) or self.most(play.state) > self.least())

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

    def dice(self, state: State) -> int:
        """How many dice may be rolled."""
        rating = state.characters[self.attempt.who].rating(state.ruleset, self.attempt.ability)
        return max(rating, 1) if state.ruleset.system.dice_ratings else 1

    def throw(self, play: Play) -> Attempt | None:
        """Rolls the dice, or pauses. In One-2-One a rating is a number of dice, rolled until they are enough."""
        attempt = with_die(play, self.attempt)
        while len(attempt.faces) < self.dice(play.state) and not attempt.success:
            attempt = with_die(play, attempt)
        return attempt

    def react(self, play: Play) -> bool:
        """Lets the roller act on the die. False if it has paused on a prompt to do so."""
        return True

    def resume(self, play: Play, answer: Answer) -> Attempt:
        if answer.extra:
            raise Refusal("wrong_choice", f"Only {self.pool()} can be spent on this roll.")
        return self.attempt.but(spend=answer.strain if self.strains else answer.spend)

    def after_roll(self, play: Play) -> None:
        """What follows from having rolled at all, even if the GM has yet to give the Difficulty."""

    def settle(self, play: Play) -> None:
        """What follows from the result."""


_RULES: dict[type[Purpose], type[RollRule[Any]]] = {}


def rule_for(attempt: Attempt) -> RollRule[Any]:
    return _RULES[type(attempt.purpose)](attempt.purpose, attempt)


def never_rolled(ruleset: Ruleset, ability: str) -> str | None:
    if ruleset.ability(ability).investigative:
        return f"{ability} is an investigative ability, so it is never rolled."
    return None


def _objection(state: State, attempt: Attempt) -> str | None:
    return attendance.absence(state, state.characters[attempt.who]) or rule_for(attempt).objection(state)


def begin(play: Play, attempt: Attempt) -> None:
    """Starts a roll, or refuses it."""
    objection = _objection(play.state, attempt)
    play.object("cannot_act", objection)
    if attempt.spend is not None:
        _check_spend(play, attempt, attempt.spend)
    advance(play, attempt.but(forced=bool(objection)))


def advance(play: Play, attempt: Attempt) -> None:
    """Runs it on from its stage until it settles or pauses."""
    moving: Attempt | None = attempt
    while moving:
        moving = _STAGES[moving.stage](play, moving)


def then(play: Play, attempt: Attempt) -> None:
    """Queues a roll to follow this one. A contest can run for longer than the stack is deep."""
    play.queued.append(lambda: advance(play, attempt))


def _gather(play: Play, attempt: Attempt) -> Attempt | None:
    if waiting := helping.next_to_ask(play.state, attempt):
        if attempt.given_face is None and play.has_die(attempt.who):
            attempt = attempt.but(given_face=play.roll(attempt.who)[0])
        play.ask(helping.question_for(waiting), waiting.who, attempt)
        return None
    return attempt.but(stage="spend")


def as_it_stands(state: State, attempt: Attempt) -> Attempt:
    """The attempt with the Difficulty that it would be rolled against now. The roll and its prompt both use this."""
    rule = rule_for(attempt)
    harder = attempt.harder + rule.harder(state) + helping.stragglers(state, attempt)
    return attempt.but(difficulty=rule.difficulty(state), harder=harder)


def _spend(play: Play, attempt: Attempt) -> Attempt | None:
    """Asks for the spend, or pays it. Nothing is paid until every choice is in, so calling a roll off is free."""
    rule = rule_for(attempt)
    if attempt.spend is None and rule.must_ask(play):
        play.ask(rule.asks, attempt.who, attempt)
        return None
    spend = rule.least() if attempt.spend is None else attempt.spend
    _check_spend(play, attempt, spend)
    # The Difficulty is fixed first, so that a spend cannot make its own test harder.
    attempt = helping.pay(play, as_it_stands(play.state, attempt).but(stage="roll", spend=spend))
    if not rule.strains and not play.state.fight:
        # Outside a fight, a test is their turn.
        conditions.lapse(play, "test", attempt.who)
        conditions.lapse(play, "turn", attempt.who)
    had = play.pool(attempt.who, rule.pool())
    attempt = _let_cards_react(play, attempt, "before")
    left = play.pool(attempt.who, rule.pool())
    if left < had and not rule.goes_below_zero(play.state):
        # What a card takes before the test is no longer there to spend.
        spend = min(spend, max(left, 0))
    pools.change_pool(play, attempt.who, rule.pool(), -spend, "roll")
    attempt = dedicated.pay(play, attempt.but(spend=spend))
    return attempt.but(bonuses=attempt.bonuses + active_rules.modifiers(play.state, attempt))


def _let_cards_react(play: Play, attempt: Attempt, phase: Phase) -> Attempt:
    """The attempt as the cards leave it. A Quick Test feels their penalties, but does not use them up."""
    quick = isinstance(attempt.purpose, Challenge) and attempt.purpose.quick and phase != "before"
    if attempt.trivial or quick or not play.state.cards_held:
        return attempt
    happening = Happening("test", who=(attempt.who,), phase=phase, attempt=attempt)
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
        if late_spends.on_offer(play, rolled):
            play.ask("late_spend", attempt.who, rolled.but(stage="react"))
            return None
    return rolled and rolled.but(stage="react")


def _react(play: Play, attempt: Attempt) -> Attempt | None:
    if attempt.difficulty is None and isinstance(attempt.purpose, Simple):
        # No card reacts until the GM has ruled, so a roll that she dismisses sheds nothing.
        play.emit(Rolled(attempt))
        rule_for(attempt).after_roll(play)
        play.ask("difficulty", attempt.who, attempt.but(stage="settle"))
        return None
    attempt = _let_cards_react(play, attempt, "result")
    return _declare(play, attempt) if rule_for(attempt).react(play) else None


def _declare(play: Play, attempt: Attempt, judged_later: bool = False) -> Attempt:
    """Records the result, which can no longer change."""
    play.emit(Rolled(attempt, judged_later))
    attempt = _let_cards_react(play, attempt, "after").but(stage="settle")
    if not judged_later:
        rule_for(attempt).after_roll(play)
    return attempt


def _settle(play: Play, attempt: Attempt) -> None:
    rule_for(attempt).settle(play)


@prompts.resume.register
def _(attempt: Attempt, play: Play, prompt: Prompt, answer: Answer) -> None:
    resumed: Attempt | None
    if prompt.kind == "difficulty":
        judged = _let_cards_react(play, attempt.but(difficulty=answer.difficulty), "result")
        resumed = _declare(play, judged, judged_later=True)
    elif prompt.kind == "late_spend":
        resumed = late_spends.pay(play, attempt, answer.spend or 0)
    elif attempt.stage == "react":
        # The cards have had their say on this result already.
        resumed = _declare(play, rule_for(attempt).resume(play, answer))
    elif prompt.kind in helping.QUESTIONS:
        resumed = helping.with_answer(play, attempt, prompt, answer)
        resumed = resumed and _affordable(play.state, resumed)
    else:
        resumed = rule_for(attempt).resume(play, answer)
    if resumed:
        advance(play, resumed)


def _affordable(state: State, attempt: Attempt) -> Attempt:
    """Drops a spend that the leader can no longer pay after waiting, so that they choose again."""
    spend = attempt.spend or 0
    banned = active_rules.spend_ban(state, state.characters[attempt.who], attempt.ability, spend)
    return attempt.but(spend=None) if banned or spend > rule_for(attempt).most(state) else attempt


def _is_off(state: State, attempt: Attempt) -> bool:
    """Whether the roll can no longer be made. The GM's ruling holds unless someone in it is removed."""
    if not all(id in state.characters for id in rule_for(attempt).involves()):
        return True
    return not attempt.forced and bool(_objection(state, attempt))


@prompts.overtaken.register
def _(attempt: Attempt, state: State, prompt: Prompt) -> bool:
    if prompt.kind == "difficulty":
        return not all(id in state.characters for id in rule_for(attempt).involves())
    dropped_out = prompt.kind in helping.QUESTIONS and conditions.cannot(
        state.ruleset, state.characters[prompt.who]
    )
    return bool(dropped_out) or _is_off(state, attempt)


@prompts.skip.register
def _(attempt: Attempt, play: Play, prompt: Prompt) -> None:
    if prompt.kind in helping.QUESTIONS and not _is_off(play.state, attempt):
        advance(play, _affordable(play.state, helping.without(attempt, prompt.who)))


_STAGES: dict[str, Callable[[Play, Attempt], Attempt | None]] = {
    "gather": _gather,
    "spend": _spend,
    "roll": _roll,
    "react": _react,
    "settle": _settle,
}
