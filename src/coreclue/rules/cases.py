"""Refreshes, and the beginnings and ends of sessions and cases."""

from coreclue.model.commands.story import EndCase, EndSession, Refresh
from coreclue.model.events import CaseOpened, Ended, Marked, PromptClosed, ScenesOpened
from coreclue.model.mystery import Mystery
from coreclue.model.value import Document
from coreclue.rules import characters, conditions, pools
from coreclue.rules.fights.turns import stop_fighting
from coreclue.rules.play import Play, perform
from coreclue.rules.scenes import end_scene
from coreclue.rules.timers import clear_timers


@perform.register
def refresh(command: Refresh, play: Play) -> None:
    living = [character for character in play.state.party if not conditions.gone(play.ruleset, character)]
    for character in play.actors(command.who) or living:
        usual = [ability for ability in character.ratings if not play.ruleset.track_of(ability)]
        for ability in [play.ability(character, name) for name in command.abilities] or usual:
            pools.refresh(play, character.id, ability, command.points)


@perform.register
def end_session(command: EndSession, play: Play) -> None:
    play.emit(Ended("session"))


@perform.register
def end_case(command: EndCase, play: Play) -> None:
    """Every pool goes back to its rating, except the Health of someone still seriously wounded."""
    play.emit(Ended("case"))
    _clear_table(play)
    for character in play.state.party:
        if conditions.gone(play.ruleset, character):
            continue
        for ability, rating in character.ratings.items():
            if not (play.ruleset.track_of(ability) == "health" and character.has("seriously_wounded")):
                pools.set_pool(play, character.id, ability, rating, "case")
        play.emit(Marked(character.id, "health_before", None))


def _clear_table(play: Play) -> None:
    stop_fighting(play)
    end_scene(play)
    for id in list(play.state.prompts):
        play.emit(PromptClosed(id))
    if play.state.case.here:
        play.emit(ScenesOpened(()))


def open_case(play: Play, mystery: Document[Mystery]) -> None:
    """The party carries on as it is. The last case's foes and results stay behind with it."""
    _clear_table(play)
    clear_timers(play, "", "result")
    for character in list(play.state.characters.values()):
        if character.foe:
            characters.remove(play, character.id)
    play.emit(CaseOpened(play.number("case"), mystery))
