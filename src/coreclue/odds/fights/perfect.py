"""The exact odds when someone spends perfectly. Each such fighter's pool is one more axis of the fight.

A pass backward from the end finds every spend; a pass forward plays them.
"""

import numpy as np
from numpy.typing import NDArray

from coreclue.odds.fights.arena import Arena, Attacker, Chances, reaches
from coreclue.odds.fights.values import Lineup, Progress, Tally, TooLong

# By attacker, and which of their attacks it is.
Spends = dict[tuple[Attacker, int], NDArray[np.int16]]

# Differences this small are rounding: the smaller spend is kept, and iteration stops.
_TIE = 1e-13
_SETTLED = 1e-14
# Where nothing happens unless someone spends, waiting ties with the best spend, but must not be chosen for ever.
_IMPATIENCE = 1e-11


def solve(lineup: Lineup, most_rounds: int, progress: Progress) -> Tally:
    return _Perfect(lineup, most_rounds, progress).play()


class _Perfect:
    def __init__(self, lineup: Lineup, most_rounds: int, progress: Progress) -> None:
        self.arena, self.party, self.spending = Arena(lineup), lineup.party, lineup.spending_rounds()
        self.most_rounds, self.rounds_worked, self.progress = most_rounds, 0, progress
        perfect = [attacker for attacker in self.arena.attackers if attacker.fighter.spend == "best"]
        self.blows = [(each, blow) for each in self.arena.attackers for blow in range(each.fighter.attacks)]
        self.axis = {attacker: axis for axis, attacker in enumerate(perfect)}
        self.pools = tuple(attacker.fighter.pool for attacker in perfect)
        self.shape = (*(pool + 1 for pool in self.pools), *self.arena.shape)
        self.impatience = np.zeros(self.arena.shape)
        self.impatience[:-1, :-1] = self.arena.stuck() * _IMPATIENCE

    def play(self) -> Tally:
        plan = self._plan()
        fight = np.zeros(self.shape)
        fight[(*self.pools, 0, 0)] = 1
        rounds, round = 0.0, 0
        while True:
            before = fight.copy()
            rounds += float(fight[..., :-1, :-1].sum())
            self._forward(fight, round, plan[min(round, self.spending)])
            round += 1
            if round > self.spending and np.abs(fight - before).sum() < _SETTLED:
                ended = fight.reshape(-1, *self.arena.shape).sum(0)
                # What is still moving is rounding, not a stalemate.
                ended[:-1, :-1] *= self.impatience[:-1, :-1] > 0
                return self.arena.tally(ended, rounds)

    def _plan(self) -> list[Spends]:
        """The spends for each round; the last entry serves once the steady spenders have run dry."""
        wins = np.zeros(self.shape)
        (wins.swapaxes(-1, -2) if self.party else wins)[..., :-1, -1] = 1
        while True:
            before = wins.copy()
            late = self._backward(wins, self.spending)
            if np.abs(wins - before).max() < _SETTLED:
                break
        early = [self._backward(wins, round) for round in reversed(range(self.spending))]
        return [*reversed(early), late]

    def _work(self) -> None:
        self.rounds_worked += 1
        if self.rounds_worked > self.most_rounds:
            raise TooLong
        self.progress(self.rounds_worked / self.most_rounds)

    def _backward(self, wins: Chances, round: int) -> Spends:
        self._work()
        spends = {}
        for attacker, blow in reversed(self.blows):
            states, bonus = attacker.facing(wins), attacker.fighter.bonus_in(round)
            missed = states[..., :-1]
            gain = states @ attacker.damage.moves.T - missed
            if attacker in self.axis:
                spends[attacker, blow] = self._choose(attacker, missed, gain, bonus)
            else:
                missed += gain * attacker.hits(attacker.fighter.spend_in(round, blow) + bonus)
        return spends

    def _choose(self, attacker: Attacker, missed: Chances, gain: Chances, bonus: int) -> NDArray[np.int16]:
        """Replaces `missed` with the party's chance after the best spend, and returns the spends."""
        axis, ours = self.axis[attacker], attacker.side == self.party
        missed, gain = missed.swapaxes(0, axis), gain.swapaxes(0, axis)
        best, needs = missed + gain * attacker.hits(bonus), attacker.needs - bonus
        spends = np.zeros(best.shape, np.int16)
        margin = _TIE - attacker.facing(self.impatience)[:, :-1]
        for spend in _useful(attacker, bonus):
            # From a pool of p, the fight goes on with p − spend.
            chance = missed[:-spend] + gain[:-spend] * reaches(needs - spend)
            better = chance - best[spend:] if ours else best[spend:] - chance
            worth_it = (better > margin) & (needs - spend >= 1) & (needs - spend <= 6)
            spends[spend:][worth_it] = spend
            (np.maximum if ours else np.minimum)(best[spend:], chance, out=best[spend:])
        missed[:] = best
        return spends.swapaxes(0, axis)

    def _forward(self, fight: Chances, round: int, spends: Spends) -> None:
        self._work()
        for attacker, blow in self.blows:
            bonus = attacker.fighter.bonus_in(round)
            if attacker not in self.axis:
                attacker.attack(fight, attacker.fighter.spend_in(round, blow), bonus)
                continue
            states = attacker.facing(fight).swapaxes(0, self.axis[attacker])
            going, chosen = states[..., :-1], spends[attacker, blow].swapaxes(0, self.axis[attacker])
            if round == blow == 0:
                attacker.best_spend = int(chosen.flat[going.argmax()])
            attacker.points_spent += float((going * chosen).sum())
            before = going.copy()
            going *= chosen == 0
            hit = going * attacker.hits(bonus)
            for spend in _useful(attacker, bonus):
                paid = before[spend:] * (chosen[spend:] == spend)
                going[:-spend] += paid
                hit[:-spend] += paid * reaches(attacker.needs - bonus - spend)
            attacker.land(states, hit)


def _useful(attacker: Attacker, bonus: int) -> range:
    lowest, highest = int(attacker.needs.min()) - bonus - 6, int(attacker.needs.max()) - bonus - 1
    return range(max(lowest, 1), min(highest, attacker.fighter.pool) + 1)
