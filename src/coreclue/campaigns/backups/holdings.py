"""Opens every campaign of a store, to check a backup and to say what it holds."""

from typing import NamedTuple

from sqlalchemy import select

from coreclue.campaigns.managing import is_deleted
from coreclue.campaigns.seats import hash_of
from coreclue.model.state import State
from coreclue.store import schema
from coreclue.store.backup_folder import HeldCampaign
from coreclue.store.database import Database
from coreclue.store.log import StoreFailure
from coreclue.store.sql_log import SqlLog
from coreclue.table.history import History


class Holdings(NamedTuple):
    # The one opened last comes first.
    campaigns: list[HeldCampaign]
    gm_key_hashes: list[str]
    port: int


def state_of(database: Database, campaign: str) -> State | None:
    """None if there is no such campaign, or its log is damaged."""
    try:
        return History(SqlLog(database, campaign)).state
    except StoreFailure:
        return None


def holdings_of(database: Database) -> Holdings:
    with database.reading() as connection:
        query = select(schema.campaigns, is_deleted().label("deleted"))
        rows = connection.execute(query.order_by(schema.campaigns.c.opened.desc())).all()
        port = connection.scalar(select(schema.settings.c.value).filter_by(name="port"))
    campaigns = []
    for row in rows:
        state = state_of(database, row.id)
        game = (state.mystery.title, state.session, [each.name for each in state.party]) if state else None
        campaigns.append(HeldCampaign(row.id, row.title, row.deleted, not state, *(game or ("", 0, []))))
    return Holdings(campaigns, [hash_of(row.gm_key) for row in rows if not row.deleted], int(port or 0))
