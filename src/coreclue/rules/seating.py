"""Where the players sit, and who arrived last. The roster's order is the seating order, from left to right."""

from coreclue.model.character import Character
from coreclue.model.commands.standard import Seat
from coreclue.model.errors import Refusal
from coreclue.model.events import Seated
from coreclue.model.names import listed
from coreclue.model.state import State
from coreclue.rules.play import Play, perform


def seat_of(state: State, who: str) -> int:
    """An investigator's place from the left, counting from 1. A foe has 0."""
    return next((place for place, each in enumerate(state.party, 1) if each.id == who), 0)


def arrival(state: State, character: Character) -> tuple[int, int]:
    """Sorts players by when they came tonight. Those who were on time count as arriving in seating order."""
    return character.marks.get("late", 0), seat_of(state, character.id)


@perform.register
def seat(command: Seat, play: Play) -> None:
    named = play.actors(command.order)
    if not named or any(each.foe for each in named):
        raise Refusal(
            "malformed", "Name the investigators in the order that their players sit, from the left."
        )
    play.emit(Seated(tuple(each.id for each in named)))
    play.say(f"Seated from left to right: {listed([each.name for each in play.state.party])}.")
