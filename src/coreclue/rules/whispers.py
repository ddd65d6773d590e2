"""Private messages between the GM and one player, whose investigator may be dead or away."""

from coreclue.model.commands.story import Whisper
from coreclue.model.errors import Refusal
from coreclue.model.events import Whispered
from coreclue.model.state import PrivateWord
from coreclue.rules.play import Play, perform


@perform.register
def whisper(command: Whisper, play: Play) -> None:
    character = play.actor(command.who)
    if character.foe:
        raise Refusal("malformed", f"{character.name} is a foe, and has no player to hear it.")
    word = PrivateWord(play.number(f"word-{character.id}"), play.by_gm, command.text.strip())
    play.emit(Whispered(character.id, word))
