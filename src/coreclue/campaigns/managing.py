"""Naming, copying, deleting and restoring campaigns. A deleted one keeps all its rows, and its keys open nothing."""

import secrets
from typing import Annotated

import msgspec
from sqlalchemy import ColumnElement, Connection, insert, literal, select, update

from coreclue.campaigns.journals import JOURNAL
from coreclue.campaigns.mysteries import JOINED, now
from coreclue.campaigns.seats import DELETED, new_key
from coreclue.model.errors import BadInput, Refusal
from coreclue.model.value import Value
from coreclue.store import schema, values
from coreclue.store.database import Database
from coreclue.store.store_version import revise

_LONGEST_NAME = 200


class Relisting(Value):
    """A change to how a campaign or a mystery is listed."""

    id: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{10}$")]
    name: str | None = None
    deleted: bool | None = None


def is_deleted() -> ColumnElement[bool]:
    """For a query of `campaigns`."""
    return select(schema.settings).filter_by(name=schema.campaigns.c.id + f":{DELETED}").exists()


def tidy_name(name: str) -> str:
    tidy = " ".join("".join(letter if letter.isprintable() else " " for letter in name).split())
    if not 0 < len(tidy) <= _LONGEST_NAME:
        raise BadInput(f"A name needs from 1 to {_LONGEST_NAME} letters.")
    return tidy


def name_of_copy(name: str) -> str:
    return f"{name[: _LONGEST_NAME - 7]} (copy)"


def _title(connection: Connection, id: str) -> str:
    title: str | None = connection.scalar(select(schema.campaigns.c.title).filter_by(id=id))
    if title is None:
        raise Refusal("not_found_here", "There is no such campaign.")
    return title


def relist(database: Database, change: Relisting) -> None:
    with database.writing() as connection:
        revise(connection, change.id)
        _title(connection, change.id)
        if change.name is not None:
            connection.execute(
                update(schema.campaigns).filter_by(id=change.id).values(title=tidy_name(change.name))
            )
        if change.deleted is not None:
            values.put(connection, change.id, DELETED, "yes" if change.deleted else None)


def copy(database: Database, id: str) -> str:
    """A second campaign with the same history and mysteries, new keys and nobody seated. Gives its id."""
    new = secrets.token_hex(5)
    with database.writing() as connection:
        title = name_of_copy(_title(connection, id))
        for table in (schema.entries, schema.lines, schema.snapshots, schema.sources):
            columns = [literal(new) if column.name == "campaign" else column for column in table.columns]
            rows = select(*columns).where(table.c.campaign == id)
            connection.execute(insert(table).from_select(table.columns.keys(), rows))
        for prefix in (JOINED, JOURNAL):
            for name, value in values.starting(connection, id, prefix).items():
                values.put(connection, new, prefix + name, value)
        # Just before the original, which `coreclue play` goes on opening.
        opened = connection.scalar(select(schema.campaigns.c.opened).filter_by(id=id)) or now()
        row = {"id": new, "title": title, "gm_key": new_key(), "join_key": new_key(), "opened": opened - 1}
        connection.execute(insert(schema.campaigns), row)
    return new
