"""Named text values that belong to one campaign, outside its log, its archives and every view.

They are rows of `settings`, named "owner:name".
"""

from sqlalchemy import Connection, delete, insert, select

from coreclue.store import schema

_COLUMNS = schema.settings.c
_LONGEST_KEY = 32


def _key(owner: str, name: str) -> str:
    key = f"{owner}:{name}"
    # SQLite would take a longer one, and only PostgreSQL would fail.
    assert len(key) <= _LONGEST_KEY, key
    return key


def get(connection: Connection, owner: str, name: str) -> str | None:
    value: str | None = connection.scalar(select(_COLUMNS.value).filter_by(name=_key(owner, name)))
    return value


def put(connection: Connection, owner: str, name: str, value: str | None) -> None:
    """Stores a value, or with None removes it."""
    connection.execute(delete(schema.settings).filter_by(name=_key(owner, name)))
    if value is not None:
        connection.execute(insert(schema.settings), {"name": _key(owner, name), "value": value})


def starting(connection: Connection, owner: str, prefix: str) -> dict[str, str]:
    """An owner's values whose names begin with `prefix`, by the rest of their names."""
    start = _key(owner, prefix)
    rows = connection.execute(select(schema.settings).where(_COLUMNS.name.startswith(start, autoescape=True)))
    return {row.name.removeprefix(start): row.value for row in rows}
