"""Growing between cases, and changing optional rules."""

import msgspec

from coreclue.model.character import Character
from coreclue.model.commands.cards import Improve, SetSwitch
from coreclue.model.errors import Refusal
from coreclue.model.events import CharacterSet, Marked, PushesChanged, RatingChanged, RulesetChosen
from coreclue.model.names import counted, find, listed, tidy
from coreclue.model.ruleset import Ability, Switches
from coreclue.model.value import Document
from coreclue.rules import pools
from coreclue.rules.effects import standing
from coreclue.rules.play import Play, perform

TICKS_FOR_A_DIE = 3
MOST_DICE = 3
MOST_NERVE = 4


@perform.register
def improve(command: Improve, play: Play) -> None:
    character = play.actor(command.who)
    if command.custom and not play.ruleset.known(command.ability):
        made_up = Ability(tidy(command.ability), "investigative", "Interpersonal")
        play.emit(RulesetChosen(Document(play.ruleset.but(catalogue=(*play.ruleset.catalogue, made_up)))))
    ruleset, ability = play.ruleset, play.ability(character, command.ability)
    investigative = ruleset.ability(ability).investigative
    cost, banked = (
        2 if investigative and ruleset.game == "quickshock" else 1,
        character.marks.get("improvement", 0),
    )
    if cost > banked:
        play.object(
            "not_enough_points",
            f"That takes {counted(cost, 'Improvement point')}, and {character.name} has {banked}.",
        )
    play.object(
        "card_forbids",
        standing.objection(play.state, character, "improvement", ability, f"improve {ability}"),
    )
    if investigative and ruleset.game != "standard":
        _check_new(play, character, ability)
    play.emit(Marked(character.id, "improvement", max(banked - cost, 0)))
    play.emit(Marked(character.id, "improved", character.marks.get("improved", 0) + cost))
    if ruleset.game == "one-2-one" and not investigative and not _tick(play, character.id, ability):
        return
    play.emit(RatingChanged(character.id, ability, play.rating(character.id, ability) + 1))
    pools.change_pool(play, character.id, ability, 1, "case")


def _check_new(play: Play, character: Character, ability: str) -> None:
    if character.rating(play.ruleset, ability):
        raise Refusal("has_it", f"{character.name} has {ability} already.")
    if holders := [other.name for other in play.state.party if other.rating(play.ruleset, ability)]:
        play.object("needs_consent", f"{ability} is {listed(holders)}’s. If they agree, the GM can allow it.")


def _tick(play: Play, who: str, ability: str) -> bool:
    """True when the ticks have made a die."""
    character, nerve = play[who], play.ruleset.one_two_one.nerve
    if play.rating(who, ability) >= MOST_DICE:
        play.object("at_most", f"No ability goes above {MOST_DICE} dice.")
    if play.ruleset.among(ability, nerve) and sum(play.rating(who, each) for each in nerve) >= MOST_NERVE:
        play.object("at_most", f"{listed(nerve)} have at most {MOST_NERVE} dice between them.")
    ticks = (character.ticks.get(ability, 0) + 1) % TICKS_FOR_A_DIE
    play.emit(CharacterSet(character.but(ticks=character.ticks | {ability: ticks})))
    play.say(f"{character.name} ticks {ability}: {ticks or TICKS_FOR_A_DIE} of {TICKS_FOR_A_DIE}.")
    return ticks == 0


@perform.register
def set_switch(command: SetSwitch, play: Play) -> None:
    ruleset, value = play.ruleset, command.value
    if command.switch == "challenge_table" and not (
        value := find(str(value), ruleset.quickshock.challenge_tables) or ""
    ):
        tables = listed(list(ruleset.quickshock.challenge_tables), "or")
        raise Refusal(
            "malformed",
            f"The challenge table is one of {tables}." if tables else "This game has no challenge tables.",
        )
    try:
        switches = msgspec.convert(
            msgspec.structs.asdict(ruleset.switches) | {command.switch: value}, Switches
        )
    except msgspec.ValidationError:
        raise Refusal(
            "malformed",
            f"{command.switch} is {'a number' if command.switch == 'pushes' else 'true or false'}.",
        ) from None
    if not switches.pushes and ruleset.game != "standard":
        raise Refusal("malformed", "This game cannot be played without Pushes.")
    play.emit(RulesetChosen(Document(ruleset.but(switches=switches))))
    play.say(
        f"A rule changes: {command.switch.replace('_', ' ')} is now {'on' if value is True else 'off' if value is False else value}."
    )
    for character in play.state.party if switches.pushes != ruleset.switches.pushes else ():
        play.emit(PushesChanged(character.id, switches.pushes, told=False))
