"""A card's die in the middle of something that cannot pause, such as a Push or a fight's rolls.

The command is decided as far as that die, then taken back and kept in a prompt. The answer decides it again, whole.
"""

from collections.abc import Callable

import msgspec

from coreclue.model.attempt import GM, Prompt
from coreclue.model.commands import Command, decode
from coreclue.model.commands.cards import Push
from coreclue.model.commands.rolls import Answer, Test
from coreclue.model.errors import Refusal
from coreclue.model.events import PromptClosed
from coreclue.model.state import State
from coreclue.model.steps import Interrupted
from coreclue.rules import attendance, prompts
from coreclue.rules.effects.dice import DieWanted, die_key
from coreclue.rules.play import Play, perform

# Others are the GM's own business, which never waits on a player.
_CAN_WAIT = (Answer, Push, Test)


def deciding(play: Play, command: Command, decide: Callable[[], None]) -> None:
    """Decides the command, or else asks for the die that it stopped at."""
    seat = play.seat
    play.interruptible = command.ask and isinstance(command, _CAN_WAIT)
    try:
        decide()
    except DieWanted as wanted:
        closed = [event.id for event in play.events if isinstance(event, PromptClosed)]
        answered = closed[0] if isinstance(command, Answer) else ""
        play.rewind()
        play.act_as(seat, command.force)
        earlier = play.state.prompts[answered].paused if answered else None
        if isinstance(earlier, Interrupted):
            play.emit(PromptClosed(answered))
            held = earlier.but(title=wanted.title, question=wanted.question, faces=play.card_faces)
        else:
            held = Interrupted(
                wanted.title, wanted.question, msgspec.json.encode(command).decode(), play.seat, answered
            )
        play.ask("die", wanted.who, held)


def answered_already(state: State) -> set[str]:
    """The prompts whose answers are held until a die is rolled. No screen shows them meanwhile."""
    return {each.paused.answers for each in state.prompts.values() if isinstance(each.paused, Interrupted)}


@prompts.resume.register
def _(held: Interrupted, play: Play, prompt: Prompt, answer: Answer) -> None:
    command, answerer, ruling = decode(msgspec.json.decode(held.command)), play.seat, play.force
    play.card_faces = held.faces | {die_key(prompt.who, held.title): play.faces[0] if play.faces else None}
    play.act_as(held.seat, command.force)
    play.faces, play.asks = list(command.dice), True
    try:
        perform(command, play)
    except Refusal:
        play.rewind()
        play.emit(PromptClosed(prompt.id))
        play.say(f"Things have changed, so what was waiting on {held.title} is called off.")
    play.act_as(answerer, ruling)


@prompts.overtaken.register
def _(held: Interrupted, state: State, prompt: Prompt) -> bool:
    gone = held.seat not in (GM, *state.characters) or (held.answers and held.answers not in state.prompts)
    return bool(gone or attendance.absence(state, state.characters[prompt.who]))
