"""The notes of an improvised scene, and its place on the map."""

from coreclue.model.commands.book import EditScene
from coreclue.model.errors import Refusal
from coreclue.model.events import Remark, SceneImprovised
from coreclue.model.mystery import Mystery
from coreclue.model.names import find, tidy
from coreclue.model.state import State
from coreclue.rules.play import Play, perform
from coreclue.rules.scenes import paragraphs, scene_called


@perform.register
def edit_scene(command: EditScene, play: Play) -> None:
    state = play.state
    scene = scene_called(state, command.scene)
    if scene.id not in state.case.improvised:
        raise Refusal("written_scene", f"{scene.title} is in your notes. Change it there.")
    if command.title:
        others = (
            each.title
            for each in (*state.mystery.scenes, *state.case.improvised.values())
            if each is not scene
        )
        if taken := find(command.title, others):
            raise Refusal("name_taken", f"A scene is called {taken} already. Choose another title.")
        scene = scene.but(title=tidy(command.title))
    if command.notes is not None:
        scene = scene.but(notes=paragraphs(command.notes))
    if command.leads_to is not None:
        scene = scene.but(
            leads_to=tuple(dict.fromkeys(scene_called(state, to).id for to in command.leads_to))
        )
    after = scene_called(state, command.after).id if command.after else ""
    if scene.id in (after, *scene.leads_to):
        raise Refusal("malformed", f"{scene.title} cannot lead to itself. Choose another scene.")
    play.emit(SceneImprovised(scene, after))
    play.emit(Remark("secret", f"You changed the scene {scene.title}."))


def with_improvised(state: State) -> Mystery:
    """The mystery with its improvised scenes, each led to by the scene that it followed."""
    scenes = {scene.id: scene for scene in state.mystery.scenes} | state.case.improvised
    for id, earlier in state.case.follows.items():
        if earlier in scenes:
            scenes[earlier] = scenes[earlier].but(leads_to=(*scenes[earlier].leads_to, id))
    linked = (
        scene.but(leads_to=tuple(id for id in dict.fromkeys(scene.leads_to) if id in scenes))
        for scene in scenes.values()
    )
    return state.mystery.but(scenes=tuple(linked))
