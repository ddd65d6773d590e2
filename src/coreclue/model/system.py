"""What differs between standard GUMSHOE, QuickShock and One-2-One, as values that the rules can ask for."""

from typing import Literal

from coreclue.model.value import Value

Game = Literal["standard", "quickshock", "one-2-one"]


class System(Value, kw_only=True):
    title: str
    # Fights go turn by turn, with Hit Thresholds, weapons, armor and damage to Health.
    turn_based_fights: bool = False
    # Harm is Injury and Shock cards, and foes and hazards are entries of the deck.
    harm_cards: bool = False
    # A general rating is a number of dice for Challenges. There are no pools, and improvement is by ticks.
    dice_ratings: bool = False
    # One detective, who has Sources, and whose case ends in a coda.
    solo: bool = False
    # Investigative abilities have ratings. Otherwise a character simply has one, and Pushes are required.
    investigative_ratings: bool = False
    # The Improvement points that an investigative ability costs.
    investigative_cost: int = 1
    # Improvement is earned for each session attended. Otherwise it is 1 point a case.
    improvement_by_session: bool = False
    # Build points that are left over can be spent later.
    banks_build_points: bool = False
    # The highest general rating is at most twice the next.
    second_highest_rule: bool = False
    # What a Push with no ability buys.
    plain_push: str = "a convenient fact"


SYSTEMS: dict[Game, System] = {
    "standard": System(
        title="standard GUMSHOE",
        turn_based_fights=True,
        investigative_ratings=True,
        improvement_by_session=True,
        banks_build_points=True,
        second_highest_rule=True,
    ),
    "quickshock": System(title="QuickShock", harm_cards=True, investigative_cost=2),
    "one-2-one": System(title="One-2-One", dice_ratings=True, solo=True, plain_push="a Lucky Break"),
}
