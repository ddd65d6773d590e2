"""Open campaigns, with one thing happening in each at a time, and the screens that are watching them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import anyio
import msgspec

from coreclue.model.attempt import GM
from coreclue.model.errors import Refusal
from coreclue.mystery.match import Doubt
from coreclue.server.addresses import Address
from coreclue.table.library import Campaign, Library
from coreclue.table.log import StoreFailure
from coreclue.table.seats import JOIN
from coreclue.table.views.base import View
from coreclue.table.views.gm import gm_view
from coreclue.table.views.player import player_view

T = TypeVar("T")


class SeatView(View):
    name: str
    taken: bool
    connected: bool
    requested: bool


class RoomView(View):
    """What the GM sees of things outside the game itself."""

    seats: list[SeatView]
    notes_path: str | None
    notes_version: str
    notes_problem: str | None
    doubtful: list[Doubt]


@dataclass(eq=False)
class Watcher:
    seat: str
    stale: anyio.Event = field(default_factory=anyio.Event)


def wrong_key() -> Refusal:
    return Refusal("wrong_key", "That link or key does not open this table. Ask the GM for the current one.")


class Room:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.watchers: frozenset[Watcher] = frozenset()
        self._turn = anyio.Lock()

    def holder(self, key: str) -> str:
        seat = self.campaign.seats.holder(key)
        if seat is None or seat not in (GM, JOIN, *self.campaign.table.state.characters):
            raise wrong_key()
        return seat

    async def read(self, look: Callable[[], T]) -> T:
        """Off the event loop, since the disk can be slow."""
        async with self._turn:
            return await anyio.to_thread.run_sync(look)

    async def change(self, act: Callable[[], T]) -> T:
        """Screens are told only once `act` has stored what it did."""
        result = await self.read(act)
        self.wake()
        return result

    def wake(self) -> None:
        for watcher in self.watchers:
            watcher.stale.set()

    def view(self, key: str) -> dict[str, Any]:
        """The key is checked again here, so that a freed seat hears nothing more."""
        seat = self.holder(key)
        if seat == JOIN:
            raise wrong_key()
        if seat != GM:
            return msgspec.structs.asdict(player_view(self.campaign.table, seat))
        return msgspec.structs.asdict(gm_view(self.campaign.table)) | {"room": self._room_view()}

    def _room_view(self) -> RoomView:
        seats, notes, state = self.campaign.seats, self.campaign.notes, self.campaign.table.state
        connected = {watcher.seat for watcher in self.watchers}
        views = [
            SeatView(c.name, c.id in seats.taken, c.id in connected, c.id in seats.requests)
            for c in state.party
        ]
        path = str(notes.path) if notes.path else None
        return RoomView(views, path, state.notes.digest, notes.problem, list(notes.doubtful))

    async def reload_notes(self) -> None:
        notes, table = await self.read(lambda: self.campaign.notes), self.campaign.table
        loaded = await anyio.to_thread.run_sync(notes.look, table.state)
        if loaded is not None:
            await self.change(lambda: notes.take(table, loaded))


class House:
    def __init__(self, library: Library, address: Address) -> None:
        self.library = library
        self.address = address
        self._rooms: dict[str, Room] = {}
        self._opening = anyio.Lock()

    def admit(self, campaign: Campaign) -> Room:
        return self._rooms.setdefault(campaign.id, Room(campaign))

    async def room(self, id: str) -> Room:
        """A table that does not exist answers like one that this key does not open."""
        if id not in self._rooms:
            async with self._opening:
                if not id.isalnum() or not await anyio.to_thread.run_sync(self.library.has, id):
                    raise wrong_key()
                self.admit(await anyio.to_thread.run_sync(self.library.open, id))
        return self._rooms[id]

    async def watch_notes(self) -> None:
        """Polling works on synced and network folders, where file events do not."""
        while True:
            for room in list(self._rooms.values()):
                try:
                    await room.reload_notes()
                    if room.watchers and room.campaign.table.table_time_is_due():
                        await room.change(room.campaign.table.count_table_time)
                except StoreFailure as failure:
                    room.campaign.notes.could_not_store(failure)
                    room.wake()
            await anyio.sleep(0.5)
