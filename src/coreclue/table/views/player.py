"""Everything that a phone is ever sent. No type here has a field that could hold a secret."""

from typing import Any

from coreclue.model.character import Character
from coreclue.model.state import State
from coreclue.rules import conditions
from coreclue.table.reuse import Reuse
from coreclue.table.table import Table
from coreclue.table.views.base import (
    BoardView,
    FightView,
    QuickFightView,
    RecapView,
    View,
    board_of,
    clock_text,
    fight_view,
    quick_fight_view,
    recap_view,
)
from coreclue.table.views.prompts import PromptView, prompt_view
from coreclue.table.views.sheets import PoolView, SheetView, numbers_of, sheet_view, tracks_of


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
    # Dead, or otherwise out of the story.
    gone: bool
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
    reuse, me = table.reuse.at(state), state.characters[seat]
    return PlayerView(
        characters={me.name: numbers_of(me, reuse)},
        sheet=sheet_view(state, me, reuse),
        gone=conditions.gone(state.ruleset, me),
        allies=[ally for id, ally in reuse.once("allies", _allies, state, reuse).items() if id != seat],
        foes=reuse.part("foes", reuse.settled, _foes, state),
        prompts=[
            prompt_view(state, prompt, seat) for prompt in state.prompts.values() if prompt.seat == seat
        ],
        fight=fight_view(state, seat),
        quick_fight=quick_fight_view(state, seat),
        board=board_of(state, seat, reuse),
        recap=recap_view(state, seat),
        clock=clock_text(state.clock),
        log=table.recent(seat).texts,
    )


def _allies(state: State, reuse: Reuse) -> dict[str, AllyView]:
    return {c.id: reuse.part(("ally", c.id), c, _ally, state, c, reuse) for c in reuse.party}


def _ally(state: State, ally: Character, reuse: Reuse) -> AllyView:
    cards = [card.title for _, card in ally.hand]
    return AllyView(ally.name, tracks_of(state, ally, reuse), conditions.labels(state.ruleset, ally), cards)


def _foes(state: State) -> list[SeenFoe]:
    return [
        SeenFoe(c.name, c.description, bool(conditions.cannot(state.ruleset, c, "fight")))
        for c in state.characters.values()
        if c.foe and not c.hidden
    ]
