"""The base of views, and the small parts that the GM's and the players' have in common."""

from typing import NamedTuple

import msgspec

from coreclue.model.attempt import WALL
from coreclue.model.character import Character
from coreclue.model.reuse import reused
from coreclue.model.state import Note, Shared, State
from coreclue.rules import attendance, conditions
from coreclue.rules.fights import turns
from coreclue.rules.quickshock import aftermath
from coreclue.rules.timeline import session_to_recap
from coreclue.table.dates import moment_text
from coreclue.views.viewers import Gm, Viewer, viewer_at


class View(msgspec.Struct):
    """What a screen is sent. Never changed once made, since views share their parts."""


class NoteView(View):
    id: str
    name: str
    text: str
    mine: bool
    private: bool


class ItemView(View):
    id: str
    kind: str
    title: str
    text: str
    image: str | None
    credit: str
    # The one investigator who can see it, if not all.
    to: str | None
    notes: list[NoteView]
    # The GM has reminded them of it.
    recalled: bool


class BoardView(View):
    items: list[ItemView]
    theories: list[NoteView]


class RecapView(View):
    session: int
    lines: list[str]


class FighterView(View):
    name: str
    foe: bool
    acted: bool
    down: bool
    now: bool


class FightView(View):
    round: int
    order: list[FighterView]


def clock_text(state: State) -> str:
    return moment_text(state.case, state.clock)


def board_view(state: State, viewer: Viewer) -> BoardView:
    board = state.case.board
    private = {to for to in _readers(board) if viewer.sees(to)}
    readers = (each for each in state.party if each.id in private)
    # Those who see no private item share the wall's list.
    items = _items(board, viewer if private else viewer_at(WALL), *readers)
    return _board(items, state.desk.notes, state.case.id, viewer)


@reused(512)
def _readers(board: dict[str, Shared]) -> set[str]:
    return {item.to for item in board.values() if item.to}


class _Items(NamedTuple):
    # Newest first, and without their notes.
    views: dict[str, ItemView]
    # Each id that an item has had, to the one that it has now.
    now_on: dict[str | None, str]


@reused(2048)
def _items(board: dict[str, Shared], viewer: Viewer, *readers: Character) -> _Items:
    items = {id: item for id, item in board.items() if viewer.sees(item.to)}
    names = {reader.id: reader.name for reader in readers}
    views = {}
    for id, item in reversed(items.items()):
        to = item.to and names.get(item.to, "someone who has left")
        views[id] = ItemView(
            id, item.kind, item.title, item.text, item.image, item.credit, to, [], item.recalled
        )
    return _Items(views, {was: id for id, item in items.items() for was in (id, *item.replaces)})


@reused(2048)
def _board(items: _Items, written: dict[str, Note], case: str, viewer: Viewer) -> BoardView:
    """A note on a withdrawn item is kept, among the theories."""
    notes: dict[str | None, list[NoteView]] = {}
    for note in written.values():
        if note.case == case and viewer.sees(note.to):
            shown = NoteView(note.id, note.name, note.text, viewer.seat == note.author, note.to is not None)
            notes.setdefault(items.now_on.get(note.on), []).append(shown)
    noted = {id: msgspec.structs.replace(items.views[id], notes=on_it) for id, on_it in notes.items() if id}
    views = list((items.views | noted).values())
    return BoardView(views, notes.get(None, []))


def recap_view(state: State) -> RecapView | None:
    """The GM's recap of the last session, once she has shared it. Closing a case puts an older one away."""
    recap = state.book.recaps.get(state.session) or state.book.recaps.get(session_to_recap(state))
    return RecapView(recap.session + 1, recap.text.split("\n\n")) if recap else None


class TurnView(View):
    name: str
    ready: bool
    side: str | None
    # The rest is sealed until the dice are rolled, and margins would give a hidden Difficulty away.
    ability: str
    spend: int | None
    margin: int | None
    card: str


class QuickFightView(View):
    objective: str
    foe: str
    turns: list[TurnView]
    over: bool
    victory: bool
    total: int | None
    brawl: bool
    # Those who are here, not in it and not excused, and the objectives that its winners could change to.
    staying_out: list[str]
    other_objectives: list[str]


def quick_fight_view(state: State, viewer: Viewer) -> QuickFightView | None:
    fight = state.quick
    if fight is None:
        return None
    is_gm = isinstance(viewer, Gm)
    unsealed, margins = is_gm or fight.over, is_gm or state.ruleset.switches.show_difficulty
    turns = [
        TurnView(
            state.characters[who].name,
            turn.spend is not None,
            turn.side,
            turn.ability if unsealed else "",
            turn.spend if unsealed else None,
            turn.margin if margins else None,
            turn.card,
        )
        for who, turn in fight.turns.items()
    ]
    foe, total = fight.foe if is_gm else "", fight.total if margins and fight.over else None
    out = (
        []
        if fight.defence
        else [c.name for c in attendance.present(state) if c.id not in (*fight.turns, *fight.waived)]
    )
    others = aftermath.other_objectives(fight) if is_gm else []
    return QuickFightView(
        fight.objective, foe, turns, fight.over, fight.victory, total, bool(fight.defence), out, others
    )


def fight_view(state: State, viewer: Viewer) -> FightView | None:
    if state.fight is None:
        return None
    now = turns.whose_turn(state)
    fighters = (state.characters[id] for id in state.fight.order)
    order = [
        FighterView(
            c.name,
            c.foe,
            c.id in state.fight.acted,
            bool(conditions.cannot(state.ruleset, c, "fight")),
            c.id == now,
        )
        for c in fighters
        if isinstance(viewer, Gm) or not c.hidden
    ]
    return FightView(state.fight.round, order)
