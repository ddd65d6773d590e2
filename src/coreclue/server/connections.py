"""Drops connections that stall or flood.

ASGI shows neither a request whose headers never end, nor pings, nor a peer that has stopped reading, and
uvicorn has no setting for them. So these extend its two protocols; everything else goes through ASGI.
"""

import asyncio
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory

from coreclue.server.rate_limit import RateLimit
from coreclue.table import limits

# How the path of the request ends that waits for a view to change.
LONG_POLL = "/screen/changes"

# Each message is compressed by itself. uvicorn's own setting keeps a compressor for each socket, which would
# double a table's memory.
_DEFLATE = ServerPerMessageDeflateFactory(
    server_no_context_takeover=True, client_no_context_takeover=True, compress_settings={"memLevel": 6}
)


class _Watched(asyncio.Protocol):
    """Aborts a connection whose unsent bytes have not moved. An ordinary close would wait for them for ever."""

    transport: asyncio.Transport

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._unsent = 0
        self._watch()

    def connection_lost(self, exc: Exception | None) -> None:
        self._watchdog.cancel()
        super().connection_lost(exc)

    def _watch(self) -> None:
        self._watchdog = asyncio.get_running_loop().call_later(limits.STALLED, self._look)

    def _look(self) -> None:
        if self._stalled():
            self.transport.abort()
        else:
            self._watch()

    def resume_writing(self) -> None:
        self._unsent = 0
        super().resume_writing()

    def _stalled(self) -> bool:
        before, self._unsent = self._unsent, self.transport.get_write_buffer_size()
        return 0 < before <= self._unsent


class Http(_Watched, H11Protocol):
    """Also aborts one whose request arrives too slowly."""

    _received = 0
    _last_request: object = None

    def data_received(self, data: bytes) -> None:
        self._received += len(data)
        super().data_received(data)

    def shutdown(self) -> None:
        # Other requests are answered first. This one may have nothing to say for half a minute.
        if self.cycle and self.cycle.scope["path"].endswith(LONG_POLL):
            self.transport.close()
        else:
            super().shutdown()

    def handle_websocket_upgrade(self, event: Any) -> None:
        self._watchdog.cancel()
        super().handle_websocket_upgrade(event)

    def _stalled(self) -> bool:
        request, last, received = self.cycle, self._last_request, self._received
        self._last_request, self._received = request, 0
        # Between requests, or part of the way through sending one.
        awaited = request is None or request.response_complete or request.more_body
        too_slow = awaited and request is last and received < limits.SLOWEST_REQUEST * limits.STALLED
        return super()._stalled() or (too_slow and not self._unsent)


class Socket(_Watched, WebSocketsSansIOProtocol):
    """Also aborts one that sends too many bytes."""

    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self.conn.available_extensions = [_DEFLATE]
        # Counting bytes covers messages, pings and endless fragments alike.
        self._rate_limit = RateLimit(limits.SOCKET_BYTES_A_SECOND, limits.SOCKET_BURST)

    def data_received(self, data: bytes) -> None:
        if self._rate_limit.take(len(data)):
            super().data_received(data)
        else:
            self.transport.abort()
