"""Rows for several of SQLite's tables in one statement, which is then a whole transaction by itself.

The driver gives up Python's lock several times for each statement, and each time waits for the event loop to
give it back. On a busy server those waits, and not the disk, are most of what a commit takes.
"""

from collections.abc import Mapping, Sequence
from functools import cache

from sqlalchemy import Column, Connection, MetaData, Table

from coreclue.store import schema

Rows = Mapping[Table, Sequence[Sequence[object]]]

# Before 3.32, a statement takes at most 999 values.
MOST_ROWS = 140
# No table of the store's: a row for it marks an entry's lines as undone, or as done again.
UNDOINGS = Table("undoings", MetaData(), Column("campaign"), Column("seq"), Column("undone"))
_TABLES = (schema.entries, schema.lines, schema.snapshots)
_COLUMNS = [f"c{at}" for at in range(max(len(table.columns) for table in _TABLES))]


def set_up(connection: Connection) -> None:
    """It belongs to the connection, and leaves no trace in the file."""
    if "funnel" in connection.info:
        return
    empty = ", ".join(f"NULL AS {column}" for column in ("target", *_COLUMNS))
    connection.exec_driver_sql(f"CREATE TEMP VIEW IF NOT EXISTS funnel AS SELECT {empty}")
    for table in _TABLES:
        names = ", ".join(f'"{column.name}"' for column in table.columns)
        values = ", ".join(f"NEW.{column}" for column in _COLUMNS[: len(table.columns)])
        _route(connection, table, f"INSERT INTO {table.name} ({names}) VALUES ({values})")
    _route(connection, UNDOINGS, "UPDATE lines SET undone = NEW.c2 WHERE campaign = NEW.c0 AND seq = NEW.c1")
    connection.info["funnel"] = True


def _route(connection: Connection, table: Table, statement: str) -> None:
    connection.exec_driver_sql(
        f"CREATE TEMP TRIGGER IF NOT EXISTS to_{table.name} INSTEAD OF INSERT ON funnel "
        f"WHEN NEW.target = '{table.name}' BEGIN {statement}; END"
    )


def pour(connection: Connection, rows: Rows) -> None:
    """Each row has every column, in its table's order. If one's key is taken, none goes in."""
    values: list[object] = []
    for table, some in rows.items():
        name, padding = str(table.name), (None,) * (len(_COLUMNS) - len(table.columns))
        for row in some:
            values += (name, *row, *padding)
    connection.exec_driver_sql(_statement(sum(map(len, rows.values()))), tuple(values))


@cache
def _statement(count: int) -> str:
    row = f"(?{', ?' * len(_COLUMNS)})"
    return f"INSERT INTO funnel VALUES {', '.join([row] * count)}"
