"""The screens that are watching one table, and what each is sent."""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from msgspec.json import encode
from msgspec.structs import asdict

from coreclue.campaigns.library import Campaign
from coreclue.campaigns.notes import Notes
from coreclue.model.attempt import GM
from coreclue.mystery.reload.match import Doubt
from coreclue.server.presence import Presence
from coreclue.views.base import View
from coreclue.views.feed.changes import differ
from coreclue.views.feed.feed import Feed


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


@dataclass(eq=False, slots=True)
class Watcher:
    seat: str
    key_hash: str
    # Never waits: false if the screen is too far behind to take it.
    say: Callable[[bytes], bool]
    # The edition of the table's keys that its own was last found among.
    admitted_by: object = None
    wants_view: bool = False
    # It has had a whole view, and every change since.
    in_step: bool = False
    # Its key has stopped working.
    shut_out: bool = False
    dropped: asyncio.Event = field(default_factory=asyncio.Event)


class Audience:
    """`prepare` and `view` need the table's turn, and may read the store. `deliver` needs the event loop."""

    def __init__(self, campaign: Campaign) -> None:
        self.watchers: frozenset[Watcher] = frozenset()
        self.presence = Presence(campaign)
        self._campaign = campaign
        self._feed: Feed | None = None
        self._room: RoomView | None = None
        self._edition: object = None
        # Each with a message, or None to shut it out; and whether that is a whole view.
        self._outbox: deque[tuple[Watcher, bytes | None, bool]] = deque()

    def connected(self) -> set[str]:
        return {watcher.seat for watcher in self.watchers}

    def prepare(self, only_played: bool = False) -> None:
        """With `only_played`, nothing outside the game itself has changed since last time."""
        if self.watchers:
            self._advance(only_played)

    def view(self, seat: str) -> bytes:
        return encode(self._whole(self._advance(only_played=False), seat))

    def _advance(self, only_played: bool) -> Feed:
        feed = self._feed = self._feed or Feed(self._campaign.table)
        # Another case's notes come from the store, which must not fail once the feed has given out its news.
        notes = self._campaign.notes
        news = feed.advance()
        if not only_played or self._edition is not feed.edition:
            if (room := self._room_view(notes)) != self._room:
                differ(self._room, room, ("room",), news[GM])
            self._room, self._edition = room, feed.edition
        seats, characters = self._campaign.seats, self._campaign.table.state.characters
        newcomers, keys = [], seats.edition
        for watcher in self.watchers:
            seat = watcher.seat
            if watcher.admitted_by is not keys and seats.still_held(seat, watcher.key_hash):
                watcher.admitted_by = keys
            if watcher.admitted_by is not keys or (seat != GM and seat not in characters):
                self._outbox.append((watcher, None, False))
            elif watcher.wants_view:
                newcomers.append(watcher)
            elif found := news.get(seat):
                self._outbox.append((watcher, encode({"changes": found}), False))
        for watcher in newcomers:
            self._outbox.append((watcher, encode({"view": self._whole(feed, watcher.seat)}), True))
            watcher.wants_view = False
        return feed

    def _whole(self, feed: Feed, seat: str) -> dict[str, Any]:
        return asdict(feed.view(seat)) | ({"room": self._room} if seat == GM else {})

    def _room_view(self, notes: Notes) -> RoomView:
        seats, state = self._campaign.seats, self._campaign.table.state
        connected = self.connected() | self.presence.elsewhere()
        views = [
            SeatView(c.name, c.id in seats.taken, c.id in connected, c.id in seats.requests)
            for c in state.party
        ]
        path = str(notes.path) if notes.path else None
        hosted, version = self._campaign.hosted, state.notes.digest
        return RoomView(views, hosted, path, version, notes.problem, list(notes.doubtful))

    def deliver(self) -> None:
        while self._outbox:
            watcher, message, whole = self._outbox.popleft()
            if message is None:
                watcher.shut_out, watcher.in_step = True, False
                watcher.dropped.set()
            elif (whole or watcher.in_step) and not watcher.shut_out:
                watcher.in_step = watcher.say(message)
                if not watcher.in_step:
                    watcher.dropped.set()
