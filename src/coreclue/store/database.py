"""Opening the database, bringing it up to today's format, and turning its errors into ours."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sql
from sqlalchemy import Connection

from coreclue.model.errors import BadInput
from coreclue.store import schema
from coreclue.store.log import FORMAT, Damaged, StoreFailure, Unsure
from coreclue.store.postgres import Postgres
from coreclue.store.sqlite import Sqlite

_KINDS: dict[str, type[Sqlite] | type[Postgres]] = {"sqlite": Sqlite, "postgresql": Postgres}


class DamagedStore(BadInput):
    """A store that cannot be opened, and that a backup could stand in for."""


class Database:
    def __init__(self, place: Path | str, examined: Callable[[Connection, int], None] | None = None) -> None:
        """A path is an SQLite file, and a string is a PostgreSQL URL.

        `examined` is given the store and its format, 0 if it is new, before anything is written to it.
        """
        self.kind = Sqlite(place) if isinstance(place, Path) else Postgres(place)
        self.name = self.kind.name
        # Whether other processes may be writing to it too.
        self.shared = self.kind.shared
        try:
            self._upgrade(examined)
        except StoreFailure as failure:
            self.close()
            refusal = DamagedStore if isinstance(failure, Damaged) else BadInput
            raise refusal(f"{self.name} cannot be opened, and was left as it is. {failure}") from None

    def close(self) -> None:
        self.kind.engine.dispose()

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except sql.exc.DBAPIError as error:
            raise (Damaged if Sqlite.is_damage(error) else StoreFailure)(self.kind.explain(error)) from None
        except sql.exc.TimeoutError:
            raise StoreFailure("The database is too busy to answer.") from None

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._explaining(), self.kind.engine.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, on the disk by the time the block ends. Raises `Unsure` if its commit may have held."""
        with self.reading() as connection, self.kind.transaction(connection):
            yield connection
            try:
                connection.commit()
            except sql.exc.DBAPIError as error:
                if self.kind.surely_not_committed(error):
                    raise
                raise Unsure(self.kind.explain(error)) from None

    def _upgrade(self, examined: Callable[[Connection, int], None] | None) -> None:
        with self._explaining(), self.kind.examining() as connection:
            found = _format_of(connection)
            if examined:
                examined(connection, found)
        with self.reading() as connection:
            self.kind.prepare(connection)
        if found < FORMAT:
            with self.writing() as connection:
                self.kind.lock_for_migration(connection)
                _migrate(connection)


def insert_if_absent(connection: Connection, table: sql.Table, rows: Sequence[Sequence[object]]) -> int:
    """Inserts the rows whose keys are free, and counts them. It waits for a writer that holds the same key.

    Each row has every column, in the table's order.
    """
    if not rows:
        return 0
    columns = ", ".join(f'"{column.name}"' for column in table.columns)
    values = ", ".join([_KINDS[connection.dialect.name].placeholder] * len(table.columns))
    statement = f'INSERT INTO "{table.name}" ({columns}) VALUES ({values}) ON CONFLICT DO NOTHING'
    return connection.exec_driver_sql(statement, [*map(tuple, rows)], {"preserve_rowcount": True}).rowcount


def notify(connection: Connection, table: str, seq: int) -> None:
    """Tells other processes of a change, if and when this transaction commits."""
    _KINDS[connection.dialect.name].notify(connection, table, seq)


def _format_of(connection: Connection) -> int:
    tables = set(sql.inspect(connection).get_table_names())
    if not tables:
        return 0
    found = "alembic_version" in tables and connection.scalar(
        sql.text("SELECT version_num FROM alembic_version")
    )
    if not str(found).isdecimal():
        raise Damaged("It is not a Coreclue store.")
    if int(found) > FORMAT:
        raise StoreFailure(f"It has format {found}, from a newer Coreclue; this one reads up to {FORMAT}.")
    if int(found) == FORMAT and (missing := sorted(schema.metadata.tables.keys() - tables)):
        raise Damaged(f'It is damaged (its "{missing[0]}" table is missing). Restore a backup.')
    return int(found)


def _migrate(connection: Connection) -> None:
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option(
        "script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%")
    )
    command.upgrade(settings, "head")
