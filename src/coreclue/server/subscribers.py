"""The screens that are connected to one table, and the messages that keep their views current."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any

from msgspec.json import encode
from msgspec.structs import asdict

from coreclue.campaigns.library import Campaign
from coreclue.model.attempt import GM, WALL
from coreclue.mystery.reload.match import Doubt
from coreclue.server.presence import Presence
from coreclue.server.remote.view import RemoteView
from coreclue.table import limits
from coreclue.views.base import View
from coreclue.views.diff import changes
from coreclue.views.group import GroupView, group_view
from coreclue.views.view import view
from coreclue.views.viewers import viewer_at


class SeatView(View):
    name: str
    taken: bool
    connected: bool
    requested: bool


class RoomView(View):
    """What the GM sees of things outside the game itself: the `room` of her view."""

    seats: list[SeatView]
    # A wall is connected to this process.
    wall: bool
    # None on a host.
    remote: RemoteView | None
    hosted: bool
    notes_path: str | None
    # The notes are her own file, and not a copy that Coreclue keeps.
    notes_are_hers: bool
    notes_missing: bool
    notes_original_changed: str | None
    # When a screen last saved something in them that the case has yet to read, or 0.
    notes_typed: int
    notes_version: str
    notes_problem: str | None
    doubtful: list[Doubt]
    group: GroupView


class Subscriber:
    """One socket's seat, and the messages that are waiting to be sent on it."""

    def __init__(self, seat: str, key_hash: str) -> None:
        self.seat, self.key_hash = seat, key_hash
        # The next message prepared for it is its whole view.
        self.wants_view = False
        # It has been given a whole view, and every change since.
        self.in_step = False
        # Its key has stopped working.
        self.shut_out = False
        # Its plain HTTP request has been answered, and it counts as connected until the next.
        self.answered = False
        self._waiting: deque[bytes] = deque()
        self._woken = asyncio.Event()

    def put(self, message: bytes | None, whole: bool) -> None:
        """Queues a message; None shuts the screen out. Changes are dropped once too many are waiting."""
        if message is None:
            self.shut_out, self.in_step = True, False
        elif sum(map(len, self._waiting)) > limits.BACKLOG:
            self._waiting.clear()
            self.in_step = False
        elif (whole or self.in_step) and not self.shut_out:
            self._waiting.append(message)
            self.in_step = True
        self._woken.set()

    def start_over(self) -> None:
        """Makes it ask for a whole view."""
        self.in_step = False
        self._woken.set()

    async def next_message(self) -> bytes | None:
        """Waits for one. None if the screen needs a whole view, or has been shut out."""
        while self.in_step and not self._waiting:
            self._woken.clear()
            await self._woken.wait()
        return self._waiting.popleft() if self._waiting else None


class Subscribers:
    """`prepare` and `view` need the table's lock, and may read the store. `deliver` needs the event loop."""

    def __init__(self, campaign: Campaign) -> None:
        self.all: frozenset[Subscriber] = frozenset()
        self.presence = Presence(campaign)
        self.remote_view: Callable[[], RemoteView | None] = lambda: None
        self._campaign = campaign
        # The view that each connected seat was last sent.
        self._sent: dict[str, dict[str, Any]] = {}
        # The arguments of `Subscriber.put`, for `deliver`.
        self._outbox: deque[tuple[Subscriber, bytes | None, bool]] = deque()

    def connected(self) -> set[str]:
        return {subscriber.seat for subscriber in self.all}

    def prepare(self) -> None:
        """Computes each connected seat's view, and a message with what differs from the last one sent."""
        allowed = {subscriber: self._may_watch(subscriber) for subscriber in self.all}
        # All are computed before any is remembered, since reading the store may fail.
        views = {seat: self._view(seat) for seat in {each.seat for each in allowed if allowed[each]}}
        before, self._sent = self._sent, views
        found = {seat: changes(before.get(seat, now), now) for seat, now in views.items()}
        for subscriber, may_watch in allowed.items():
            if not may_watch:
                self._outbox.append((subscriber, None, False))
            elif subscriber.wants_view:
                self._outbox.append((subscriber, encode({"view": views[subscriber.seat]}), True))
                subscriber.wants_view = False
            elif found[subscriber.seat]:
                self._outbox.append((subscriber, encode({"changes": found[subscriber.seat]}), False))

    def deliver(self) -> None:
        while self._outbox:
            subscriber, message, whole = self._outbox.popleft()
            subscriber.put(message, whole)

    def view(self, seat: str) -> bytes:
        """One seat's whole view, as JSON. Connected screens are brought up to the same moment."""
        self.prepare()
        return encode(self._sent.get(seat) or self._view(seat))

    def _may_watch(self, subscriber: Subscriber) -> bool:
        seat, campaign = subscriber.seat, self._campaign
        in_the_game = seat in (GM, WALL) or seat in campaign.table.state.characters
        return in_the_game and campaign.seats.still_held(seat, subscriber.key_hash)

    def _view(self, seat: str) -> dict[str, Any]:
        fields = asdict(view(self._campaign.table, viewer_at(seat)))
        if "group" in fields:
            fields["group"] = self._group_view()
        return fields | {"room": self._room_view()} if seat == GM else fields

    def _group_view(self) -> GroupView:
        table = self._campaign.table
        return group_view(table.state, self._campaign.seats.taken, table.now)

    def _room_view(self) -> RoomView:
        seats, notes, state = self._campaign.seats, self._campaign.notes, self._campaign.table.state
        connected = self.connected() | self.presence.elsewhere()
        views = [
            SeatView(c.name, c.id in seats.taken, c.id in connected, c.id in seats.requests)
            for c in state.party
        ]
        return RoomView(
            seats=views,
            wall=WALL in connected,
            remote=self.remote_view(),
            hosted=self._campaign.hosted,
            notes_path=str(notes.path) if notes.path else None,
            notes_are_hers=notes.is_her_own,
            notes_missing=notes.missing,
            notes_original_changed=notes.original_changed,
            notes_typed=notes.record.typed if notes.record else 0,
            notes_version=state.notes.digest,
            notes_problem=notes.problem,
            doubtful=list(notes.doubtful),
            group=self._group_view(),
        )
