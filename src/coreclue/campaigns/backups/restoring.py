"""Restoring a backup into a store that is open.

Its rows are copied in one transaction, so the store's file is never replaced, which Windows would refuse.
Whatever the backup does not hold stays, and so do today's keys and seats.
"""

import filecmp
from collections.abc import Collection, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from coreclue.campaigns.backups.holdings import state_of
from coreclue.campaigns.backups.keeping import Backups
from coreclue.campaigns.mysteries import AT_HOME, NOTES_FOLDER, Mysteries
from coreclue.campaigns.notes_files import DISK
from coreclue.model.errors import BadInput
from coreclue.model.state import State
from coreclue.store import copying, schema, values
from coreclue.store.backup_folder import STORE, Backup
from coreclue.store.database import Database

_DIGEST_LENGTH = 64


class Unpacked(NamedTuple):
    backup: Backup
    folder: Path
    database: Database


@contextmanager
def unpacked(backups: Backups, name: str) -> Iterator[Unpacked]:
    """A backup, checked and in today's format. Nothing of hers has changed yet."""
    backup = backups.named(name)
    with backups.scratch("restoring") as folder:
        backup.unpack(folder)
        with closing(Database(folder / STORE)) as database:
            _move_paths(database, backup.about.data_folder, backups.data)
            yield Unpacked(backup, folder, database)


def _move_paths(database: Database, was: str, data: Path) -> None:
    """Points the mysteries at this data folder, if the backup was made in another or on another computer."""
    kind = PurePosixPath if was.startswith("/") else PureWindowsPath

    def moved(path: str) -> str:
        inside = kind(path).is_relative_to(kind(was, NOTES_FOLDER))
        return str(data.joinpath(*kind(path).relative_to(was).parts)) if inside else path

    mysteries, sources = Mysteries(database, "", data / NOTES_FOLDER), schema.sources
    for record in mysteries.all():
        mysteries.set(record.id, path=moved(record.path))
    with database.writing() as connection:
        for path in set(connection.scalars(select(sources.c.path))):
            connection.execute(update(sources).filter_by(path=path).values(path=moved(path)))


def restore(
    backups: Backups, database: Database, source: Unpacked, campaigns: Collection[str], mysteries: bool
) -> None:
    """Puts these campaigns back as they were, after backing up what they replace. No table may be open.

    Mysteries that have been lost come back. With `mysteries`, the others also go back to how they were.
    """
    with backups.lock, DISK:
        try:
            backups.make(database, "Before restoring", thin=False)
        except BadInput as problem:
            raise BadInput(
                f"Nothing was restored, since what it replaces cannot be kept. {problem}"
            ) from None
        with database.reading() as connection:
            present = copying.campaign_ids(connection)
        wanted = [
            each.id
            for each in source.backup.about.campaigns
            if (each.id not in present if each.deleted else each.id in campaigns and not each.damaged)
        ]
        states = {id: (state_of(source.database, id), state_of(database, id)) for id in wanted}
        with ExitStack() as undo:
            _restore_files(source.folder, backups.data, mysteries, undo)
            with source.database.reading() as old, database.writing() as connection:
                copying.add_documents(old, connection, lambda key: mysteries or len(key) == _DIGEST_LENGTH)
                for name, value in values.starting(old, AT_HOME, "").items():
                    if mysteries or values.get(connection, AT_HOME, name) is None:
                        values.put(connection, AT_HOME, name, value)
                for id in wanted:
                    _restore_campaign(old, connection, id, *states[id])
            undo.pop_all()


def _restore_files(source: Path, data: Path, replace: bool, undo: ExitStack) -> None:
    """Each file is moved into place, and `undo` learns how to move it back."""
    files = sorted(path for path in (source / NOTES_FOLDER).rglob("*") if path.is_file())
    for number, file in enumerate(files):
        place = data / file.relative_to(source)
        try:
            if place.exists():
                if not replace or filecmp.cmp(file, place, shallow=False):
                    continue
                undo.callback(place.rename(source / f"replaced {number}").rename, place)
            place.parent.mkdir(parents=True, exist_ok=True)
            undo.callback(file.rename(place).unlink)
        except OSError as error:
            raise BadInput(
                f"Nothing was restored, since {place.name} cannot be replaced: {error.strerror}. "
                "If it is open in another program, close it there and try again."
            ) from None


def _restore_campaign(
    old: Connection, connection: Connection, id: str, then: State | None, today: State | None
) -> None:
    campaigns, seats = schema.campaigns, schema.seats
    then_revised = old.execute(select(campaigns.c.revision).filter_by(id=id)).scalar_one()
    # If the store has been overwritten by an older one, it is the backup that has the links in use.
    links = connection.execute(
        select(*campaigns.c["gm_key", "join_key", "opened", "revision"])
        .filter_by(id=id)
        .where(campaigns.c.revision >= then_revised)
    ).first()
    seated = _seats(old, id)
    if links and then:
        seated = _seats_kept(seated, _seats(connection, id), then, today)
    for table in (schema.entries, schema.lines, schema.snapshots, schema.sources):
        copying.replace_rows(old, connection, table, table.c.campaign == id)
    copying.replace_rows(old, connection, schema.settings, schema.settings.c.name.startswith(f"{id}:"))
    copying.replace_rows(old, connection, campaigns, campaigns.c.id == id)
    if links:
        connection.execute(update(campaigns).filter_by(id=id).values(links._asdict()))
    for table in (seats, schema.seat_requests):
        connection.execute(delete(table).filter_by(campaign=id))
    for character, key_hash in seated.items():
        connection.execute(insert(seats), {"campaign": id, "character": character, "key_hash": key_hash})


def _seats(connection: Connection, campaign: str) -> dict[str, str]:
    rows = connection.execute(select(schema.seats).filter_by(campaign=campaign))
    return {row.character: row.key_hash for row in rows}


def _seats_kept(old: dict[str, str], new: dict[str, str], then: State, today: State | None) -> dict[str, str]:
    """Each investigator stays with the phone that has them today, or with none if their seat has been freed.

    One who is not in today's game goes back to the phone that had them. A seat for someone who had yet to be made
    is dropped, since the next character to be made would get that id.
    """
    kept = {id: key for id, key in old.items() if id not in then.characters}
    for id in then.characters:
        if key := (old if today and id not in today.characters else new).get(id):
            kept[id] = key
    return kept
