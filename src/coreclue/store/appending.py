"""Adding to the logs of any number of tables in one transaction."""

import random
from collections.abc import Iterable, Mapping, Sequence

import msgspec
from sqlalchemy import Connection, bindparam, select, update

from coreclue.model.state import NO_CASE_YET, State
from coreclue.model.value import digest_of
from coreclue.store import codec, documents, funnel, schema
from coreclue.store.database import Database, insert_if_absent
from coreclue.store.log import Entry, StoreFailure, Unsure
from coreclue.store.postgres import CHANNEL
from coreclue.store.store_version import versions

# Seeded by the system. A stamp is no secret, and need only differ from other writers'.
_STAMPS = random.Random()
_LINES = schema.lines.c
_MARK_UNDONE = (
    update(schema.lines)
    .where(_LINES.campaign == bindparam("of"), _LINES.seq == bindparam("target"))
    .values(undone=bindparam("is_undone"))
)
# Rows come as JSON, with bytes in base64, so that one prepared statement serves for any number.
_PLACE = f"""
WITH placed AS (
    INSERT INTO entries (campaign, seq, command, stamp, body)
    SELECT campaign, seq, command, %(stamp)s, decode(body, 'base64')
    FROM json_to_recordset(%(entries)s::json)
        AS given (campaign text, seq bigint, command text, body text, known bigint)
    WHERE known IS NULL OR known = (SELECT revision FROM campaigns WHERE id = given.campaign)
    ON CONFLICT DO NOTHING
    RETURNING campaign, seq
), worded AS (
    INSERT INTO lines (campaign, seq, place, audience, undone, body)
    SELECT campaign, seq, place, audience, undone, decode(body, 'base64')
    FROM json_to_recordset(%(lines)s::json)
        AS given (campaign text, seq bigint, place integer, audience text, undone boolean, body text)
    JOIN placed USING (campaign, seq)
    ON CONFLICT DO NOTHING
)
SELECT campaign, seq, pg_notify('{CHANNEL}', campaign || ' ' || seq) FROM placed
"""
_ENTRY_FIELDS, _LINE_FIELDS = ("campaign", "seq", "command", "body", "known"), tuple(_LINES.keys())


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
        self.snapshots: list[tuple[object, ...]] = []
        if snapshot:
            saved, more = codec.encode(snapshot)
            # Every other document in a state has come with an entry.
            self.documents += more if snapshot.case.id == NO_CASE_YET else []
            self.snapshots.append(snapshot_row(campaign, entry.seq, saved))

    def row(self, stamp: int) -> tuple[object, ...]:
        return self.campaign, self.entry.seq, self.command, stamp, self.body

    @property
    def is_light(self) -> bool:
        return not (self.documents or self.images) and self.revision is None


def append_all(database: Database, additions: Sequence[Addition]) -> list[bool]:
    """Whether each was stored. One is not if its place, or its command's id, is taken."""
    first, second = _STAMPS.getrandbits(63), _STAMPS.getrandbits(63)
    # In order, so that two writers never wait for each other.
    ordered = sorted(additions, key=lambda addition: addition.campaign)
    won = ordered
    try:
        if not _all_at_once(database, ordered, first):
            with database.writing() as connection:
                won = _write(connection, ordered, first, guarded=True)
    except Unsure as doubt:
        # The same keys again wait for the first try to end either way, and the stamps then tell which.
        try:
            with database.writing() as connection:
                _write(connection, won, second, guarded=False)
                won = [each for each in won if _stamp_at(connection, each) in (first, second)]
        except StoreFailure:
            raise doubt from None
    return list(map(set(won).__contains__, additions))


def _all_at_once(database: Database, additions: list[Addition], stamp: int) -> bool:
    return all(each.is_light for each in additions) and database.insert_at_once(
        {
            schema.entries: [each.row(stamp) for each in additions],
            schema.lines: [line for each in additions for line in each.lines],
            schema.snapshots: [row for each in additions for row in each.snapshots],
            funnel.UNDOINGS: [
                (each.campaign, each.entry.target, each.entry.kind == "undo")
                for each in additions
                if each.entry.target
            ],
        }
    )


def _write(connection: Connection, additions: list[Addition], stamp: int, guarded: bool) -> list[Addition]:
    """Gives those that went in."""
    place = _place_in_one_trip if connection.dialect.name == "postgresql" else _place
    won = place(connection, additions, stamp, guarded)
    for each in won:
        if target := each.entry.target:
            marked = {"of": each.campaign, "target": target, "is_undone": each.entry.kind == "undo"}
            connection.execute(_MARK_UNDONE, marked)
    insert_if_absent(connection, schema.snapshots, [row for each in won for row in each.snapshots])
    if larger := [each for each in won if each.documents or each.images]:
        documents.keep(
            connection,
            [document for each in larger for document in each.documents],
            {digest: image for each in larger for digest, image in each.images.items()},
        )
    return won


def _place(connection: Connection, additions: list[Addition], stamp: int, guarded: bool) -> list[Addition]:
    if checked := [each.campaign for each in additions if guarded and each.revision is not None]:
        now = versions(connection, checked)
        additions = [a for a in additions if a.revision is None or a.revision == now[a.campaign].revision]
    rows = [each.row(stamp) for each in additions]
    if insert_if_absent(connection, schema.entries, rows) < len(rows):
        additions = [each for each in additions if _stamp_at(connection, each) == stamp]
    insert_if_absent(connection, schema.lines, [line for each in additions for line in each.lines])
    return additions


def _place_in_one_trip(
    connection: Connection, additions: list[Addition], stamp: int, guarded: bool
) -> list[Addition]:
    """As `_place`, and other processes are told. Every trip to the server waits for Python's lock again."""
    entries = (
        (a.campaign, a.entry.seq, a.command, a.body, a.revision if guarded else None) for a in additions
    )
    lines = (line for each in additions for line in each.lines)
    given = {
        "stamp": stamp,
        "entries": _as_json(_ENTRY_FIELDS, entries),
        "lines": _as_json(_LINE_FIELDS, lines),
    }
    placed = {(table, seq) for table, seq, _ in connection.exec_driver_sql(_PLACE, given)}
    return [each for each in additions if (each.campaign, each.entry.seq) in placed]


def _as_json(fields: tuple[str, ...], rows: Iterable[tuple[object, ...]]) -> str:
    return msgspec.json.encode([dict(zip(fields, row, strict=True)) for row in rows]).decode()


def _stamp_at(connection: Connection, addition: Addition) -> int | None:
    """That of the transaction that holds its place."""
    holder = select(schema.entries.c.stamp).filter_by(campaign=addition.campaign, seq=addition.entry.seq)
    stamp: int | None = connection.scalar(holder)
    return stamp
