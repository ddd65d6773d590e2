"""Every table that this process has open: opening them, keeping them current, and closing the idle."""

import asyncio
import logging
import threading
import time
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

import anyio

from coreclue.campaigns.library import Campaign, Library
from coreclue.campaigns.seats import Seats
from coreclue.model.errors import Refusal
from coreclue.server import presence
from coreclue.server.addresses import Address
from coreclue.server.commits import GroupCommit
from coreclue.server.live_table import Room, wrong_key
from coreclue.store.appending import append_all
from coreclue.store.log import StoreFailure
from coreclue.store.postgres import Postgres
from coreclue.store.renewals import renew
from coreclue.store.store_version import OUTSIDE_THE_LOG, Standing, standings
from coreclue.table import limits

_TICK = 0.5
# Commands go ahead in between.
_ROOMS_AT_A_LOOK = 10
# In case a notification is lost.
CATCH_UP_EVERY = 5.0

_log = logging.getLogger("coreclue")


class House:
    def __init__(self, library: Library, address: Address, host_key: str | None = None) -> None:
        self.library = library
        self.address = address
        self.host_key = host_key
        self.sockets = self.sockets_without_a_key = 0
        self.rooms: dict[str, Room] = {}
        # One that is unloaded while a request still holds it must not be opened a second time.
        self._alive: WeakValueDictionary[str, Room] = WeakValueDictionary()
        self._commits = GroupCommit(partial(append_all, library.database), library.database.tidy)
        # Apart, so that neither slow requests nor wrong keys take the threads that play needs.
        self._threads, self._door = anyio.CapacityLimiter(8), anyio.CapacityLimiter(2)
        self._knocking = 0
        self._tasks: dict[object, asyncio.Task[None]] = {}
        self._problem: str | None = None
        self._checked = 0.0
        self._checking = asyncio.Lock()

    def admit(self, campaign: Campaign) -> Room:
        room = self._alive.setdefault(campaign.id, Room(campaign, self._commits, self._threads))
        self.rooms[campaign.id] = room
        return room

    async def room(self, id: str, key: str | None) -> Room:
        """Only a key that fits loads a table, and one that does not exist answers like any other.

        None for the key is for a caller who has been let in already.
        """
        if (room := self._alive.get(id)) is None:
            if self._knocking >= limits.KNOCKING:
                raise Refusal("too_fast", "The server is busy opening tables. Try again in a moment.")
            self._knocking += 1
            try:
                if not await anyio.to_thread.run_sync(self._fits, id, key, limiter=self._door):
                    raise wrong_key()
                async with self._door:
                    room = self._alive.get(id) or self.admit(
                        await anyio.to_thread.run_sync(self.library.open, id, limiter=self._threads)
                    )
            finally:
                self._knocking -= 1
        self.rooms[id] = room
        return room

    def _fits(self, id: str, key: str | None) -> bool:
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
        keeping, listening = asyncio.create_task(self._keep_house()), None
        if isinstance(kind := self.library.database.kind, Postgres):

            def heard(id: str, seq: int) -> None:
                # Most are this process's own, and need not wake the loop.
                if (room := self.rooms.get(id)) and (seq == OUTSIDE_THE_LOG or room.is_news(seq)):
                    loop.call_soon_threadsafe(self._heard, id, seq)

            connected = partial(loop.call_soon_threadsafe, self._catch_up)
            listening = asyncio.create_task(asyncio.to_thread(kind.listen, heard, connected, stop))
        try:
            yield
        finally:
            stop.set()
            keeping.cancel()
            await asyncio.gather(keeping, *filter(None, [listening]), return_exceptions=True)
            await asyncio.gather(*self._tasks.values(), return_exceptions=True)
            await self._commits.close()

    async def _keep_house(self) -> None:
        """Notes are polled: that works on synced and network folders, where file events do not."""
        caught_up = renewed = time.monotonic()
        while True:
            await self._look_round()
            if self.library.database.shared:
                now = time.monotonic()
                if now - caught_up > CATCH_UP_EVERY and "timer" not in self._tasks:
                    caught_up = now
                    self._begin("timer", self._compare())
                if now - renewed > presence.RENEW_EVERY and "renewal" not in self._tasks:
                    renewed = now
                    self._begin("renewal", self._renew())
            await asyncio.sleep(_TICK)

    async def _look_round(self) -> None:
        for count, (id, room) in enumerate(list(self.rooms.items()), 1):
            if room.is_idle():
                del self.rooms[id]
            elif room not in self._tasks and room.has_chores():
                self._begin(room, room.do_chores())
            if count % _ROOMS_AT_A_LOOK == 0:
                await asyncio.sleep(0)

    async def _renew(self) -> None:
        here = {id: room.audience.presence for id, room in self.rooms.items()}
        connected = {id: each.reported for id, each in here.items()}
        seen = await anyio.to_thread.run_sync(
            renew, self.library.database, connected, int(time.time()), limiter=self._threads
        )
        for id, each in here.items():
            each.renewed = seen[id]

    def _heard(self, id: str, seq: int) -> None:
        if room := self.rooms.get(id):
            if seq == OUTSIDE_THE_LOG:
                self._begin(object(), room.refresh())
            elif room.is_news(seq):
                self._begin(object(), room.hear(seq))

    def _catch_up(self) -> None:
        self._begin(object(), self._compare())

    async def _compare(self) -> None:
        """One query for all the open tables."""

        def stored(ids: list[str]) -> dict[str, Standing]:
            with self.library.database.reading() as connection:
                return standings(connection, ids)

        found = await anyio.to_thread.run_sync(stored, list(self.rooms), limiter=self._threads)
        for id, standing in found.items():
            if room := self.rooms.get(id):
                self._heard(
                    id, OUTSIDE_THE_LOG if standing.revision != room.campaign.revision else standing.seq
                )

    def _begin(self, name: object, work: Coroutine[Any, Any, None]) -> None:
        """In a task of its own, so that one table's trouble holds up no other."""

        async def run() -> None:
            try:
                # A room that the store has failed is marked as behind, and tried again.
                with suppress(StoreFailure):
                    await work
            except Exception:
                _log.exception("A table could not be kept up to date.")
            finally:
                del self._tasks[name]

        self._tasks[name] = asyncio.create_task(run())
