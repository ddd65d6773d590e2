"""Adding to the logs of any number of tables in one transaction."""

import random
from collections.abc import Mapping, Sequence

import msgspec
from sqlalchemy import Connection, bindparam, select, update

from coreclue.model.state import State
from coreclue.model.value import digest_of
from coreclue.table import codec, documents, schema
from coreclue.table.database import Database, insert_if_absent, notify
from coreclue.table.log import Entry, StoreFailure, Unsure
from coreclue.table.standing import standings

_STAMPS = random.SystemRandom()
_LINES = schema.lines.c
_MARK_UNDONE = (
    update(schema.lines)
    .where(_LINES.campaign == bindparam("of"), _LINES.seq == bindparam("target"))
    .values(undone=bindparam("is_undone"))
)


def command_hash(seat: str, command_id: str) -> str:
    return digest_of(f"{seat}:{command_id}".encode())


def snapshot_row(campaign: str, seq: int, saved: bytes) -> tuple[object, ...]:
    return campaign, seq, codec.seal(saved), saved


class Addition:
    """One entry as rows. With `revision`, it is stored only if seats and keys are still as they were then."""

    def __init__(
        self,
        campaign: str,
        entry: Entry,
        snapshot: State | None,
        images: Mapping[str, bytes],
        revision: int | None = None,
    ) -> None:
        self.campaign, self.entry, self.images, self.revision = campaign, entry, images, revision
        self.body, self.documents = codec.encode(entry)
        self.command = command_hash(entry.seat, entry.command_id) if entry.command_id else None
        self.lines = [
            (campaign, entry.seq, place, line.audience, False, msgspec.json.encode(line))
            for place, line in enumerate(entry.lines)
        ]
        self.snapshots = []
        if snapshot:
            saved, more = codec.encode(snapshot)
            self.documents += more
            self.snapshots.append(snapshot_row(campaign, entry.seq, saved))


def append_all(database: Database, additions: Sequence[Addition]) -> list[bool]:
    """Whether each was stored. One is not if its place, or its command's id, is taken."""
    first, second = _STAMPS.getrandbits(63), _STAMPS.getrandbits(63)
    try:
        with database.writing() as connection:
            stamps = _write(connection, _still_allowed(connection, additions), first)
    except Unsure as doubt:
        # The same keys again wait for the first try to end either way, and the stamps then tell which.
        try:
            with database.writing() as connection:
                stamps = _write(connection, list(stamps), second)
        except StoreFailure:
            raise doubt from None
    return [stamps.get(addition) in (first, second) for addition in additions]


def _still_allowed(connection: Connection, additions: Sequence[Addition]) -> list[Addition]:
    guarded = [each.campaign for each in additions if each.revision is not None]
    now = standings(connection, guarded) if guarded else {}
    allowed = (a for a in additions if a.revision is None or a.revision == now[a.campaign].revision)
    # In order, so that two writers never wait for each other.
    return sorted(allowed, key=lambda addition: addition.campaign)


def _write(connection: Connection, additions: Sequence[Addition], stamp: int) -> dict[Addition, int | None]:
    """Gives the stamp of the transaction that holds each one's place."""
    stamps: dict[Addition, int | None] = dict.fromkeys(additions, stamp)
    rows = [(each.campaign, each.entry.seq, each.command, stamp, each.body) for each in additions]
    if insert_if_absent(connection, schema.entries, rows) < len(rows):
        for each in additions:
            holder = select(schema.entries.c.stamp).filter_by(campaign=each.campaign, seq=each.entry.seq)
            stamps[each] = connection.scalar(holder)
    won = [addition for addition in additions if stamps[addition] == stamp]
    insert_if_absent(connection, schema.lines, [line for addition in won for line in addition.lines])
    for each in won:
        if target := each.entry.target:
            marked = {"of": each.campaign, "target": target, "is_undone": each.entry.kind == "undo"}
            connection.execute(_MARK_UNDONE, marked)
    if larger := [each for each in won if each.snapshots or each.documents or each.images]:
        insert_if_absent(connection, schema.snapshots, [row for each in larger for row in each.snapshots])
        documents.keep(
            connection,
            [document for each in larger for document in each.documents],
            {digest: image for each in larger for digest, image in each.images.items()},
        )
    notify(connection, {addition.campaign: addition.entry.seq for addition in won})
    return stamps
