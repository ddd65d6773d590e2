"""What a method would cost, before anything is allocated.

Seconds are estimates for one ordinary core. No clock is read, so a question always gets the same answer.
"""

from math import prod

from coreclue.odds.fights.values import Lineup

MOST_BYTES = 300_000_000

_CALL = 1.5e-6
_ELEMENT = 1.5e-9
_MULTIPLY = 1e-10


def attack_seconds(fights: int) -> float:
    """One attack in each of this many simulated fights."""
    return 45 * _CALL + 8 * _ELEMENT * fights


def fewest_attacks(lineup: Lineup) -> float:
    """A low estimate of how many it takes for one side to beat the other."""
    return min(
        sum(max(enemy.health, 0) for enemy in enemies) / max(3.5 + max(f.damage for f in own), 1)
        for own, enemies in (lineup.sides, lineup.sides[::-1])
    )


def beyond_exact(lineup: Lineup) -> bool:
    """Whether the sides' turns are mixed, or someone's spends depend on the dice."""
    return bool(lineup.mixed_turns) or any(fighter.pattern for side in lineup.sides for fighter in side)


def _sizes(lineup: Lineup) -> list[tuple[int, int, int]]:
    """For each side: its attacks in a round, its rungs and the enemy's."""
    rungs = lineup.states(0), lineup.states(1)
    return [(sum(f.attacks for f in lineup.sides[side]), rungs[side], rungs[1 - side]) for side in (0, 1)]


def steady_seconds(lineup: Lineup) -> float:
    """Infinite if it would not fit in memory, or is beyond the exact methods."""
    if beyond_exact(lineup):
        return float("inf")
    seconds, numbers, rounds = 0.0, 0, lineup.spending_rounds() + 3
    for fighters, own, enemy in _sizes(lineup):
        attack = 10 * _CALL + own * enemy * (6 * _ELEMENT + enemy * _MULTIPLY)
        turns = 60 * _CALL + enemy**2 * (20 * _ELEMENT + 5 * enemy * _MULTIPLY)
        seconds += fighters * (rounds * attack + turns) + own * 4 * _CALL
        numbers += (7 * fighters + 3) * enemy**2 + (2 * fighters + 4) * own * enemy
    return seconds if 8 * numbers <= MOST_BYTES else float("inf")


def perfect_rounds(lineup: Lineup, seconds: float) -> int:
    """How many rounds of perfect play the budget pays for; 0 if the states would not fit in memory."""
    perfect = [fighter for side in lineup.sides for fighter in side if fighter.spend == "best"]
    sizes = _sizes(lineup)
    states = prod(fighter.pool + 1 for fighter in perfect) * (sizes[0][1] + 1) * (sizes[0][2] + 1)
    plans = 2 * states * sum(fighter.attacks for fighter in perfect) * (lineup.spending_rounds() + 2)
    tables = 8 * sum(fighters * enemy * (enemy + 2 * own) for fighters, own, enemy in sizes)
    if beyond_exact(lineup) or 8 * 9 * states + plans + tables > MOST_BYTES:
        return 0
    round = 0.0
    for side, (_, _, enemy) in enumerate(sizes):
        thresholds = [fighter.hit_threshold for fighter in lineup.sides[1 - side]]
        for fighter in lineup.sides[side]:
            spends = (
                min(fighter.pool, max(thresholds) - min(thresholds) + 7) if fighter.spend == "best" else 0
            )
            attack = (1 + spends) * (12 * _CALL + 4 * states * _ELEMENT) + states * enemy * _MULTIPLY
            round += attack * fighter.attacks
    return int(seconds / round)
