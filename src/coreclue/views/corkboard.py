"""A case's corkboard as a viewer sees it. With `board_view`, which has the shared items' and theories' words, it is the whole board."""

from functools import lru_cache

from coreclue.model.book import Kind, Picture
from coreclue.model.corkboard import UNTOUCHED, Pin, String
from coreclue.model.errors import Refusal
from coreclue.model.names import listed
from coreclue.model.reuse import reused
from coreclue.model.state import State
from coreclue.rules.corkboard.arranging import corkboard, pins_for
from coreclue.rules.corkboard.cards import Cards, cards_of, strings_between
from coreclue.views.base import BoardView, View, board_view
from coreclue.views.known import known_view
from coreclue.views.viewers import Viewer


class EntryCardView(View):
    """Someone or something from the book, as this viewer knows it."""

    id: str
    kind: Kind
    name: str
    description: str
    picture: Picture | None
    # Who holds it, if not everyone does.
    to: str | None


class StringView(View):
    start: str
    end: str
    label: str
    private: bool


class CorkboardView(View):
    heading: str
    # Newest first.
    entries: list[EntryCardView]
    # By the id of each item, entry and theory.
    pins: dict[str, Pin]
    # Newest first.
    strings: list[StringView]
    # The headings of the earlier cases' boards, oldest first.
    earlier: list[str]


class PastBoardView(View):
    number: int
    board: BoardView
    corkboard: CorkboardView


def corkboard_view(state: State, viewer: Viewer) -> CorkboardView:
    board, cards = corkboard(state), cards_of(state, viewer.seat)
    return CorkboardView(
        heading=board.heading,
        entries=_entries(cards, _names(tuple((each.id, each.name) for each in state.party))),
        pins=pins_for(state, viewer.seat),
        strings=_strings(strings_between(cards, board.strings, viewer.seat)),
        earlier=[state.desk.boards.get(case.id, UNTOUCHED).heading for case in state.past],
    )


def past_board_view(state: State, viewer: Viewer, number: int) -> PastBoardView:
    """The board of the campaign's first case, or second, and so on."""
    if not 1 <= number <= len(state.cases):
        raise Refusal("not_found_here", f"This campaign has no case {number}.")
    then = state.but(case=state.cases[number - 1], past=state.past[: number - 1])
    return PastBoardView(number, board_view(then, viewer), corkboard_view(then, viewer))


@lru_cache(1024)
def _names(party: tuple[tuple[str, str], ...]) -> dict[str, str]:
    """The same object for the same names, so that a change to a pool does not make the entries again."""
    return dict(party)


@reused(2048)
def _entries(cards: Cards, names: dict[str, str]) -> list[EntryCardView]:
    views = []
    for card in reversed(cards.values()):
        if card.known:
            known = known_view(card.known)
            to = listed([names.get(reader, "someone who has left") for reader in card.readers]) or None
            views.append(
                EntryCardView(known.id, known.kind, known.name, known.description, known.picture, to)
            )
    return views


@reused(2048)
def _strings(strings: dict[str, String]) -> list[StringView]:
    """One to each pair of cards: the one that was tied last."""
    drawn: dict[frozenset[str], StringView] = {}
    for each in reversed(strings.values()):
        view = StringView(each.start, each.end, each.label, private=each.to is not None)
        drawn.setdefault(frozenset((each.start, each.end)), view)
    return list(drawn.values())
