"""Moving, grouping, rewording and tying cards. Anyone may, and undo leaves it all alone.

What is done to a card that not everyone holds changes nothing that the others are sent, then or later.
"""

from coreclue.model.attempt import GM, WALL
from coreclue.model.commands.corkboard import FARTHEST, Connect, Disconnect, GroupOnBoard, MoveOnBoard, Reword
from coreclue.model.corkboard import UNTOUCHED, Corkboard, Pin, String
from coreclue.model.errors import Refusal
from coreclue.model.events import BoardHeaded, CardsPinned, NoteWritten, StringChanged
from coreclue.model.names import find, tidy
from coreclue.model.state import State
from coreclue.rules.corkboard.cards import BoardCard, card_called, cards_of, strings_between
from coreclue.rules.corkboard.layout import Pins, gathered, pins_of, shared_pins
from coreclue.rules.play import Play, perform

_LONGEST_CAPTION = 200


def corkboard(state: State) -> Corkboard:
    return state.desk.boards.get(state.case.id, UNTOUCHED)


def pins_for(state: State, seat: str) -> Pins:
    """Where each card that this seat holds hangs."""
    board = corkboard(state)
    return pins_of(cards_of(state, seat), shared_pins(cards_of(state, WALL), board.pins), board.private_pins)


def pin_shared_cards(play: Play, changed: Pins | None = None) -> None:
    """Stores where each shared card hangs, so that none slides into a place that another has left."""
    stored, pins = corkboard(play.state).pins, pins_for(play.state, WALL) | (changed or {})
    if new := {id: pin for id, pin in pins.items() if (was := stored.get(id)) is not pin and was != pin}:
        play.emit(CardsPinned(play.state.case.id, new))


def _pin(play: Play, changed: Pins) -> None:
    everyones = cards_of(play.state, WALL)
    if shared := {id: pin for id, pin in changed.items() if id in everyones}:
        pin_shared_cards(play, shared)
    if private := {id: pin for id, pin in changed.items() if id not in everyones}:
        play.emit(CardsPinned(play.state.case.id, private, private=True))


def _card(play: Play, name: str) -> BoardCard:
    return card_called(play.state, play.seat, name)


@perform.register
def move_on_board(command: MoveOnBoard, play: Play) -> None:
    """It names a place and not a distance, so of two moves at once the later one stands."""
    card, pins = _card(play, command.card), pins_for(play.state, play.seat)
    was = pins[card.id]
    together = command.with_group and was.group
    moving = [id for id, pin in pins.items() if pin.group == was.group] if together else [card.id]
    _pin(play, {id: _shifted(pins[id], command.x - was.x, command.y - was.y) for id in moving})


def _shifted(pin: Pin, across: int, down: int) -> Pin:
    x, y = (max(-FARTHEST, min(each, FARTHEST)) for each in (pin.x + across, pin.y + down))
    return pin.but(x=x, y=y)


@perform.register
def group_on_board(command: GroupOnBoard, play: Play) -> None:
    named = [_card(play, name).id for name in command.cards]
    everyones = cards_of(play.state, WALL)
    # The shared cards are grouped first, as if there were no others.
    for seat, shared in ((WALL, True), (play.seat, False)):
        pins = pins_for(play.state, seat)
        name = find(command.group, {pin.group: None for id, pin in pins.items() if id not in named})
        name = name or tidy(command.group)
        joining = {id: pins[id].but(group=name) for id in named if (id in everyones) == shared}
        if joining and name:
            members = [id for id, pin in pins.items() if pin.group == name and (id in everyones) == shared]
            movable = dict.fromkeys([*members, *joining])
            joining |= gathered(cards_of(play.state, seat), pins | joining, name, movable)
        _pin(play, joining)


@perform.register
def reword(command: Reword, play: Play) -> None:
    """A theory is rewritten. Any other card gets a caption, and keeps the GM's words under it."""
    card = _card(play, command.card) if command.card else None
    if card and (note := play.state.desk.notes.get(card.id)):
        if not command.text.strip():
            raise Refusal("malformed", "A theory needs some text. Its writer can erase it.")
        play.emit(NoteWritten(note.but(text=command.text.strip())))
    elif len(text := tidy(command.text)) > _LONGEST_CAPTION:
        raise Refusal("malformed", f"Keep it to {_LONGEST_CAPTION} letters, or write a theory instead.")
    elif card:
        _pin(play, {card.id: pins_for(play.state, play.seat)[card.id].but(caption=text)})
    else:
        play.emit(BoardHeaded(play.state.case.id, text))


def _tied(play: Play, *ends: BoardCard) -> dict[str, String]:
    """The strings that this seat sees between two cards."""
    seen = strings_between(cards_of(play.state, play.seat), corkboard(play.state).strings, play.seat)
    return {id: each for id, each in seen.items() if {each.start, each.end} == {end.id for end in ends}}


@perform.register
def connect(command: Connect, play: Play) -> None:
    """Tying two cards again gives their string a new label."""
    start, end = _card(play, command.start), _card(play, command.to)
    if start is end:
        raise Refusal("malformed", "A string joins two cards. Pick another for its other end.")
    to = _string_reader(play, start, end)
    for id, old in _tied(play, start, end).items():
        if old.to in (to, play.seat):
            play.emit(StringChanged(play.state.case.id, id, None))
    if to is None:
        pin_shared_cards(play)
    string = String(start.id, end.id, tidy(command.label), to)
    play.emit(StringChanged(play.state.case.id, play.number(f"string-{to or 'all'}"), string))


def _string_reader(play: Play, *ends: BoardCard) -> str | None:
    """A string on a private card is its maker's. The GM's is for the player who holds both ends, if only one does."""
    readers = [set(end.readers) for end in ends if end.readers]
    if not readers:
        return None
    both = set.intersection(*readers)
    return both.pop() if play.seat == GM and len(both) == 1 else play.seat


@perform.register
def disconnect(command: Disconnect, play: Play) -> None:
    strings = _tied(play, _card(play, command.start), _card(play, command.to))
    if not strings:
        raise Refusal("unknown_string", "No string joins those two cards. Someone may have just cut it.")
    # The one that is drawn. Under a private string there may be a shared one.
    play.emit(StringChanged(play.state.case.id, next(reversed(strings)), None))
