"""Who may see which picture."""

from collections.abc import Iterator

from coreclue.model.book import Picture
from coreclue.model.state import State
from coreclue.rules.entries import all_entries
from coreclue.views.known import known_entries
from coreclue.views.viewers import Gm, Viewer


def portraits_view(state: State) -> dict[str, Picture]:
    """The investigators' portraits, by name."""
    portraits = state.desk.portraits
    return (
        {each.name: portraits[each.id] for each in state.party if each.id in portraits} if portraits else {}
    )


def may_see(state: State, viewer: Viewer, digest: str) -> bool:
    return digest in _digests(state, viewer)


def _digests(state: State, viewer: Viewer) -> Iterator[str | None]:
    yield from (picture.digest for picture in portraits_view(state).values())
    yield from (each.picture.digest for each in known_entries(state, viewer) if each.picture)
    if state.case.on_wall:
        yield state.case.on_wall.image
    for case in state.cases:
        yield from (item.image for item in case.board.values() if viewer.sees(item.to))
    if isinstance(viewer, Gm):
        yield from (each.picture.digest for each in all_entries(state).values() if each.picture)
        for case in state.cases:
            yield from (handout.image for handout in state.notes_of(case).value.handouts)
