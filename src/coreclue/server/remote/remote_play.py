"""Opens and closes remote play: the program, the listener and the tunnel."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import anyio
import uvicorn
from litestar.types import ASGIApp

from coreclue.campaigns.library import Campaign
from coreclue.model.errors import BadInput
from coreclue.server import fault_log
from coreclue.server.addresses import listen
from coreclue.server.open_tables import OpenTables
from coreclue.server.remote import program, tunnel
from coreclue.server.remote.gate import Gate
from coreclue.server.remote.tunnel import Status
from coreclue.server.remote.view import NewcomerView, RemoteView
from coreclue.server.routes.seating import join_url, wall_url
from coreclue.server.running import configured


class _SecondServer(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Leaves them to the main server."""
        yield


@asynccontextmanager
async def _listening(app: ASGIApp) -> AsyncIterator[int]:
    """Serves the app on a free port of loopback, and gives the port."""
    with listen("127.0.0.1", 0) as listener:
        server = _SecondServer(configured(app))
        serving = asyncio.create_task(server.serve([listener]))
        try:
            yield listener.getsockname()[1]
        finally:
            server.should_exit = True
            await serving


class RemotePlay:
    def __init__(self, open_tables: OpenTables, players_app: Callable[[Gate], ASGIApp]) -> None:
        self.gate = Gate(open_tables)
        self.status = Status("off")
        # Called after each change of `status`.
        self.on_change: Callable[[], None] = lambda: None
        self._open_tables, self._players_app = open_tables, players_app
        self._running: asyncio.Task[None] | None = None
        self._closing = asyncio.Lock()
        self._origins: set[str] = set()

    def open(self, may_fetch: bool = False) -> None:
        """Begins to open it, unless it is open or closing. Only with `may_fetch` is a missing cloudflared downloaded."""
        if self._running and not self._running.done():
            return
        folder = self._open_tables.library.folder / "cloudflared"
        found = program.find(folder)
        self._tell(Status("opening" if found else "fetching" if may_fetch else "needs_program"))
        if found or may_fetch:
            self._running = asyncio.create_task(self._run(found, folder))

    async def close(self) -> None:
        async with self._closing:
            if self._running:
                self._running.cancel()
                await asyncio.wait([self._running])
            if self.status.stage != "off":
                self.gate, self._origins = Gate(self._open_tables), set()
                self._tell(Status("off"))

    async def _run(self, found: Path | None, folder: Path) -> None:
        try:
            found = found or await program.fetch(folder)
        except BadInput as problem:
            self._tell(Status("needs_program", problem=str(problem)))
            return
        self._tell(Status("opening"))
        try:
            async with _listening(await anyio.to_thread.run_sync(self._players_app, self.gate)) as port:
                fault_log.keep_in(self._open_tables.library.folder)
                await tunnel.keep_open(tunnel.command_for(found, folder, port), self._tell)
        # Nothing awaits this task, so she would otherwise be left waiting for the link.
        except Exception as problem:
            logging.getLogger("coreclue").exception("Remote play could not be opened.")
            self._tell(Status("off", problem=f"The link could not be made. {problem}"))

    def _tell(self, status: Status) -> None:
        if status == self.status:
            return
        if status.origin:
            self._origins.add(status.origin)
        self.status = status
        self._open_tables.tell_screens()
        self.on_change()

    def view(self, campaign: Campaign) -> RemoteView:
        (stage, origin, problem), characters = self.status, campaign.table.state.characters
        return RemoteView(
            stage=stage,
            problem=problem,
            url=origin and join_url(origin, campaign.id, campaign.seats.join_key),
            wall_url=origin and wall_url(origin, campaign),
            moved=len(self._origins) > 1,
            newcomers=[
                NewcomerView(each.number, characters[each.character].name if each.character else "")
                for each in self.gate.waiting(campaign)
            ],
        )
