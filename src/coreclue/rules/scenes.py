"""Entering and leaving scenes."""

import re

from coreclue.model.commands.story import EnterScene, LeaveScene, SignalScene
from coreclue.model.errors import Refusal
from coreclue.model.events import ChaseChanged, Remark, SceneImprovised, ScenesOpened
from coreclue.model.mystery import Block, Scene, Span
from coreclue.model.names import did_you_mean, find, tidy
from coreclue.model.state import State
from coreclue.rules import attendance, conditions, counters, hospital, reactions, wounds
from coreclue.rules.effects.happening import mark
from coreclue.rules.play import Play, perform

BETWEEN_SESSIONS = "between sessions"


def _titles(state: State) -> dict[str, Scene]:
    scenes = (*state.mystery.scenes, *state.case.improvised.values())
    return {scene.title: scene for scene in reversed(scenes)}


def _look_up(state: State, title: str) -> Scene | None:
    """The scene with this id or title."""
    titles = _titles(state)
    return state.scene(title) or titles.get(find(title, titles) or "")


def scene_called(state: State, title: str, advice: str = "") -> Scene:
    if scene := _look_up(state, title):
        return scene
    raise Refusal(
        "unknown_scene", f'No scene is called "{title}".{did_you_mean(title, _titles(state))}{advice}'
    )


def paragraphs(notes: str) -> tuple[Block, ...]:
    texts = filter(None, map(str.strip, re.split(r"\n\s*\n", notes)))
    return tuple(Block("paragraph", (Span(text),)) for text in texts)


@perform.register
def enter_scene(command: EnterScene, play: Play) -> None:
    if command.improvise and not _look_up(play.state, command.scene):
        play.emit(
            SceneImprovised(
                Scene(play.number("gm-scene"), tidy(command.scene), notes=paragraphs(command.notes))
            )
        )
    elif command.notes.strip():
        raise Refusal(
            "malformed", "These notes are for a new, improvised scene. Give it a title that no scene has."
        )
    scene = scene_called(play.state, command.scene, " You can improvise one.")
    case, here = play.state.case, play.state.case.here
    if not command.alongside and scene.id not in here:
        end_scene(play)
    others = tuple(id for id in here if id != scene.id) if command.alongside else ()
    play.emit(ScenesOpened((*others, scene.id)))
    if set(here) - set(play.state.case.here):
        attendance.leave_foes_behind(play)
    play.flag(BETWEEN_SESSIONS, raised=False)
    if "reaction" in scene.types:
        reactions.note_played(play)
    if case.ended and not case.closing:
        mark(play, "scenario start")


@perform.register
def leave_scene(command: LeaveScene, play: Play) -> None:
    scene = scene_called(play.state, command.scene)
    if scene.id not in play.state.case.here:
        raise Refusal("not_here", f"{scene.title} is not open.")
    if len(play.state.case.here) == 1:
        end_scene(play)
    play.emit(ScenesOpened(tuple(id for id in play.state.case.here if id != scene.id)))
    attendance.leave_foes_behind(play)


def end_scene(play: Play) -> None:
    """Ends what lasts only for a scene: the cap on Stability losses, brief conditions and being unconscious."""
    wounds.end_incident(play)
    conditions.lapse(play, "scene")
    if play.state.chase and play.state.chase.over:
        play.emit(ChaseChanged(None))
    if not play.state.fight:
        conditions.lapse_brief(play)
    if play.state.case.here:
        mark(play, "scene end")
        counters.reset(play, "scene")
    for character in list(play.state.characters.values()):
        play.mark(character.id, "scene_loss", None)
        stunned = f"wake:{character.id}:" in play.state.timers
        if not character.foe and not stunned and not conditions.gone(play.ruleset, character):
            conditions.lose(play, character.id, "unconscious")
    hospital.admit_the_stabilized(play)


@perform.register
def signal_scene(command: SignalScene, play: Play) -> None:
    play.emit(Remark("said", "Scene! There is nothing more to find here."))
