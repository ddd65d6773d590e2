"""World time in words."""

import calendar
from datetime import date, timedelta

from coreclue.model.state import Case, State
from coreclue.rules.timers import DAY, HOUR, world_minute

# The calendar repeats every 400 years, which lets a story run past the years that `date` can hold.
_CYCLE = 146_097


def _date(minute: int) -> tuple[int, date]:
    """The year, and a date with the same month, day and weekday."""
    cycles, days = divmod(minute // DAY, _CYCLE)
    day = date(1970, 1, 1) + timedelta(days)
    return day.year + 400 * cycles, day


def year_of(state: State) -> int | None:
    return None if state.case.epoch is None else _date(world_minute(state.case, state.clock))[0]


def time_text(minute: int) -> str:
    return f"{minute % DAY // HOUR:02}:{minute % HOUR:02}"


def day_number(case: Case, minute: int) -> int:
    """For a `world_minute`: 1 on the day that play began."""
    return minute // DAY - world_minute(case, 0) // DAY + 1


def day_text(case: Case, minute: int) -> str:
    """For a `world_minute`: "Tue 6 Nov 1934", or "Day 2" in a case with no date."""
    if case.epoch is None:
        days = minute // DAY
        return f"Day {days + 1}" if days >= 0 else "The day before" if days == -1 else f"{-days} days before"
    year, day = _date(minute)
    return f"{calendar.day_abbr[day.weekday()]} {day.day} {calendar.month_abbr[day.month]} {year}"


def iso_date(case: Case, minute: int) -> str:
    """For a `world_minute`: "1934-11-06", or "" in a case with no date."""
    year, day = _date(minute)
    return "" if case.epoch is None else f"{year:04}-{day.month:02}-{day.day:02}"


def moment_text(case: Case, clock: int) -> str:
    minute = world_minute(case, clock)
    return f"{day_text(case, minute)}, {time_text(minute)}"
