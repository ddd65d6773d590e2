"""Counts of what happened in the runs. They are whole numbers, so any order and any number of cores gives the same sum."""

from collections import Counter
from dataclasses import dataclass, field, fields
from typing import Literal

from coreclue.model.character import Character
from coreclue.model.effect import DeckName
from coreclue.model.state import State
from coreclue.rules.effects.evaluate import PUSHES, count

# They finish with everyone standing, or not; lose the last fight or all go down; or run out of leads.
Ending = Literal["clean", "costly", "beaten", "stuck"]
Moment = Literal["clues", "tests", "care"]

CARDS: dict[str, DeckName] = {"Injuries": "injury", "Shocks": "shock", "Problems": "problem", "Edges": "edge"}


@dataclass
class Tally:
    # By style and ending; and by style, the runs in which someone went down.
    endings: Counter[tuple[str, Ending]] = field(default_factory=Counter)
    someone_down: Counter[str] = field(default_factory=Counter)
    # By scene: the runs that played it, the sum of its places in them, the harm done, and runs that stalled there.
    visits: Counter[str] = field(default_factory=Counter)
    places: Counter[str] = field(default_factory=Counter)
    harm: Counter[str] = field(default_factory=Counter)
    down_in: Counter[str] = field(default_factory=Counter)
    stuck_at: Counter[str] = field(default_factory=Counter)
    # By scene and measure: the party's total as it ends.
    left: Counter[tuple[str, str]] = field(default_factory=Counter)
    # By investigator and measure: what they have on reaching a Conclusion.
    at_finale: Counter[tuple[str, str]] = field(default_factory=Counter)
    # By investigator: the runs in which they went down, their moments, and the runs in which they had none.
    down: Counter[str] = field(default_factory=Counter)
    moments: Counter[tuple[str, Moment]] = field(default_factory=Counter)
    overlooked: Counter[str] = field(default_factory=Counter)
    found: Counter[str] = field(default_factory=Counter)
    not_played: Counter[str] = field(default_factory=Counter)
    # "finales" reached, those reached with someone "down before finale", and "commands" played.
    totals: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        for each in fields(self):
            getattr(self, each.name).update(getattr(other, each.name))


def levels(state: State, character: Character) -> dict[str, int]:
    """Everything of theirs that a case can use up or pile on: general pools, Pushes and cards."""
    ruleset, system = state.ruleset, state.ruleset.system
    abilities = ((ruleset.ability(name), pool) for name, pool in character.pools.items())
    found = (
        {} if system.dice_ratings else {each.name: pool for each, pool in abilities if not each.investigative}
    )
    if ruleset.switches.pushes:
        found[PUSHES] = character.pushes
    held = ("Injuries", "Shocks") if system.harm_cards else ("Problems", "Edges") if system.solo else ()
    return found | {name: count(character, CARDS[name]) for name in held}
