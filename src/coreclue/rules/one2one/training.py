"""Once a case, a detective may reveal training with one more vehicle, and with one more heavy machine."""

from coreclue.model.character import Character
from coreclue.model.commands.cards import RevealTraining
from coreclue.model.errors import Refusal
from coreclue.model.events import CharacterSet
from coreclue.model.names import listed, tidy
from coreclue.model.state import State
from coreclue.rules import attendance
from coreclue.rules.play import Play, perform


def _used(state: State, character: Character, ability: str) -> str:
    return f"training {character.id} {state.ruleset.identity(ability)}"


def unrevealed(state: State, character: Character) -> dict[str, str]:
    """The abilities that they can still use this way in this case, each with the kind of thing that it covers."""
    return {
        ability: kind
        for ability, kind in state.ruleset.one_two_one.training.items()
        if character.rating(state.ruleset, ability)
        and _used(state, character, ability) not in state.case.flags
    }


@perform.register
def reveal_training(command: RevealTraining, play: Play) -> None:
    detective, known = play.actor(command.who), play.ruleset.one_two_one.training
    ability = play.ability(detective, command.ability)
    if not any(play.ruleset.same(ability, each) for each in known):
        raise Refusal(
            "wrong_choice", f"Training is revealed with {listed(list(known), 'or') or 'no ability here'}."
        )
    play.object("cannot_act", attendance.absence(play.state, detective))
    if not play.rating(detective.id, ability):
        play.object("cannot_act", f"{detective.name} has no {ability}.")
    if (used := _used(play.state, detective, ability)) in play.state.case.flags:
        play.object(
            "used_up", f"{detective.name} has revealed training in {ability} once in this case already."
        )
    play.flag(used)
    named = (*detective.specialities.get(ability, ()), tidy(command.name))
    play.emit(CharacterSet(detective.but(specialities=detective.specialities | {ability: named})))
    play.say(f"It turns out that {detective.name} can handle this: {named[-1]}.")
