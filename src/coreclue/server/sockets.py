"""The WebSocket: a seat's whole view, then whatever changes in it."""

import contextlib
from typing import Any

import anyio
import msgspec
from litestar import WebSocket, websocket
from litestar.exceptions import WebSocketDisconnect

from coreclue.campaigns.seats import JOIN, hash_of
from coreclue.model.errors import Refusal
from coreclue.model.value import Value
from coreclue.server.live_table import LiveTable, wrong_key
from coreclue.server.open_tables import OpenTables
from coreclue.server.requests import admitted
from coreclue.server.subscribers import Subscriber
from coreclue.store.log import StoreFailure
from coreclue.table import limits

Socket = WebSocket[Any, Any, Any]

WRONG_KEY, TRY_LATER = 4401, 1013


class Hello(Value):
    key: str


@websocket("/live")
async def live_view(socket: Socket) -> None:
    open_tables: OpenTables = socket.app.state.open_tables
    full = (
        open_tables.sockets >= limits.SOCKETS
        or open_tables.sockets_without_a_key >= limits.SOCKETS_WITHOUT_A_KEY
    )
    # Closing before the handshake is done answers 403.
    if full or not open_tables.address.serves(socket.headers.get("origin"), socket.headers.get("host", "")):
        await socket.close()
        return
    open_tables.sockets += 1
    try:
        await _watch(socket, *await _greet(socket, open_tables))
    except* Refusal as refusals:
        wrong = any(isinstance(each, Refusal) and each.code == "wrong_key" for each in refusals.exceptions)
        await _close(socket, WRONG_KEY if wrong else TRY_LATER)
    except* (TimeoutError, StoreFailure):
        await _close(socket, TRY_LATER)
    except* (WebSocketDisconnect, OSError):
        pass
    finally:
        open_tables.sockets -= 1


async def _greet(socket: Socket, open_tables: OpenTables) -> tuple[LiveTable, Subscriber]:
    open_tables.sockets_without_a_key += 1
    try:
        await socket.accept()
        with anyio.fail_after(limits.HELLO_WITHIN):
            key = msgspec.json.decode(await socket.receive_text(), type=Hello).key
        live, seat = await admitted(socket, key)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise wrong_key() from None
    finally:
        open_tables.sockets_without_a_key -= 1
    if seat == JOIN:
        raise wrong_key()
    live.check_room_for(seat)
    open_tables.note_arrival(socket.scope, seat)
    return live, Subscriber(seat, hash_of(key))


async def _close(socket: Socket, code: int) -> None:
    with contextlib.suppress(WebSocketDisconnect, OSError):
        await socket.close(code)


async def _watch(socket: Socket, live: LiveTable, subscriber: Subscriber) -> None:
    try:
        await live.subscribe(subscriber)
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(_send_messages, socket, live, subscriber)
            while True:
                # A phone asks whether we are still here; unasked, we send nothing but changes.
                await socket.receive_text()
                await socket.send_text("{}")
    finally:
        live.unsubscribe(subscriber)


async def _send_messages(socket: Socket, live: LiveTable, subscriber: Subscriber) -> None:
    """Sends what is queued. A phone that has fallen far behind skips to the latest view."""
    while True:
        if message := await subscriber.next_message():
            await socket.send_text(message)
        elif subscriber.shut_out:
            raise wrong_key()
        else:
            await live.subscribe(subscriber)
