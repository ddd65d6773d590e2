"""Clues that are found early and matter later: when each is due, and reminding the players of it."""

from coreclue.model.commands.story import Recall
from coreclue.model.errors import Refusal
from coreclue.model.events import Posted, Remark, Withdrawn
from coreclue.model.mystery import Clue
from coreclue.model.names import shortened
from coreclue.model.state import State
from coreclue.rules.clues import clue_called, scene_of
from coreclue.rules.play import Play, perform


def due(state: State) -> list[str]:
    """The ids of found pipe clues whose scene has come, and which have not been put before the players in it."""
    case, written = state.case, state.mystery.clue_by_id
    shown = {item.source for item in case.board.values() if item.scene in case.here}
    found = (written[id] for id, each in case.found.items() if id in written and not each.pending)
    return [
        clue.id
        for clue in found
        if _is_pipe(state, clue)
        and clue.id not in shown
        and scene_of(state, clue) not in case.here
        and not _pays_off_in(state, clue).isdisjoint(case.here)
    ]


def _is_pipe(state: State, clue: Clue) -> bool:
    scene = state.scene(clue.scene)
    return "pipe" in clue.tags or bool(scene and "pipe" in scene.types)


def _pays_off_in(state: State, pipe: Clue) -> set[str]:
    """The scenes that it leads to, or whose clues need it or reveal the same thing. With none, the conclusions."""
    later = (
        scene_of(state, clue)
        for clue in state.mystery.clues
        if pipe.id in clue.needs or not set(pipe.reveals).isdisjoint(clue.reveals)
    )
    linked = {*pipe.leads_to, *later} - {scene_of(state, pipe)}
    return linked or {scene.id for scene in state.mystery.scenes if "conclusion" in scene.types}


@perform.register
def recall(command: Recall, play: Play) -> None:
    """Brings it back to the top of the board, in the words that were shared and for the same readers."""
    clue, here = clue_called(play.state, command.clue), play.state.case.here
    copies = [item for item in play.state.case.board.values() if item.source == clue.id]
    if not copies:
        raise Refusal("not_shared", "That clue is not on the case board. Share it first.")
    play.emit(Remark("secret", f"Reminded them: {shortened(copies[0].text, 80)}"))
    for old in copies:
        play.emit(Withdrawn(old.id))
        id, replaces = play.number(f"item-{old.to or 'all'}"), (old.id, *old.replaces)
        play.emit(Posted(old.but(id=id, replaces=replaces, scene=here[-1] if here else "", recalled=True)))
