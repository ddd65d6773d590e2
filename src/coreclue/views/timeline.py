"""The story so far: each case's timeline and recaps, as a viewer knows them."""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

import msgspec

from coreclue.model.book import BookEntry, Moment, Recap, TimelineEvent
from coreclue.model.names import shortened
from coreclue.model.reuse import reused
from coreclue.model.state import Case, State
from coreclue.model.value import digest_of
from coreclue.rules import timeline
from coreclue.rules.known import known_to
from coreclue.rules.timers import DAY, world_minute
from coreclue.table.dates import day_number, day_text, iso_date, time_text
from coreclue.views.base import View
from coreclue.views.viewers import Gm, Viewer

LineKind = Literal["event", "shared", "met", "scene", "jotting"]


class EventForm(View):
    """One of the GM's events, as `set_event` takes it."""

    id: str
    date: str
    day: int


class TimelineLine(View):
    kind: LineKind
    # Empty if only the day is known.
    time: str
    text: str
    # For the GM: no player knows of it; and her own event in this case, to change.
    hers: bool = False
    form: EventForm | None = None


class TimelineDay(View):
    day: str
    lines: list[TimelineLine]


class CaseStory(View):
    # "Case 2". Only the GM gets a mystery's title, which may give it away.
    title: str
    days: list[TimelineDay]
    recaps: list[Recap]


class _Placed(NamedTuple):
    minute: int
    step: float
    line: TimelineLine


def case_names(state: State) -> dict[str, str]:
    """What players call each case, by its id."""
    return {case.id: f"Case {number}" for number, case in enumerate(state.cases, 1)}


def story_so_far(state: State, viewer: Viewer) -> list[CaseStory]:
    """Oldest first."""
    names, known = case_names(state), known_to(state.book, viewer.seat)
    stories = []
    for case in state.cases:
        met = [
            _at(case, each.met[case.id], "met", _met(each.entry, each.name))
            for each in known
            if case.id in each.met
        ]
        placed = [*met, *_told(state, case, viewer), *(_hers(state, case) if isinstance(viewer, Gm) else ())]
        placed.sort(key=lambda each: each[:2])
        days = groupby(placed, lambda each: each.minute // DAY)
        stories.append(
            CaseStory(
                state.notes_of(case).value.title if isinstance(viewer, Gm) else names[case.id],
                [
                    TimelineDay(day_text(case, day * DAY), [each.line for each in lines])
                    for day, lines in days
                ],
                [recap for recap in state.book.recaps.values() if recap.case == case.id],
            )
        )
    return stories


def story_version(state: State) -> str:
    """It changes when the told events or the recaps do. The rest of the story is in a player's view already."""
    return _version(state.case.timeline, state.book.recaps)


@reused(256)
def _version(timeline: dict[str, TimelineEvent], recaps: dict[int, Recap]) -> str:
    told = [(event.text, event.minute, event.all_day) for event in timeline.values() if event.told]
    return digest_of(msgspec.json.encode((told, recaps)))[:12]


def _at(case: Case, moment: Moment, kind: LineKind, text: str, hers: bool = False) -> _Placed:
    minute = world_minute(case, moment.clock)
    return _Placed(minute, moment.step, TimelineLine(kind, time_text(minute), text, hers))


def _met(entry: BookEntry, name: str) -> str:
    return f"{'Met' if entry.kind == 'person' else 'Came across'} {name}."


def _told(state: State, case: Case, viewer: Viewer) -> Iterator[_Placed]:
    is_gm = isinstance(viewer, Gm)
    for item in case.board.values():
        if viewer.sees(item.to):
            reader = state.characters.get(item.to or "") if is_gm else None
            text = ": ".join(filter(None, (item.title, shortened(item.text, 300)))) or "A picture"
            yield _at(
                case, case.posted[item.id], "shared", f"{reader.name} alone: {text}" if reader else text
            )
    for event in case.timeline.values():
        if event.told or is_gm:
            yield _event(case, event, editable=is_gm and case is state.case)


def _event(case: Case, event: TimelineEvent, editable: bool) -> _Placed:
    minute = event.minute if event.dated else world_minute(case, event.minute)
    form = EventForm(event.id, iso_date(case, minute), day_number(case, minute)) if editable else None
    line = TimelineLine("event", "" if event.all_day else time_text(minute), event.text, not event.told, form)
    return _Placed(minute - minute % DAY, -1, line) if event.all_day else _Placed(minute, float("inf"), line)


def _hers(state: State, case: Case) -> Iterator[_Placed]:
    """What the GM sees besides what every player does."""
    scenes = state.notes_of(case).value.scene_by_id | case.improvised
    for id, moment in case.entered_at.items():
        if id in scenes:
            yield _at(case, moment, "scene", scenes[id].title, hers=True)
    for reveal in state.book.reveals.values():
        if case.id in reveal.met and (reader := state.characters.get(reveal.to or "")):
            entry = state.book.entries[reveal.entry]
            yield _at(
                case,
                reveal.met[case.id],
                "met",
                f"{reader.name} alone: {_met(entry, reveal.alias or entry.name)}",
            )
    for jotting in state.desk.jottings.values():
        if jotting.case == case.id:
            yield _at(case, jotting.at.but(step=jotting.at.step - 1), "jotting", jotting.text, hers=True)


class RecapDraft(View):
    session: int
    draft: str
    # What the players have of it now.
    shared: str


def recap_draft(state: State, session: int) -> RecapDraft:
    """For session 0, the one that is due."""
    session = session or timeline.session_to_recap(state)
    shared = state.book.recaps.get(session)
    return RecapDraft(session, timeline.draft_recap(state, session), shared.text if shared else "")
