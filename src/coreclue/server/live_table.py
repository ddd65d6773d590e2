"""An open campaign. Work on it takes its lock and runs in a thread, and then its screens are told."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import anyio

from coreclue.campaigns.library import Campaign
from coreclue.campaigns.seats import JOIN
from coreclue.model.attempt import GM, WALL
from coreclue.model.errors import Refusal
from coreclue.server.rate_limit import RateLimit
from coreclue.server.subscribers import Subscriber, Subscribers
from coreclue.store.log import StoreFailure, Unsure
from coreclue.table import limits
from coreclue.table.replies import Reply

T = TypeVar("T")

# Seconds of processor time that a command may take for the price of one request.
_ORDINARY = 0.01


def wrong_key() -> Refusal:
    return Refusal("wrong_key", "That link or key does not open this table. Ask the GM for the current one.")


class LiveTable:
    def __init__(
        self, campaign: Campaign, threads: anyio.CapacityLimiter, played: Callable[[Campaign], None]
    ) -> None:
        """`played` is called after each command."""
        self.campaign = campaign
        self.subscribers = Subscribers(campaign)
        self.used = time.monotonic()
        self.slow_requests = 0
        # The store may hold something that the screens have not been shown.
        self.behind = False
        self._threads, self._played = threads, played
        self._closed = False
        self._lock = asyncio.Lock()
        # One reading of the notes at a time, so that an older one never lands on a newer.
        self._reloading = asyncio.Lock()
        self._rate_limits: dict[str, RateLimit] = {}
        # The seat and id of each command that may or may not have been stored.
        self._unsure: deque[tuple[str, object]] = deque(maxlen=limits.SEATS)
        self._someone_left = False
        # Reads of the store are numbered, so that `refresh` can tell whether one began after it was called.
        self._reads_begun = self._last_good_read = 0

    def holder(self, key: str) -> str:
        """The seat that a key opens: `GM`, `JOIN`, `WALL` or a character's id."""
        seat = self.campaign.seats.holder(key)
        if seat is None or (
            seat not in (GM, JOIN, WALL) and seat not in self.campaign.table.state.characters
        ):
            raise wrong_key()
        return seat

    def rate_limit(self, seat: str) -> RateLimit:
        if seat not in self._rate_limits:
            self._rate_limits[seat] = RateLimit(limits.RATE, limits.BURST)
        return self._rate_limits[seat]

    async def read(self, look: Callable[[], T]) -> T:
        """Runs `look` under the lock and in a thread, since the store can be slow."""
        async with self._lock:
            self._check_open()
            return await anyio.to_thread.run_sync(look, limiter=self._threads)

    async def change(self, act: Callable[[], T]) -> T:
        """Runs `act` under the lock and in a thread. Screens are told only once it has stored what it did."""
        async with self._lock:
            return await self._run(act)

    async def close(self) -> None:
        """Waits for the work in hand, and refuses any more. Its screens dial again, and get a table opened afresh."""
        async with self._lock:
            self._closed = True
            for subscriber in self.subscribers.all:
                subscriber.start_over()

    def _check_open(self) -> None:
        if self._closed:
            raise StoreFailure("A backup was being restored. Try again.")

    async def refresh(self) -> None:
        """Takes in all that was stored before this call. Callers who wait together share one read."""
        begun = self._reads_begun
        if self.campaign.shared or self.behind:
            async with self._lock:
                if self._last_good_read <= begun:
                    await self._run(lambda: None, always_tell=False)

    def is_news(self, seq: int) -> bool:
        """Whether `seq` is newer than any entry held."""
        return seq > self.campaign.version.seq

    async def catch_up_to(self, seq: int) -> None:
        """Takes in an entry that the store has announced, unless this process wrote it."""
        async with self._lock:
            if self.is_news(seq):
                await self._run(lambda: None)

    async def _run(self, act: Callable[[], T], always_tell: bool = True) -> T:
        """Catches up with the store, acts, and tells the screens. The caller holds the lock."""
        self._check_open()
        self._reads_begun += 1
        campaign = self.campaign

        def work() -> T:
            before, was_behind = campaign.version, self.behind
            try:
                if campaign.shared or was_behind:
                    campaign.catch_up()
                self.behind, self._last_good_read = False, self._reads_begun
                return act()
            except StoreFailure:
                self.behind = True
                raise
            finally:
                try:
                    if always_tell or was_behind or campaign.version != before:
                        self.subscribers.prepare()
                # What was stored is still answered as stored, and the screens hear of it a moment later.
                except StoreFailure:
                    self.behind = True

        try:
            return await anyio.to_thread.run_sync(work, limiter=self._threads)
        finally:
            self.subscribers.deliver()

    async def command(self, key: str, data: object) -> Reply:
        """Plays one command. A slow one is charged to its seat's rate limit."""
        seat = self.holder(key)
        sent = (seat, data.get("id") if isinstance(data, dict) else None)

        def play() -> Reply:
            began = time.thread_time()
            try:
                # The key may have been withdrawn while this waited.
                return self.campaign.table.do(self.holder(key), data)
            finally:
                extra = max(time.thread_time() - began - _ORDINARY, 0)
                self.rate_limit(seat).owe(extra * limits.COST_OF_A_SECOND)

        try:
            return await self.change(play)
        except StoreFailure as failure:
            # A repeat that fails cannot say that nothing was changed, if the first try may have been stored.
            if sent in self._unsure:
                raise Unsure(str(failure)) from None
            if isinstance(failure, Unsure) and isinstance(sent[1], str):
                self._unsure.append(sent)
            raise
        finally:
            self._played(self.campaign)

    async def view(self, key: str) -> bytes:
        def look() -> bytes:
            if (seat := self.holder(key)) == JOIN:
                raise wrong_key()
            return self.subscribers.view(seat)

        try:
            return await self.read(look)
        finally:
            self.subscribers.deliver()

    def check_room_for(self, seat: str) -> None:
        if sum(each.seat == seat for each in self.subscribers.all) >= limits.SOCKETS_FOR_A_KEY:
            raise Refusal("too_fast", "That key has too many screens open.")

    async def subscribe(self, subscriber: Subscriber) -> None:
        """Sends it the whole view, and from then on whatever changes."""
        self.subscribers.all |= {subscriber}
        async with self._lock:
            subscriber.wants_view = True
            await self._run(lambda: None)
            if subscriber.wants_view and not subscriber.shut_out:
                raise StoreFailure("The view could not be read.")

    def unsubscribe(self, subscriber: Subscriber) -> None:
        if subscriber in self.subscribers.all:
            self.subscribers.all -= {subscriber}
            self.used = time.monotonic()
            self._someone_left = bool(self.subscribers.all)

    def is_idle(self) -> bool:
        busy = self.subscribers.all or self._lock.locked() or self.slow_requests
        return not busy and time.monotonic() - self.used > limits.IDLE

    def needs_upkeep(self) -> bool:
        subscribers = self.subscribers
        watched = bool(subscribers.all) and (self.behind or self.campaign.table.table_time_is_due())
        return (
            watched
            or self._someone_left
            or not self.campaign.hosted
            or (self.campaign.shared and subscribers.presence.is_due(subscribers.connected()))
        )

    async def upkeep(self) -> None:
        """Does what no request asks for: retries after a failure, presence, timers, and reloading the notes."""
        subscribers = self.subscribers
        with suppress(StoreFailure):
            if self.behind or self._someone_left:
                self._someone_left = False
                await self.change(lambda: None)
            if subscribers.presence.is_due(connected := subscribers.connected()):
                await self.change(lambda: subscribers.presence.report(connected))
            if subscribers.all and self.campaign.table.table_time_is_due():
                table = self.campaign.table
                on_phones = any(each.id in connected for each in table.state.party)
                await self.change(lambda: table.count_table_time(ask=on_phones))
        if not self.campaign.hosted:
            with suppress(StoreFailure):
                await self.reload_notes()

    async def reload_notes(self, asked: bool = False) -> None:
        """Reads the notes' files if they have changed. Play goes on while they are parsed.

        What she has just typed is read only when a screen has `asked`.
        """
        async with self._reloading:
            notes, table = await self.read(lambda: self.campaign.notes), self.campaign.table
            loaded = await anyio.to_thread.run_sync(notes.look, table.state, asked)
            try:
                if loaded is not None:
                    await self.change(lambda: notes.take(table, loaded))
            except StoreFailure as failure:
                notes.could_not_store(failure)
                raise
