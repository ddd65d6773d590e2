"""Everything that a phone is ever sent. No type here has a field that could hold a secret."""

from typing import Any

from coreclue.rules import conditions
from coreclue.table import replies
from coreclue.table.table import Table
from coreclue.table.views.base import (
    BoardView,
    FightView,
    QuickFightView,
    RecapView,
    View,
    board_view,
    clock_text,
    fight_view,
    quick_fight_view,
    recap_view,
)
from coreclue.table.views.prompts import PromptView, prompt_view
from coreclue.table.views.sheets import PoolView, SheetView, sheet_view, track_views


class AllyView(View):
    name: str
    tracks: list[PoolView]
    conditions: list[str]
    cards: list[str]


class SeenFoe(View):
    name: str
    description: str
    down: bool


class PlayerView(View):
    characters: dict[str, dict[str, Any]]
    sheet: SheetView
    allies: list[AllyView]
    foes: list[SeenFoe]
    prompts: list[PromptView]
    fight: FightView | None
    quick_fight: QuickFightView | None
    board: BoardView
    recap: RecapView | None
    clock: str
    log: list[str]


def player_view(table: Table, seat: str) -> PlayerView:
    state = table.state
    ruleset, me = state.ruleset, state.characters[seat]
    return PlayerView(
        characters=replies.characters(state, seat),
        sheet=sheet_view(state, me),
        allies=[
            AllyView(
                c.name,
                track_views(state, c),
                conditions.labels(ruleset, c),
                [card.title for _, card in c.hand],
            )
            for c in state.party
            if c.id != seat
        ],
        foes=[
            SeenFoe(c.name, c.description, bool(conditions.cannot(ruleset, c, "fight")))
            for c in state.characters.values()
            if c.foe and not c.hidden
        ],
        prompts=[
            prompt_view(state, prompt, seat) for prompt in state.prompts.values() if prompt.seat == seat
        ],
        fight=fight_view(state, seat),
        quick_fight=quick_fight_view(state, seat),
        board=board_view(state, seat),
        recap=recap_view(state, seat),
        clock=clock_text(state.clock),
        log=[line.text for line in table.recent_lines(seat)],
    )
