"""Calling on a Drive: the player follows it for a reward, or resists it at a cost."""

from coreclue.model.attempt import Prompt
from coreclue.model.character import Sheet
from coreclue.model.commands.rolls import Answer
from coreclue.model.commands.setting import CallDrive
from coreclue.model.errors import Refusal
from coreclue.model.events import PromptClosed
from coreclue.model.names import find, listed
from coreclue.model.ruleset import Ruleset
from coreclue.model.setting import DriveCall
from coreclue.model.steps import DriveCalled
from coreclue.rules import attendance, changes, conditions, prompts
from coreclue.rules.play import Play, perform


def drive_of(ruleset: Ruleset, sheet: Sheet) -> str:
    """The Drive that they picked from the game's own, or else the one that they wrote."""
    offered = [name for name, template in ruleset.templates.items() if template.kind == "drive"]
    return next(filter(None, (find(name, offered) for name in sheet.templates)), sheet.drive)


@perform.register
def call_drive(command: CallDrive, play: Play) -> None:
    character, calls = play.named(command.who), play.ruleset.drives
    if not calls:
        raise Refusal("not_in_ruleset", "This game has no rule for Drives. Change a pool by hand instead.")
    if character.foe:
        raise Refusal("malformed", f"{character.name} is a foe. Only an investigator has a Drive.")
    strength = find(command.strength, calls) if command.strength else next(iter(calls))
    if not strength:
        raise Refusal("malformed", f"A call on a Drive is {listed(list(calls), 'or')} in this game.")
    absent = attendance.absence(play.state, character)
    if absent and command.follows is None:
        gone = conditions.gone(play.ruleset, character)
        raise Refusal("cannot_act", absent if gone else f"{absent} Say yourself whether they follow it.")
    play.object("cannot_act", absent or conditions.cannot(play.ruleset, character))
    # A second call takes the place of one that is waiting, so that they never pay twice.
    for prompt in list(play.state.prompts.values()):
        if prompt.kind == "drive" and prompt.who == character.id:
            play.emit(PromptClosed(prompt.id))
    if command.follows is None:
        play.say(f"The GM calls on {character.name}’s Drive.")
        play.ask("drive", character.id, DriveCalled(calls[strength], command.text.strip()))
    else:
        _settle(play, character.id, calls[strength], command.follows)


@prompts.resume.register
def _(called: DriveCalled, play: Play, prompt: Prompt, answer: Answer) -> None:
    _settle(play, prompt.who, called.call, bool(answer.accept))


def _settle(play: Play, who: str, call: DriveCall, follows: bool) -> None:
    play.say(f"{play[who].name} {'follows' if follows else 'resists'} their Drive.")
    play.spotlight(who)
    changes.apply(play, who, call.follow if follows else call.resist)
