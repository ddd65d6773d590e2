"""How far each campaign has got in the store, so that a process can tell when it is behind."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, select, update

from coreclue.store import schema
from coreclue.store.database import notify

# In a notification, in place of a seq: something outside the log has changed.
OUTSIDE_THE_LOG = 0

_CAMPAIGNS, _ENTRIES = schema.campaigns.c, schema.entries.c
_LAST = select(func.max(_ENTRIES.seq)).where(_ENTRIES.campaign == _CAMPAIGNS.id).scalar_subquery()
_VERSIONS = select(_CAMPAIGNS.id, _LAST, _CAMPAIGNS.revision).where(
    _CAMPAIGNS.id.in_(bindparam("ids", expanding=True))
)


class StoreVersion(NamedTuple):
    seq: int
    # Counts the changes to seats, keys and notes.
    revision: int


def versions(connection: Connection, ids: Collection[str]) -> dict[str, StoreVersion]:
    rows = connection.execute(_VERSIONS, {"ids": list(ids)})
    return {id: StoreVersion(seq, revision) for id, seq, revision in rows}


def revise(connection: Connection, campaign: str) -> None:
    """Counts and announces a change outside the log. Other changes to the campaign wait until it commits."""
    connection.execute(
        update(schema.campaigns).filter_by(id=campaign).values(revision=_CAMPAIGNS.revision + 1)
    )
    notify(connection, campaign, OUTSIDE_THE_LOG)
