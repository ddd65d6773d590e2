"""The program on the GM's own computer: quitting it, and the log that she can send."""

import logging
import signal

import anyio
from litestar import Response, get, post

from coreclue.model.commands.base import Text
from coreclue.model.value import Value
from coreclue.server import fault_log
from coreclue.server.requests import Asked, body
from coreclue.server.routes.campaigns import at_home


class ScreenFault(Value):
    error: Text


@post("/quit")
async def quit_(request: Asked) -> None:
    """Stops as on a signal: the requests in hand are answered first, this one among them."""
    await at_home(request)
    signal.raise_signal(signal.SIGTERM)


@get("/fault-log")
async def log_to_send(request: Asked) -> Response[bytes]:
    folder = (await at_home(request)).open_tables.library.folder
    return Response(
        await anyio.to_thread.run_sync(fault_log.to_send, folder),
        media_type="text/plain",
        headers={"Content-Disposition": 'attachment; filename="coreclue-log.txt"'},
    )


@post("/fault-log")
async def log_screen_fault(request: Asked) -> None:
    caller = await at_home(request)
    error = (await body(request, ScreenFault)).error.replace(caller.key, "(key)")
    logging.getLogger("coreclue").error("On the GM's screen: %r", error)


ROUTES = [quit_, log_to_send, log_screen_fault]
