"""Many fights at once, for those with too many states to solve. The same seed gives the same answer."""

import numpy as np
from numpy.typing import NDArray

from coreclue.odds.fights.budget import attack_seconds, fewest_attacks
from coreclue.odds.fights.values import Bands, Fighter, FighterOdds, Lineup, Progress, Tally, TooLong

Small = NDArray[np.int16]

# The first batch finds out what a fight costs. Later ones are sized to stay in the processor's cache.
_PILOT, _BATCH = 500, 40_000
_STUCK_CHECKS_EVERY = 16
# The Hit Threshold of a side with nobody left.
_BEATEN = 10_000


class _Side:
    """One side across all the fights: its first fighter still standing, and their Health."""

    def __init__(self, fighters: tuple[Fighter, ...], bands: Bands) -> None:
        self.fighters, self.bands, self.size = fighters, bands, len(fighters)
        self.healths = np.array([*(f.health for f in fighters), 1], np.int16)
        self.thresholds = np.array([*(f.hit_threshold for f in fighters), _BEATEN], np.int16)
        self.floors = np.array([bands.floor(f) for f in fighters], np.int16)
        self.armor = {
            harm: np.array([*(f.armor_against(harm) for f in fighters), 0], np.int16)
            for harm in ("blunt", "blade", "bullet")
        }
        self.same_armor = {harm: len(set(armor[:-1].tolist())) == 1 for harm, armor in self.armor.items()}
        # Counts for each fighter, by band: unhurt, Hurt, seriously wounded, dead.
        self.fell, self.stood = np.zeros((2, 4 * self.size + 4), np.int64)
        self.points = [0] * self.size

    def begin(self, fights: int) -> None:
        self.front: Small = np.zeros(fights, np.int16)
        self.health: Small = np.full(fights, self.healths[0])
        self.threshold: Small = np.full(fights, self.thresholds[0])
        # By place, for those with an Attack Pattern: the pool, and the misses in a row.
        self.patterned: dict[int, tuple[Small, Small]] = {
            place: (np.full(fights, fighter.pool, np.int16), np.zeros(fights, np.int16))
            for place, fighter in enumerate(self.fighters)
            if fighter.pattern
        }

    def wound(self, damage: Small, rng: np.random.Generator) -> None:
        self.health -= damage
        reeling = np.flatnonzero((self.health <= max(self.bands.out, 0)) & (damage > 0))
        health, front = self.health.take(reeling), self.front.take(reeling)
        passes_out = _dice(rng, len(reeling)) < -health
        if not self.bands.every_wound:
            passes_out &= health + damage.take(reeling) >= 0
        falls = np.flatnonzero(passes_out | (health <= self.floors.take(front)))
        fights, front = reeling.take(falls), front.take(falls)
        self._count(self.fell, front, health.take(falls))
        front += 1
        self.front[fights] = front
        self.health[fights] = self.healths.take(front)
        self.threshold[fights] = self.thresholds.take(front)

    def retire(self, over: NDArray[np.bool_]) -> None:
        ended, going = np.flatnonzero(over), np.flatnonzero(~over)
        self._count(self.stood, self.front.take(ended), self.health.take(ended))
        self.front, self.health, self.threshold = (
            a.take(going) for a in (self.front, self.health, self.threshold)
        )
        self.patterned = {
            place: (pool.take(going), misses.take(going)) for place, (pool, misses) in self.patterned.items()
        }

    def _count(self, counts: NDArray[np.int64], front: Small, health: Small) -> None:
        fates = 4 * front
        for line in (self.bands.hurt, self.bands.seriously_wounded, self.bands.dead):
            fates += health <= line
        counts += np.bincount(fates, minlength=len(counts))

    def odds(self, trials: int) -> tuple[FighterOdds, ...]:
        odds, shielded = [], 0
        rows = zip(
            self.fighters,
            self.fell.reshape(-1, 4).tolist(),
            self.stood.reshape(-1, 4).tolist(),
            self.points,
            strict=False,
        )
        for fighter, down, up, points in rows:
            counts = (down[1] + up[1] + shielded * (fighter.health <= self.bands.hurt), down[2], down[3])
            hurt, wounded, dead = (0.0 if fighter.minor else count / trials for count in counts)
            odds.append(
                FighterOdds(fighter.name, hurt, wounded, dead, sum(down) / trials, points / trials, None)
            )
            shielded += sum(up)
        return tuple(odds)


def _dice(rng: np.random.Generator, count: int) -> Small:
    return rng.integers(1, 7, count, np.int16)


