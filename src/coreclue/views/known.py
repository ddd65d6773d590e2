"""The book as a viewer knows it. The GM and the wall are given what every player knows."""

import msgspec

from coreclue.model.book import Book, Kind, Picture
from coreclue.model.reuse import reused
from coreclue.model.state import State
from coreclue.model.value import digest_of
from coreclue.rules.known import CARDS, Known, known_to
from coreclue.views.base import View
from coreclue.views.mentions import masked, mention_of
from coreclue.views.timeline import case_names
from coreclue.views.viewers import Viewer

# How many of the latest reveals a live view holds. The rest come by page.
LATEST = 12


class KnownView(View):
    """Nothing in it says whether `name` is the true one."""

    id: str
    kind: Kind
    name: str
    description: str
    picture: Picture | None
    # Names and ids that they knew it by before, and have learned are the same.
    formerly: tuple[str, ...]
    replaces: tuple[str, ...]
    # The ids of the cases in which they were shown it.
    cases: tuple[str, ...]
    # The others do not know it by this name.
    private: bool


class WhosWhoView(View):
    """The part of the who's who that a live view holds."""

    count: int
    # Newest first.
    latest: list[KnownView]
    # It changes whenever anything that they know does.
    version: str


def known_entries(state: State, viewer: Viewer) -> list[KnownView]:
    """Every entry that the viewer knows, in the order in which they first met each."""
    return _known(state.book, _as_seen_by(state.book, viewer))[0]


def whos_who_view(state: State, viewer: Viewer) -> WhosWhoView:
    return _known(state.book, _as_seen_by(state.book, viewer))[1]


def _as_seen_by(book: Book, viewer: Viewer) -> Viewer | None:
    """None for a viewer who knows nothing in private, so that all such viewers share one result."""
    return viewer if viewer.seat in _private_readers(book) else None


@reused(256)
def _private_readers(book: Book) -> set[str | None]:
    return {reveal.to for reveal in book.reveals.values()}


@reused(512)
def _known(book: Book, viewer: Viewer | None) -> tuple[list[KnownView], WhosWhoView]:
    cards = known_to(book, viewer.seat if viewer else None)
    views = [known_view(card) for card in cards]
    newest = sorted(range(len(cards)), key=lambda at: -cards[at].order)[:LATEST]
    version = digest_of(msgspec.json.encode(views))[:12]
    return views, WhosWhoView(len(views), [views[at] for at in newest], version)


@reused(CARDS)
def known_view(card: Known) -> KnownView:
    entry = card.entry
    description = "" if card.name_only else entry.description
    if card.masked and description:
        description = masked(description, entry.name, entry.kind, card.name)
    picture = None if card.name_only else entry.picture
    return KnownView(
        card.id,
        entry.kind,
        card.name,
        description,
        picture,
        card.formerly,
        card.replaces,
        tuple(card.met),
        card.private,
    )


class KnownInCase(View):
    case: str
    # What is on their case board that names it.
    learned: list[str]


def known_history(state: State, viewer: Viewer, known: KnownView) -> list[KnownInCase]:
    """The cases in which the viewer met an entry or read of it, oldest first. It goes by the names that they know."""
    patterns = [mention_of(name, known.kind) for name in (known.name, *known.formerly)]
    names, history = case_names(state), []
    for case in state.cases:
        seen = (item for item in case.board.values() if viewer.sees(item.to))
        texts = (": ".join(filter(None, (item.title, item.text))) for item in seen)
        learned = [text for text in texts if any(pattern.search(text) for pattern in patterns)]
        if learned or case.id in known.cases:
            history.append(KnownInCase(names[case.id], learned))
    return history
