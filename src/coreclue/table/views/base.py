"""The base of views, and the small parts that the GM's and the players' have in common."""

from typing import dataclass_transform

import msgspec

from coreclue.model.attempt import GM
from coreclue.model.state import State
from coreclue.rules import conditions
from coreclue.rules.fights import turns
from coreclue.rules.timers import DAY, HOUR

# A game begins at nine in the morning.
_START = 9 * HOUR


@dataclass_transform(frozen_default=True)
class View(msgspec.Struct, frozen=True):
    pass


class NoteView(View):
    id: str
    name: str
    text: str
    mine: bool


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


def clock_text(minutes: int) -> str:
    day, minute = divmod(minutes + _START, DAY)
    return f"Day {day + 1}, {minute // HOUR:02}:{minute % HOUR:02}"


def board_view(state: State, seat: str) -> BoardView:
    """Newest first. A note whose item has been withdrawn is kept, among the theories."""
    items = {id: item for id, item in state.case.board.items() if seat == GM or item.to in (None, seat)}
    notes: dict[str | None, list[NoteView]] = {}
    for note in state.desk.notes.values():
        if note.case == state.case.id and (seat == GM or note.to in (None, seat)):
            shown = NoteView(note.id, note.name, note.text, mine=seat == note.author)
            notes.setdefault(note.on if note.on in items else None, []).append(shown)
    views = []
    for id, item in reversed(items.items()):
        reader = state.characters.get(item.to or "")
        to = reader.name if reader else item.to and "someone who has left"
        views.append(
            ItemView(id, item.kind, item.title, item.text, item.image, item.credit, to, notes.get(id, []))
        )
    return BoardView(views, notes.get(None, []))


def recap_view(state: State, seat: str) -> RecapView | None:
    """Made only of what was shared, so it holds no spoiler. The GM's leaves out private items, to be read aloud."""
    items = (state.case.board.get(id) for id in state.case.recap)
    lines = [item.title or item.text or "A picture" for item in items if item and item.to in (None, seat)]
    return RecapView(state.session, lines) if lines and not state.case.ended else None


def fight_view(state: State, seat: str) -> FightView | None:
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
        if seat == GM or not c.hidden
    ]
    return FightView(state.fight.round, order)
