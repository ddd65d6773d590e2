"""The contents of a player's dossier. It is built from their phone's views, so it can hold no secret."""

from coreclue.model.book import Picture
from coreclue.model.state import State
from coreclue.views.base import View, clock_text
from coreclue.views.corkboard import PastBoardView, past_board_view
from coreclue.views.counters import CounterView, player_counters
from coreclue.views.known import KnownView, known_entries
from coreclue.views.pictures import portraits_view
from coreclue.views.sheets import SheetView, sheet_view
from coreclue.views.timeline import CaseStory, story_so_far
from coreclue.views.viewers import viewer_at


class DossierCase(View):
    story: CaseStory
    board: PastBoardView


class DossierView(View):
    sheet: SheetView
    portrait: Picture | None
    counters: list[CounterView]
    clock: str
    session: int
    known: list[KnownView]
    # Latest first.
    cases: list[DossierCase]


def dossier_view(state: State, seat: str) -> DossierView:
    me, viewer = state.characters[seat], viewer_at(seat)
    stories = enumerate(story_so_far(state, viewer), 1)
    return DossierView(
        sheet=sheet_view(state, me),
        portrait=portraits_view(state).get(me.name),
        counters=player_counters(state, me),
        clock=clock_text(state),
        session=state.session,
        known=known_entries(state, viewer),
        cases=[DossierCase(story, past_board_view(state, viewer, number)) for number, story in stories][::-1],
    )
