"""Checks a request's key, reads its body, and turns errors into responses."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

import msgspec
from litestar import Request, Response
from litestar.exceptions import HTTPException

from coreclue.campaigns.library import Campaign
from coreclue.campaigns.seats import JOIN
from coreclue.model.attempt import GM, WALL
from coreclue.model.commands import parse_json
from coreclue.model.errors import BadInput, Refusal
from coreclue.model.names import shortened
from coreclue.server.live_table import LiveTable, wrong_key
from coreclue.server.open_tables import OpenTables
from coreclue.server.remote.gate import Connection, TooManyWrongKeys, gate_of
from coreclue.store.log import StoreFailure, Unsure
from coreclue.table import limits

T = TypeVar("T")
Asked = Request[Any, Any, Any]

# In the scope of a slow request: an ExitStack that frees its place when it ends.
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
    open_tables: OpenTables
    live: LiveTable
    key: str
    seat: str

    @property
    def campaign(self) -> Campaign:
        return self.live.campaign


def bearer(request: Asked) -> str:
    given = next((value for name, value in request.scope["headers"] if name == b"authorization"), b"")
    scheme, _, key = given.decode("latin-1").partition(" ")
    return key.strip() if scheme.casefold() == "bearer" else ""


async def admitted(
    connection: Connection, key: str, cost: int = 1, fresh: bool = True
) -> tuple[LiveTable, str]:
    """The table and the key's seat, after charging the seat's rate limit.

    With `fresh` the table first catches up with the store. A command leaves that until it has the lock.
    """
    if gate := gate_of(connection):
        key = await gate.checked(connection, key)
    if not key:
        raise wrong_key()
    live: LiveTable = await connection.app.state["open_tables"].open(connection.path_params["table"], key)
    try:
        seat = live.holder(key)
    except Refusal:
        # Another process may have just made the key, or brought its character back.
        await live.refresh()
        seat, fresh = live.holder(key), False
    if not live.rate_limit(seat).take(cost):
        raise Refusal("too_fast", "That key is sending too much at once. Wait a moment, and try again.")
    live.used = time.monotonic()
    if fresh:
        await live.refresh()
        seat = live.holder(key)
    return live, seat


@contextmanager
def _slow_request_place(live: LiveTable) -> Iterator[None]:
    if live.slow_requests >= limits.SLOW_REQUESTS_AT_ONCE:
        raise Refusal("too_fast", "This table is busy with other long jobs. Try again when they have ended.")
    live.slow_requests += 1
    try:
        yield
    finally:
        live.slow_requests -= 1


async def _anyone(request: Asked, fresh: bool = True) -> Caller:
    open_tables, state, key = request.app.state["open_tables"], request.scope["state"], bearer(request)
    if _CALLER not in state:
        cost = limits.SLOW_REQUEST_COST if HELD in state else 1
        live, seat = await admitted(request, key, cost, fresh)
        if HELD in state:
            state[HELD].enter_context(_slow_request_place(live))
        state[_CALLER] = Caller(open_tables, live, key, seat)
    caller: Caller = state[_CALLER]
    return caller


async def watching(request: Asked, fresh: bool = True) -> Caller:
    """The GM, a player or the wall."""
    caller = await _anyone(request, fresh)
    if caller.seat == JOIN:
        raise wrong_key()
    return caller


async def seated(request: Asked, fresh: bool = True) -> Caller:
    """The GM or a player."""
    caller = await watching(request, fresh)
    if caller.seat == WALL:
        raise Refusal("forbidden", "The wall can only watch.")
    return caller


async def the_gm(request: Asked) -> Caller:
    caller = await seated(request)
    if caller.seat != GM:
        raise Refusal("forbidden", "Only the GM can do that.")
    return caller


async def with_the_link(request: Asked) -> Caller:
    """The GM, or anyone with the join link."""
    caller = await _anyone(request)
    if caller.seat not in (GM, JOIN):
        raise Refusal("forbidden", "Taking a seat needs the join link.")
    return caller


async def invited(request: Asked) -> Caller:
    """The same, but through the tunnel only someone whom the GM has let in."""
    caller = await with_the_link(request)
    if (gate := gate_of(request)) and not gate.has_let_in(caller.key):
        raise Refusal("forbidden", "The GM has to let you in first. Open her link, and pick an investigator.")
    return caller


async def invited_or_seated(request: Asked) -> Caller:
    """The GM, a player, or someone with the join link."""
    caller = await _anyone(request)
    return await (invited if caller.seat == JOIN else seated)(request)


async def body(request: Asked, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(await request.body(), type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal("malformed", f"The request cannot be read: {shortened(str(error), 300)}.") from None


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


def _error_response(status: int, code: str, message: str) -> Response[dict[str, Any]]:
    headers = {"Retry-After": "1"} if status in (429, 503) else None
    return Response({"ok": False, "error": code, "message": message}, status_code=status, headers=headers)


def explain(request: Asked, error: Exception) -> Response[dict[str, Any]]:
    if isinstance(error, Refusal):
        status = 429 if isinstance(error, TooManyWrongKeys) else status_of(error.code)
        return _error_response(status, error.code, error.message)
    if isinstance(error, BadInput):
        return _error_response(400, "bad_input", str(error))
    if isinstance(error, StoreFailure):
        logging.getLogger("coreclue").warning("%s", error)
        if isinstance(error, Unsure):
            return _error_response(503, "unsure", f"That may or may not have been saved. {error}")
        # Only a command is sure to be a single transaction.
        lead = (
            "Nothing was changed." if request.scope["path"].endswith("/commands") else "That did not finish."
        )
        return _error_response(503, "not_stored", f"{lead} {error}")
    if not isinstance(error, HTTPException):
        at_home = not request.app.state.open_tables.library.hosted
        remedy = "the GM’s menu has Report a problem" if at_home else "tell the host, who has a log of it"
        return _error_response(
            500, "fault", f"That failed through a fault in Coreclue. If it fails again, {remedy}."
        )
    if error.status_code == 413:
        most = f"{limits.BODY // 1000} KB, and an upload {limits.UPLOAD // 1_000_000} MB"
        return _error_response(413, "too_large", f"That is too large. A command may be {most}.")
    return _error_response(error.status_code, "bad_request", f"{error.detail}.")
