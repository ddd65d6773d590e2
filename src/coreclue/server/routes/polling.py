"""A seat's view over plain HTTP, for a browser or a network in which WebSockets fail.

Each reply is a whole view, so nothing is kept between requests and any process can answer the next.
"""

import asyncio

import anyio
import msgspec
from litestar import get

from coreclue.campaigns.seats import hash_of
from coreclue.model.errors import Refusal
from coreclue.model.value import digest_of
from coreclue.server.connections import LONG_POLL
from coreclue.server.live_table import LiveTable, wrong_key
from coreclue.server.requests import Asked, watching
from coreclue.server.subscribers import Subscriber
from coreclue.table import limits


class Polled(msgspec.Struct):
    """`seen` names the view, and is sent back to wait for another. `view` is null if it has not changed."""

    seen: str
    view: msgspec.Raw


class _Whole(msgspec.Struct):
    view: msgspec.Raw


@get(LONG_POLL.removeprefix("/screen"))
async def changed_view(request: Asked) -> Polled:
    open_tables, live, key, seat = await watching(request)
    if open_tables.sockets >= limits.SOCKETS:
        raise Refusal("too_fast", "The server has too many screens open.")
    open_tables.note_arrival(request.scope, seat)
    seen, subscriber = request.query_params.get("seen", ""), Subscriber(seat, hash_of(key))
    for earlier in live.subscribers.all:
        if earlier.answered and earlier.seat == seat:
            live.unsubscribe(earlier)
    live.check_room_for(seat)
    open_tables.sockets += 1
    try:
        await live.subscribe(subscriber)
        if (first := await subscriber.next_message()) is None:
            raise wrong_key()
        view = bytes(msgspec.json.decode(first, type=_Whole).view)
        if digest_of(view) == seen:
            if not await _changes(request, subscriber):
                return Polled(seen, msgspec.Raw(b"null"))
            view = await live.view(key)
        return Polled(digest_of(view), msgspec.Raw(view))
    finally:
        open_tables.sockets -= 1
        _leave_soon(live, subscriber)


async def _changes(request: Asked, subscriber: Subscriber) -> bool:
    """Waits until the view changes, the time is up or the screen has gone. True for the first."""

    async def stop_when_gone() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        tasks.cancel_scope.cancel()

    changed = False
    with anyio.move_on_after(limits.POLL_WAITS):
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(stop_when_gone)
            await subscriber.next_message()
            changed = True
            tasks.cancel_scope.cancel()
    return changed


def _leave_soon(live: LiveTable, subscriber: Subscriber) -> None:
    subscriber.answered = True
    asyncio.get_running_loop().call_later(limits.POLL_GAP, live.unsubscribe, subscriber)


ROUTES = [changed_view]
