"""One roll: a test by spend, and the Stability spend that loses least."""

from typing import Any

from coreclue.model.errors import BadInput
from coreclue.model.value import Value
from coreclue.odds.question import Given, Number, Points, read
from coreclue.rules.roll import USUAL_DIFFICULTY


class Roll(Value):
    difficulty: Number = USUAL_DIFFICULTY
    # Added to the die: −1 for someone Hurt.
    modifier: Number = 0
    spend: Points = 0
    pool: Points | None = None


class Risk(Value):
    loss: Points
    difficulty: Number = USUAL_DIFFICULTY
    modifier: Number = 0
    pool: Number | None = None
    # The scene's worst loss so far, which the scene cap takes off this one.
    already_lost: Points = 0


class SpendOdds(Value):
    spend: int
    success: float


class RollOdds(Value):
    success: float
    by_spend: tuple[SpendOdds, ...]


class LossOdds(SpendOdds):
    # The spend and the loss together.
    expected_loss: float


class StabilityOdds(Value):
    best_spend: int
    expected_loss: float
    by_spend: tuple[LossOdds, ...]


def faces_reaching(needed: int) -> int:
    return min(max(7 - needed, 0), 6)


def useful_spends(needed: int, pool: int | None) -> list[int]:
    """Nothing, and each spend that makes one more face succeed."""
    most = needed - 1 if pool is None else min(needed - 1, pool)
    return [0, *range(max(needed - 6, 1), most + 1)]


def test(question: Given = None, /, **keywords: Any) -> RollOdds:
    """The chance of passing a test with `spend`, and with each other spend that would help."""
    roll = read(Roll, question, keywords)
    if roll.pool is not None and roll.spend > roll.pool:
        raise BadInput(f"A pool of {roll.pool} cannot pay a spend of {roll.spend}.")
    needed = roll.difficulty - roll.modifier
    spends = sorted({*useful_spends(needed, roll.pool), roll.spend})
    return RollOdds(
        faces_reaching(needed - roll.spend) / 6,
        tuple(SpendOdds(spend, faces_reaching(needed - spend) / 6) for spend in spends),
    )


# Otherwise pytest collects it from any test module that imports it.
test.__test__ = False  # type: ignore[attr-defined]


def stability(question: Given = None, /, **keywords: Any) -> StabilityOdds:
    """What each spend can be expected to cost in all. Of equally good spends, the smallest is best."""
    risk = read(Risk, question, keywords)
    needed, loss = risk.difficulty - risk.modifier, max(risk.loss - risk.already_lost, 0)
    rows = []
    for spend in useful_spends(needed, risk.pool):
        passing = faces_reaching(needed - spend)
        rows.append(LossOdds(spend, passing / 6, (6 * spend + (6 - passing) * loss) / 6))
    best = min(rows, key=lambda row: row.expected_loss)
    return StabilityOdds(best.spend, best.expected_loss, tuple(rows))
