"""Each player's journal. It is kept outside the log, so it is in no view, undo, archive or export of the GM's."""

from typing import Annotated

import msgspec
from sqlalchemy import Connection

from coreclue.model.errors import BadInput
from coreclue.model.state import State
from coreclue.model.value import Value
from coreclue.rules.conditions import living
from coreclue.store import values
from coreclue.store.database import Database
from coreclue.store.store_version import revise
from coreclue.table import limits

# Then the investigator's id.
JOURNAL = "journal:"
# By session.
Pages = dict[int, str]


class Page(Value):
    session: Annotated[int, msgspec.Meta(ge=1, le=100_000)]
    text: str


def _pages(connection: Connection, campaign: str, seat: str) -> Pages:
    return msgspec.json.decode(values.get(connection, campaign, JOURNAL + seat) or "{}", type=Pages)


def read(database: Database, campaign: str, seat: str) -> Pages:
    with database.reading() as connection:
        return _pages(connection, campaign, seat)


def write(database: Database, campaign: str, seat: str, page: Page) -> None:
    """Replaces one page. A blank one is removed."""
    if len(page.text) > limits.JOURNAL_PAGE:
        raise BadInput(f"A page holds {limits.JOURNAL_PAGE:,} letters, and this has {len(page.text):,}.")
    with database.writing() as connection:
        revise(connection, campaign)
        pages = _pages(connection, campaign, seat) | {page.session: page.text}
        kept = {session: text for session, text in sorted(pages.items()) if text.strip()}
        if sum(map(len, kept.values())) > limits.JOURNAL:
            raise BadInput(
                f"A journal holds {limits.JOURNAL:,} letters. Save your dossier, then clear a page."
            )
        values.put(connection, campaign, JOURNAL + seat, msgspec.json.encode(kept).decode())


def carry(database: Database, campaign: str, before: State, after: State) -> None:
    """Copies the journals of investigators who have been brought into a fresh start, where they have new ids."""
    was = {each.name: each.id for each in before.party}
    with database.writing() as connection:
        for veteran in (each for each in after.party if each.name in was):
            journal = values.get(connection, campaign, JOURNAL + was[veteran.name])
            values.put(connection, campaign, JOURNAL + veteran.id, journal)


def hand_on(database: Database, campaign: str, state: State, former: str, seat: str) -> None:
    """Copies a journal to its player's next investigator, if the last is dead or out of the game. It replaces none."""
    if any(each.id == former for each in living(state)):
        return
    with database.writing() as connection:
        if not _pages(connection, campaign, seat):
            values.put(
                connection, campaign, JOURNAL + seat, values.get(connection, campaign, JOURNAL + former)
            )
