"""What is particular to SQLite. One process has the file, so there is nobody to notify."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

import sqlalchemy as sql

from coreclue.store.log import Damaged

_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_REFUSED = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_READONLY, *_DAMAGED)
_SMALLEST_PAGE = 512


class Sqlite:
    shared = False
    placeholder = "?"

    def __init__(self, path: Path) -> None:
        self.name, self._path = str(path), path
        self.engine = self._engine("rwc")
        # SQLite makes a waiting writer sleep and poll; this wakes it at once.
        self._writer = threading.Lock()

    def _engine(self, mode: str) -> sql.Engine:
        def connect() -> sqlite3.Connection:
            address = f"{file_uri(self._path.resolve())}?mode={mode}"
            # The driver's own transactions leave out schema changes, so `transaction` begins ours.
            connection = sqlite3.connect(
                address, timeout=20, isolation_level=None, check_same_thread=False, uri=True
            )
            try:
                connection.execute("PRAGMA synchronous=FULL")
                # On macOS an ordinary sync leaves the commit in the drive's cache.
                connection.execute("PRAGMA fullfsync=ON")
            except sqlite3.Error:
                connection.close()
                raise
            return connection

        # Last in, first out: a connection forgets the pages that it holds whenever another has written.
        return sql.create_engine(
            "sqlite://", creator=connect, poolclass=sql.QueuePool, max_overflow=-1, pool_use_lifo=True
        )

    @contextmanager
    def examining(self) -> Iterator[sql.Connection]:
        """Checks the file and gives a connection to it, changing nothing.

        Closing an ordinary connection would fold a crash's journal into a damaged file.
        """
        journal = Path(f"{self._path}-wal")
        # SQLite would take this for a new database, and delete the journal.
        if _size(journal) and _size(self._path) < _SMALLEST_PAGE:
            raise Damaged(
                f"It is empty or missing, but {journal.name} beside it shows that it held games. "
                f"Restore a backup, or move {journal.name} away to start again with none."
            )
        engine = self._engine("ro" if journal.exists() and self._path.exists() else "rwc")
        try:
            with engine.connect() as connection:
                if (verdict := connection.exec_driver_sql("PRAGMA quick_check(1)").scalar_one()) != "ok":
                    raise Damaged(f"It is damaged ({verdict.splitlines()[-1]}). Restore a backup.")
                yield connection
        finally:
            engine.dispose()

    def prepare(self, connection: sql.Connection) -> None:
        connection.exec_driver_sql("PRAGMA journal_mode=WAL")

    @contextmanager
    def transaction(self, connection: sql.Connection) -> Iterator[None]:
        with self._writer:
            try:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield
            finally:
                connection.rollback()

    def lock_for_migration(self, connection: sql.Connection) -> None:
        """Nothing to do: every transaction locks the whole file."""

    def surely_not_committed(self, error: sql.exc.DBAPIError) -> bool:
        return _code(error) in _NO_ROOM or _code(error) & 0xFF in _REFUSED

    @staticmethod
    def is_damage(error: sql.exc.DBAPIError) -> bool:
        return _code(error) & 0xFF in _DAMAGED

    def explain(self, error: sql.exc.DBAPIError) -> str:
        if _code(error) in _NO_ROOM:
            return f"The disk is full, or cannot be written to ({error.orig}). Make room, and try again."
        if self.is_damage(error):
            return f"The store is damaged ({error.orig}). Restore a backup."
        return f"The database says: {error.orig}."

    @staticmethod
    def notify(connection: sql.Connection, table: str, seq: int) -> None:
        pass


def file_uri(path: PurePath) -> str:
    """Unlike `as_uri`, this leaves a network share's server in the path: SQLite refuses it as the URI's host."""
    return "file:///" + quote(os.fsencode(path.as_posix()), safe="/:").removeprefix("/")


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _code(error: sql.exc.DBAPIError) -> int:
    return getattr(error.orig, "sqlite_errorcode", 0)
