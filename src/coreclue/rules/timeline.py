"""The date, the events that the GM puts on the timeline, and the recap."""

import calendar
import re

from coreclue.model.book import Recap, TimelineEvent
from coreclue.model.commands.book import RemoveEvent, SetDate, SetEvent, ShareRecap
from coreclue.model.errors import Refusal
from coreclue.model.events import DateSet, RecapShared, TimelineChanged
from coreclue.model.names import listed, shortened
from coreclue.model.state import Case, State
from coreclue.rules import cases
from coreclue.rules.known import known_to
from coreclue.rules.play import Play, perform
from coreclue.rules.timers import DAY, HOUR, START, world_minute


def _midnight(date: str) -> int:
    """The start of that day, in minutes since 1970."""
    if found := re.fullmatch(r"\s*([0-9]{1,4})-([0-9]{1,2})-([0-9]{1,2})\s*", date):
        year, month, day = map(int, found.groups())
        if year and 1 <= month <= 12 and 1 <= day <= calendar.monthrange(year, month)[1]:
            return calendar.timegm((year, month, day, 0, 0, 0)) // 60
    raise Refusal(
        "malformed", f'"{shortened(date, 40)}" is not a date. Write it as year-month-day: 1934-11-06.'
    )


def _time_of_day(time: str) -> int:
    if found := re.fullmatch(r"\s*([01]?[0-9]|2[0-3])[:.]([0-5][0-9])\s*", time):
        return int(found[1]) * HOUR + int(found[2])
    raise Refusal("malformed", f'"{shortened(time, 40)}" is not a time of day. Write it as 15:10.')


@perform.register
def set_date(command: SetDate, play: Play) -> None:
    """No time passes, so nothing heals or falls due."""
    state = play.state
    time = _time_of_day(command.time) if command.time else world_minute(state.case, state.clock) % DAY
    play.emit(DateSet(_midnight(command.date) + time - state.clock))


@perform.register
def set_event(command: SetEvent, play: Play) -> None:
    state = play.state
    event = _event(state, command.event) if command.event else TimelineEvent("", "", state.clock)
    event = event.but(text=(event.text if command.text is None else command.text).strip())
    if not event.text:
        raise Refusal("malformed", "Say what happened.")
    if command.date or command.day is not None or command.time:
        event = _placed(state, event, command)
    id = event.id or play.number("gm-event")
    play.emit(TimelineChanged(id, event.but(id=id, **command.given("told"))))


def _placed(state: State, event: TimelineEvent, command: SetEvent) -> TimelineEvent:
    case, time = state.case, _time_of_day(command.time) if command.time else 0
    event = event.but(all_day=not command.time)
    if command.date:
        if case.epoch is None:
            raise Refusal(
                "no_date", "The clock has no date yet. Set the date, or give the event a day’s number."
            )
        return event.but(minute=_midnight(command.date) + time, dated=True)
    first = world_minute(case, 0) // DAY
    day = world_minute(case, state.clock) // DAY if command.day is None else first + command.day - 1
    if case.epoch is None:
        return event.but(minute=day * DAY + time - START, dated=False)
    return event.but(minute=day * DAY + time, dated=True)


def _event(state: State, id: str) -> TimelineEvent:
    if id not in state.case.timeline:
        raise Refusal("unknown_event", "That is not on this case’s timeline.")
    return state.case.timeline[id]


@perform.register
def remove_event(command: RemoveEvent, play: Play) -> None:
    play.emit(TimelineChanged(_event(play.state, command.event).id, None))


def _sessions_of(state: State, case: Case) -> set[int]:
    """The sessions in which that case was played: a scene entered, or something shown to every player."""
    shared = (case.posted[id] for id, item in case.board.items() if item.to is None)
    met = (
        each.met[case.id] for each in state.book.reveals.values() if each.to is None and case.id in each.met
    )
    return {moment.session for moment in (*shared, *met, *case.entered_at.values())} | {
        fate.session for fate in case.fates
    }


def session_to_recap(state: State) -> int:
    """The session that has just ended; or this one, if it is the first or a case has closed in it."""
    closed = (*state.past[-1:], *[state.case] * state.case.ended)
    if any(state.session in _sessions_of(state, case) for case in closed):
        return state.session
    return max(state.session - 1, 1)


def recap_due(state: State) -> int | None:
    """While play has stopped: the session that has something to recap, and no recap yet."""
    if cases.is_under_way(state) and not cases.is_between_sessions(state):
        return None
    session = session_to_recap(state)
    ended = session < state.session or state.case.ended or state.past
    return session if ended and session not in state.book.recaps and draft_recap(state, session) else None


def draft_recap(state: State, session: int) -> str:
    """Whom they met in a session, what was shared in it and who was lost, of the things that every player has."""
    known = known_to(state.book, None)
    met = [each for each in known if any(moment.session == session for moment in each.met.values())]
    people = [each.name for each in met if each.entry.kind == "person"]
    others = [each.name for each in met if each.entry.kind != "person"]
    lines = [
        f"You {verb} {listed(names)}." for verb, names in (("met", people), ("came across", others)) if names
    ]
    for case in state.cases:
        for item in case.board.values():
            if item.to is None and case.posted[item.id].session == session:
                lines.append(f"You saw {item.title}." if item.title else item.text)
    return "\n\n".join(filter(None, (*lines, *_fates(state, session))))


def _fates(state: State, session: int) -> list[str]:
    """A sentence for each fate, naming all who met it. A worse one hides a milder, as it does on their sheet."""
    fates = [fate for case in state.cases for fate in case.fates if fate.session == session]
    known = state.ruleset.conditions
    hidden = {
        (fate.who, key) for fate in fates if fate.condition in known for key in known[fate.condition].hides
    }
    names: dict[str, list[str]] = {}
    for fate in fates:
        if (fate.who, fate.condition) not in hidden:
            names.setdefault(fate.label[:1].lower() + fate.label[1:], []).append(fate.name)
    sentences = (f"{listed(who)} {'are' if who[1:] else 'is'} {label}." for label, who in names.items())
    return [each[0].upper() + each[1:] for each in sentences]


@perform.register
def share_recap(command: ShareRecap, play: Play) -> None:
    state = play.state
    session = command.session or session_to_recap(state)
    if session > state.session:
        raise Refusal("malformed", f"This is session {state.session}, so session {session} has no recap yet.")
    text = (draft_recap(state, session) if command.text is None else command.text).strip()
    old = state.book.recaps.get(session)
    if not text and (old is None or command.text is None):
        raise Refusal("malformed", "There is nothing in the recap. Write a line or two first.")
    case = old.case if old else _case_of(state, session)
    play.emit(RecapShared(Recap(session, case, text)))


def _case_of(state: State, session: int) -> str:
    played = (case.id for case in reversed(state.cases) if session in _sessions_of(state, case))
    return next(played, state.case.id)
