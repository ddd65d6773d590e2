"""Stand-in players: how each style of player answers what the rules ask."""

from collections.abc import Iterator, Mapping

from coreclue.model.attempt import Attempt, Challenge, FightRoll, Prompt, RiskLoss
from coreclue.model.character import Character
from coreclue.model.commands.rolls import Answer, CancelPrompt
from coreclue.model.state import State
from coreclue.model.steps import Choice, Payment
from coreclue.model.value import Value
from coreclue.odds.scratch import Scratch
from coreclue.rules import chases, prompts, roll
from coreclue.rules.effects import active_rules, answers
from coreclue.rules.one2one import edges, rolling

# No procedure of the rules asks this many questions in a row.
_MOST_QUESTIONS = 1000


class Style(Value):
    name: str
    # They spend until this many faces of the die succeed.
    faces: int
    # How often they pay for something optional: a clue, a treatment, a card's offer.
    generosity: float


THRIFTY, ORDINARY, LAVISH = STYLES = (
    Style("thrifty", 3, 0.25),
    Style("ordinary", 5, 0.6),
    Style("lavish", 6, 1),
)


def affordable(state: State, spender: Character, ability: str, wanted: int) -> int:
    """The most that they can spend, up to what is wanted. Nobody spends the last point of a harm track."""
    ruleset = state.ruleset
    most = min(wanted, spender.pool(ruleset, ability) - ruleset.goes_below_zero(ability))
    return next((n for n in range(most, 0, -1) if not active_rules.spend_ban(state, spender, ability, n)), 0)


def spend_on(state: State, attempt: Attempt, style: Style) -> int:
    """What they put into a roll. They judge its Difficulty rightly, and never pay more than a failure would cost."""
    standing, rule = roll.as_it_stands(state, attempt), roll.rule_for(attempt)
    bonus = sum(each.amount for each in (*attempt.bonuses, *active_rules.modifiers(state, attempt)))
    needed = (roll.USUAL_DIFFICULTY if standing.needed is None else standing.needed) - bonus
    wanted = min(needed - 7 + style.faces, rule.most(state))
    if isinstance(attempt.purpose, RiskLoss):
        wanted = min(wanted, int(attempt.purpose.loss * style.generosity), attempt.purpose.loss - 1)
    spend = affordable(state, state.characters[attempt.who], rule.pool(), wanted)
    return max(spend if needed - spend <= 6 else 0, rule.least())


def answer_all(game: Scratch, style: Style) -> list[Prompt]:
    """Answers until nothing is waiting. Returns the prompts that had to be called off instead."""
    unanswered = []
    asked = 0
    while prompt := next(iter(game.state.prompts.values()), None):
        asked += 1
        blank = Answer(game[prompt.who].name, prompt.id)
        choices = _choices(game.state, prompt, style) if asked < _MOST_QUESTIONS else ()
        if not any(game.tries(blank.but(**choice)) for choice in choices):
            unanswered.append(prompt)
            game.do(CancelPrompt(prompt.id))
    return unanswered


def _choices(state: State, prompt: Prompt, style: Style) -> Iterator[Mapping[str, object]]:
    """Their answers, best first, for when the rules refuse one."""
    paused, usual = prompt.paused, prompts.CHOICES[prompt.kind][0]
    if prompt.kind == "challenge" and isinstance(paused, Attempt):
        yield from _in_challenge(state, paused, style)
    elif prompt.kind == "fight" and state.quick:
        turn = state.quick.turns[prompt.who]
        attempt = Attempt(prompt.who, turn.ability, FightRoll(), difficulty=turn.difficulty)
        yield {"spend": spend_on(state, attempt.but(bonuses=turn.bonuses), style)}
        yield {"accept": False}
    elif prompt.kind == "chase" and state.chase:
        yield {"spend": spend_on(state, chases.attempt_of(state.chase, prompt.who), style)}
    elif isinstance(paused, Payment):
        yield {"pay": _shares(state, paused)}
        yield {"pay": False}
    elif isinstance(paused, Choice):
        options = range(1, len(paused.options) + 1)
        frugal = prompt.kind == "offer" and style is THRIFTY and paused.options[0].cost
        yield from ({"option": option} for option in (reversed(options) if frugal else options))
    elif usual == "spend" and isinstance(paused, Attempt) and paused.stage == "spend":
        yield {"spend": spend_on(state, paused, style)}
    plain = {
        "accept": True,
        "roll": True,
        "difficulty": roll.USUAL_DIFFICULTY,
        "benefit": "push",
        "option": 1,
    }
    if usual in plain or usual in ("spend", "strain"):
        yield {usual: plain.get(usual, 0)}


def _shares(state: State, payment: Payment) -> dict[str, int]:
    """A point at a time, from whichever pool has most to give."""
    left = answers.limits(state, payment)
    shares = dict.fromkeys(left, 0)
    for _ in range(answers.due(state, payment) if left else 0):
        pool = max(left, key=left.__getitem__)
        left[pool] -= 1
        shares[pool] += 1
    return shares


def _in_challenge(state: State, attempt: Attempt, style: Style) -> Iterator[Mapping[str, object]]:
    """The thrifty spend an Edge only to escape a Setback. Only the lavish take a Problem to improve on a Hold."""
    assert isinstance(attempt.purpose, Challenge)
    yield {"roll": True}
    setback = attempt.outcome == "setback"
    if setback or style is not THRIFTY:
        yield from ({"edge": effect.id} for effect, _ in edges.usable(state, attempt))
    within_reach = (attempt.purpose.hold if setback else attempt.needed or 0) - attempt.total <= 6
    willing = style is LAVISH or (setback and style is ORDINARY)
    if willing and within_reach and rolling.can_take_extra(attempt):
        yield {"extra_problem": True}
    yield {"accept": True}
