"""Opening the database, bringing it up to today's format, and turning its errors into ours."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sql
from sqlalchemy import Connection

from coreclue.model.errors import BadInput
from coreclue.table.log import FORMAT, Conflict, StoreFailure


class Database:
    def __init__(self, path: Path) -> None:
        self.name = str(path)
        self._engine = sql.create_engine(
            sql.URL.create("sqlite", database=str(path)), connect_args={"timeout": 20}
        )
        sql.event.listen(self._engine, "connect", _on_connect)
        try:
            self._upgrade()
        except StoreFailure as failure:
            self.close()
            raise BadInput(f"{path} cannot be opened, and was left as it is. {failure}") from None

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except sql.exc.IntegrityError:
            raise Conflict from None
        except sql.exc.DBAPIError as error:
            raise StoreFailure(f"The database says: {error.orig}.") from None

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, on the disk by the time the block ends."""
        with self.reading() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            connection.commit()

    def _upgrade(self) -> None:
        with self.reading() as connection:
            tables = sql.inspect(connection).get_table_names()
            if tables and "alembic_version" not in tables:
                raise StoreFailure("It is not a Coreclue store.")
            found = connection.scalar(sql.text("SELECT version_num FROM alembic_version")) if tables else "0"
            if found not in map(str, range(FORMAT + 1)):
                raise StoreFailure(
                    f"It has format {found}, from a newer Coreclue; this one reads up to {FORMAT}."
                )
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        if found != str(FORMAT):
            with self.writing() as connection:
                _migrate(connection)


def _migrate(connection: Connection) -> None:
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option(
        "script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%")
    )
    command.upgrade(settings, "head")


def _on_connect(connection: sqlite3.Connection, _: object) -> None:
    # The driver's own transactions leave out schema changes, so `writing` begins ours.
    connection.isolation_level = None
    connection.execute("PRAGMA synchronous=FULL")
