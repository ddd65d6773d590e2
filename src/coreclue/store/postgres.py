"""What is particular to PostgreSQL, which several processes may share."""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any

import sqlalchemy as sql

from coreclue.model.errors import BadInput

CHANNEL = "coreclue"
_MIGRATION_LOCK = int.from_bytes(b"coreclue")
# A dead network is noticed in seconds, not hours. The URL may set others.
_DEFAULTS = {
    "application_name": "coreclue",
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "3",
    "keepalives_count": "3",
    "tcp_user_timeout": "20000",
}


class Postgres:
    shared = True
    placeholder = "%s"

    def __init__(self, address: str) -> None:
        try:
            url = sql.make_url(address)
        except (sql.exc.ArgumentError, ValueError):
            url = None
        # The address is never repeated whole, since it may hold a password.
        if url is None or url.drivername not in ("postgresql", "postgres", "postgresql+psycopg"):
            raise BadInput(
                "A database is named as postgresql://user:password@host/name. For SQLite, give --data a folder."
            )
        self.name = url.set(query={}).render_as_string(hide_password=True)
        url = url.set(drivername="postgresql+psycopg", query=_DEFAULTS | dict(url.query))
        try:
            self.engine = sql.create_engine(url, pool_size=10, max_overflow=5, pool_pre_ping=True)
        except ImportError:
            raise BadInput(
                'PostgreSQL needs the postgres extra. In Coreclue’s folder, run: pip install ".[postgres]"'
            ) from None
        except sql.exc.ArgumentError:
            raise BadInput(f"The hosts and ports in {self.name} cannot be read.") from None
        sql.event.listen(self.engine, "connect", _on_connect)

    def examining(self) -> AbstractContextManager[sql.Connection]:
        return self.engine.connect()

    def prepare(self, connection: sql.Connection) -> None:
        pass

    @contextmanager
    def transaction(self, connection: sql.Connection) -> Iterator[None]:
        """The driver begins one with the first statement."""
        yield

    def lock_for_migration(self, connection: sql.Connection) -> None:
        connection.execute(sql.select(sql.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))

    def surely_not_committed(self, error: sql.exc.DBAPIError) -> bool:
        """True only if the server itself refused, and is still connected."""
        return not error.connection_invalidated and bool(getattr(error.orig, "sqlstate", None))

    def explain(self, error: sql.exc.DBAPIError) -> str:
        said = str(error.orig).strip().partition("\n")[0].rstrip(".")
        answered = self.surely_not_committed(error)
        return f"The database says: {said}." if answered else f"The database cannot be reached ({said})."

    @staticmethod
    def notify(connection: sql.Connection, table: str, seq: int) -> None:
        connection.execute(sql.select(sql.func.pg_notify(CHANNEL, f"{table} {seq}")))

    def listen(
        self, heard: Callable[[str, int], object], connected: Callable[[], object], stop: threading.Event
    ) -> None:
        """Passes each notification to `heard`, reconnecting as needed, until `stop` is set.

        Whatever was notified before a call of `connected` has been missed.
        """
        import psycopg

        while not stop.is_set():
            with suppress(psycopg.Error, sql.exc.SQLAlchemyError):
                pooled = self.engine.raw_connection()
                line = pooled.driver_connection
                assert isinstance(line, psycopg.Connection)
                pooled.detach()
                with line:
                    line.autocommit = True
                    line.execute(f"LISTEN {CHANNEL}")
                    connected()
                    while not stop.is_set():
                        for notice in line.notifies(timeout=0.25):
                            table, _, seq = notice.payload.partition(" ")
                            heard(table, int(seq) if seq.isdecimal() else 0)
            stop.wait(0.5)


def _on_connect(connection: Any, _: object) -> None:
    # An acknowledged command is on the disk whatever the server's default, and a frozen process
    # cannot keep its place in a log from the others for long.
    connection.execute(
        "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'"
    )
    connection.execute("SET idle_in_transaction_session_timeout = '15s'")
    connection.commit()
