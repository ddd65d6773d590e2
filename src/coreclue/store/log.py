"""The log of one table: what is stored, and what a store must be able to do with it."""

from collections.abc import Collection, Iterator, Mapping
from typing import Literal, Protocol

from coreclue.model.events import AnyEvent
from coreclue.model.state import State
from coreclue.model.value import Value

FORMAT = 1
PLAYERS = "players"


class Line(Value):
    """A sentence for one audience: the GM, the players, or one character's player."""

    audience: str
    text: str
    # On the GM's line: no player was told.
    secret: bool = False


class Entry(Value):
    """One command's result.

    Actions form a tree: each follows its `parent`, and undo and redo only move `head`, the action
    that the game stands at. An aside is outside that tree, and the setup is its root.
    """

    format: int
    seq: int
    kind: Literal["setup", "action", "aside", "undo", "redo"]
    seat: str
    at: int
    head: int
    # The undo that a redo would take back now, or 0.
    redo: int = 0
    # For an undo: the value of `redo` before it.
    parent: int = 0
    depth: int = 0
    # The action that an undo or redo was of.
    target: int = 0
    command_id: str | None = None
    label: str = ""
    events: tuple[AnyEvent, ...] = ()
    lines: tuple[Line, ...] = ()


class Conflict(Exception):
    """Another writer has taken that place in the log."""


class StoreFailure(Exception):
    """The store could not be read or written. Unless this is `Unsure`, the write changed nothing."""


class Damaged(StoreFailure):
    """The store is damaged, or something else has taken its place."""


class Unsure(StoreFailure):
    """The store failed as it committed, so the write may have been kept."""


class Log(Protocol):
    def append(self, entry: Entry, snapshot: State | None, images: Mapping[str, bytes]) -> None:
        """Stores all of it durably, or none of it. Raises `Conflict` if its place is taken."""

    def entry(self, seq: int) -> Entry: ...

    def entries(self, after: int) -> Iterator[Entry]: ...

    def answered(self, seat: str, command_id: str) -> Entry | None:
        """The entry that this seat's command made, if it has been played already."""

    def snapshot(self, seq: int) -> State | None: ...

    def latest_snapshot(self) -> tuple[int, State] | None: ...

    def replace_snapshots(self, snapshots: Mapping[int, State]) -> None: ...

    def lines(self, audiences: Collection[str], skip: int, limit: int, upto: int) -> list[tuple[int, Line]]:
        """Lines with their entries' seqs, newest first from entry `upto`, without those of undone actions."""

    def image(self, digest: str) -> bytes | None: ...


class MemoryLog:
    def __init__(self) -> None:
        self._entries: list[Entry] = []
        self._answers: dict[tuple[str, str], Entry] = {}
        self._snapshots: dict[int, State] = {}
        self._undone: set[int] = set()
        self._images: dict[str, bytes] = {}

    def append(self, entry: Entry, snapshot: State | None, images: Mapping[str, bytes]) -> None:
        if entry.seq <= len(self._entries):
            raise Conflict
        self._entries.append(entry)
        self._images |= images
        if entry.command_id:
            self._answers[entry.seat, entry.command_id] = entry
        if snapshot:
            self._snapshots[entry.seq] = snapshot
        if entry.target:
            self._undone ^= {entry.target}

    def entry(self, seq: int) -> Entry:
        return self._entries[seq - 1]

    def entries(self, after: int) -> Iterator[Entry]:
        return iter(self._entries[after:])

    def answered(self, seat: str, command_id: str) -> Entry | None:
        return self._answers.get((seat, command_id))

    def snapshot(self, seq: int) -> State | None:
        return self._snapshots.get(seq)

    def latest_snapshot(self) -> tuple[int, State] | None:
        return next(reversed(self._snapshots.items()), None)

    def replace_snapshots(self, snapshots: Mapping[int, State]) -> None:
        self._snapshots |= snapshots

    def lines(self, audiences: Collection[str], skip: int, limit: int, upto: int) -> list[tuple[int, Line]]:
        found: list[tuple[int, Line]] = []
        for entry in map(self.entry, range(upto, 0, -1)):
            if len(found) >= skip + limit:
                break
            if entry.seq not in self._undone:
                found += [(entry.seq, line) for line in reversed(entry.lines) if line.audience in audiences]
        return found[skip : skip + limit]

    def image(self, digest: str) -> bytes | None:
        return self._images.get(digest)
