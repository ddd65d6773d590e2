"""An event loop for Windows whose listeners outlive a dropped connection.

The usual one closes a listener for good when a connection is reset before it has been accepted (CPython
issue 93821). The selector loop does not, but holds only 512 sockets.
"""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

T = TypeVar("T")

# A phone went away: ERROR_UNEXP_NET_ERR, ERROR_NETNAME_DELETED, ERROR_CONNECTION_ABORTED, WSAEINVAL,
# WSAECONNABORTED, WSAECONNRESET and WSAENOTCONN.
_DROPPED = (59, 64, 1236, 10022, 10053, 10054, 10057)


async def next_connection(accept: Callable[[socket.socket], Awaitable[T]], listener: socket.socket) -> T:
    """Accepts until one connection succeeds, or the listener has been closed."""
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:
                raise
            # An error that lasts, such as having no sockets left, must not spin.
            await asyncio.sleep(0.01)


def _report_unless_dropped(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    if getattr(context.get("exception"), "winerror", None) not in _DROPPED:
        loop.default_exception_handler(context)


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(next_connection(super().accept, listener))

    def new_event_loop() -> asyncio.AbstractEventLoop:
        loop = asyncio.ProactorEventLoop(_Proactor())
        loop.set_exception_handler(_report_unless_dropped)
        return loop

else:
    new_event_loop = asyncio.new_event_loop
