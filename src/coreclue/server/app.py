"""The Litestar application: its routes, middleware and error handling."""

import socket
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from typing import Any

from litestar import Litestar, Router
from litestar.config.compression import CompressionConfig
from litestar.datastructures import State
from litestar.exceptions import InternalServerException
from litestar.logging import LoggingConfig
from litestar.middleware import DefineMiddleware
from litestar.middleware.compression import CompressionMiddleware
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.types import ControllerRouterHandler, Middleware

from coreclue.model.errors import BadInput, Refusal
from coreclue.server.open_tables import OpenTables
from coreclue.server.remote.allow_list import players_only
from coreclue.server.remote.gate import Gate, TooManyWrongKeys
from coreclue.server.remote.remote_play import RemotePlay
from coreclue.server.requests import explain
from coreclue.server.routes import (
    api,
    backups,
    book,
    building,
    campaigns,
    documents,
    editor,
    files,
    home,
    host,
    odds,
    originals,
    pages,
    polling,
    program,
    reference,
    rehearsal,
    remote,
    rulebook,
    rulesets,
    seating,
    take_home,
    workbench,
    writing,
)
from coreclue.server.running import run
from coreclue.server.slow import no_archive_on_a_host, slow_requests
from coreclue.server.sockets import live_view
from coreclue.store.log import StoreFailure, Unsure
from coreclue.table import limits


def create_app(open_tables: OpenTables, gate: Gate | None = None) -> Litestar:
    """With a `gate` it is the tunnel's app, which has only the players' and the wall's routes."""
    slow: list[ControllerRouterHandler] = [
        *campaigns.ROUTES,
        *home.ROUTES,
        *rulesets.ROUTES,
        *documents.ROUTES,
        *workbench.ROUTES,
        *writing.ROUTES,
        *originals.ROUTES,
        *editor.ROUTES,
        *odds.ROUTES,
        *book.UPLOAD_ROUTES,
        *rehearsal.ROUTES,
        *take_home.SLOW_ROUTES,
    ]
    internal: list[ControllerRouterHandler] = [
        *seating.ROUTES,
        *backups.ROUTES,
        *polling.ROUTES,
        *program.ROUTES,
        *remote.ROUTES,
        *building.ROUTES,
        *reference.ROUTES,
        *rulebook.ROUTES,
        *take_home.ROUTES,
        *book.ROUTES,
    ]
    table, gzip = (
        "/api/tables/{table:str}",
        CompressionConfig("gzip", gzip_compress_level=6, exclude=[r"\.woff2$"]),
    )

    def compressed(
        path: str, routes: list[ControllerRouterHandler], *more: Middleware, **named: Any
    ) -> Router:
        middleware = [DefineMiddleware(CompressionMiddleware, config=gzip), *more]
        return Router(path, route_handlers=routes, middleware=middleware, **named)

    screen = partial(compressed, f"{table}/screen", include_in_schema=False)
    # Side by side, since Litestar copies every route at each level of nesting, which slows the start.
    routers = [
        # Commands and changes are small and many, so they do not even pass through the compressor.
        Router(table, route_handlers=[api.command, api.handout, live_view]),
        compressed(table, [api.take_seat, api.view]),
        screen(internal),
        screen(slow, slow_requests),
        screen([*files.ROUTES], slow_requests, before_request=no_archive_on_a_host),
        compressed("/host", [*documents.UPLOAD_ROUTES, *host.PAGE_ROUTES], include_in_schema=False),
        compressed("", [pages.assets, *pages.ROUTES, *host.ROUTES]),
    ]
    return Litestar(
        list(map(players_only, routers)) if gate else routers,
        state=State({"open_tables": open_tables, "gate": gate}),
        lifespan=[] if gate else [lambda app: app.state.open_tables.running()],
        before_send=[pages.add_headers],
        exception_handlers={Exception: explain},
        request_max_body_size=limits.BODY,
        logging_config=LoggingConfig(
            root={"handlers": ["console"], "level": "WARNING"},
            log_exceptions="always",
            # Litestar raises its InternalServerException when a phone goes away as it is sending.
            disable_stack_trace={
                Refusal,
                TooManyWrongKeys,
                BadInput,
                StoreFailure,
                Unsure,
                InternalServerException,
                400,
                404,
                405,
                413,
            },
        ),
        # The other renderers load from CDNs.
        openapi_config=None
        if gate
        else OpenAPIConfig("Coreclue", version("coreclue"), path="/api", render_plugins=[JsonRenderPlugin()]),
    )


def serve(open_tables: OpenTables, listener: socket.socket, ready: Callable[[], None]) -> None:
    if not (pages.STATIC / "gm.html").exists():
        raise BadInput("The screens have not been built. Start with scripts/play, or install with pip.")
    if not open_tables.library.hosted:
        open_tables.remote = RemotePlay(open_tables, lambda gate: create_app(open_tables, gate))
    run(create_app(open_tables), listener, ready)
