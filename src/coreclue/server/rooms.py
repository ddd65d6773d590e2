"""An open campaign, with one thing happening in it at a time, and the screens that are watching it."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

import anyio
import msgspec

from coreclue.model.attempt import GM
from coreclue.model.errors import Refusal
from coreclue.mystery.match import Doubt
from coreclue.server.allowance import Allowance
from coreclue.server.commits import GroupCommit
from coreclue.server.presence import Presence
from coreclue.table import limits
from coreclue.table.appending import Addition
from coreclue.table.history import snapshot_is_due
from coreclue.table.library import Campaign
from coreclue.table.log import StoreFailure, Unsure
from coreclue.table.replies import Reply
from coreclue.table.seats import JOIN
from coreclue.table.views.base import View
from coreclue.table.views.gm import gm_view
from coreclue.table.views.player import player_view

T = TypeVar("T")
Parts = dict[str, Any]

# With more characters than this, a command takes long enough to belong in a thread.
_CROWD = 40
# Seconds that any command may take for the price of one request.
_ORDINARY = 0.01
# Commands that are queued at one table reach the screens together, this many at most.
_SHOWN_TOGETHER = 6


class SeatView(View):
    name: str
    taken: bool
    connected: bool
    requested: bool


class RoomView(View):
    """What the GM sees of things outside the game itself."""

    seats: list[SeatView]
    hosted: bool
    notes_path: str | None
    notes_version: str
    notes_problem: str | None
    doubtful: list[Doubt]


@dataclass(eq=False)
class Watcher:
    """Only the latest view is kept, so one that falls behind costs no more for it."""

    seat: str
    key_hash: str
    # None once its key has stopped working.
    view: Parts | None = field(default_factory=dict)
    stale: asyncio.Event = field(default_factory=asyncio.Event)


def wrong_key() -> Refusal:
    return Refusal("wrong_key", "That link or key does not open this table. Ask the GM for the current one.")


class Room:
    def __init__(
        self, campaign: Campaign, commits: GroupCommit[Addition, bool], threads: anyio.CapacityLimiter
    ) -> None:
        self.campaign = campaign
        self.watchers: frozenset[Watcher] = frozenset()
        # Those whose first view has been built, which reads the store.
        self._shown_to: frozenset[Watcher] = frozenset()
        self.used = time.monotonic()
        self.slow_requests = 0
        # The store may hold something that the screens have not been shown.
        self.behind = False
        self._commits, self._threads = commits, threads
        self._turn = asyncio.Lock()
        self._presence = Presence(campaign)
        self._allowances: dict[str, Allowance] = {}
        self._unsure: deque[tuple[str, object]] = deque(maxlen=limits.SEATS)
        self._someone_left = False
        self._queued = self._unshown = 0
        self._looks_begun = self._last_good_look = 0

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

    async def hear(self, seq: int) -> None:
        """Of an entry, which may be this process's own."""
        async with self._turn:
            if seq > self.campaign.standing.seq:
                await self._in_thread(lambda: None)

    async def _in_thread(self, act: Callable[[], T], tell: bool = True) -> T:
        self._looks_begun += 1
        campaign, views = self.campaign, dict[Watcher, Parts | None]()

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
                        views.update(self._views())
                # What was stored is still answered as stored, and the screens hear of it a moment later.
                except StoreFailure:
                    self.behind = True

        try:
            return await anyio.to_thread.run_sync(work, limiter=self._threads)
        finally:
            _show(views)

    async def command(self, key: str, data: object) -> Reply:
        self._queued += 1
        async with self._turn:
            self._queued -= 1
            try:
                return await self._play(key, data)
            finally:
                if self._unshown and (not self._queued or self._unshown >= _SHOWN_TOGETHER):
                    self._show_now()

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
        if not await self._commits.store(Addition(campaign.id, draft.entry, snapshot, {}, revision)):
            return None
        self._unshown += 1
        return table.adopt(draft)

    def _show_now(self) -> None:
        try:
            _show(self._views())
        except StoreFailure:
            self.behind = True

    def _timed(self, seat: str, work: Callable[[], T], clock: Callable[[], float] = time.perf_counter) -> T:
        """On the loop all of the time is lost to the other tables; in a thread, only the processor's."""
        began = clock()
        try:
            return work()
        finally:
            self.allowance(seat).owe(max(clock() - began - _ORDINARY, 0) * limits.COST_OF_A_SECOND)

    def view(self, key: str) -> Parts:
        if (seat := self.holder(key)) == JOIN:
            raise wrong_key()
        return self._view(seat)

    def _view(self, seat: str) -> Parts:
        if seat != GM:
            return msgspec.structs.asdict(player_view(self.campaign.table, seat))
        return msgspec.structs.asdict(gm_view(self.campaign.table)) | {"room": self._room_view()}

    def _views(self) -> dict[Watcher, Parts | None]:
        """Each seat's is built once. Keys are checked again, so that a freed seat hears nothing more."""
        seats, characters = self.campaign.seats, self.campaign.table.state.characters
        self._unshown = 0
        built: dict[str, Parts] = {}
        views: dict[Watcher, Parts | None] = {}
        for watcher in self._shown_to:
            seat = watcher.seat
            if not seats.still_held(seat, watcher.key_hash) or (seat != GM and seat not in characters):
                views[watcher] = None
            else:
                views[watcher] = built[seat] = built.get(seat) or self._view(seat)
        return views

    def _room_view(self) -> RoomView:
        seats, notes, state = self.campaign.seats, self.campaign.notes, self.campaign.table.state
        connected = self._connected() | self._presence.elsewhere()
        views = [
            SeatView(c.name, c.id in seats.taken, c.id in connected, c.id in seats.requests)
            for c in state.party
        ]
        path = str(notes.path) if notes.path else None
        hosted, version = self.campaign.hosted, state.notes.digest
        return RoomView(views, hosted, path, version, notes.problem, list(notes.doubtful))

    def _connected(self) -> set[str]:
        return {watcher.seat for watcher in self.watchers}

    async def welcome(self, watcher: Watcher) -> None:
        self.watchers |= {watcher}
        async with self._turn:
            self._shown_to |= {watcher}
            await self._in_thread(lambda: None)

    def leave(self, watcher: Watcher) -> None:
        self.watchers -= {watcher}
        self._shown_to -= {watcher}
        self.used = time.monotonic()
        self._someone_left = bool(self.watchers)

    def is_idle(self) -> bool:
        busy = self.watchers or self._turn.locked() or self.slow_requests
        return not busy and time.monotonic() - self.used > limits.IDLE

    def has_chores(self) -> bool:
        watched = bool(self.watchers) and (self.behind or self.campaign.table.table_time_is_due())
        return (
            watched
            or self._someone_left
            or not self.campaign.hosted
            or self._presence.is_due(self._connected())
        )

    async def do_chores(self) -> None:
        with suppress(StoreFailure):
            if self.behind or self._someone_left:
                self._someone_left = False
                await self.change(lambda: None)
            if self._presence.is_due(connected := self._connected()):
                await self.change(lambda: self._presence.report(connected))
            if self.watchers and self.campaign.table.table_time_is_due():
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


def _show(views: dict[Watcher, Parts | None]) -> None:
    for watcher, view in views.items():
        watcher.view = view
        watcher.stale.set()
