"""A One-2-One Challenge: dice are added up until they reach the Advance or run out."""

from typing import Annotated, Any

import msgspec

from coreclue.model.errors import BadInput
from coreclue.model.value import Value
from coreclue.odds.question import Given, Number, read


class Challenge(Value):
    dice: Annotated[int, msgspec.Meta(ge=0, le=100)]
    advance: Number
    hold: Number | None = None
    modifier: Number = 0


class Outcomes(Value):
    advance: float
    hold: float
    setback: float
    push: float
    # The chance of taking the Extra Problem, which is only done when the other dice fall short.
    extra_problem: float


class ChallengeOdds(Value):
    plain: Outcomes
    # The Edge die is bought before the roll, so it earns a Push if it is left unrolled.
    with_edge: Outcomes
    with_extra_problem: Outcomes
    with_both: Outcomes


def challenge(question: Given = None, /, **keywords: Any) -> ChallengeOdds:
    """The chance of an Advance, a Hold, a Setback and a Push, with and without each extra die."""
    asked = read(Challenge, question, keywords)
    if asked.hold is not None and asked.hold >= asked.advance:
        raise BadInput(f"A Hold of {asked.hold} must be lower than the Advance of {asked.advance}.")
    # ways[dice][total]: how many of the rolls of that many dice add up to that total.
    ways = [[1]]
    for _ in range(asked.dice + 2):
        last = ways[-1]
        ways.append([sum(last[max(total - 6, 0) : total]) for total in range(len(last) + 6)])

    def reaching(dice: int, number: int) -> int:
        """With no die to roll, the result is a Setback whatever the bonus."""
        return sum(ways[dice][max(number - asked.modifier, 0) :]) if dice > 0 else 0

    def outcomes(dice: int, extra_problem: bool) -> Outcomes:
        rolled = dice + extra_problem
        rolls: int = 6**rolled
        advance = reaching(rolled, asked.advance)
        held = advance if asked.hold is None else reaching(rolled, asked.hold)
        return Outcomes(
            advance / rolls,
            (held - advance) / rolls,
            (rolls - held) / rolls,
            push=reaching(dice - 1, asked.advance) / 6 ** max(dice - 1, 0),
            extra_problem=1 - reaching(dice, asked.advance) / 6**dice if extra_problem else 0.0,
        )

    own, edged = asked.dice, asked.dice + 1
    return ChallengeOdds(
        outcomes(own, False), outcomes(edged, False), outcomes(own, True), outcomes(edged, True)
    )
