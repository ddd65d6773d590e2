"""Contests and chases: the sides test in turn, and the first to fail loses."""

from collections.abc import Callable
from typing import Any

from coreclue.model.errors import BadInput
from coreclue.model.value import Value
from coreclue.odds.question import Given, Name, Number, Points, Spend, read
from coreclue.odds.rolls import faces_reaching, useful_spends
from coreclue.rules.roll import USUAL_DIFFICULTY

MOST_STATES = 50_000

# From both pools as a side is about to roll, its spend.
Plan = Callable[[int, int, int], int]


class Side(Value):
    name: Name = ""
    pool: Points = 0
    spend: Spend = 0
    difficulty: Number = USUAL_DIFFICULTY
    modifier: Number = 0

    def passes(self, spend: int) -> float:
        return faces_reaching(self.difficulty - self.modifier - spend) / 6

    def choices(self, pool: int) -> list[int]:
        if self.spend == "best":
            return useful_spends(self.difficulty - self.modifier, pool)
        return [min(self.spend, pool)]

    def pools(self) -> list[int]:
        """Every pool that it can come down to, smallest first."""
        if self.spend == "best":
            return list(range(self.pool + 1))
        return sorted({0, *range(self.pool, 0, -self.spend)}) if self.spend else [self.pool]


class Contest(Value):
    first: Side = Side()
    second: Side = Side()


class SideOdds(Value):
    name: str
    wins: float
    points_spent: float
    # What it spends on each roll for as long as the contest lasts; after these, nothing.
    spends: tuple[int, ...]


class ContestOdds(Value):
    first_wins: float
    rounds: float
    first: SideOdds
    second: SideOdds


def contest(question: Given = None, /, **keywords: Any) -> ContestOdds:
    """The chance that the side which rolls `first` outlasts the `second`."""
    asked = read(Contest, question, keywords, first=Side, second=Side)
    sides = (asked.first, asked.second)
    if all(side.passes(0) == 1 for side in sides):
        raise BadInput("Neither side can fail, so this contest would never end. Raise a Difficulty.")
    plan = _plan(*sides)
    pools, wins, points = [side.pool for side in sides], [0.0, 0.0], [0.0, 0.0]
    spends: tuple[list[int], list[int]] = ([], [])
    going, rounds = 1.0, 0.0
    while going and (plan(0, *pools) or plan(1, *pools)):
        rounds += going
        for turn, side in enumerate(sides):
            spend = plan(turn, *pools)
            pools[turn] -= spend
            spends[turn].append(spend)
            points[turn] += going * spend
            wins[1 - turn] += going * (1 - side.passes(spend))
            going *= side.passes(spend)
    # From here every round is the same.
    one, other = (side.passes(0) for side in sides)
    left = going / (1 - one * other)
    wins = [wins[0] + left * one * (1 - other), wins[1] + left * (1 - one)]
    first, second = (
        SideOdds(side.name or name, wins[turn], points[turn], _without_last_zeros(spends[turn]))
        for turn, (side, name) in enumerate(zip(sides, ("First", "Second"), strict=True))
    )
    return ContestOdds(first.wins, rounds + left, first, second)


def _without_last_zeros(spends: list[int]) -> tuple[int, ...]:
    while spends and not spends[-1]:
        spends.pop()
    return tuple(spends)


def _plan(first: Side, second: Side) -> Plan:
    if "best" not in (first.spend, second.spend):
        return lambda turn, *pools: (first, second)[turn].choices(pools[turn])[0]
    if len(first.pools()) * len(second.pools()) > MOST_STATES:
        raise BadInput('These pools are too large to find the "best" spends. Give each side a number.')
    # The first side's chance to win as each side is about to roll, and what that side should spend.
    mine: dict[tuple[int, int], tuple[float, int]] = {}
    theirs: dict[tuple[int, int], tuple[float, int]] = {}
    one, other = first.passes(0), second.passes(0)
    idle = one * (1 - other) / (1 - one * other)
    their_pools = second.pools()
    for a in first.pools():
        for b in their_pools:
            ours, others = first.choices(a), second.choices(b)
            up = [(first.passes(s) * theirs[a - s, b][0], s) for s in ours if s]
            down = [(1 - second.passes(s) * (1 - mine[a, b - s][0]), s) for s in others if s]
            if 0 in ours:
                # If both spend nothing, the same position comes round again; `idle` is its worth.
                waited = [one * chance for chance, _ in down]
                if 0 in others:
                    waited.append(max(idle, one * (1 - other * (1 - max(up)[0]))) if up else idle)
                up.insert(0, (min(waited), 0))
            mine[a, b] = max(up, key=lambda choice: round(choice[0], 14))
            if 0 in others:
                down.insert(0, (1 - other * (1 - mine[a, b][0]), 0))
            theirs[a, b] = min(down, key=lambda choice: round(choice[0], 14))
    return lambda turn, a, b: (mine, theirs)[turn][a, b][1]
