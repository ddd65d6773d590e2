"""Which cards a seat has on a case's board: what was shared, who was met, and the players' theories."""

from collections.abc import Iterator, Mapping

from coreclue.model.attempt import GM, WALL
from coreclue.model.book import Book
from coreclue.model.corkboard import String
from coreclue.model.errors import Refusal
from coreclue.model.names import did_you_mean, fold, shortened
from coreclue.model.reuse import reused
from coreclue.model.state import Note, Shared, State
from coreclue.model.value import Value
from coreclue.rules.known import Known, known_to


class BoardCard(Value):
    id: str
    # The name, title and text that this seat can read on it.
    words: tuple[str, ...]
    # The ids that it had before, which pins, strings and notes may still name.
    was: tuple[str, ...] = ()
    # The investigators who hold it, if not everyone does.
    readers: tuple[str, ...] = ()
    # The clue or handout that it came from, or its entry in the book. Only the GM may name it so.
    source: str = ""
    known: Known | None = None

    @property
    def portrait(self) -> bool:
        return self.known is not None


Cards = dict[str, BoardCard]


def sees(seat: str, private_to: str | None) -> bool:
    return seat == GM or private_to in (None, seat)


def cards_of(state: State, seat: str) -> Cards:
    """By id, oldest first within each kind."""
    parts = state.case.board, state.desk.notes, state.book, state.case.id
    return _cards(*parts, _own_or_wall(seat, _private_readers(*parts)))


def _own_or_wall(seat: str, private_readers: set[str]) -> str:
    """A seat with nothing private sees what the wall does, so that is worked out once for them all."""
    return seat if seat in private_readers or (seat == GM and private_readers) else WALL


@reused(512)
def _private_readers(board: dict[str, Shared], notes: dict[str, Note], book: Book, case: str) -> set[str]:
    readers = {item.to for item in board.values()} | {note.to for note in notes.values() if note.case == case}
    return {reader for reader in readers if reader} | _told_in_private(book).keys()


@reused(512)
def _told_in_private(book: Book) -> dict[str, str]:
    """Each such reader's id, to one string that stands for it, since results are reused by identity."""
    return {reveal.to: reveal.to for reveal in book.reveals.values() if reveal.to}


@reused(2048)
def _cards(board: dict[str, Shared], notes: dict[str, Note], book: Book, case: str, seat: str) -> Cards:
    items = {
        id: BoardCard(id, (item.title, item.text), item.replaces, (item.to,) if item.to else (), item.source)
        for id, item in board.items()
        if sees(seat, item.to)
    }
    # A note is a card of its own unless it is on an item that this seat holds.
    held = current_ids(items)
    theories = {
        id: BoardCard(id, (note.text,), readers=(note.to,) if note.to else ())
        for id, note in notes.items()
        if note.case == case and sees(seat, note.to) and note.on not in held
    }
    return items | {card.id: card for card in _entries(book, case, seat)} | theories


def _entries(book: Book, case: str, seat: str) -> Iterator[BoardCard]:
    everyones, told = _met(book, case, None), _told_in_private(book)
    if seat in told:
        for id, card in _met(book, case, told[seat]).items():
            yield card if id in everyones else card.but(readers=(seat,))
        return
    yield from everyones.values()
    if seat == GM:
        theirs = {reader: _met(book, case, reader) for reader in told.values()}
        private = {id: card for cards in theirs.values() for id, card in cards.items() if id not in everyones}
        for id, card in private.items():
            yield card.but(readers=tuple(reader for reader, cards in theirs.items() if id in cards))


@reused(2048)
def _met(book: Book, case: str, reader: str | None) -> Cards:
    """The entries that a reader was shown in this case. Those of earlier cases stay on their own boards."""
    return {
        each.id: BoardCard(each.id, (each.name,), each.replaces, source=each.entry.name, known=each)
        for each in known_to(book, reader)
        if case in each.met
    }


def current_ids(cards: Cards) -> dict[str | None, str]:
    """Each id that these cards have had, to the one that it has now."""
    earlier: dict[str | None, str] = {was: id for id, card in cards.items() for was in card.was}
    return earlier | {id: id for id in cards}


def strings_between(cards: Cards, strings: dict[str, String], seat: str) -> dict[str, String]:
    """The strings that a seat sees, with today's ids for their ends. It must hold both."""
    return _strings(cards, strings, _own_or_wall(seat, _string_readers(strings)))


@reused(512)
def _string_readers(strings: dict[str, String]) -> set[str]:
    return {string.to for string in strings.values() if string.to}


@reused(2048)
def _strings(cards: Cards, strings: dict[str, String], seat: str) -> dict[str, String]:
    now = current_ids(cards)
    return {
        id: string.but(start=start, end=end)
        for id, string in strings.items()
        if sees(seat, string.to)
        and (start := now.get(string.start))
        and (end := now.get(string.end))
        and start != end
    }


def card_called(state: State, seat: str, name: str) -> BoardCard:
    """The card with this id or these words, among those that the seat holds."""
    cards = cards_of(state, seat)
    if id := name if name in cards else current_ids(cards).get(name):
        return cards[id]
    wanted = fold(name)
    found = [card for card in cards.values() if wanted in map(fold, card.words)]
    if not found and seat == GM:
        found = [card for card in cards.values() if wanted == fold(card.source)]
    found = [card for card in found if not card.readers] or found
    if len(found) == 1:
        return found[0]
    raise _no_one_card(shortened(name, 60), cards, several=bool(found), by_gm=seat == GM)


def _no_one_card(name: str, cards: Mapping[str, BoardCard], several: bool, by_gm: bool) -> Refusal:
    if several:
        return Refusal("unknown_item", f'Several cards on the board say "{name}". Pick one of them there.')
    hint = did_you_mean(
        name, (shortened(words, 60) for card in cards.values() for words in card.words if words)
    )
    advice = " Share or reveal it first." if by_gm else ""
    return Refusal("unknown_item", f'"{name}" is not on the board.{hint or advice}')