class _Simulation:
    def __init__(self, lineup: Lineup, seed: int) -> None:
        self.bands, self.spending = lineup.bands, lineup.spending_rounds()
        self.sides = [_Side(fighters, lineup.bands) for fighters in lineup.sides]
        self.turns = lineup.turns()
        self.rng = np.random.Generator(np.random.SFC64(seed))
        self.seconds, self.rounds, self.clean_wins = 0.0, 0, [0, 0]

    def play(self, fights: int, limit: float) -> None:
        first, second = self.sides
        for side in self.sides:
            side.begin(fights)
        round = 0
        while fights:
            self.rounds += fights
            fallen = [int(side.front.min()) for side in self.sides]
            for turn, place in self.turns:
                own, enemy = self.sides[turn], self.sides[1 - turn]
                for blow in range(own.fighters[place].attacks if place >= fallen[turn] else 0):
                    self._attack(own, place, enemy, round, blow)
                    self.seconds += attack_seconds(fights)
                if self.seconds > limit:
                    raise TooLong
            round += 1
            over = (first.front == first.size) | (second.front == second.size)
            if round >= self.spending and round % _STUCK_CHECKS_EVERY == 0:
                over |= ~(self._can_harm(first, second) | self._can_harm(second, first))
            if over.any():
                for turn, (own, enemy) in enumerate(((first, second), (second, first))):
                    self.clean_wins[turn] += int(
                        np.count_nonzero((own.front == 0) & (enemy.front == enemy.size))
                    )
                for side in self.sides:
                    side.retire(over)
                fights = len(first.front)

    def _needs(self, own: _Side, place: int, enemy: _Side, spend: int) -> Small:
        fighter = own.fighters[place]
        needs = enemy.threshold + (self.bands.penalty(fighter) - fighter.modifier - spend)
        if fighter.health > self.bands.hurt and not fighter.minor:
            hurt = (own.front == place) & (own.health <= self.bands.hurt)
            needs += hurt * np.int16(self.bands.hurt_penalty)
        return needs

    def _attack(self, own: _Side, place: int, enemy: _Side, round: int, blow: int) -> None:
        fighter, fights = own.fighters[place], len(own.front)
        standing, spend = own.front <= place, fighter.spend_in(round, blow)
        if spend:
            own.points[place] += spend * int(np.count_nonzero(standing & (enemy.front < enemy.size)))
        # One draw gives both dice.
        both = self.rng.integers(6, 42, fights, np.int16)
        die = both // 6
        damage = both - 6 * die + (1 + fighter.damage)
        armor = enemy.armor[fighter.harm]
        damage -= armor[0] if enemy.same_armor[fighter.harm] else armor.take(enemy.front)
        needs = self._needs(own, place, enemy, spend + fighter.bonus_in(round))
        if fighter.pattern:
            pool, misses = own.patterned[place]
            step = fighter.pattern[min(round * fighter.attacks + blow, len(fighter.pattern) - 1)]
            spends = np.minimum(misses + step, pool)
            own.points[place] += int((spends * (standing & (enemy.front < enemy.size))).sum())
            pool -= spends
            needs -= spends
            misses[:] = np.minimum(misses + 1, fighter.pool) * (die < needs)
        damage *= standing & (die >= needs) & (damage > 0)
        enemy.wound(damage, self.rng)

    def _can_harm(self, own: _Side, enemy: _Side) -> NDArray[np.bool_]:
        able = np.zeros(len(own.front), np.bool_)
        for place, fighter in enumerate(own.fighters):
            pierces = enemy.armor[fighter.harm].take(enemy.front) < 6 + fighter.damage
            able |= (own.front <= place) & (self._needs(own, place, enemy, 0) <= 6) & pierces
        return able


def simulate(lineup: Lineup, trials: int, seed: int, seconds: float, progress: Progress) -> Tally:
    """Plays fewer than `trials` if the budget runs out. Work is counted, not timed, so that it repeats."""
    played = min(trials, _PILOT)
    if fewest_attacks(lineup) * attack_seconds(played) > seconds / 2:
        raise TooLong
    run = _Simulation(lineup, seed)
    run.play(played, seconds / 2)
    fixed_cost = run.seconds * attack_seconds(0) / attack_seconds(played)
    each = (run.seconds - fixed_cost) / played
    while (batch := min(trials - played, _BATCH, int((seconds - run.seconds - fixed_cost) / each))) > 0:
        run.play(batch, 3 * seconds)
        played += batch
        progress(max(played / trials, run.seconds / seconds))
    first, second = (int(side.stood[-4:].sum()) for side in reversed(run.sides))
    fighters = tuple(side.odds(played) for side in run.sides)
    return Tally(
        (first / played, second / played),
        (run.clean_wins[0] / played, run.clean_wins[1] / played),
        (played - first - second) / played,
        run.rounds / played,
        fighters,
        played,
    )
