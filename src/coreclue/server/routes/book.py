"""The book, the who's who, the story so far, and pictures as they are uploaded."""

import random
from collections.abc import Callable
from typing import Annotated, TypeVar

import anyio
from litestar import get, post
from litestar.params import Parameter

from coreclue.content.people import Invented, invent
from coreclue.documents import photos
from coreclue.documents.pictures import LONGEST
from coreclue.model.errors import Refusal
from coreclue.model.state import State
from coreclue.server.requests import Asked, seated, the_gm
from coreclue.table import pictures
from coreclue.table.dates import year_of
from coreclue.views.book import EntryRow, EntryView, book_rows, entry_view, names_in_use
from coreclue.views.known import KnownInCase, KnownView, known_entries, known_history
from coreclue.views.search import Hit, search
from coreclue.views.timeline import CaseStory, RecapDraft, recap_draft, story_so_far
from coreclue.views.viewers import viewer_at

T = TypeVar("T")
# Each has a default, since Litestar would refuse a missing one before the key had been checked.
Words = Annotated[str, Parameter(max_length=200)]
Count = Annotated[int, Parameter(ge=0, le=1_000_000)]
# How many entries of the who's who are sent at once.
PAGE = 100


async def _for_the_gm(request: Asked, look: Callable[[State], T]) -> T:
    return await anyio.to_thread.run_sync(look, (await the_gm(request)).campaign.table.state)


@get("/book")
async def rows(request: Asked) -> list[EntryRow]:
    return await _for_the_gm(request, book_rows)


@get("/book/entry")
async def entry(request: Asked, id: Words = "") -> EntryView:
    return await _for_the_gm(request, lambda state: entry_view(state, id))


@get("/book/search")
async def search_everything(request: Asked, words: Words = "") -> list[Hit]:
    return await _for_the_gm(request, lambda state: search(state, words))


@get("/book/invented")
async def invented(request: Asked) -> Invented:
    return await _for_the_gm(
        request,
        lambda state: invent(state.ruleset.name, year_of(state), names_in_use(state), random.Random()),
    )


@get("/recap")
async def draft(request: Asked, session: Count = 0) -> RecapDraft:
    return await _for_the_gm(request, lambda state: recap_draft(state, session))


@get("/known")
async def whos_who(request: Asked, skip: Count = 0) -> list[KnownView]:
    caller = await seated(request)
    known = await anyio.to_thread.run_sync(known_entries, caller.campaign.table.state, viewer_at(caller.seat))
    return known[skip : skip + PAGE]


@get("/known/history")
async def history(request: Asked, id: Words = "") -> list[KnownInCase]:
    caller = await seated(request)
    state, viewer = caller.campaign.table.state, viewer_at(caller.seat)

    def look() -> list[KnownInCase]:
        known = next((each for each in known_entries(state, viewer) if id in (each.id, *each.replaces)), None)
        if known is None:
            raise Refusal("not_found_here", "That is not in your who’s who.")
        return known_history(state, viewer, known)

    return await anyio.to_thread.run_sync(look)


@get("/story")
async def story(request: Asked) -> list[CaseStory]:
    caller = await seated(request)
    return await anyio.to_thread.run_sync(story_so_far, caller.campaign.table.state, viewer_at(caller.seat))


async def _picture_in(request: Asked, longest: int) -> bytes:
    """The request's body, cleaned. One that is too large is refused before it has all arrived."""
    content = bytearray()
    if (request.content_length or 0) > photos.MAX_BYTES:
        raise photos.too_large()
    async for chunk in request.stream():
        content += chunk
        if len(content) > photos.MAX_BYTES:
            raise photos.too_large()
    return await anyio.to_thread.run_sync(photos.cleaned, bytes(content), longest)


@post("/pictures/portrait", request_max_body_size=None)
async def portrait(request: Asked, who: Words = "") -> None:
    caller = await seated(request)
    content, live = await _picture_in(request, photos.PORTRAIT), caller.live
    # The key may have been withdrawn while the picture was on its way.
    await live.change(
        lambda: pictures.set_portrait(live.campaign.table, live.holder(caller.key), who, content)
    )


@post("/pictures/entry", request_max_body_size=None)
async def entry_picture(request: Asked, id: Words = "") -> None:
    live = (await the_gm(request)).live
    content = await _picture_in(request, LONGEST)
    await live.change(lambda: pictures.set_entry_picture(live.campaign.table, id, content))


@post("/pictures/show", request_max_body_size=None)
async def show(request: Asked, title: Words = "", to: Words = "") -> None:
    live = (await the_gm(request)).live
    content = await _picture_in(request, LONGEST)
    await live.change(lambda: pictures.show_picture(live.campaign.table, content, title, to))


ROUTES = [rows, entry, search_everything, invented, draft, whos_who, history, story]
UPLOAD_ROUTES = [portrait, entry_picture, show]
