"""A command in, events out. Importing a rule family here is what registers it."""

from coreclue.model.commands import Command
from coreclue.model.errors import Refusal
from coreclue.rules import board, cases, characters, clock, contests, healing, prompts, tests  # noqa: F401
from coreclue.rules.fights import attack, turns  # noqa: F401
from coreclue.rules.play import Play, perform


def authorise(command: Command, by_gm: bool) -> None:
    """Whose character it is, each rule checks as it looks the name up."""
    if by_gm:
        return
    if not command.players:
        raise Refusal("forbidden", "Only the GM can do that.")
    if command.force:
        raise Refusal("forbidden", "Only the GM can overrule the rules.")
    if getattr(command, "difficulty", None) is not None:
        raise Refusal("forbidden", "Only the GM sets a Difficulty.")


def decide(play: Play, command: Command) -> None:
    perform(command, play)
    if not command.aside:
        finish(play)


def finish(play: Play) -> None:
    while play.queued:
        play.queued.pop(0)()
    prompts.sweep(play)
    turns.keep_order(play)
