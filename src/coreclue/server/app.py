"""The server put together, and run."""

import asyncio
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from importlib.metadata import version

import uvicorn
from litestar import Litestar, Router
from litestar.config.compression import CompressionConfig
from litestar.datastructures import State
from litestar.exceptions import HTTPException
from litestar.logging import LoggingConfig
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin

from coreclue.model.errors import BadInput, Refusal
from coreclue.server import api, pages
from coreclue.server.live import live
from coreclue.server.requests import explain
from coreclue.server.rooms import House
from coreclue.server.screen import building, campaigns, files, odds, reference, seating, workbench
from coreclue.table.log import StoreFailure

MAX_BODY = 256_000
MAX_SOCKET_MESSAGE = 4096


def create_app(house: House) -> Litestar:
    @asynccontextmanager
    async def watching(_: Litestar) -> AsyncIterator[None]:
        watcher = asyncio.create_task(house.watch_notes())
        yield
        watcher.cancel()

    internal = [
        *seating.ROUTES,
        *building.ROUTES,
        *campaigns.ROUTES,
        *reference.ROUTES,
        *workbench.ROUTES,
        *odds.ROUTES,
        *files.ROUTES,
    ]
    screen = Router("/screen", route_handlers=internal, include_in_schema=False)
    table = Router("/api/tables/{table:str}", route_handlers=[*api.ROUTES, live, screen])
    return Litestar(
        [table, pages.assets, *pages.ROUTES],
        state=State({"house": house}),
        lifespan=[watching],
        before_send=[pages.add_headers],
        exception_handlers=dict.fromkeys((Refusal, BadInput, StoreFailure, HTTPException), explain),
        request_max_body_size=MAX_BODY,
        compression_config=CompressionConfig(
            "gzip", gzip_compress_level=6, exclude=["/live$", "/handouts/", r"\.woff2$"]
        ),
        logging_config=LoggingConfig(
            root={"handlers": ["console"], "level": "WARNING"},
            log_exceptions="always",
            disable_stack_trace={Refusal, BadInput, 400, 404, 405, 413},
        ),
        # The other renderers load from CDNs.
        openapi_config=OpenAPIConfig(
            "Coreclue", version("coreclue"), path="/api", render_plugins=[JsonRenderPlugin()]
        ),
    )


def serve(house: House, listener: socket.socket, ready: Callable[[], None]) -> None:
    if not (pages.STATIC / "gm.html").exists():
        raise BadInput("The screens have not been built. Start with scripts/play, or install with pip.")

    class Announcing(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            ready()

    config = uvicorn.Config(
        create_app(house),
        log_level="warning",
        access_log=False,
        ws="websockets-sansio",
        ws_max_size=MAX_SOCKET_MESSAGE,
        timeout_graceful_shutdown=2,
        server_header=False,
    )
    Announcing(config).run([listener])
