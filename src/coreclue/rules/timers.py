"""Setting and clearing what is due in world time; `clock` fires it."""

from coreclue.model.events import TimerCleared, TimerSet
from coreclue.model.state import Case, Timer, TimerKind
from coreclue.rules.play import Play

HOUR = 60
DAY = 24 * HOUR
# A game begins at nine in the morning.
START = 9 * HOUR


def world_minute(case: Case, clock: int) -> int:
    """Minutes since a midnight: the one that began 1970 if the case has a date, or else the first day's."""
    return clock + (START if case.epoch is None else case.epoch)


def set_timer(play: Play, kind: TimerKind, who: str, what: str, minutes: int) -> None:
    timer = Timer(kind, who, what, play.state.clock + minutes)
    if play.state.timers.get(timer.key) != timer:
        play.emit(TimerSet(timer))


def clear_timers(play: Play, who: str, *kinds: TimerKind) -> None:
    for timer in list(play.state.timers.values()):
        if timer.who == who and timer.kind in kinds:
            play.emit(TimerCleared(timer.key))
