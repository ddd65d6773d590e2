"""Everything that a phone is ever sent. No type here has a field that could hold a secret."""

from typing import Any

from coreclue.model.book import Picture
from coreclue.model.character import Character
from coreclue.model.reuse import reused
from coreclue.model.state import PrivateWord, State
from coreclue.rules import conditions
from coreclue.table.replies import characters
from coreclue.table.table import Table
from coreclue.views.base import (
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
from coreclue.views.chases import ChaseView, chase_view
from coreclue.views.corkboard import CorkboardView, corkboard_view
from coreclue.views.counters import CounterView, player_counters
from coreclue.views.group import GroupView
from coreclue.views.guide import GuideView, guide_view
from coreclue.views.known import WhosWhoView, whos_who_view
from coreclue.views.pictures import portraits_view
from coreclue.views.prompts import PromptView, prompt_views
from coreclue.views.sheets import PoolView, SheetView, sheet_view, track_views
from coreclue.views.timeline import story_version
from coreclue.views.viewers import viewer_at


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
    guide: GuideView
    # Dead, or otherwise out of the story.
    gone: bool
    counters: list[CounterView]
    allies: list[AllyView]
    foes: list[SeenFoe]
    prompts: list[PromptView]
    fight: FightView | None
    quick_fight: QuickFightView | None
    chase: ChaseView | None
    board: BoardView
    corkboard: CorkboardView
    whos_who: WhosWhoView
    story: str
    portraits: dict[str, Picture]
    recap: RecapView | None
    clock: str
    log: list[str]
    words: tuple[PrivateWord, ...]
    # It depends on who is seated, which the table does not know, so the server fills it in.
    group: GroupView | None


def player_view(table: Table, seat: str) -> PlayerView:
    state, me, viewer = table.state, table.state.characters[seat], viewer_at(seat)
    return PlayerView(
        characters=characters(state, seat),
        sheet=sheet_view(state, me),
        guide=guide_view(state, me),
        gone=conditions.gone(state.ruleset, me),
        counters=player_counters(state, me),
        allies=[ally_view(state, ally) for ally in state.party if ally.id != seat],
        foes=seen_foes(state),
        prompts=prompt_views(state, seat),
        fight=fight_view(state, viewer),
        quick_fight=quick_fight_view(state, viewer),
        chase=chase_view(state),
        board=board_view(state, viewer),
        corkboard=corkboard_view(state, viewer),
        whos_who=whos_who_view(state, viewer),
        story=story_version(state),
        portraits=portraits_view(state),
        recap=recap_view(state),
        clock=clock_text(state),
        log=[line.text for line in table.recent_lines(seat)],
        words=state.desk.words.get(seat, ()),
        group=None,
    )


@reused(128)
def ally_view(state: State, ally: Character) -> AllyView:
    cards = [card.title for _, card in ally.hand]
    return AllyView(ally.name, track_views(state, ally), conditions.labels(state.ruleset, ally), cards)


@reused(16)
def seen_foes(state: State) -> list[SeenFoe]:
    return [
        SeenFoe(c.name, c.description, bool(conditions.cannot(state.ruleset, c, "fight")))
        for c in state.characters.values()
        if c.foe and not c.hidden
    ]
