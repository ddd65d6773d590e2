"""Every table that this process has open: opening them, keeping them current, and closing the idle."""

import asyncio
import logging
import threading
import time
from collections.abc import AsyncIterator, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

import anyio
from litestar.types import Scope

from coreclue.campaigns.library import Campaign, Library
from coreclue.campaigns.managing import Relisting, relist
from coreclue.campaigns.seats import Seats
from coreclue.model.attempt import GM
from coreclue.model.errors import Refusal
from coreclue.server import presence
from coreclue.server.addresses import Address
from coreclue.server.backing_up import BackingUp
from coreclue.server.live_table import LiveTable, wrong_key
from coreclue.store.log import StoreFailure
from coreclue.store.postgres import Postgres
from coreclue.store.renewals import renew
from coreclue.store.store_version import OUTSIDE_THE_LOG, StoreVersion, versions
from coreclue.table import limits

if TYPE_CHECKING:
    from coreclue.server.remote.remote_play import RemotePlay

_TICK = 0.5
# The poll gives commands a turn after visiting this many tables.
_TABLES_AT_A_TIME = 10
# Seconds between checks of a shared store, in case a notification is lost.
CATCH_UP_EVERY = 5.0

_log = logging.getLogger("coreclue")


class OpenTables:
    def __init__(self, library: Library, address: Address, host_key: str | None = None) -> None:
        self.library = library
        self.address = address
        self.host_key = host_key
        self.backing_up = BackingUp(library)
        # Set once serving begins, and never on a host.
        self.remote: RemotePlay | None = None
        self.sockets = self.sockets_without_a_key = 0
        # The origins at which a phone or a wall has shown a key.
        self.reached: set[str] = set()
        self.by_id: dict[str, LiveTable] = {}
        # Also those that were unloaded while a request held them, so that none is opened twice.
        self._alive: WeakValueDictionary[str, LiveTable] = WeakValueDictionary()
        # Play has threads of its own, which neither slow requests nor wrong keys can take.
        self._threads, self._opening_threads = anyio.CapacityLimiter(8), anyio.CapacityLimiter(2)
        self._opening = 0
        self._tasks: dict[object, asyncio.Task[None]] = {}
        self._problem: str | None = None
        self._checked = 0.0
        self._checking = asyncio.Lock()

    def add(self, campaign: Campaign) -> LiveTable:
        live = self._alive.setdefault(campaign.id, LiveTable(campaign, self._threads, self.backing_up.played))
        campaign = live.campaign
        live.subscribers.remote_view = lambda: self.remote.view(campaign) if self.remote else None
        self.by_id[campaign.id] = live
        return live

    def note_arrival(self, scope: Scope, seat: str) -> None:
        theirs, ours = scope["client"], scope["server"]
        if seat != GM and theirs and ours and (origin := self.address.reached_at(theirs[0], ours[0])):
            self.reached.add(origin)

    def tell_screens(self) -> None:
        """After a change that is in views but in no table's store."""
        for live in self.by_id.values():
            self._begin(object(), live.change(lambda: None))

    async def open(self, id: str, key: str | None) -> LiveTable:
        """The open table, loaded first if need be. Loading needs one of its keys, unless `key` is None.

        A table that does not exist is refused like a wrong key.
        """
        if (live := self._alive.get(id)) is None:
            if self._opening >= limits.WAITING_TO_OPEN:
                raise Refusal("too_fast", "The server is busy opening tables. Try again in a moment.")
            self._opening += 1
            try:
                if not await anyio.to_thread.run_sync(
                    self._key_opens, id, key, limiter=self._opening_threads
                ):
                    raise wrong_key()
                async with self._opening_threads:
                    live = self._alive.get(id) or self.add(
                        await anyio.to_thread.run_sync(self.library.open, id, limiter=self._threads)
                    )
            finally:
                self._opening -= 1
        self.by_id[id] = live
        return live

    async def relist(self, change: Relisting) -> None:
        """Names, deletes or restores a campaign. Deleting it shuts its screens out at once."""
        await anyio.to_thread.run_sync(relist, self.library.database, change, limiter=self._threads)
        if live := self._alive.get(change.id):
            await live.change(live.campaign.seats.reload)

    @contextmanager
    def closed(self) -> Iterator[None]:
        """For a worker thread that rewrites the store. Every table is closed, and none opens until the block ends."""
        # Opening a table needs one of these places.
        places = [object() for _ in range(int(self._opening_threads.total_tokens))]

        async def close() -> None:
            for place in places:
                await self._opening_threads.acquire_on_behalf_of(place)
            tables = list(self._alive.values())
            self._alive.clear()
            self.by_id.clear()
            for live in tables:
                await live.close()

        anyio.from_thread.run(close)
        try:
            yield
        finally:
            for place in places:
                anyio.from_thread.run_sync(self._opening_threads.release_on_behalf_of, place)

    def _key_opens(self, id: str, key: str | None) -> bool:
        if not (id.isalnum() and self.library.has(id)):
            return False
        return key is None or Seats(self.library.database, id).holder(key) is not None

    async def problem(self) -> str | None:
        """Why the store cannot be read. However often this is asked, the store is asked once a second."""
        async with self._checking:
            if time.monotonic() - self._checked > 1:
                try:
                    await anyio.to_thread.run_sync(self.library.has, "", limiter=self._threads)
                    self._problem = None
                except StoreFailure as failure:
                    self._problem = str(failure)
                self._checked = time.monotonic()
        return self._problem

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        stop, loop = threading.Event(), asyncio.get_running_loop()
        keeping, listening = asyncio.create_task(self._poll()), None
        if isinstance(kind := self.library.database.kind, Postgres):

            def heard(id: str, seq: int) -> None:
                # An entry that this process holds already need not wake the loop.
                if (live := self.by_id.get(id)) and (seq == OUTSIDE_THE_LOG or live.is_news(seq)):
                    loop.call_soon_threadsafe(self._heard, id, seq)

            connected = partial(loop.call_soon_threadsafe, self._catch_up)
            listening = asyncio.create_task(asyncio.to_thread(kind.listen, heard, connected, stop))
        self.backing_up.started()
        try:
            yield
        finally:
            if self.remote:
                await self.remote.close()
            await self.backing_up.stop()
            stop.set()
            keeping.cancel()
            await asyncio.gather(keeping, *filter(None, [listening]), return_exceptions=True)
            await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    async def _poll(self) -> None:
        """Starts whatever upkeep is due, twice a second. File events would fail on synced and network folders."""
        caught_up = renewed = time.monotonic()
        while True:
            # First, so that at a start her screen is served before the notes are read again.
            await asyncio.sleep(_TICK)
            await self._visit_tables()
            if self.library.database.shared:
                now = time.monotonic()
                if now - caught_up > CATCH_UP_EVERY and "timer" not in self._tasks:
                    caught_up = now
                    self._begin("timer", self._compare())
                if now - renewed > presence.RENEW_EVERY and "renewal" not in self._tasks:
                    renewed = now
                    self._begin("renewal", self._renew())

    async def _visit_tables(self) -> None:
        for count, (id, live) in enumerate(list(self.by_id.items()), 1):
            if live.is_idle():
                del self.by_id[id]
            elif live not in self._tasks and live.needs_upkeep():
                self._begin(live, live.upkeep())
            if count % _TABLES_AT_A_TIME == 0:
                await asyncio.sleep(0)

    async def _renew(self) -> None:
        here = {id: live.subscribers.presence for id, live in self.by_id.items()}
        connected = {id: each.reported for id, each in here.items()}
        seen = await anyio.to_thread.run_sync(
            renew, self.library.database, connected, int(time.time()), limiter=self._threads
        )
        for id, each in here.items():
            each.renewed = seen[id]

    def _heard(self, id: str, seq: int) -> None:
        if live := self.by_id.get(id):
            if seq == OUTSIDE_THE_LOG:
                self._begin(object(), live.refresh())
            elif live.is_news(seq):
                self._begin(object(), live.catch_up_to(seq))

    def _catch_up(self) -> None:
        self._begin(object(), self._compare())

    async def _compare(self) -> None:
        """Compares every open table with the store, in one query, and catches up those that are behind."""

        def stored(ids: list[str]) -> dict[str, StoreVersion]:
            with self.library.database.reading() as connection:
                return versions(connection, ids)

        found = await anyio.to_thread.run_sync(stored, list(self.by_id), limiter=self._threads)
        for id, version in found.items():
            if live := self.by_id.get(id):
                self._heard(
                    id, OUTSIDE_THE_LOG if version.revision != live.campaign.revision else version.seq
                )

    def _begin(self, name: object, work: Coroutine[Any, Any, None]) -> None:
        """Runs `work` in a task of its own, so that one table's trouble holds up no other."""

        async def run() -> None:
            try:
                # A table that the store has failed is marked as behind, and tried again.
                with suppress(StoreFailure):
                    await work
            except Exception:
                _log.exception("A table could not be kept up to date.")
            finally:
                del self._tasks[name]

        self._tasks[name] = asyncio.create_task(run())
