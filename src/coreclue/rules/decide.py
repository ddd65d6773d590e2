"""A command in, events out. Importing a rule family here is what registers it."""

from coreclue.model.commands import Command
from coreclue.model.errors import Refusal
from coreclue.model.events import QuickFightChanged
from coreclue.model.system import SYSTEMS
from coreclue.rules import (
    ability_tests,  # noqa: F401
    advantages,  # noqa: F401
    board,  # noqa: F401
    book,  # noqa: F401
    cases,
    characters,  # noqa: F401
    chases,
    clock,  # noqa: F401
    contests,  # noqa: F401
    counter_tests,  # noqa: F401
    dedicated,
    drives,  # noqa: F401
    hazards,  # noqa: F401
    healing,  # noqa: F401
    house_rules,  # noqa: F401
    improvement,  # noqa: F401
    improvised_scenes,  # noqa: F401
    items,  # noqa: F401
    made_up,  # noqa: F401
    overrides,  # noqa: F401
    pipe_clues,  # noqa: F401
    prompts,
    rebuilding,  # noqa: F401
    refreshes,  # noqa: F401
    seating,  # noqa: F401
    showdowns,
    stitches,  # noqa: F401
    subsuming,  # noqa: F401
    timeline,  # noqa: F401
    toll_tests,  # noqa: F401
    whispers,  # noqa: F401
)
from coreclue.rules.corkboard import arranging, wall  # noqa: F401
from coreclue.rules.effects import (  # noqa: F401
    answers,
    card_actions,
    clocks,
    commands,
    hand,
    harm_actions,
    interruptions,
    lending,
    point_actions,
    roll_actions,
)
from coreclue.rules.fights import attack, manoeuvres, turns  # noqa: F401
from coreclue.rules.one2one import rolling, training  # noqa: F401
from coreclue.rules.play import Play, perform
from coreclue.rules.quickshock import brawls, commitments, fights, planning  # noqa: F401


def authorise(command: Command, by_gm: bool) -> None:
    """Refuses what a player may never send. Each rule checks whose character it is as it looks the name up."""
    if by_gm:
        return
    if not command.players:
        raise Refusal("forbidden", "Only the GM can do that.")
    if command.force:
        raise Refusal("forbidden", "Only the GM can overrule the rules.")
    if getattr(command, "difficulty", None) is not None or getattr(command, "trivial", False):
        raise Refusal("forbidden", "Only the GM sets a Difficulty, or says that a test does not matter.")


def decide(play: Play, command: Command) -> None:
    if command.game_needed and (needed := SYSTEMS[command.game_needed]) is not play.ruleset.system:
        raise Refusal(
            "not_in_ruleset",
            f"“{command.__doc__}” belongs to {needed.title}, and this game is {play.ruleset.system.title}.",
        )
    play.asks = command.ask
    interruptions.deciding(play, command, lambda: _decide(play, command))


def _decide(play: Play, command: Command) -> None:
    counting = clocks.next_due(play.state, "table_minutes") is not None
    perform(command, play)
    if not command.aside:
        cases.note_play(play)
        clocks.count_table_time(play, counting)
        finish(play)


def finish(play: Play) -> None:
    """Carries on with whatever was waiting only on this command."""
    while play.queued:
        play.queued.pop(0)()
    prompts.sweep(play)
    hand.settle_finals(play)
    if commitments.all_in(play):
        fight = commitments.current(play)
        if not fight.turns:
            play.emit(QuickFightChanged(None))
        else:
            (brawls if fight.defence else fights).resolve(play)
    showdowns.settle_if_ready(play)
    chases.keep_going(play)
    brawls.call_guilt_tests(play)
    cases.close_if_settled(play)
    turns.keep_order(play)
    prompts.sweep(play)
    dedicated.release(play)
    # The last thing that it waited on may have been for someone who is away.
    cases.close_if_settled(play)
