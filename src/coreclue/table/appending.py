"""Adding to the logs of any number of tables in one transaction."""

import random
from collections.abc import Mapping, Sequence

import msgspec
from sqlalchemy import Connection, insert, select, update

from coreclue.model.state import State
from coreclue.model.value import digest_of
from coreclue.table import codec, documents, schema
from coreclue.table.database import Database, insert_if_absent, notify
from coreclue.table.log import Entry, StoreFailure, Unsure
from coreclue.table.standing import standings

_STAMPS = random.SystemRandom()
_INSERT_LINES = insert(schema.lines)


def command_hash(seat: str, command_id: str) -> str:
    return digest_of(f"{seat}:{command_id}".encode())


def snapshot_row(campaign: str, seq: int, saved: bytes) -> dict[str, object]:
    return {"campaign": campaign, "seq": seq, "seal": codec.seal(saved), "body": saved}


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
        body, self.documents = codec.encode(entry)
        place = {"campaign": campaign, "seq": entry.seq}
        command = command_hash(entry.seat, entry.command_id) if entry.command_id else None
        self.row = place | {"command": command, "body": body}
        self.lines = [
            place
            | {"place": at, "audience": line.audience, "undone": False, "body": msgspec.json.encode(line)}
            for at, line in enumerate(entry.lines)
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
    rows = [addition.row | {"stamp": stamp} for addition in additions]
    if insert_if_absent(connection, schema.entries, rows) < len(rows):
        for each in additions:
            holder = select(schema.entries.c.stamp).filter_by(campaign=each.campaign, seq=each.entry.seq)
            stamps[each] = connection.scalar(holder)
    won = [addition for addition in additions if stamps[addition] == stamp]
    if lines := [line for addition in won for line in addition.lines]:
        connection.execute(_INSERT_LINES, lines)
    for each in (addition for addition in won if addition.entry.target):
        of_target = update(schema.lines).filter_by(campaign=each.campaign, seq=each.entry.target)
        connection.execute(of_target.values(undone=each.entry.kind == "undo"))
    insert_if_absent(connection, schema.snapshots, [row for addition in won for row in addition.snapshots])
    documents.keep(
        connection,
        [document for addition in won for document in addition.documents],
        {digest: image for addition in won for digest, image in addition.images.items()},
    )
    notify(connection, {addition.campaign: addition.entry.seq for addition in won})
    return stamps
