"""Requests that check, import, export or work out odds: a table may have only a few under way."""

from contextlib import ExitStack

import anyio
from litestar.exceptions.http_exceptions import RequestEntityTooLarge
from litestar.types import ASGIApp, Receive, ReceiveMessage, Scope, Send

from coreclue.campaigns import archive
from coreclue.model.errors import Refusal
from coreclue.model.value import Value
from coreclue.server.requests import HELD, Asked, body, the_gm
from coreclue.table import limits


def slow_requests(app: ASGIApp) -> ASGIApp:
    async def counted(scope: Scope, receive: Receive, send: Send) -> None:
        hosted, size = scope["litestar_app"].state.open_tables.library.hosted, 0

        async def bounded() -> ReceiveMessage:
            """Refuses a body over the upload limit. Only a host does: at home a GM may import more."""
            nonlocal size
            message = await receive()
            if message["type"] == "http.request" and (size := size + len(message["body"])) > limits.UPLOAD:
                raise RequestEntityTooLarge
            return message

        # The request takes its place once its key has been checked.
        with ExitStack() as held:
            scope["state"][HELD] = held
            await app(scope, bounded if hosted else receive, send)

    return counted


class _Files(Value, forbid_unknown_fields=False):
    files: dict[str, bytes] = {}


async def no_archive_on_a_host(request: Asked) -> None:
    """Refuses to import an archive on a host: it would become a new table, which only the host may make."""
    if request.method == "POST" and request.app.state.open_tables.library.hosted:
        await the_gm(request)
        files = (await body(request, _Files)).files
        if await anyio.to_thread.run_sync(lambda: any(archive.is_archive(files[n], n) for n in files)):
            raise Refusal("forbidden", "An archive opens as a new table. Ask the host to make one from it.")
