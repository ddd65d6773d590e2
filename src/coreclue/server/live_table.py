"""An open campaign, with one thing happening in it at a time."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import anyio

from coreclue.campaigns.library import Campaign
from coreclue.campaigns.seats import JOIN
from coreclue.model.attempt import GM
from coreclue.model.errors import Refusal
from coreclue.server.commits import GroupCommit
from coreclue.server.rate_limit import Allowance
from coreclue.server.subscribers import Audience, Watcher
from coreclue.store.appending import Addition
from coreclue.store.log import StoreFailure, Unsure
from coreclue.table import limits
from coreclue.table.history import snapshot_is_due
from coreclue.table.replies import Reply

T = TypeVar("T")

# With more characters than this, a command takes long enough to belong in a thread.
_CROWD = 40
# Seconds that any command may take for the price of one request.
_ORDINARY = 0.01
# Commands that are queued at one table reach the screens together, this many at most.
_SHOWN_TOGETHER = 6


def wrong_key() -> Refusal:
    return Refusal("wrong_key", "That link or key does not open this table. Ask the GM for the current one.")


class Room:
    def __init__(
        self, campaign: Campaign, commits: GroupCommit[Addition, bool], threads: anyio.CapacityLimiter
    ) -> None:
        self.campaign = campaign
        self.audience = Audience(campaign)
        self.used = time.monotonic()
        self.slow_requests = 0
        # The store may hold something that the screens have not been shown.
        self.behind = False
        self._commits, self._threads = commits, threads
        self._turn = asyncio.Lock()
        self._allowances: dict[str, Allowance] = {}
        self._unsure: deque[tuple[str, object]] = deque(maxlen=limits.SEATS)
        self._someone_left = False
        self._queued = self._unshown = 0
        self._looks_begun = self._last_good_look = self._offered = 0

    def holder(self, key: str) -> str:
        seat = self.campaign.seats.holder(key)
        if seat is None or (seat not in (GM, JOIN) and seat not in self.campaign.table.state.characters):
            raise wrong_key()
        return seat

    def allowance(self, seat: str) -> Allowance:
        if seat not in self._allowances:
            self._allowances[seat] = Allowance(limits.RATE, limits.BURST)
        return self._allowances[seat]

    async def read(self, look: Callable[[], T]) -> T:
        """Off the event loop, since the store can be slow."""
        async with self._turn:
            return await anyio.to_thread.run_sync(look, limiter=self._threads)

    async def change(self, act: Callable[[], T]) -> T:
        """Screens are told only once `act` has stored what it did."""
        async with self._turn:
            return await self._in_thread(act)

    async def refresh(self) -> None:
        """Takes in all that was stored before this call. Callers who wait together share one look."""
        begun = self._looks_begun
        if self.campaign.shared or self.behind:
            async with self._turn:
                if self._last_good_look <= begun:
                    await self._in_thread(lambda: None, tell=False)

    def is_news(self, seq: int) -> bool:
        """Not at a place that is being tried for: to lose it is to read the log anyway."""
        return seq > max(self._offered, self.campaign.standing.seq)

    async def hear(self, seq: int) -> None:
        """Of an entry, which may be this process's own."""
        async with self._turn:
            if seq > self.campaign.standing.seq:
                await self._in_thread(lambda: None)

    async def _in_thread(self, act: Callable[[], T], tell: bool = True) -> T:
        self._looks_begun += 1
        campaign = self.campaign

        def work() -> T:
            before, was_behind = campaign.standing, self.behind
            try:
                if campaign.shared or was_behind:
                    campaign.catch_up()
                self.behind, self._last_good_look = False, self._looks_begun
                return act()
            except StoreFailure:
                self.behind = True
                raise
            finally:
                try:
                    if tell or was_behind or campaign.standing != before:
                        self._unshown = 0
                        self.audience.prepare()
                # What was stored is still answered as stored, and the screens hear of it a moment later.
                except StoreFailure:
                    self.behind = True

        try:
            return await anyio.to_thread.run_sync(work, limiter=self._threads)
        finally:
            self.audience.deliver()

    async def command(self, key: str, data: object) -> Reply:
        await self._commits.give_way()
        self._queued += 1
        async with self._turn:
            self._queued -= 1
            try:
                return await self._play(key, data)
            finally:
                if self._unshown and (not self._queued or self._unshown >= _SHOWN_TOGETHER):
                    await self._show_now()

    async def _play(self, key: str, data: object) -> Reply:
        seat, table = self.holder(key), self.campaign.table
        sent = (seat, data.get("id") if isinstance(data, dict) else None)

        def in_full() -> Reply:
            return self._timed(seat, lambda: table.do(self.holder(key), data), time.thread_time)

        try:
            return await self._on_the_loop(seat, data) or await self._in_thread(in_full)
        except StoreFailure as failure:
            self.behind = True
            if sent in self._unsure:
                raise Unsure(str(failure)) from None
            if isinstance(failure, Unsure) and isinstance(sent[1], str):
                self._unsure.append(sent)
            raise

    async def _on_the_loop(self, seat: str, data: object) -> Reply | None:
        """The usual command needs no thread of its own. None if this is not one, or it has lost a race."""
        campaign, table = self.campaign, self.campaign.table
        if self.behind or len(table.state.characters) > _CROWD:
            return None
        if (draft := self._timed(seat, lambda: table.draft(seat, data))) is None:
            return None
        if len(draft.state.characters) > _CROWD:
            return None
        snapshot = draft.state if snapshot_is_due(draft.entry) else None
        revision = campaign.revision if campaign.shared else None
        self._offered = draft.entry.seq
        try:
            if not await self._commits.store(Addition(campaign.id, draft.entry, snapshot, {}, revision)):
                return None
        finally:
            self._offered = 0
        self._unshown += 1
        return table.adopt(draft)

    async def _show_now(self) -> None:
        await self._commits.keep_in_step()
        self._unshown = 0
        try:
            self.audience.prepare(only_played=True)
        except StoreFailure:
            self.behind = True
        await self._commits.keep_in_step()
        self.audience.deliver()
        await self._commits.keep_in_step()

    def _timed(self, seat: str, work: Callable[[], T], clock: Callable[[], float] = time.perf_counter) -> T:
        """On the loop all of the time is lost to the other tables; in a thread, only the processor's."""
        began = clock()
        try:
            return work()
        finally:
            self.allowance(seat).owe(max(clock() - began - _ORDINARY, 0) * limits.COST_OF_A_SECOND)

    async def view(self, key: str) -> bytes:
        def look() -> bytes:
            if (seat := self.holder(key)) == JOIN:
                raise wrong_key()
            return self.audience.view(seat)

        try:
            return await self.read(look)
        finally:
            self.audience.deliver()

    async def welcome(self, watcher: Watcher) -> None:
        """It is sent the whole view, and from then on whatever changes."""
        self.audience.watchers |= {watcher}
        async with self._turn:
            watcher.wants_view = True
            await self._in_thread(lambda: None)

    def leave(self, watcher: Watcher) -> None:
        self.audience.watchers -= {watcher}
        self.used = time.monotonic()
        self._someone_left = bool(self.audience.watchers)

    def is_idle(self) -> bool:
        busy = self.audience.watchers or self._turn.locked() or self.slow_requests
        return not busy and time.monotonic() - self.used > limits.IDLE

    def has_chores(self) -> bool:
        audience = self.audience
        watched = bool(audience.watchers) and (self.behind or self.campaign.table.table_time_is_due())
        return (
            watched
            or self._someone_left
            or not self.campaign.hosted
            or (self.campaign.shared and audience.presence.is_due(audience.connected()))
        )

    async def do_chores(self) -> None:
        audience = self.audience
        with suppress(StoreFailure):
            if self.behind or self._someone_left:
                self._someone_left = False
                await self.change(lambda: None)
            if audience.presence.is_due(connected := audience.connected()):
                await self.change(lambda: audience.presence.report(connected))
            if audience.watchers and self.campaign.table.table_time_is_due():
                await self.change(self.campaign.table.count_table_time)
        if not self.campaign.hosted:
            with suppress(StoreFailure):
                await self.reload_notes()

    async def reload_notes(self) -> None:
        notes, table = await self.read(lambda: self.campaign.notes), self.campaign.table
        loaded = await anyio.to_thread.run_sync(notes.look, table.state)
        try:
            if loaded is not None:
                await self.change(lambda: notes.take(table, loaded))
        except StoreFailure as failure:
            notes.could_not_store(failure)
            raise
