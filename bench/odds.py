"""Fight odds beside their baselines, as ratios of CPU time in one run. Nothing is cached between questions.

Run as `python bench/odds.py`. The exit status is 1 if a figure misses its target. The tests also use the
two baselines as oracles.
"""

import random
import statistics
import sys
import time
import tracemalloc
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from icepool import Die, Reroll, d6

from coreclue import BadInput, odds

Fight = dict[str, Any]

EXACT_TARGET, SIMULATED_TARGET, MEGABYTES = 400, 20, 500

ADA = {"health": 12, "pool": 10, "spend": 2, "hit_threshold": 4, "damage": 1}
BO = {"health": 8, "pool": 6, "spend": 2, "hit_threshold": 3, "damage": 0}
BEAST = {"health": 18, "pool": 12, "spend": 2, "hit_threshold": 3, "damage": 2}
THUG = {"health": 8, "pool": 8, "spend": 2, "hit_threshold": 3, "damage": 0}
MOOK = {"health": 4, "pool": 4, "spend": 1, "hit_threshold": 3, "damage": -1, "minor": True}

EXACT = {
    "duel with a beast": {"party": [ADA], "foes": [BEAST]},
    "duel with a thug": {"party": [BO], "foes": [THUG]},
    "two against one": {"party": [ADA, BO], "foes": [BEAST]},
    "one against three mooks": {"party": [ADA], "foes": [MOOK] * 3},
}
BRAWL = {"party": [ADA, BO, ADA, BO], "foes": [BEAST, THUG, THUG, THUG]}
# The first three are large for the exact methods; the rest are beyond them.
LARGE = {
    "duel at 1,000 Health": {"party": [ADA | {"health": 1000}], "foes": [BEAST | {"health": 1000}]},
    "15 against 15": {"party": [ADA] * 15, "foes": [BEAST] * 15},
    "two who spend perfectly": {"party": [ADA | {"spend": "best"}] * 2, "foes": [BEAST] * 6},
    "1,000 against 1,000": {"party": [ADA] * 1000, "foes": [BEAST] * 1000},
    "the same at 1,000 Health": {key: [ADA | {"health": 1000, "count": 1000}] for key in ("party", "foes")},
}


