"""What a spell as someone else does: their gear vanishes, and afterwards some of what they know can change."""

from coreclue.model.character import Character
from coreclue.model.commands.standard import MovePoint
from coreclue.model.errors import Refusal
from coreclue.model.events import GearVanished, PoolChanged, RatingChanged
from coreclue.model.names import alphabetical
from coreclue.model.ruleset import Ruleset
from coreclue.rules import conditions
from coreclue.rules.play import Play, perform


def follow_gear(play: Play, who: str, gained: bool) -> None:
    """Takes their gear as such a condition is gained, and gives it back as it is lost."""
    character = play[who]
    if gained:
        if gear := [effect.id for effect, card in character.hand if card.deck == "gear"]:
            play.emit(GearVanished(who, (*gear, *(each.id for each in character.vanished))))
            play.tell(who, f"All of {character.name}’s gear vanishes.")
    elif character.vanished:
        play.emit(GearVanished(who, ()))
        play.tell(who, f"{character.name}’s gear is back.")


def movable(character: Character) -> int:
    return character.marks.get("movable", 0)


def destinations(ruleset: Ruleset) -> list[str]:
    return sorted(
        (each.name for each in map(ruleset.ability, ruleset.abilities) if each.investigative),
        key=alphabetical,
    )


@perform.register
def move_point(command: MovePoint, play: Play) -> None:
    """Moves a point of rating. If it has been spent this case, it arrives spent."""
    character = play.actor(command.who)
    who, (source, to) = (
        character.id,
        (play.ability(character, name, False) for name in (command.source, command.to)),
    )
    if source == to or not all(play.ruleset.ability(name).investigative for name in (source, to)):
        raise Refusal("wrong_choice", "A point moves from one investigative ability to another.")
    if not play.rating(who, source):
        raise Refusal("not_enough_points", f"{character.name} has no {source}.")
    if not movable(character) or conditions.gone(play.ruleset, character):
        play.object("used_up", f"{character.name} has no points to move.")
    play.tell(who, f"{character.name} moves a point from {source} to {to}.")
    play.mark(who, "movable", max(movable(character) - 1, 0) or None)
    unspent = play.pool(who, source) > 0
    for ability, by in ((source, -1), (to, 1)):
        play.emit(RatingChanged(who, ability, play.rating(who, ability) + by))
        if unspent:
            play.emit(PoolChanged(who, ability, play.pool(who, ability) + by, "case"))
