"""A QuickShock fight: one test each, and the margins added up."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Annotated, Any

import msgspec

from coreclue.model.errors import BadInput
from coreclue.model.value import Value
from coreclue.odds.question import Given, Name, Number, Points, read

MARGIN_CAP = 3
BENEFIT_MARGIN = 4


class Card(Value):
    weight: Points = 1
    nonlethal: bool = False

    def is_final(self, room: int) -> bool:
        return not self.nonlethal and self.weight > max(room, 0)


class Fighter(Value):
    name: Name = ""
    spend: Points = 0
    modifier: Number = 0
    # Either whether they will pay, or the points left to pay with after the spend. By default they pay.
    can_pay_toll: bool | None = None
    points: Annotated[int, msgspec.Meta(ge=0, le=3000)] | None = None
    toll_modifier: Number = 0
    # The weight of cards that they can still take, short of the Final one, in each card's own deck.
    minor_room: Number = 2
    major_room: Number = 2


class QuickFight(Value):
    difficulty: Number
    party: Annotated[tuple[Fighter, ...], msgspec.Meta(min_length=1, max_length=50)]
    toll: Points = 0
    # Each who opts out costs the rest 1 on the die and 1 more Toll.
    opted_out: Points = 0
    minor: Card = Card()
    major: Card = Card()


class FighterOdds(Value):
    name: str
    success: float
    minor: float
    major: float
    end: float
    benefit: float


class QuickFightOdds(Value):
    victory: float
    party: tuple[FighterOdds, ...]


def quick_fight(question: Given = None, /, **keywords: Any) -> QuickFightOdds:
    """The chance of victory, and each fighter's of a Minor card, a Major card or the end."""
    fight = read(QuickFight, question, keywords, party=Fighter, minor=Card, major=Card)
    margins = [
        [die + fighter.spend + fighter.modifier - fight.opted_out - fight.difficulty for die in range(1, 7)]
        for fighter in fight.party
    ]
    party = []
    for seat, (fighter, own) in enumerate(zip(fight.party, margins, strict=True)):
        name = fighter.name or f"Fighter {seat + 1}"
        passing = sum(margin >= 0 for margin in own)
        minor = own.count(-1) + (0 if _pays(fight, fighter, name) else passing)
        major = sum(margin < -1 for margin in own)
        end = minor * fight.minor.is_final(fighter.minor_room)
        end += major * fight.major.is_final(fighter.major_room)
        benefit = sum(margin >= BENEFIT_MARGIN for margin in own) / 6
        if benefit:
            benefit *= chance_of_total(margins[:seat] + margins[seat + 1 :], -MARGIN_CAP)
        party.append(FighterOdds(name, passing / 6, minor / 6, major / 6, end / 6, benefit))
    return QuickFightOdds(chance_of_total(margins, 0), tuple(party))


def _pays(fight: QuickFight, fighter: Fighter, name: str) -> bool:
    if fighter.can_pay_toll is not None and fighter.points is not None:
        raise BadInput(f'{name} has both "can_pay_toll" and "points". Give one of them.')
    toll = fight.toll + fight.opted_out + fighter.toll_modifier
    if fighter.points is not None:
        return fighter.points >= toll
    return toll <= 0 or fighter.can_pay_toll is not False


def chance_of_total(margins: Iterable[list[int]], least: int) -> float:
    ways = {0: 1}
    for own in margins:
        after: dict[int, int] = defaultdict(int)
        for margin in own:
            for total, count in ways.items():
                after[total + min(margin, MARGIN_CAP)] += count
        ways = after
    return sum(count for total, count in ways.items() if total >= least) / sum(ways.values())
