"""The states of a fight, and what one attack does to them.

Everyone attacks the first enemy standing, so only one fighter on each side is ever part way down. A side's
whole state is therefore one rung on a ladder: each fighter's Health in turn, and a last rung for "beaten".
A fight is a matrix of chances, with a row for each rung of one side and a column for each of the other.
"""

from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from coreclue.odds.fights.values import Bands, Fighter, FighterOdds, Lineup, Tally

Chances = NDArray[np.float64]
Numbers = NDArray[np.intp]

_DIE = np.arange(1, 7)
# By the face needed, from 1 or less to 7 or more.
_REACHES = np.arange(6, -1, -1) / 6


def reaches(needed: Numbers) -> Chances:
    return _REACHES.take(needed - 1, mode="clip")


class Ladder:
    def __init__(self, fighters: tuple[Fighter, ...], bands: Bands) -> None:
        self.fighters, self.bands = fighters, bands
        self.lengths = [fighter.health - bands.floor(fighter) for fighter in fighters]
        self.ends = list(accumulate(self.lengths))
        self.size = self.ends[-1]
        facts = [
            (place, end, fighter.health + end - length, fighter.hit_threshold, not fighter.minor)
            for place, (fighter, length, end) in enumerate(
                zip(fighters, self.lengths, self.ends, strict=True)
            )
        ]
        self.member, self.next, top, self.hit_threshold, self.tracked = np.array(facts).T.repeat(
            self.lengths, 1
        )
        self.rungs = np.arange(self.size)
        self.health = top - self.rungs
        self.hurt = (self.health <= bands.hurt) * self.tracked
        self._lines = np.array([-bands.hurt, -bands.seriously_wounded, -bands.dead])

    def band(self, health: Numbers) -> Numbers:
        """0 unhurt, 1 Hurt, 2 seriously wounded, 3 dead."""
        return self._lines.searchsorted(-health, "right")


class Damage:
    """What a hit with one weapon does, from each rung."""

    def __init__(self, attacker: Fighter, target: Ladder) -> None:
        net = np.array(
            [attacker.damage - fighter.armor_against(attacker.harm) for fighter in target.fighters]
        )
        dealt = np.maximum(net[target.member][:, None] + _DIE, 0)
        before, rungs, beyond = target.health[:, None], target.rungs[:, None], target.next[:, None]
        after, rung = before - dealt, np.minimum(rungs + dealt, beyond)
        rolls_to_stay = dealt > 0 if target.bands.every_wound else before >= 0
        stays = reaches(rolls_to_stay * -after) * (rung < beyond) / 6
        self.falls = 1 / 6 - stays
        self.fates = 4 * target.member[:, None] + target.band(after) * target.tracked[:, None]
        width = target.size + 1
        moves = np.bincount((rungs * width + rung).ravel(), stays.ravel(), target.size * width)
        self.moves: Chances = moves.astype(float, copy=False).reshape(target.size, width)
        self.moves[target.rungs, target.next] += self.falls.sum(1)
        self.harms = dealt[:, -1] > 0
        # The hits expected on each rung over the whole fight.
        self.landed = np.zeros(target.size)


class Attacker:
    def __init__(self, side: int, place: int, own: Ladder, target: Ladder, damage: Damage) -> None:
        self.side, self.fighter, self.damage = side, own.fighters[place], damage
        # They are standing on their side's rungs before `end`, and in front from `start`.
        self.end = own.ends[place]
        self.start = self.end - own.lengths[place]
        hurt = own.hurt.take(np.maximum(own.rungs[: self.end], self.start))
        self.needs: Numbers = (hurt * own.bands.hurt_penalty - self.fighter.modifier)[
            :, None
        ] + target.hit_threshold
        self.points_spent = 0.0
        self.best_spend: int | None = None
        self._spend, self._hits = 0, reaches(self.needs)

    def hits(self, spend: int) -> Chances:
        if spend != self._spend:
            self._spend, self._hits = spend, reaches(self.needs - spend)
        return self._hits

    def facing(self, fight: Chances) -> Chances:
        """A view of the states in which they stand, with the enemy's rungs on the last axis."""
        return (fight.swapaxes(-1, -2) if self.side else fight)[..., : self.end, :]

    def attack(self, fight: Chances, spend: int, bonus: int) -> None:
        states = self.facing(fight)
        going = states[..., :-1]
        if spend:
            self.points_spent += spend * float(going.sum())
        self.land(states, going * self.hits(spend + bonus))

    def land(self, states: Chances, hit: Chances) -> None:
        states[..., :-1] -= hit
        states += hit @ self.damage.moves
        self.damage.landed += hit.reshape(-1, hit.shape[-1]).sum(0)


class Arena:
    def __init__(self, lineup: Lineup) -> None:
        self.ladders = [Ladder(side, lineup.bands) for side in lineup.sides]
        self.damages: list[list[Damage]] = []
        self.sides: list[list[Attacker]] = []
        for side, (own, target) in enumerate((self.ladders, self.ladders[::-1])):
            armed = {(fighter.damage, fighter.harm): fighter for fighter in own.fighters}
            damages = {weapon: Damage(fighter, target) for weapon, fighter in armed.items()}
            self.damages.append(list(damages.values()))
            self.sides.append(
                [
                    Attacker(side, n, own, target, damages[f.damage, f.harm])
                    for n, f in enumerate(own.fighters)
                ]
            )
        self.attackers = self.sides[0] + self.sides[1]
        self.shape = (self.ladders[0].size + 1, self.ladders[1].size + 1)

    def stuck(self) -> NDArray[np.bool_]:
        """The states in which nobody can harm anyone without spending."""
        harm = np.zeros(self.shape)
        for attacker in self.attackers:
            attacker.facing(harm)[:, :-1] += attacker.hits(0) * attacker.damage.harms
        stuck: NDArray[np.bool_] = harm[:-1, :-1] == 0
        return stuck

    def tally(self, ended: Chances, rounds: float) -> Tally:
        first, second = (ladder.ends[0] for ladder in self.ladders)
        return Tally(
            (min(float(ended[:, -1].sum()), 1.0), min(float(ended[-1].sum()), 1.0)),
            (min(float(ended[:first, -1].sum()), 1.0), min(float(ended[-1, :second].sum()), 1.0)),
            min(float(ended[:-1, :-1].sum()), 1.0),
            rounds,
            (self._fates(0, ended[:-1].sum(1)), self._fates(1, ended[:, :-1].sum(0))),
        )

    def _fates(self, side: int, standing: Chances) -> tuple[FighterOdds, ...]:
        ladder = self.ladders[side]
        size = 4 * len(ladder.fighters)
        fell = np.zeros(size)
        for damage in self.damages[1 - side]:
            fell += np.bincount(damage.fates.ravel(), (damage.falls * damage.landed[:, None]).ravel(), size)
        stood = np.bincount(4 * ladder.member + ladder.hurt, standing, size)
        odds, shielded = [], 0.0
        rows = zip(self.sides[side], fell.reshape(-1, 4).tolist(), stood.reshape(-1, 4).tolist(), strict=True)
        for attacker, down, up in rows:
            # Behind someone who never fell, they end as they began.
            hurt = down[1] + up[1] + shielded * int(ladder.hurt[attacker.start])
            hurt, wounded, dead, out = (min(chance, 1.0) for chance in (hurt, down[2], down[3], sum(down)))
            name = attacker.fighter.name
            odds.append(
                FighterOdds(name, hurt, wounded, dead, out, attacker.points_spent, attacker.best_spend)
            )
            shielded += up[0] + up[1]
        return tuple(odds)
