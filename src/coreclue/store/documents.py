"""Rulesets, mysteries, pictures and uploaded files, each stored once under its hash."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import msgspec
from sqlalchemy import Connection, bindparam, delete, select

from coreclue.model.value import Document
from coreclue.store import schema
from coreclue.store.database import insert_if_absent

_COLUMNS = schema.documents.c
_KEPT = select(_COLUMNS.digest).where(_COLUMNS.digest.in_(bindparam("digests", expanding=True)))


def keep(connection: Connection, values: Iterable[Document[Any]], files: Mapping[str, bytes]) -> None:
    wanted: dict[str, Document[Any] | bytes] = {value.digest: value for value in values}
    wanted |= files
    kept = set(connection.scalars(_KEPT, {"digests": list(wanted)}))
    # In order, so that two writers never wait for each other.
    for digest in sorted(wanted.keys() - kept):
        body = each if isinstance(each := wanted[digest], bytes) else msgspec.json.encode(each.value)
        insert_if_absent(connection, schema.documents, [(digest, body)])


def fetch(connection: Connection, digest: str) -> bytes | None:
    body: bytes | None = connection.scalar(select(_COLUMNS.body).where(_COLUMNS.digest == digest))
    return body


def remove(connection: Connection, keys: Sequence[str]) -> None:
    """Only for keys that have one owner. Anything may have come to need a document that is kept by its hash."""
    if keys:
        connection.execute(delete(schema.documents).where(_COLUMNS.digest.in_(keys)))
