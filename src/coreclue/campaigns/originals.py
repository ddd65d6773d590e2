"""Notices that the GM has changed the file that her notes were copied from, so that the change can be merged."""

import os
from pathlib import Path

import msgspec
from sqlalchemy import Connection

from coreclue.campaigns.mysteries import Record
from coreclue.campaigns.versions import Texts
from coreclue.model.value import digest_of
from coreclue.mystery.load import fingerprint
from coreclue.store import documents


def stamp_of(path: Path) -> str:
    return digest_of(repr(fingerprint(path)).encode())[:20]


def changed_name(record: Record) -> str | None:
    """The original's name, if it has changed since the copy last took it in."""
    if not (record.original_stamp and os.path.lexists(record.original)):
        return None
    path = Path(record.original)
    return None if stamp_of(path) == record.original_stamp else path.name


def _key(record: Record) -> str:
    return f"original-{record.id}"


def taken_in(connection: Connection, record: Record, stamp: str, texts: Texts) -> Record:
    """Notes that the copy has all that the original had at `stamp`. With no stamp, it is no longer watched."""
    documents.remove(connection, [_key(record)])
    documents.keep(connection, (), {_key(record): msgspec.json.encode(texts)})
    return record.but(original_stamp=stamp)


def last_taken_in(connection: Connection, record: Record) -> dict[str, str]:
    return msgspec.json.decode(documents.fetch(connection, _key(record)) or b"{}", type=dict[str, str])
