"""Adds one entry to a log, with its lines, snapshot and documents, in one transaction."""

import secrets
from collections.abc import Mapping

import msgspec
from sqlalchemy import Connection, select, update

from coreclue.model.state import NO_CASE_YET, State
from coreclue.model.value import digest_of
from coreclue.store import codec, documents, schema
from coreclue.store.database import Database, insert_if_absent, notify
from coreclue.store.log import Entry, StoreFailure, Unsure


def command_hash(seat: str, command_id: str) -> str:
    return digest_of(f"{seat}:{command_id}".encode())


def snapshot_row(campaign: str, seq: int, saved: bytes) -> tuple[object, ...]:
    return campaign, seq, codec.seal(saved), saved


def append(
    database: Database, campaign: str, entry: Entry, snapshot: State | None, images: Mapping[str, bytes]
) -> bool:
    """Whether it was stored. It is not if its place, or its command's id, is taken."""
    stamp = secrets.randbits(63)
    try:
        with database.writing() as connection:
            return _write(connection, campaign, entry, snapshot, images, stamp)
    except Unsure as doubt:
        # Writing the same key again waits for the first try to end either way. The stamp tells whose row is there.
        holder = select(schema.entries.c.stamp).filter_by(campaign=campaign, seq=entry.seq)
        try:
            with database.writing() as connection:
                _write(connection, campaign, entry, snapshot, images, stamp)
                return bool(connection.scalar(holder) == stamp)
        except StoreFailure:
            raise doubt from None


def _write(
    connection: Connection,
    campaign: str,
    entry: Entry,
    snapshot: State | None,
    images: Mapping[str, bytes],
    stamp: int,
) -> bool:
    body, named = codec.encode(entry)
    command = command_hash(entry.seat, entry.command_id) if entry.command_id else None
    if not insert_if_absent(connection, schema.entries, [(campaign, entry.seq, command, stamp, body)]):
        return False
    lines = [
        (campaign, entry.seq, place, line.audience, False, msgspec.json.encode(line))
        for place, line in enumerate(entry.lines)
    ]
    insert_if_absent(connection, schema.lines, lines)
    if entry.target:
        targeted = update(schema.lines).filter_by(campaign=campaign, seq=entry.target)
        connection.execute(targeted.values(undone=entry.kind == "undo"))
    if snapshot:
        saved, more = codec.encode(snapshot)
        insert_if_absent(connection, schema.snapshots, [snapshot_row(campaign, entry.seq, saved)])
        # Only the empty case's notes have not been stored with some entry.
        named += more if snapshot.case.id == NO_CASE_YET else []
    if named or images:
        documents.keep(connection, named, images)
    notify(connection, campaign, entry.seq)
    return True
