"""The page that offers her backups when the store is damaged or has been emptied. No table is open meanwhile."""

import signal
import socket
from collections.abc import Callable

import anyio
from litestar import Litestar, Response, Router, get, post
from litestar.background_tasks import BackgroundTask
from litestar.datastructures import State
from litestar.exceptions import HTTPException
from litestar.logging import LoggingConfig

from coreclue.campaigns.backups.rescue import Rescue
from coreclue.model.errors import BadInput, Refusal
from coreclue.model.value import Value
from coreclue.server.requests import Asked, bearer, body, explain
from coreclue.server.routes import backups, pages
from coreclue.server.routes.campaigns import GmLink, gm_link
from coreclue.server.running import run
from coreclue.store.log import StoreFailure
from coreclue.table import limits


class RescueChoice(Value):
    # A backup's name, or None to start again with no games.
    name: str | None


async def _rescue(request: Asked) -> Rescue:
    rescue: Rescue = request.app.state.rescue
    await anyio.to_thread.run_sync(rescue.admit, bearer(request))
    return rescue


@get("/gm/{table:str}")
async def rescue_page(request: Asked) -> Response[bytes]:
    return pages.page(request, "rescue.html")


@get("/rescue")
async def what_is_wrong(request: Asked) -> dict[str, str]:
    return {"problem": (await _rescue(request)).problem}


@post("/rescue")
async def carry_on(request: Asked) -> Response[GmLink]:
    """Answers with her link, and stops this server so that the table can take its port."""
    rescue, choice = await _rescue(request), await body(request, RescueChoice)
    link = gm_link(await anyio.to_thread.run_sync(rescue.carry_on, choice.name))
    return Response({"link": link}, background=BackgroundTask(_stop))


async def _stop() -> None:
    signal.raise_signal(signal.SIGTERM)


def _not_yet(request: Asked, error: HTTPException) -> Response[str]:
    """Not JSON, so that screens take it for a table that is out of reach, and go on trying."""
    return Response(
        "The table is not open yet. Try again in a minute.", status_code=503, media_type="text/plain"
    )


def serve_rescue(rescue: Rescue, listener: socket.socket, ready: Callable[[], None]) -> None:
    """Returns once she has chosen, or the program is told to stop."""
    screen = Router(
        "/api/tables/{table:str}/screen", route_handlers=[*backups.WITHOUT_A_TABLE, what_is_wrong, carry_on]
    )
    app = Litestar(
        [screen, rescue_page, pages.assets],
        state=State({"rescue": rescue}),
        before_send=[pages.add_headers],
        exception_handlers={
            HTTPException: _not_yet,
            Refusal: explain,
            BadInput: explain,
            StoreFailure: explain,
        },
        request_max_body_size=limits.BODY,
        logging_config=LoggingConfig(
            root={"handlers": ["console"], "level": "WARNING"},
            log_exceptions="always",
            disable_stack_trace={Refusal, BadInput, StoreFailure, 404, 405},
        ),
        openapi_config=None,
    )
    run(app, listener, ready)
