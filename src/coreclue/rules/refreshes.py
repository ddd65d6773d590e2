"""Refreshes in the middle of a case: the GM's, and time-outs."""

from coreclue.model.commands.standard import TimeOut
from coreclue.model.commands.story import Refresh
from coreclue.model.errors import Refusal
from coreclue.rules import clock, conditions, pools
from coreclue.rules.healing import needs_stabilizing
from coreclue.rules.play import Play, perform
from coreclue.rules.timers import HOUR

TIME_OUT_POOLS = 4
TIME_OUT_WAIT = 2
TIME_OUT_LASTS = 2 * HOUR


@perform.register
def refresh(command: Refresh, play: Play) -> None:
    """Refreshes the pools named, or all but the harm tracks. "Investigative" and "General" name every pool of that kind."""
    groups = tuple(name for name in command.abilities if name in ("Investigative", "General"))
    for character in play.actors(command.who) or conditions.living(play.state):
        named = [play.ability(character, name) for name in command.abilities if name not in groups]
        usual = [
            a
            for a in (character.ratings if groups or not named else ())
            if not play.ruleset.goes_below_zero(a) and play.ruleset.among(a, groups)
        ]
        for ability in named + usual:
            pools.refresh(play, character.id, ability, command.points)


@perform.register
def time_out(command: TimeOut, play: Play) -> None:
    character, scenes = play.actor(command.who), len(play.state.case.intervals)
    abilities = list(dict.fromkeys(play.ability(character, name) for name in command.abilities))
    if not abilities:
        raise Refusal("malformed", "Name the abilities to refresh.")
    if not play.ruleset.switches.time_outs:
        play.object("not_in_ruleset", "This game has no time-outs.")
    play.object("cannot_act", conditions.cannot(play.ruleset, character))
    if len(abilities) > TIME_OUT_POOLS:
        play.object("too_many", f"A time-out refreshes {TIME_OUT_POOLS} pools at most.")
    for ability in abilities:
        if not play.ruleset.is_everyday(ability):
            play.object("wrong_choice", f"A time-out cannot refresh {ability}.")
    if (last := character.marks.get("time_out")) and scenes < last - 1 + TIME_OUT_WAIT:
        play.object(
            "too_soon", f"{character.name}’s next time-out comes after two more scenes with a core clue."
        )
    # Those who rest between the same two core clues do it together.
    joins_in = any(other.marks.get("time_out") == scenes + 1 for other in play.state.party)
    play.mark(character.id, "time_out", scenes + 1)
    play.tell(character.id, f"{character.name} takes a time-out.")
    if not (joins_in or character.foe):
        _rest_quietly(play)
    for ability in abilities:
        pools.refresh(play, character.id, ability)


def _rest_quietly(play: Play) -> None:
    """Passes a time-out's hours. Refused in a fight or while someone bleeds, since a player can start them."""
    if play.state.fight:
        play.object("not_safe", "A time-out takes two quiet hours, and a fight is going on.")
    for patient in conditions.living(play.state):
        if needs_stabilizing("health", patient):
            play.object(
                "not_safe", f"A time-out takes two hours, and {patient.name} needs stabilizing first."
            )
    clock.wait(play, TIME_OUT_LASTS)
