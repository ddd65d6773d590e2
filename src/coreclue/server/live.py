"""The WebSocket: a seat's whole view, then whichever parts of it change."""

import contextlib
from typing import Any

import anyio
import msgspec
from litestar import WebSocket, websocket
from litestar.exceptions import WebSocketDisconnect

from coreclue.model.errors import Refusal
from coreclue.model.value import Value
from coreclue.server.rooms import House, Room, Watcher
from coreclue.table.log import StoreFailure

Socket = WebSocket[Any, Any, Any]

WRONG_KEY = 4401
_HELLO_WITHIN = 10


class Hello(Value):
    key: str


@websocket("/live")
async def live(socket: Socket) -> None:
    house: House = socket.app.state.house
    await socket.accept()
    try:
        with anyio.fail_after(_HELLO_WITHIN):
            key = msgspec.json.decode(await socket.receive_text(), type=Hello).key
        room = await house.room(socket.path_params["table"])
        await _watch(socket, room, key, Watcher(room.holder(key)))
    except* (Refusal, msgspec.DecodeError, RecursionError):
        await _close(socket, WRONG_KEY)
    except* (TimeoutError, StoreFailure):
        await _close(socket, 1013)
    except* (WebSocketDisconnect, OSError):
        pass


async def _close(socket: Socket, code: int) -> None:
    with contextlib.suppress(WebSocketDisconnect, OSError):
        await socket.close(code)


async def _watch(socket: Socket, room: Room, key: str, watcher: Watcher) -> None:
    room.watchers |= {watcher}
    room.wake()
    try:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(_tell, socket, room, key, watcher)
            while True:
                # A phone asks whether we are still here; unasked, we send nothing but changes.
                await socket.receive_text()
                await socket.send_text("{}")
    finally:
        room.watchers -= {watcher}
        room.wake()


async def _tell(socket: Socket, room: Room, key: str, watcher: Watcher) -> None:
    """Nothing is queued: a phone that falls behind gets the latest view when it is ready."""
    sent: dict[str, Any] = {}
    while True:
        await watcher.stale.wait()
        watcher.stale = anyio.Event()
        view = await room.read(lambda: room.view(key))
        changes = {name: part for name, part in view.items() if name not in sent or sent[name] != part}
        if changes:
            await socket.send_text(msgspec.json.encode({"changes" if sent else "view": changes}).decode())
        sent = view
