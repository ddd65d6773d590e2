"""The optional rules. Each switch carries its label, from which the GM's Optional rules dialog is made."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Literal, get_type_hints

from coreclue.model.system import System
from coreclue.model.value import Value


def _every_game(_: System) -> bool:
    return True


def _turn_based(system: System) -> bool:
    return system.turn_based_fights


def _harm_cards(system: System) -> bool:
    return system.harm_cards


def _with_pools(system: System) -> bool:
    return not system.dice_ratings


@dataclass(frozen=True, eq=False)
class Label:
    """How a switch is shown to the GM."""

    group: Literal["Tests", "Fights", "Recovery", "Making and improving characters"]
    text: str
    # Whether a game of this system has the rule.
    applies: Callable[[System], bool] = _turn_based
    # For a number: what 0 means, if it is allowed, and the most on offer. With no most, she types it.
    zero: str = ""
    most: int = 0
    # For a choice: each value, and the words for it.
    options: dict[str, str] = field(default_factory=dict)


_BUILDING: Literal["Making and improving characters"] = "Making and improving characters"
_TURN_ORDERS = {
    "sides": "Side by side",
    "rating": "By combat rating",
    "pool": "By combat pool",
    "nominate": "Each names who is next",
}


class Switches(Value):
    test_unrated: Annotated[bool, Label("Tests", "Anyone may test an ability rated 0")] = False
    show_difficulty: Annotated[bool, Label("Tests", "Players see Difficulties", _with_pools)] = False
    stability_scene_cap: Annotated[
        bool, Label("Tests", "Stability losses in one scene are capped at its worst")
    ] = True
    pushes: Annotated[
        int,
        Label("Tests", "Pushes each, in place of investigative spends", _every_game, "None: spend points", 6),
    ] = 0
    pushes_each_session: Annotated[
        bool, Label("Tests", "Pushes come back each session, not each scenario", _with_pools)
    ] = False
    forgiving: Annotated[
        bool, Label("Fights", "Forgiving: the Final card is the fourth, not the third", _harm_cards)
    ] = False
    lowest_spend_first: Annotated[bool, Label("Fights", "The lowest spend acts first", _harm_cards)] = False
    absentees_raise_difficulty: Annotated[
        bool,
        Label(
            "Fights", "Each who sits out raises the Difficulty, rather than lowering the rolls", _harm_cards
        ),
    ] = False
    # One of the ruleset's `quickshock.challenge_tables`.
    challenge_table: Annotated[str, Label("Fights", "Challenge table", _harm_cards)] = ""
    initiative: Annotated[
        Literal["sides", "rating", "pool", "nominate"], Label("Fights", "Turn order", options=_TURN_ORDERS)
    ] = "sides"
    guns_first: Annotated[bool, Label("Fights", "Guns act before hand-to-hand")] = False
    consciousness_every_wound: Annotated[
        bool, Label("Fights", "A Consciousness roll for every wound below 0")
    ] = False
    # A charge at a ready gun is hit automatically; or the shot is made against Difficulty 1 or 2.
    drop_needs_roll: Annotated[bool, Label("Fights", "Having the drop still takes a roll")] = False
    called_shots: Annotated[bool, Label("Fights", "Called shots")] = False
    shots: Annotated[
        int, Label("Fights", "Shots before an investigator must reload", zero="Only when you say", most=12)
    ] = 0
    lucky_shots: Annotated[bool, Label("Tests", "The group has one lucky shot a case")] = False
    time_outs: Annotated[bool, Label("Recovery", "Time-outs refresh general pools")] = False
    stitches: Annotated[
        int, Label("Tests", "Most Stitches that anyone can hold", zero="No Stitches", most=6)
    ] = 0
    hospital_hours: Annotated[int, Label("Recovery", "Hours in hospital", zero="A day for each point")] = 0
    interval_scenes: Annotated[
        int, Label("Recovery", "Scenes with a core clue in each interval", _with_pools, most=4)
    ] = 1
    improvement_each_session: Annotated[
        int, Label(_BUILDING, "Improvement points for each session", zero="None", most=6)
    ] = 2
    regular_players: Annotated[int, Label(_BUILDING, "Regular players", _with_pools, "Not set", 12)] = 0
    investigative_points: Annotated[
        int, Label(_BUILDING, "Investigative build points", _with_pools, "By the size of the group")
    ] = 0
    general_points: Annotated[
        int, Label(_BUILDING, "General build points", _with_pools, "As the ruleset has it")
    ] = 0
    builds_locked: Annotated[
        bool, Label(_BUILDING, "Builds are locked: players cannot change their own", _every_game)
    ] = False


@cache
def labels() -> dict[str, Label]:
    """Each switch's label, by the switch's name."""
    hints = get_type_hints(Switches, include_extras=True)
    return {name: hints[name].__metadata__[0] for name in Switches.__struct_fields__}
