"""The types of everything that passes between the server and our screens.

`scripts/frontend.py` turns them into TypeScript. Each route's path, request and reply are read from its
handler, so a new route needs no entry here.
"""

import ast
import inspect
from collections.abc import Callable, Iterator
from typing import Any, get_origin, get_type_hints

import msgspec
from litestar import Litestar, Response
from litestar.routes import HTTPRoute

from coreclue.model.commands import COMMANDS
from coreclue.server.routes.documents import ConversionNews
from coreclue.server.routes.rehearsal import RehearsalNews
from coreclue.server.subscribers import RoomView
from coreclue.views.gm import GmView
from coreclue.views.player import PlayerView
from coreclue.views.wall import WallView

_TABLE = "/api/tables/{table:str}"


class Command(msgspec.Struct):
    """Stands for any command. `web/types.mjs` makes it the union of them all."""


class CommandReply(msgspec.Struct):
    """The part of a command's reply that the screens read."""

    warnings: list[str]


class Nothing(msgspec.Struct):
    """The request of a route that reads none."""


class Raw(msgspec.Struct):
    """A reply that is not one JSON value, such as a file or a stream."""


# What the socket and streamed replies carry, which no handler names.
_STREAMED = [GmView, RoomView, PlayerView, WallView, ConversionNews, RehearsalNews]
# Replies that their handlers encode for themselves. The screens ask for a view only with a player's key.
_ENCODED: dict[str, object] = {"/commands": CommandReply, "/view": PlayerView}


def _requests(function: Callable[..., object]) -> Iterator[object]:
    """The types that a handler, or a helper in its module, reads with `body` or `command_in`.

    As `data` arguments Litestar would know them, but would read a body before its key was checked.
    """
    names = function.__globals__
    for node in ast.walk(ast.parse(inspect.getsource(function))):
        match node:
            case ast.Call(ast.Name("body"), [_, ast.Name(kind)]):
                yield names[kind]
            case ast.Call(ast.Name("command_in")):
                yield Command
            case ast.Call(ast.Name(name)) if inspect.isfunction(helper := names.get(name)):
                if helper.__module__ == function.__module__ and helper is not function:
                    yield from _requests(helper)


def _reply(function: Callable[..., object]) -> object:
    returned = get_type_hints(function)["return"]
    kind = get_origin(returned) or returned
    return Raw if isinstance(kind, type) and issubclass(kind, Response) else returned


def _record(name: str, fields: dict[str, Any]) -> object:
    """A struct whose fields may have any names, such as paths."""
    names = {f"field{place}": key for place, key in enumerate(fields)}
    return msgspec.defstruct(name, [(field, fields[key]) for field, key in names.items()], rename=names)


def shapes(app: Litestar) -> list[object]:
    """The views, the commands, and `Gets` and `Posts`, which hold each API route's types under its path.

    A path under one table is given without the table's own part.
    """
    gets: dict[str, object] = {}
    posts: dict[str, object] = {}
    for route in app.routes:
        if not isinstance(route, HTTPRoute) or not route.path.startswith(("/api/", "/host/")):
            continue
        path = route.path.removeprefix(_TABLE)
        for handler in route.route_handlers:
            function = inspect.unwrap(handler.fn)
            if not function.__module__.startswith("coreclue."):
                continue
            reply = _ENCODED.get(path) or _reply(function)
            if "GET" in handler.http_methods:
                gets[path] = reply
            if "POST" in handler.http_methods:
                types = {"request": next(_requests(function), Nothing), "reply": reply}
                posts[path] = _record(f"Post{len(posts)}", types)
    return [*_STREAMED, *COMMANDS.values(), _record("Gets", gets), _record("Posts", posts)]
