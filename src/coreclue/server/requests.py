"""Who is asking, what they sent, and how a no is said over HTTP."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

import msgspec
from litestar import Request, Response
from litestar.exceptions import HTTPException

from coreclue.campaigns.seats import JOIN
from coreclue.model.attempt import GM
from coreclue.model.commands import parse_json
from coreclue.model.errors import BadInput, Refusal
from coreclue.server.live_table import Room, wrong_key
from coreclue.server.open_tables import House
from coreclue.store.log import StoreFailure, Unsure
from coreclue.table import limits

T = TypeVar("T")
Asked = Request[Any, Any, Any]

# In the scope of a slow request: what it gives back when it ends.
HELD = "held"
_CALLER = "caller"

_STATUS = {
    "wrong_key": 401,
    "forbidden": 403,
    "malformed": 400,
    "unknown_command": 400,
    "not_found_here": 404,
    "too_fast": 429,
}


class Caller(NamedTuple):
    house: House
    room: Room
    key: str
    seat: str


def bearer(request: Asked) -> str:
    given = next((value for name, value in request.scope["headers"] if name == b"authorization"), b"")
    scheme, _, key = given.decode("latin-1").partition(" ")
    return key.strip() if scheme.casefold() == "bearer" else ""


async def admitted(house: House, table: str, key: str, cost: int = 1, fresh: bool = True) -> tuple[Room, str]:
    """Without `fresh`, a key that another process has just withdrawn may pass, for the commit to catch."""
    if not key:
        raise wrong_key()
    room = await house.room(table, key)
    try:
        seat = room.holder(key)
    except Refusal:
        # Another process may have just made the key, or brought its character back.
        await room.refresh()
        seat, fresh = room.holder(key), False
    if not room.allowance(seat).take(cost):
        raise Refusal("too_fast", "That key is sending too much at once. Wait a moment, and try again.")
    room.used = time.monotonic()
    if fresh:
        await room.refresh()
        seat = room.holder(key)
    return room, seat


@contextmanager
def _under_way(room: Room) -> Iterator[None]:
    if room.slow_requests >= limits.SLOW_REQUESTS_AT_ONCE:
        raise Refusal("too_fast", "This table is busy with other long jobs. Try again when they have ended.")
    room.slow_requests += 1
    try:
        yield
    finally:
        room.slow_requests -= 1


async def _anyone(request: Asked, fresh: bool = True) -> Caller:
    house, state, key = request.app.state["house"], request.scope["state"], bearer(request)
    if _CALLER not in state:
        cost = limits.SLOW_REQUEST_COST if HELD in state else 1
        room, seat = await admitted(house, request.path_params["table"], key, cost, fresh)
        if HELD in state:
            state[HELD].enter_context(_under_way(room))
        state[_CALLER] = Caller(house, room, key, seat)
    caller: Caller = state[_CALLER]
    return caller


async def seated(request: Asked, fresh: bool = True) -> Caller:
    caller = await _anyone(request, fresh)
    if caller.seat == JOIN:
        raise wrong_key()
    return caller


async def the_gm(request: Asked) -> Caller:
    caller = await seated(request)
    if caller.seat != GM:
        raise Refusal("forbidden", "Only the GM can do that.")
    return caller


async def invited(request: Asked) -> Caller:
    caller = await _anyone(request)
    if caller.seat not in (GM, JOIN):
        raise Refusal("forbidden", "Taking a seat needs the join link.")
    return caller


async def body(request: Asked, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(await request.body(), type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal("malformed", f"The request cannot be read: {str(error)[:300]}.") from None


async def command_in(request: Asked) -> object:
    level = [data := parse_json(text := await request.body())]
    if text.count(b"{") + text.count(b"[") <= limits.NESTING:
        return data
    for _ in range(limits.NESTING + 1):
        level = [each for each in level if isinstance(each, dict | list)]
        if not level:
            return data
        level = [inner for each in level for inner in (each.values() if isinstance(each, dict) else each)]  # type: ignore[attr-defined]
    raise Refusal("malformed", f"A command is nested at most {limits.NESTING} deep.")


def status_of(code: str) -> int:
    return _STATUS.get(code, 409)


def _no(status: int, code: str, message: str) -> Response[dict[str, Any]]:
    headers = {"Retry-After": "1"} if status in (429, 503) else None
    return Response({"ok": False, "error": code, "message": message}, status_code=status, headers=headers)


def explain(request: Asked, error: Exception) -> Response[dict[str, Any]]:
    if isinstance(error, Refusal):
        return _no(status_of(error.code), error.code, error.message)
    if isinstance(error, BadInput):
        return _no(400, "bad_input", str(error))
    if isinstance(error, StoreFailure):
        logging.getLogger("coreclue").warning("%s", error)
        if isinstance(error, Unsure):
            return _no(503, "unsure", f"That may or may not have been saved. {error}")
        # Only a command is sure to be a single transaction.
        lead = (
            "Nothing was changed." if request.scope["path"].endswith("/commands") else "That did not finish."
        )
        return _no(503, "not_stored", f"{lead} {error}")
    assert isinstance(error, HTTPException)
    if error.status_code == 413:
        most = f"{limits.BODY // 1000} KB, and an upload {limits.UPLOAD // 1_000_000} MB"
        return _no(413, "too_large", f"That is too large. A command may be {most}.")
    return _no(error.status_code, "bad_request", f"{error.detail}.")
