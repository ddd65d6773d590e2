"""Running the server until it is told to stop."""

import asyncio
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from litestar.types import ASGIApp

from coreclue.server.connections import Http, Socket
from coreclue.server.windows_loop import new_event_loop
from coreclue.table import limits


def configured(app: ASGIApp) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        log_level="error",
        access_log=False,
        # h11, since httptools puts no limit on headers.
        http=Http,
        h11_max_incomplete_event_size=limits.HEADERS,
        ws=Socket,
        ws_max_size=limits.SOCKET_MESSAGE,
        proxy_headers=False,
        timeout_graceful_shutdown=5,
        server_header=False,
    )


def run(app: ASGIApp, listener: socket.socket, ready: Callable[[], None]) -> None:
    """Serves until SIGINT or SIGTERM, then answers the commands in hand, closes the sockets, and returns."""

    class Announcing(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            ready()

    server = Announcing(configured(app))
    # uvicorn ends by raising the signal again, which by default would skip closing the store.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: setattr(server, "should_exit", True))
    # The event loop waits at most this long for Python's lock, when a thread is busy with a long job.
    sys.setswitchinterval(0.001)
    _allow_many_sockets()
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(server.serve([listener]))


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * limits.SOCKETS if most == resource.RLIM_INFINITY else min(2 * limits.SOCKETS, most)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, wanted), most))
