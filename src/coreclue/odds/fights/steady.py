"""The exact odds when every spend is fixed.

Rounds are played one at a time while the pools last. After that they are all alike, and since nobody heals,
the rest of the fight is a triangular system: solved, not played, however long it would take.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from coreclue.odds.fights.arena import Arena, Attacker, Chances
from coreclue.odds.fights.values import Lineup, Progress, Tally


class _Turn:
    """One fighter's attacks in a round. The matrices are small, so it is the number of NumPy calls that costs."""

    def __init__(self, attacker: Attacker, fight: Chances) -> None:
        self.attacker, self.states = attacker, attacker.facing(fight)
        self.going, self.ones = self.states[:, :-1], np.ones(attacker.end)

    def take(self, round: int) -> None:
        attacker, going, states = self.attacker, self.going, self.states
        fighter, damage = attacker.fighter, attacker.damage
        for blow in range(fighter.attacks):
            if spend := fighter.spend_in(round, blow):
                attacker.points_spent += spend * sum(self.ones.dot(going).tolist())
            hit = going * attacker.hits(spend + fighter.bonus_in(round))
            going -= hit
            states += hit.dot(damage.moves)
            damage.landed += self.ones.dot(hit)


def solve(lineup: Lineup, progress: Progress) -> Tally:
    arena, spending = Arena(lineup), lineup.spending_rounds()
    fight = np.zeros(arena.shape)
    fight[0, 0] = 1
    going, rounds = fight[:-1, :-1], 0.0
    turns = [_Turn(attacker, fight) for attacker in arena.attackers]
    for round in range(spending):
        left = float(going.sum())
        if left < 1e-30:
            break
        rounds += left
        for turn in turns:
            turn.take(round)
        progress(round / (spending + 1))
    stuck = arena.stuck()
    visits = _visits(arena, going, ~stuck)
    # Every count is linear, so one round played on all the visits together stands for all the rounds.
    going[:] = visits * ~stuck
    rounds += float(going.sum())
    for turn in turns:
        turn.take(spending)
    going[:] = visits * stuck
    return arena.tally(fight, rounds)


def _turns(side: list[Attacker]) -> Iterator[tuple[int, int, Chances]]:
    """From the last: each run of a side's rungs on which it fights alike, and what its whole turn does."""
    behind: Chances | None = None
    for attacker in reversed(side):
        hits, needs = attacker.hits(0), attacker.needs[attacker.start :, 0]
        # A fighter's rungs make two runs at most: before they are Hurt, and after.
        hurt_from = attacker.start + int(np.count_nonzero(needs == needs[0]))
        for start, end in ((hurt_from, attacker.end), (attacker.start, hurt_from)):
            if start < end:
                blow = hits[start][:, None] * attacker.damage.moves[:, :-1]
                blow.ravel()[:: len(blow) + 1] += 1 - hits[start]
                if attacker.fighter.attacks > 1:
                    blow = np.linalg.matrix_power(blow, attacker.fighter.attacks)
                turn = blow if behind is None else blow @ behind
                yield start, end, turn
        behind = turn


def _visits(arena: Arena, start: Chances, moving: NDArray[np.bool_]) -> Chances:
    """How many rounds can be expected to begin in each state; a stuck state counts only its first."""
    rows, columns = start.shape
    runs = list(_turns(arena.sides[1]))
    # replies[to, run, from]: the second side's turn.
    replies = np.array([turn for _, _, turn in runs]).transpose(2, 0, 1).copy()
    run_of = np.empty(columns, np.intp)
    for run, (first, end, _) in enumerate(runs):
        run_of[first:end] = run
    own_run = run_of * columns + np.arange(columns)
    arriving, halfway, visits = start.copy(), np.empty((rows, columns)), np.empty((rows, columns))
    for first, end, turn in reversed(list(_turns(arena.sides[0]))):
        turn = turn * moving[first][:, None]
        repeats = turn * -replies[first, :, first].take(run_of)
        repeats.ravel()[:: columns + 1] += 1
        lingers = np.linalg.inv(repeats)
        leaves = lingers @ turn
        for row in range(first, end):
            arrived = arriving[row]
            arrived += replies[row, :, :row].dot(halfway[:row]).take(own_run)
            arrived.dot(leaves, halfway[row])
        visits[first:end] = arriving[first:end] @ lingers
    return np.maximum(visits, 0)
