"""Who is asking, what they sent, and how a no is said over HTTP."""

from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec
from litestar import Request, Response
from litestar.exceptions import HTTPException

from coreclue.model.attempt import GM
from coreclue.model.errors import BadInput, Refusal
from coreclue.server.rooms import House, Room, wrong_key
from coreclue.table.log import StoreFailure
from coreclue.table.seats import JOIN

T = TypeVar("T")
Asked = Request[Any, Any, Any]

_STATUS = {
    "wrong_key": 401,
    "forbidden": 403,
    "malformed": 400,
    "unknown_command": 400,
    "not_found_here": 404,
}


@dataclass(frozen=True)
class Caller:
    house: House
    room: Room
    key: str
    seat: str


async def _anyone(request: Asked) -> Caller:
    house: House = request.app.state.house
    scheme, _, key = request.headers.get("authorization", "").partition(" ")
    if scheme.casefold() != "bearer":
        raise wrong_key()
    room = await house.room(request.path_params["table"])
    return Caller(house, room, key.strip(), room.holder(key.strip()))


async def seated(request: Asked) -> Caller:
    caller = await _anyone(request)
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


def status_of(code: str) -> int:
    return _STATUS.get(code, 409)


def _no(status: int, code: str, message: str) -> Response[dict[str, Any]]:
    return Response({"ok": False, "error": code, "message": message}, status_code=status)


def explain(_: Asked, error: Exception) -> Response[dict[str, Any]]:
    if isinstance(error, Refusal):
        return _no(status_of(error.code), error.code, error.message)
    if isinstance(error, BadInput):
        return _no(400, "bad_input", str(error))
    if isinstance(error, StoreFailure):
        return _no(503, "not_stored", f"Nothing was changed. {error}")
    assert isinstance(error, HTTPException)
    return _no(
        error.status_code, "too_large" if error.status_code == 413 else "bad_request", f"{error.detail}."
    )
