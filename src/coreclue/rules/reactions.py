"""Antagonist Reactions: which are due, and playing or dismissing them. Only the GM learns of any of it.

A reaction is a row of her table of reactions, or a scene of that type.
"""

import re

from coreclue.model.commands.cards import DismissReactions, PlayReaction
from coreclue.model.events import Remark
from coreclue.model.mystery import Reaction
from coreclue.model.names import look_up
from coreclue.model.state import State
from coreclue.model.value import Value
from coreclue.rules.play import Play, perform
from coreclue.rules.timers import HOUR

# Flags of the case, which stay until a reaction is played or the offer is dismissed.
TOOK_TIME = "reaction"
TIME_PASSED = "time passed"
_TAKING_TIME = re.compile(r"\btak(?:es?|en|ing) time\b", re.I)


class Due(Value):
    why: str
    # The ids of rows of the table, and of scenes.
    rows: tuple[str, ...]
    scenes: tuple[str, ...]


def is_played(state: State, row: Reaction) -> bool:
    return f"played {row.id}" in state.case.flags


def due(state: State) -> Due | None:
    """The reactions to offer now: all that are unplayed once time has gone by, or else those set off."""
    case = state.case
    if case.ended:
        return None
    rows = [row for row in state.mystery.reactions if not is_played(state, row)]
    scenes = [s.id for s in state.mystery.scenes if "reaction" in s.types and s.id not in case.entered]
    if TOOK_TIME in case.flags or (TIME_PASSED in case.flags and (rows or scenes)):
        rows.sort(key=lambda row: not (_TAKING_TIME.search(row.trigger) or _is_set_off(state, row)))
        cause = "The detective has Taken Time" if TOOK_TIME in case.flags else "Time has passed"
        return Due(f"{cause}, so the other side can act.", tuple(row.id for row in rows), tuple(scenes))
    led_to = {id for entered in case.entered if (scene := state.scene(entered)) for id in scene.leads_to}
    set_off = Due(
        "What they have done could provoke the other side.",
        tuple(row.id for row in rows if _is_set_off(state, row) and _dismissed(row.id) not in case.flags),
        tuple(id for id in scenes if id in led_to and _dismissed(id) not in case.flags),
    )
    return set_off if set_off.rows or set_off.scenes else None


def _dismissed(id: str) -> str:
    return f"dismissed {id}"


def _is_set_off(state: State, row: Reaction) -> bool:
    """Whether its trigger names a scene that they have entered or a handout that they have been shown."""
    shown = {item.source for item in state.case.board.values()}
    titles = [scene.title for id in state.case.entered if (scene := state.scene(id))]
    titles += [handout.title for handout in state.mystery.handouts if handout.id in shown]
    trigger = f" {_words(row.trigger)} "
    return any(f" {words} " in trigger for title in titles if (words := _words(title).removeprefix("the ")))


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))


def note_time_passing(play: Play, minutes: int) -> None:
    """An hour or more gives the other side time to act."""
    if minutes >= HOUR:
        play.flag(TIME_PASSED)


def note_played(play: Play, row: Reaction | None = None) -> None:
    """Withdraws the offer that time brought, since a reaction (this row, or a scene) is being played."""
    play.flag(TOOK_TIME, TIME_PASSED, raised=False)
    if row:
        play.flag(f"played {row.id}")


@perform.register
def play_reaction(command: PlayReaction, play: Play) -> None:
    known = {name: row for row in play.state.mystery.reactions for name in (row.trigger, row.id)}
    row = look_up(command.reaction, known, "reaction")
    play.emit(Remark("secret", f"Antagonist Reaction: {row.text}"))
    note_played(play, row)


@perform.register
def dismiss_reactions(command: DismissReactions, play: Play) -> None:
    """Those that were set off are offered again only when time passes."""
    play.emit(Remark("secret", "The other side makes no move."))
    play.flag(TOOK_TIME, TIME_PASSED, raised=False)
    if offered := due(play.state):
        play.flag(*map(_dismissed, (*offered.rows, *offered.scenes)))
