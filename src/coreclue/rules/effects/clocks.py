"""How long until a card is due, on the world's clock or the table's."""

from typing import Literal

from coreclue.model.events import TableTimeCounted
from coreclue.model.state import State
from coreclue.rules import attendance, conditions
from coreclue.rules.effects import triggers
from coreclue.rules.effects.evaluate import Evaluator
from coreclue.rules.effects.happening import Happening, announce
from coreclue.rules.play import Play
from coreclue.rules.timers import DAY, HOUR, world_minute

Clock = Literal["minutes", "table_minutes"]

MORNING = 6 * HOUR
# With nothing done for longer than this, the table was on a break.
LONGEST_LULL = 60


def until_morning(state: State) -> int:
    return (MORNING - world_minute(state.case, state.clock) - 1) % DAY + 1


def next_due(state: State, clock: Clock) -> int | None:
    waits = []
    for holder in state.characters.values():
        for effect, _ in (
            holder.cards if holder.effects and not conditions.gone(state.ruleset, holder) else ()
        ):
            for place, _, part, trigger in triggers.awaited(effect):
                if part == "on" and attendance.is_away(holder):
                    continue
                if trigger.table_minutes if clock == "table_minutes" else trigger.world_minutes:
                    left = triggers.needed(trigger, Evaluator(state, holder, effect)) - effect.progress.get(
                        f"{place}.{part}", 0
                    )
                    waits.append(max(left, 1))
                elif trigger.at == "morning" and clock == "minutes":
                    waits.append(until_morning(state))
    return min(waits, default=None)


def pass_table_time(play: Play, minutes: int) -> None:
    while minutes and (due := next_due(play.state, "table_minutes")):
        step = min(due, minutes)
        minutes -= step
        announce(Happening("table_minutes", amount=step), play)


def table_time_is_due(state: State, now: int) -> bool:
    due = next_due(state, "table_minutes")
    return due is not None and due <= (now - state.table_time) // 60 <= LONGEST_LULL


def count_table_time(play: Play, listening_before: bool) -> None:
    """Tells cards how much real time has passed since the last command, if any card is waiting for it."""
    minutes = (play.now - play.state.table_time) // 60
    if next_due(play.state, "table_minutes") is None or (listening_before and minutes == 0):
        return
    counts = listening_before and 0 < minutes <= LONGEST_LULL
    play.emit(TableTimeCounted(play.state.table_time + minutes * 60 if counts else play.now))
    pass_table_time(play, minutes if counts else 0)
