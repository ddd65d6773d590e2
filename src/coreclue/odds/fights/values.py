"""A fight as a question, and as an answer."""

from collections.abc import Callable
from typing import Annotated, Literal

import msgspec

from coreclue.model.ruleset import Harm
from coreclue.model.value import Value
from coreclue.odds.question import Name, Number, Points, Spend

MOST_A_SIDE = 1000

# Told how much is done, from 0 to 1.
Progress = Callable[[float], None]


class TooLong(Exception):
    """The work ran past its budget."""


class Fighter(Value):
    health: Number
    name: Name = ""
    pool: Points = 0
    spend: Spend = 0
    hit_threshold: Number = 3
    damage: Number = 0
    # A number, or one for each sort of harm that it stops.
    armor: Points | dict[Harm, Points] = 0
    harm: Harm = "blunt"
    minor: bool = False
    # Added to their attack rolls, apart from what being Hurt costs them.
    modifier: Number = 0
    count: Annotated[int, msgspec.Meta(ge=1, le=MOST_A_SIDE)] = 1
    attacks: Annotated[int, msgspec.Meta(ge=1, le=1000)] = 1
    # In place of `spend`: a spend for each attack, the last repeating, and 1 more for each miss in a row.
    pattern: Annotated[tuple[Points, ...], msgspec.Meta(max_length=1000)] = ()
    # Added to their attack rolls in the first round only: −2 for the surprised.
    first_round: Number = 0

    def armor_against(self, harm: Harm) -> int:
        return self.armor if isinstance(self.armor, int) else self.armor.get(harm, 0)

    def spend_in(self, round: int, blow: int = 0) -> int:
        """A steady spender's pool depends on the round alone, so it need not be part of the state."""
        if self.spend == "best":
            return 0
        return min(self.spend, max(self.pool - (round * self.attacks + blow) * self.spend, 0))

    def bonus_in(self, round: int) -> int:
        return 0 if round else self.first_round

    def spending_rounds(self) -> int:
        """The rounds after which all of theirs are alike."""
        if self.pattern:
            return len(self.pattern) + self.pool
        steady = 0 if self.spend == "best" or not self.spend else -(-self.pool // (self.spend * self.attacks))
        return max(steady, bool(self.first_round))


Side = Annotated[tuple[Fighter, ...], msgspec.Meta(min_length=1, max_length=MOST_A_SIDE)]


class Question(Value):
    party: Side
    foes: Side
    first: Literal["party", "foes"] = "party"
    simulate: bool = False
    trials: Annotated[int, msgspec.Meta(ge=100, le=100_000_000)] = 200_000
    seed: Annotated[int, msgspec.Meta(ge=0)] = 0
    # Finding each investigator's best steady spend means fighting it again for every spend.
    advise: bool = False


class Bands(Value):
    """The Health at or below which each thing happens. The defaults are the standard ruleset's."""

    hurt: int = 0
    seriously_wounded: int = -6
    dead: int = -12
    out: int = -6
    hurt_penalty: int = 1
    # A Consciousness roll for every wound below 0, and not only for the one that takes them there.
    every_wound: bool = False

    def floor(self, fighter: Fighter) -> int:
        return 0 if fighter.minor else self.out

    def penalty(self, fighter: Fighter) -> int:
        """As the fight begins."""
        return self.hurt_penalty if fighter.health <= self.hurt and not fighter.minor else 0

    def sure_spend(self, fighter: Fighter, hit_threshold: int) -> int:
        return max(hit_threshold + self.penalty(fighter) - fighter.modifier - 1, 0)


class Lineup(Value):
    """Both sides in the order they act, with an entry for each fighter."""

    sides: tuple[tuple[Fighter, ...], tuple[Fighter, ...]]
    party: int
    bands: Bands
    # The side that has each turn of a round, where they are mixed. Otherwise one whole side follows the other.
    mixed_turns: tuple[int, ...] = ()

    def turns(self) -> list[tuple[int, int]]:
        """Each turn of a round, as a side and a place in it."""
        places = [iter(range(len(side))) for side in self.sides]
        sides = self.mixed_turns or [0] * len(self.sides[0]) + [1] * len(self.sides[1])
        return [(side, next(places[side])) for side in sides]

    def spending_rounds(self) -> int:
        return max(fighter.spending_rounds() for side in self.sides for fighter in side)

    def states(self, side: int) -> int:
        return sum(fighter.health - self.bands.floor(fighter) for fighter in self.sides[side])


class FighterOdds(Value):
    name: str
    # By their Health when it ends, so at most one of these three happens.
    hurt: float
    seriously_wounded: float
    dead: float
    # Out of the fight, for whatever reason.
    down: float
    points_spent: float
    # The first spend of someone who plays perfectly; with `advise`, the others' best steady spend.
    best_spend: int | None


class Tally(Value):
    """What a solver found, with the sides in the order they act."""

    wins: tuple[float, float]
    clean_wins: tuple[float, float]
    stalemate: float
    rounds: float
    fighters: tuple[tuple[FighterOdds, ...], ...]
    trials: int = 0


class Interval(Value):
    low: float
    high: float


class FightOdds(Value):
    party_wins: float
    exact: bool
    # The 95% interval for `party_wins`, and the number of fights played; None and 0 when exact.
    interval: Interval | None
    trials: int
    # The party wins with everyone still standing.
    clean_win: float
    foes_win: float
    # Nobody left standing can harm anyone.
    stalemate: float
    # None when it may never end.
    rounds: float | None
    party: tuple[FighterOdds, ...]
    foes: tuple[FighterOdds, ...]
    left_out: tuple[str, ...]
