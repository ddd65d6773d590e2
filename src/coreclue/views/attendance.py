"""Who takes part, as the GM's dialogs need it. Everyone is named by id."""

from coreclue.model.state import State
from coreclue.rules import attendance, conditions
from coreclue.rules.fights import turns
from coreclue.views.base import View


class AttendanceView(View):
    # The GM has yet to say who is here this session; and the real time at which she last did.
    roll_call_due: bool
    roll_call_time: int
    taking_part: list[str]
    # Whoever cannot act, with the reason in a word or two.
    unable: dict[str, str]
    # Investigators who came with the mystery and have done nothing yet, so that perhaps nobody plays them.
    ready_made: list[str]
    # Unseen foes that belong to a scene that is not open.
    elsewhere: list[str]
    # Those to tick when a fight starts.
    fighters: list[str]


def attendance_view(state: State) -> AttendanceView:
    cast = state.characters.values()
    return AttendanceView(
        roll_call_due=attendance.roll_call_is_due(state),
        roll_call_time=state.roll_call_time,
        taking_part=[each.id for each in cast if attendance.takes_part(state, each)],
        unable={each.id: why for each in cast if (why := conditions.hindrance(state.ruleset, each))},
        ready_made=[each.id for each in state.party if attendance.is_unplayed(state, each)],
        elsewhere=[foe.id for foe in state.foes if foe.hidden and not attendance.waits_here(state, foe)],
        fighters=[each.id for each in turns.likely_fighters(state)],
    )
