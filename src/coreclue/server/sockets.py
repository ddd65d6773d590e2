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
from coreclue.server.connections import line_of
from coreclue.server.live_table import Room, wrong_key
from coreclue.server.open_tables import House
from coreclue.server.requests import admitted
from coreclue.server.subscribers import Watcher
from coreclue.store.log import StoreFailure
from coreclue.table import limits

Socket = WebSocket[Any, Any, Any]

WRONG_KEY, TRY_LATER = 4401, 1013


class Hello(Value):
    key: str


@websocket("/live")
async def live(socket: Socket) -> None:
    house: House = socket.app.state.house
    full = house.sockets >= limits.SOCKETS or house.sockets_without_a_key >= limits.SOCKETS_WITHOUT_A_KEY
    # Closing before the handshake is done answers 403.
    if full or not house.address.serves(socket.headers.get("origin"), socket.headers.get("host", "")):
        await socket.close()
        return
    house.sockets += 1
    try:
        await _watch(socket, *await _greet(socket, house))
    except* Refusal as refusals:
        wrong = any(isinstance(each, Refusal) and each.code == "wrong_key" for each in refusals.exceptions)
        await _close(socket, WRONG_KEY if wrong else TRY_LATER)
    except* (TimeoutError, StoreFailure):
        await _close(socket, TRY_LATER)
    except* (WebSocketDisconnect, OSError):
        pass
    finally:
        house.sockets -= 1


async def _greet(socket: Socket, house: House) -> tuple[Room, Watcher]:
    house.sockets_without_a_key += 1
    try:
        await socket.accept()
        with anyio.fail_after(limits.HELLO_WITHIN):
            key = msgspec.json.decode(await socket.receive_text(), type=Hello).key
        room, seat = await admitted(house, socket.path_params["table"], key)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise wrong_key() from None
    finally:
        house.sockets_without_a_key -= 1
    if seat == JOIN:
        raise wrong_key()
    if sum(watcher.seat == seat for watcher in room.audience.watchers) >= limits.SOCKETS_FOR_A_KEY:
        raise Refusal("too_fast", "That key has too many screens open.")
    return room, Watcher(seat, hash_of(key), line_of(socket.scope).say)


async def _close(socket: Socket, code: int) -> None:
    with contextlib.suppress(WebSocketDisconnect, OSError):
        await socket.close(code)


async def _watch(socket: Socket, room: Room, watcher: Watcher) -> None:
    try:
        await room.welcome(watcher)
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(_keep_in_step, socket, room, watcher)
            while True:
                # A phone asks whether we are still here; unasked, we send nothing but changes.
                await socket.receive_text()
                await socket.send_text("{}")
    finally:
        room.leave(watcher)


async def _keep_in_step(socket: Socket, room: Room, watcher: Watcher) -> None:
    """A phone that falls far behind is sent nothing more until it is ready, and then the latest view."""
    while True:
        await watcher.dropped.wait()
        watcher.dropped.clear()
        if watcher.shut_out:
            raise wrong_key()
        await line_of(socket.scope).ready()
        await room.welcome(watcher)
