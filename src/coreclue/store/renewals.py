"""Telling other processes that phones are still connected, for any number of tables in two statements."""

from collections.abc import Collection, Mapping

from sqlalchemy import ARRAY, Text, any_, bindparam, select, tuple_, update

from coreclue.store import schema
from coreclue.store.database import Database

_SEATS = schema.seats.c
_AT_TABLES = _SEATS.campaign == any_(bindparam("tables", type_=ARRAY(Text)))
_NAMED = _SEATS.campaign + " " + _SEATS.character == any_(bindparam("seats", type_=ARRAY(Text)))
# A seat that is locked is being written anyway, and waiting for many could deadlock. One at 0 has just left.
_STAYING = (
    select(_SEATS.campaign, _SEATS.character)
    .where(_AT_TABLES, _NAMED, _SEATS.seen > 0)
    .with_for_update(skip_locked=True)
)
_RENEW = (
    update(schema.seats)
    .where(tuple_(_SEATS.campaign, _SEATS.character).in_(_STAYING))
    .values(seen=bindparam("now"))
)
_SEEN = select(_SEATS.campaign, _SEATS.character, _SEATS.seen).where(_AT_TABLES)


def renew(
    database: Database, connected: Mapping[str, Collection[str]], now: int
) -> dict[str, dict[str, int]]:
    """Gives when each seat at those tables was last seen. PostgreSQL only."""
    tables = {"tables": list(connected)}
    seats = [f"{table} {seat}" for table, seats in connected.items() for seat in seats]
    seen: dict[str, dict[str, int]] = {table: {} for table in connected}
    with database.writing() as connection:
        connection.execute(_RENEW, tables | {"seats": seats, "now": now})
        for table, seat, at in connection.execute(_SEEN, tables):
            seen[table][seat] = at
    return seen
