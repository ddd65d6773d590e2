"""How a second start finds the table that is running on a data folder."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import select
from sqlalchemy.exc import DBAPIError

from coreclue.campaigns.managing import is_deleted
from coreclue.store import schema
from coreclue.store.backup_folder import STORE
from coreclue.store.sqlite import Sqlite

_ADDRESS = "coreclue.address"


@contextmanager
def unannounced(folder: Path) -> Iterator[None]:
    """Removes the address before the block, where a crash has left one, and after it. Hold the folder's lock."""
    _withdraw(folder)
    try:
        yield
    finally:
        _withdraw(folder)


def _withdraw(folder: Path) -> None:
    # Windows refuses while a second start is reading it.
    with suppress(OSError):
        (folder / _ADDRESS).unlink()


def announce(folder: Path, origin: str) -> None:
    # A full disk must not keep the table from opening.
    with suppress(OSError):
        (folder / _ADDRESS).write_text(f"{origin}\n", encoding="utf-8")


def gm_url(folder: Path) -> str | None:
    """The GM's link to the campaign opened last, or None if no table is ready there."""
    try:
        origin, newline, _ = (folder / _ADDRESS).read_text(encoding="utf-8").partition("\n")
    except (OSError, UnicodeError):
        return None
    # Not as a `Database`, which would migrate the store under an older Coreclue that is running.
    engine, campaigns = Sqlite(folder / STORE).engine, schema.campaigns.c
    latest = select(campaigns.id, campaigns.gm_key).where(~is_deleted()).order_by(campaigns.opened.desc())
    try:
        with engine.connect() as connection:
            row = connection.execute(latest).first()
    except DBAPIError:
        return None
    finally:
        engine.dispose()
    return f"{origin}/gm/{row.id}#{row.gm_key}" if row and newline else None
