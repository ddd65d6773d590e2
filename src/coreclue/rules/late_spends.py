"""Spending on a simple test after its die is rolled, which a card may allow at a worse rate."""

from coreclue.model.attempt import Attempt, Modifier, Simple
from coreclue.model.errors import Refusal
from coreclue.model.state import State
from coreclue.rules import pools
from coreclue.rules.effects import active_rules
from coreclue.rules.play import Play


def terms(state: State, attempt: Attempt) -> tuple[str, int]:
    """The card that allows it and the points that add 1, or ("", 0). Nobody in a fight is calm enough."""
    fighting = state.fight and attempt.who in state.fight.order
    if fighting or not state.cards_held or not isinstance(attempt.purpose, Simple):
        return "", 0
    offers = (
        (card.title, rule.late_spend)
        for _, _, card, rule in active_rules.rules_affecting(state, attempt.who)
        if rule.late_spend and state.ruleset.among(attempt.ability, rule.of)
    )
    return min(offers, key=lambda offer: offer[1], default=("", 0))


def choices(state: State, attempt: Attempt) -> dict[int, int]:
    """Each spend that they can afford, with what it adds."""
    _, rate = terms(state, attempt)
    pool = state.characters[attempt.who].pool(state.ruleset, attempt.ability)
    return {rate * bonus: bonus for bonus in range(1, pool // rate + 1)} if rate else {}


def on_offer(play: Play, attempt: Attempt) -> bool:
    """Whether to ask. While the Difficulty is secret they are asked after a success too, or asking would give it away."""
    if not (play.asks and choices(play.state, attempt)):
        return False
    hidden_part = any(each.source for each in attempt.harder)
    return not (attempt.success and attempt.difficulty_is_open(play.ruleset) and not hidden_part)


def pay(play: Play, attempt: Attempt, points: int) -> Attempt:
    if not points:
        return attempt
    title, rate = terms(play.state, attempt)
    if not rate or points % rate:
        raise Refusal(
            "wrong_choice",
            f"After the roll, points go {rate} at a time." if rate else "It is too late to spend.",
        )
    pools.pay(play, attempt.who, attempt.ability, points, "spend")
    return attempt.but(bonuses=(*attempt.bonuses, Modifier(title, points // rate)))