def with_icepool(fight: Fight) -> float:
    """Memoised recursion over rounds, with `Reroll` for a round that changes nothing."""
    sides = (fight["party"], fight["foes"])
    everyone = [(side, place, each) for side in (0, 1) for place, each in enumerate(sides[side])]
    dry = max((-(-each["pool"] // each["spend"]) for *_, each in everyone if each["spend"]), default=0)

    @cache
    def blow(side: int, front: int, health: int, bonus: int, damage: int) -> Die:
        target, behind = sides[side][front], sides[side][front + 1 : front + 2]
        fallen = (front + 1, behind[0]["health"] if behind else 0)

        def wound(die: int) -> Any:
            left = health - max(die + damage - target.get("armor", 0), 0)
            if left <= (0 if target.get("minor") else -6):
                return fallen
            if left < 0 <= health:
                return (d6 >= -left).if_else((front, left), fallen)
            return front, left

        return (d6 + bonus >= target["hit_threshold"]).if_else(d6.map(wound), (front, health)).simplify()

    @cache
    def attack(turn: int, spend: int, state: Any) -> Any:
        side, place, attacker = everyone[turn]
        (front, health), enemy = state[side], state[1 - side]
        if front > place or enemy[0] == len(sides[1 - side]):
            return state
        hurt = (health if front == place else attacker["health"]) <= 0
        after = blow(1 - side, *enemy, spend - hurt, attacker["damage"])
        return Die({((new, state[1]) if side else (state[0], new)): ways for new, ways in after.items()})

    def spend_in(round: int, each: Fight) -> int:
        return min(each["spend"], max(each["pool"] - round * each["spend"], 0))

    @cache
    def outcome(round: int, turn: int, state: Any) -> Any:
        if state[0][0] == len(sides[0]) or state[1][0] == len(sides[1]):
            return state[1][0] == len(sides[1])
        if round < dry:
            # While points are being spent no state comes round again, and single attacks memoise better.
            then = (round, turn + 1) if turn + 1 < len(everyone) else (round + 1, 0)
            after = attack(turn, spend_in(round, everyone[turn][2]), state)
            if not isinstance(after, Die):
                return outcome(*then, after)
            return after.map(lambda new: outcome(*then, new), star=False).simplify()
        states = Die([state])
        for each in range(len(everyone)):
            states = states.map(partial(attack, each, 0), star=False)
        return states.map(lambda new: Reroll if new == state else outcome(dry, 0, new), star=False).simplify()

    return float(outcome(0, 0, tuple((0, side[0]["health"]) for side in sides)).probability(True))


def plain_loop(fight: Fight, trials: int, seed: int = 0) -> float:
    draw, wins = random.Random(seed).random, 0
    start = [
        [(f["health"], f["pool"], f["spend"], f["hit_threshold"], f["damage"], f.get("armor", 0), f.get("minor")) for f in side]
        for side in (fight["party"], fight["foes"])
    ]  # fmt: skip
    for _ in range(trials):
        party, foes = ([list(fighter) for fighter in side] for side in start)
        own, enemies = party, foes
        while own and enemies:
            for attacker in own:
                target, spend = enemies[0], min(attacker[1], attacker[2])
                attacker[1] -= spend
                if int(draw() * 6) + 1 + spend - (attacker[0] <= 0) < target[3]:
                    continue
                before = target[0]
                left = target[0] = before - max(int(draw() * 6) + 1 + attacker[4] - target[5], 0)
                if left <= (0 if target[6] else -6) or (left < 0 <= before and int(draw() * 6) + 1 < -left):
                    del enemies[0]
                    if not enemies:
                        break
            own, enemies = enemies, own
        wins += not foes
    return wins / trials


def cpu(work: Callable[[], Any], times: int) -> tuple[float, Any]:
    """The median of several runs, and the answer."""
    taken = []
    for _ in range(times):
        began = time.process_time()
        answer = work()
        taken.append(time.process_time() - began)
    return statistics.median(taken), answer


def side_by_side(baseline: Callable[[], Any], work: Callable[[], Any], times: int) -> tuple[Any, ...]:
    """They take turns, so that a busy moment falls on both; the turn with the middle ratio is kept."""
    turns = [(*cpu(baseline, 1), *cpu(work, times)) for _ in range(3)]
    return sorted(turns, key=lambda turn: turn[0] / turn[2])[1]


def exact_ratio() -> float:
    ratios = []
    print(f"{'Exact':28}{'icepool':>12}{'Coreclue':>12}{'ratio':>8}")
    for name, fight in EXACT.items():
        theirs, expected, ours, answer = side_by_side(
            partial(with_icepool, fight), partial(odds.fight, fight), 41
        )
        assert answer.exact and abs(answer.party_wins - expected) < 1e-12, name
        ratios.append(theirs / ours)
        print(f"{name:28}{theirs * 1e3:9.0f} ms{ours * 1e3:9.2f} ms{ratios[-1]:8.0f}")
    mean = statistics.geometric_mean(ratios)
    print(f"geometric mean {mean:.0f}, target {EXACT_TARGET}\n")
    return mean


def simulated_ratio(trials: int = 100_000) -> float:
    simulated = partial(odds.fight, BRAWL, simulate=True, trials=trials)
    theirs, expected, ours, answer = side_by_side(partial(plain_loop, BRAWL, trials), simulated, 3)
    assert answer.trials == trials and abs(answer.party_wins - expected) < 0.01
    print(
        f"Four against four, {trials:,} fights: plain loop {theirs * 1e3:.0f} ms, Coreclue {ours * 1e3:.0f} ms"
    )
    print(f"ratio {theirs / ours:.1f}, target {SIMULATED_TARGET}")
    print(f"the same fight, solved exactly: {cpu(partial(odds.fight, BRAWL), 9)[0] * 1e3:.1f} ms\n")
    return theirs / ours


def most_megabytes() -> float:
    peaks = []
    print(f"{'Large':28}{'method':>12}{'allocated':>12}")
    for name, fight in LARGE.items():
        tracemalloc.start()
        try:
            method = "exact" if odds.fight(fight, trials=1000).exact else "simulated"
        except BadInput:
            method = "refused"
        peaks.append(tracemalloc.get_traced_memory()[1] / 1e6)
        tracemalloc.stop()
        print(f"{name:28}{method:>12}{peaks[-1]:9.0f} MB")
    print(f"most {max(peaks):.0f} MB, limit {MEGABYTES}")
    return max(peaks)


if __name__ == "__main__":
    odds.fight(BRAWL)  # Loads NumPy, which is no part of any one question.
    met = [
        exact_ratio() >= EXACT_TARGET,
        simulated_ratio() >= SIMULATED_TARGET,
        most_megabytes() <= MEGABYTES,
    ]
    sys.exit(0 if all(met) else 1)
