"""Refreshes, and the beginnings and ends of sessions and cases."""

from coreclue.model.commands.story import EndCase, EndSession
from coreclue.model.events import (
    CaseFlagged,
    CaseOpened,
    EffectLost,
    Ended,
    PromptClosed,
    PushesChanged,
    ScenesOpened,
    ShowdownChanged,
)
from coreclue.model.mystery import Mystery
from coreclue.model.value import Document
from coreclue.rules import attendance, characters, conditions, illness, pools
from coreclue.rules.effects.happening import mark
from coreclue.rules.fights.turns import stop_fighting
from coreclue.rules.one2one import problems
from coreclue.rules.play import Play, perform
from coreclue.rules.scenes import BETWEEN_SESSIONS, end_scene
from coreclue.rules.timers import clear_timers

_CODA_BEGUN = "coda"


def _living(play: Play) -> list[str]:
    return [character.id for character in conditions.living(play.state)]


def _count_attendance(play: Play) -> None:
    for character in attendance.present(play.state):
        play.mark(character.id, "sessions", character.marks.get("sessions", 0) + 1)


def _reset_pushes(play: Play) -> None:
    for who in _living(play):
        if play[who].pushes != play.ruleset.switches.pushes:
            play.emit(PushesChanged(who, play.ruleset.switches.pushes, told=False))


@perform.register
def end_session(command: EndSession, play: Play) -> None:
    # The sitting in which a case ended was counted then.
    if not play.state.case.ended:
        _count_attendance(play)
    play.flag(BETWEEN_SESSIONS)
    play.emit(Ended("session"))
    mark(play, "session end")
    if play.ruleset.switches.pushes_each_session:
        _reset_pushes(play)
    attendance.forget_absences(play)
    mark(play, "session start")


@perform.register
def end_case(command: EndCase, play: Play) -> None:
    """Cards have their last word first, and any test that they call for uses the pools as they are."""
    if play.state.case.closing:
        play.object("closing", "The case is closing already, and is waiting on a last choice or test.")
    play.emit(Ended("case"))
    _clear_table(play)
    # The sitting that ends the case counts too, unless it has just been ended and nothing played since.
    if BETWEEN_SESSIONS not in play.state.case.flags:
        _count_attendance(play)
    lonely = [f"lonely {character.id}" for character in play.actors(command.unsupported)]
    play.emit(CaseFlagged((*play.state.case.flags, *lonely), closing=True))
    mark(play, "scenario end")


def close_if_settled(play: Play) -> None:
    if not play.state.case.closing or play.state.prompts:
        return
    if play.ruleset.system.solo and _CODA_BEGUN not in play.state.case.flags:
        play.flag(_CODA_BEGUN)
        # The coda decides only which Problems stay, so nothing else waits for it.
        _reset_pushes(play)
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
            if (
                not card.continuity
                and (effect.lingering or card.deck not in ("perk", "gear", "power"))
                and f"keep {effect.id}" not in kept
            ):
                play.emit(EffectLost(who, effect))
        _refill(play, who, lonely=f"lonely {who}" in kept)
        illness.end_of_case(play, who, kept)
        sessions = character.marks.get("sessions", 0)
        earned = (
            sessions * play.ruleset.switches.improvement_each_session
            if play.ruleset.system.improvement_by_session
            else 1
        )
        play.mark(who, "improvement", character.marks.get("improvement", 0) + earned)
        for spent in ("health_before", "sessions", "time_out"):
            play.mark(who, spent, None)


def _refill(play: Play, who: str, lonely: bool) -> None:
    character = play[who]
    held_back: dict[str | None, bool] = {"health": character.has("seriously_wounded"), "stability": lonely}
    held_back |= {role: True for role, track in play.ruleset.tracks.items() if not track.refills}
    for ability in character.ratings:
        if (
            not held_back.get(play.ruleset.track_of(ability))
            and not play.ruleset.ability(ability).never_refreshes
        ):
            pools.set_pool(play, who, ability, play.rating(who, ability), "case")


def _clear_table(play: Play) -> None:
    stop_fighting(play)
    if play.state.showdown:
        play.emit(ShowdownChanged(None))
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
