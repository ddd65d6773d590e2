"""Refreshes, and the beginnings and ends of sessions and cases."""

from coreclue.model.commands.story import EndCase, EndSession, Refresh
from coreclue.model.events import (
    CaseFlagged,
    CaseOpened,
    EffectLost,
    Ended,
    Marked,
    PromptClosed,
    PushesChanged,
    ScenesOpened,
)
from coreclue.model.mystery import Mystery
from coreclue.model.value import Document
from coreclue.rules import characters, conditions, pools
from coreclue.rules.effects.happening import mark
from coreclue.rules.fights.turns import stop_fighting
from coreclue.rules.one2one import problems
from coreclue.rules.play import Play, perform
from coreclue.rules.scenes import end_scene
from coreclue.rules.timers import clear_timers

_CODA_BEGUN = "coda"


def _living(play: Play) -> list[str]:
    return [character.id for character in play.state.party if not conditions.gone(play.ruleset, character)]


@perform.register
def refresh(command: Refresh, play: Play) -> None:
    for character in play.actors(command.who) or [play[who] for who in _living(play)]:
        usual = [ability for ability in character.ratings if not play.ruleset.goes_below_zero(ability)]
        for ability in [play.ability(character, name) for name in command.abilities] or usual:
            pools.refresh(play, character.id, ability, command.points)


def _reset_pushes(play: Play) -> None:
    for who in _living(play):
        if play[who].pushes != play.ruleset.switches.pushes:
            play.emit(PushesChanged(who, play.ruleset.switches.pushes, told=False))


@perform.register
def end_session(command: EndSession, play: Play) -> None:
    play.emit(Ended("session"))
    mark(play, "session end")
    if play.ruleset.switches.pushes_each_session:
        _reset_pushes(play)
    mark(play, "session start")


@perform.register
def end_case(command: EndCase, play: Play) -> None:
    """Cards have their last word first, and any test that they call for uses the pools as they are."""
    if play.state.case.closing:
        play.object("closing", "The case is closing already, and is waiting on a last choice or test.")
    play.emit(Ended("case"))
    _clear_table(play)
    play.emit(CaseFlagged((), closing=True))
    mark(play, "scenario end")


def close_if_settled(play: Play) -> None:
    if not play.state.case.closing or play.state.prompts:
        return
    if play.ruleset.game == "one-2-one" and _CODA_BEGUN not in play.state.case.flags:
        play.emit(CaseFlagged((_CODA_BEGUN,), closing=True))
        for who in _living(play):
            problems.begin_coda(play, who)
    if not play.state.prompts:
        _close(play)


def _close(play: Play) -> None:
    """Only Continuity cards stay. Every pool goes back to its rating, except the Health of the seriously wounded."""
    kept = play.state.case.flags
    play.emit(CaseFlagged(()))
    _reset_pushes(play)
    for who in _living(play):
        character = play[who]
        for effect, card in character.cards:
            if not card.continuity and f"keep {effect.id}" not in kept:
                play.emit(EffectLost(who, effect))
        for ability, rating in character.ratings.items():
            if not (play.ruleset.track_of(ability) == "health" and character.has("seriously_wounded")):
                pools.set_pool(play, who, ability, rating, "case")
        play.emit(Marked(who, "health_before", None))
        if play.ruleset.game != "standard":
            play.emit(Marked(who, "improvement", character.marks.get("improvement", 0) + 1))


def _clear_table(play: Play) -> None:
    stop_fighting(play)
    for id in list(play.state.prompts):
        play.emit(PromptClosed(id))
    end_scene(play)
    if play.state.case.here:
        play.emit(ScenesOpened(()))


def open_case(play: Play, mystery: Document[Mystery]) -> None:
    """The party carries on as it is. The last case's foes and results stay behind with it."""
    _clear_table(play)
    if play.state.case.closing:
        _close(play)
    clear_timers(play, "", "result")
    for character in list(play.state.characters.values()):
        if character.foe:
            characters.remove(play, character.id)
    play.emit(CaseOpened(play.number("case"), mystery))
    mark(play, "scenario start")
