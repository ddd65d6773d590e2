"""Copies of an SQLite store: taking one during play, and moving its rows back into a store that is open."""

import hashlib
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path
from typing import cast

from sqlalchemy import ColumnElement, Connection, Table, delete, func, insert, select

from coreclue.store import documents, schema
from coreclue.store.log import Damaged

# Bytes. A larger document, such as a picture, is kept once for all the copies.
_LARGE = 32_000
_ROWS_AT_A_TIME = 500


def take_copy(connection: Connection, path: Path) -> None:
    """Writes the store as it stands at one moment. Other connections go on writing meanwhile."""
    with closing(sqlite3.connect(path)) as copy:
        copy.execute("PRAGMA synchronous=OFF")
        cast(sqlite3.Connection, connection.connection.driver_connection).backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")


def take_out_large(path: Path, keep: Callable[[bytes], str]) -> dict[str, str]:
    """Empties a copy's large documents into `keep`, and gives what that calls each, by the document's key."""
    with closing(sqlite3.connect(path, isolation_level=None)) as copy:
        copy.execute("PRAGMA synchronous=OFF")
        large = copy.execute(
            "SELECT digest, CAST(body AS BLOB) FROM documents WHERE length(body) > ?", [_LARGE]
        )
        kept = {key: keep(body) for key, body in large}
        copy.execute("UPDATE documents SET body = x'' WHERE length(body) > ?", [_LARGE])
        copy.execute("VACUUM")
    return kept


def put_back_large(path: Path, bodies: Iterable[tuple[str, bytes]]) -> None:
    """Undoes `take_out_large`, and checks every page and index of the result."""
    with closing(sqlite3.connect(path)) as copy:
        copy.execute("PRAGMA synchronous=OFF")
        with copy:
            for key, body in bodies:
                copy.execute("UPDATE documents SET body = ? WHERE digest = ?", [body, key])
        if (verdict := copy.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise Damaged(f"The store is damaged ({verdict.splitlines()[-1]}).")


def fingerprint(connection: Connection) -> str:
    """Changes with anything that she would miss, and not with merely opening a campaign."""
    campaigns, entries, settings = schema.campaigns.c, schema.entries.c, schema.settings.c
    last = select(entries.stamp).where(entries.campaign == campaigns.id).order_by(entries.seq.desc()).limit(1)
    queries = [
        select(*campaigns["id", "title", "gm_key", "join_key"], last.scalar_subquery()),
        select(schema.sources),
        select(*schema.seats.c["campaign", "character", "key_hash"]),
        # Those with no owner, such as the port, are the program's own.
        select(schema.settings).where(settings.name.contains(":")),
        select(func.count()).select_from(schema.documents),
    ]
    rows = [sorted(map(repr, map(tuple, connection.execute(query)))) for query in queries]
    return hashlib.sha256(repr(rows).encode()).hexdigest()


def campaign_ids(connection: Connection) -> set[str]:
    """Deleted ones too."""
    return set(connection.scalars(select(schema.campaigns.c.id)))


def replace_rows(source: Connection, target: Connection, table: Table, which: ColumnElement[bool]) -> None:
    target.execute(delete(table).where(which))
    for rows in source.execute(select(table).where(which)).mappings().partitions(_ROWS_AT_A_TIME):
        target.execute(insert(table), [dict(row) for row in rows])


def add_documents(source: Connection, target: Connection, replace: Callable[[str], bool]) -> None:
    """Gives `target` the documents that it lacks, and those to `replace` where it holds something else."""
    for key, body in source.execute(select(schema.documents)):
        held = documents.fetch(target, key)
        if held is None or (held != body and replace(key)):
            documents.remove(target, [key])
            documents.keep(target, (), {key: body})
