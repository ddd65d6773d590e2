"""Refreshes in the middle of a case, and the stores and modifiers that a player keeps."""

from coreclue.model.commands.standard import AddModifier, Assign, TimeOut
from coreclue.model.commands.story import Refresh
from coreclue.model.effect import Card, Condition, Rule
from coreclue.model.errors import Refusal
from coreclue.model.events import RatingChanged
from coreclue.model.names import listed, tidy
from coreclue.rules import clock, conditions, pools
from coreclue.rules.effects import hand
from coreclue.rules.healing import needs_stabilizing
from coreclue.rules.play import Play, perform
from coreclue.rules.timers import HOUR

TIME_OUT_POOLS = 4
TIME_OUT_WAIT = 2
TIME_OUT_LASTS = 2 * HOUR


@perform.register
def refresh(command: Refresh, play: Play) -> None:
    """A whew is 2 points of Stability; a breakpoint is all of "Investigative"."""
    groups = tuple(name for name in command.abilities if name in ("Investigative", "General"))
    for character in play.actors(command.who) or conditions.living(play.state):
        named = [play.ability(character, name) for name in command.abilities if name not in groups]
        usual = [
            a
            for a in character.ratings
            if not play.ruleset.goes_below_zero(a) and play.ruleset.among(a, groups)
        ]
        for ability in named + (usual if groups or not named else []):
            pools.refresh(play, character.id, ability, command.points)


@perform.register
def time_out(command: TimeOut, play: Play) -> None:
    character, scenes = play.actor(command.who), len(play.state.case.intervals)
    abilities = list(dict.fromkeys(play.ability(character, name) for name in command.abilities))
    if not abilities:
        raise Refusal("malformed", "Name the abilities to refresh.")
    play.object("not_in_ruleset", None if play.ruleset.switches.time_outs else "This game has no time-outs.")
    play.object("cannot_act", conditions.cannot(play.ruleset, character))
    play.object(
        "too_many",
        f"A time-out refreshes {TIME_OUT_POOLS} pools at most." if len(abilities) > TIME_OUT_POOLS else None,
    )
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
    """A player can start these hours, so they must not run out anyone's life unawares."""
    if play.state.fight:
        play.object("not_safe", "A time-out takes two quiet hours, and a fight is going on.")
    for patient in conditions.living(play.state):
        if needs_stabilizing("health", patient):
            play.object(
                "not_safe", f"A time-out takes two hours, and {patient.name} needs stabilizing first."
            )
    clock.wait(play, TIME_OUT_LASTS)


@perform.register
def assign(command: Assign, play: Play) -> None:
    character = play.actor(command.who)
    ability = play.ability(character, command.ability)
    if not play.ruleset.ability(ability).never_refreshes or ": " in ability:
        raise Refusal("wrong_choice", f"{ability} is not an ability whose points go into contacts or covers.")
    store = character.own(play.ruleset, f"{ability}: {command.name}") or f"{ability}: {tidy(command.name)}"
    pools.pay(play, character.id, ability, command.points)
    play.emit(RatingChanged(character.id, store, play.rating(character.id, store) + command.points))
    pools.change_pool(play, character.id, store, command.points, "case")


@perform.register
def add_modifier(command: AddModifier, play: Play) -> None:
    """It is a perk in their hand, which they switch on when it applies."""
    character = play.actor(command.who)
    if not command.by or not (command.when or command.abilities):
        raise Refusal("malformed", 'A modifier needs a size, and either "when" or "abilities".')
    if not command.when and not play.by_gm:
        raise Refusal("forbidden", "Only the GM can give a boost.")
    abilities = tuple(play.ability(character, name) for name in command.abilities)
    sought = tuple(name for name in abilities if play.ruleset.ability(name).investigative)
    when = Condition(fact=tidy(command.when)) if command.when else None
    rules = [Rule(refund=abs(command.by), of=sought, when=when)] if sought else []
    rules += (
        [Rule(modify=command.by, of=tuple(a for a in abilities if a not in sought), when=when)]
        if len(abilities) > len(sought) or not abilities
        else []
    )
    title = tidy(command.when).capitalize() if command.when else f"Boosted {listed(abilities)}"
    hand.deal(play, character.id, Card(title, "perk", tuple(rules), continuity=True))
