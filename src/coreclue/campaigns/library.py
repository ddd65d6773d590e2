"""A data folder or a database, and the campaigns in it."""

import secrets
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import filelock
from sqlalchemy import delete, insert, select, update

from coreclue.campaigns import journals, uploads
from coreclue.campaigns.backups.keeping import Backups
from coreclue.campaigns.incoming import Incoming
from coreclue.campaigns.managing import is_deleted
from coreclue.campaigns.mysteries import NOTES_FOLDER, Mysteries
from coreclue.campaigns.notes import Notes, NotesSource, readable
from coreclue.campaigns.notes_files import NotesFiles
from coreclue.campaigns.seats import Seats, new_key
from coreclue.campaigns.uploads import Upload
from coreclue.content.rulesets import load_ruleset
from coreclue.model.character import Sheet
from coreclue.model.errors import BadInput, Refusal
from coreclue.model.ruleset import Ruleset
from coreclue.model.state import State
from coreclue.model.value import Value
from coreclue.mystery.load import Loaded, declared_ruleset, load_mystery
from coreclue.store import schema, values
from coreclue.store.backup_folder import STORE
from coreclue.store.database import Database, insert_if_absent
from coreclue.store.sql_log import SqlLog
from coreclue.store.store_version import StoreVersion, revise, versions
from coreclue.table import limits
from coreclue.table.table import Table, begin


class FolderInUse(BadInput):
    """Another Coreclue has the data folder."""


class Listing(Value):
    id: str
    title: str
    opened: int


class Campaign:
    def __init__(self, database: Database, id: str, notes_folder: Path | None) -> None:
        """A campaign on a host has no `notes_folder`."""
        self.id = id
        self.hosted, self.shared = notes_folder is None, database.shared
        self.mysteries = Mysteries(database, id, notes_folder)
        self._database = database
        # Read first: whatever changes while the rest is read then counts as news.
        self.revision = self._stored().revision
        self.seats = Seats(database, id)
        self.table = Table(SqlLog(database, id))
        self._notes = Notes(self.mysteries, id, self.table.state.case.id)

    @property
    def notes(self) -> Notes:
        """Those of the case in play, which undo can change."""
        if self._notes.case != self.table.state.case.id:
            self._notes = Notes(self.mysteries, self.id, self.table.state.case.id)
        return self._notes

    @property
    def version(self) -> StoreVersion:
        return StoreVersion(self.table.history.last.seq, self.revision)

    def _stored(self) -> StoreVersion:
        with self._database.reading() as connection:
            return versions(connection, [self.id])[self.id]

    def catch_up(self) -> None:
        """With what other processes have done. Seats come last, so that none is told more than it held."""
        if (stored := self._stored()).seq > self.table.history.last.seq:
            self.table.catch_up()
            if self.table.history.last.seq > stored.seq:
                stored = self._stored()
        if stored.revision != self.revision:
            self.seats.reload()
            self.notes.reload()
            self.revision = stored.revision

    def setting(self, name: str) -> str | None:
        """A value of this campaign's that is in no log, archive or view. A name has up to 21 letters."""
        with self._database.reading() as connection:
            return values.get(connection, self.id, name)

    def remember(self, name: str, value: str | None) -> None:
        """Stores a setting, or with None removes it."""
        with self._database.writing() as connection:
            revise(connection, self.id)
            values.put(connection, self.id, name, value)

    def take_seat(self, character: str, ticket: str = "", former_key: str = "") -> str:
        """`former_key` is that of the player's last seat, whose journal may follow them."""
        state, former = self.table.state, self.seats.holder(former_key)
        # Those who have left keep their seats, for an undo, until the room is needed.
        if len(self.seats.taken) >= limits.SEATS and self.seats.taken.keys() - state.characters.keys():
            self.seats.keep_only(state.characters)
        key = self.seats.take(character, state.characters[character].name, ticket)
        if former:
            journals.hand_on(self._database, self.id, state, former, character)
        return key

    def read_case(self, source: NotesSource) -> Loaded:
        """Reads notes under this campaign's rules. It changes nothing, so it needs no lock."""
        ruleset = self.table.state.ruleset
        with readable(source) as path:
            declared = declared_ruleset(path)
            if declared and load_ruleset(declared).game != ruleset.game:
                remedy = "open it as a fresh start" if self.hosted else "load it as a new campaign"
                raise BadInput(f"That mystery is for the {declared} rules, so {remedy}.")
            return load_mystery(path, ruleset)

    def next_case(self, source: NotesSource, loaded: Loaded) -> None:
        self.table.open_case(loaded.mystery, loaded.images)
        self.notes.follow(source, loaded)

    def start_afresh(self, source: NotesSource, loaded: Loaded, ruleset: Ruleset, bring_party: bool) -> None:
        before = self.table.state
        self.table.start_afresh(ruleset, loaded.mystery, loaded.images, bring_party)
        if bring_party:
            journals.carry(self._database, self.id, before, self.table.state)
        self.notes.follow(source, loaded)


class Library:
    def __init__(self, place: Path | str, hosted: bool = False) -> None:
        """A folder, or a PostgreSQL URL. A host's GMs are strangers to it, and have no use of its disk."""
        self.hosted = hosted
        self._lock: filelock.BaseFileLock | None = None
        self._folder = place.expanduser().resolve() if isinstance(place, Path) else None
        self.database = self._open_folder(self._folder) if self._folder else Database(place)
        waiting = self._folder or Path(tempfile.gettempdir()).resolve() / f"coreclue-{secrets.token_hex(8)}"
        self.incoming = Incoming(waiting / "incoming" if self._folder else waiting, self.database)
        self.incoming.clear()

    def _open_folder(self, folder: Path) -> Database:
        self._lock = folder_lock(folder)
        store = folder / STORE
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._lock.acquire(blocking=False)
            # It holds the keys.
            store.open("ab").close()
            store.chmod(0o600)
            return Database(store, None if self.hosted else self.backups.before_opening)
        except filelock.Timeout:
            raise FolderInUse(
                f"Coreclue is running on {folder} already. Use that one, or stop it first."
            ) from None
        except OSError as error:
            self._lock.release()
            raise BadInput(
                f"Cannot keep games in {folder}: {error.strerror}. Choose another with --data."
            ) from None
        except BadInput:
            self._lock.release()
            raise

    @property
    def folder(self) -> Path:
        if self.hosted or self._folder is None:
            raise BadInput("A host keeps no files for its tables.")
        return self._folder

    @property
    def notes_folder(self) -> Path:
        """Where uploaded, converted and bundled notes are kept, each in a folder of its own."""
        return self.folder / NOTES_FOLDER

    @cached_property
    def backups(self) -> Backups:
        return Backups(self.folder)

    def close(self) -> None:
        self.incoming.clear()
        self.database.close()
        if self._lock:
            self._lock.release()

    @property
    def mysteries(self) -> Mysteries:
        """Those on her own computer, which all her campaigns share."""
        return Mysteries(self.database, "", self.notes_folder)

    def campaigns(self, deleted: bool = False) -> list[Listing]:
        """The one opened last comes first."""
        campaigns = schema.campaigns.c
        with self.database.reading() as connection:
            rows = connection.execute(
                select(campaigns.id, campaigns.title, campaigns.opened)
                .where(is_deleted() if deleted else ~is_deleted())
                .order_by(campaigns.opened.desc())
            )
            return [Listing(*row) for row in rows]

    def gm_keys(self) -> dict[str, str]:
        with self.database.reading() as connection:
            rows = connection.execute(select(schema.campaigns.c.id, schema.campaigns.c.gm_key))
            return {row.id: row.gm_key for row in rows}

    def has(self, id: str) -> bool:
        with self.database.reading() as connection:
            return bool(
                connection.scalar(select(schema.campaigns.c.id).filter_by(id=id).where(~is_deleted()))
            )

    def open(self, id: str) -> Campaign:
        return Campaign(self.database, id, None if self.hosted else self.notes_folder)

    def touch(self, id: str) -> None:
        with self.database.writing() as connection:
            connection.execute(update(schema.campaigns).filter_by(id=id).values(opened=_now()))

    def create(
        self,
        source: NotesSource,
        ruleset: Ruleset | None,
        party: Sequence[Sheet] | None = None,
        earlier: State | None = None,
    ) -> Campaign:
        """Makes a campaign, by default with the mystery's own rules and ready-made investigators.

        The investigators of an `earlier` game take the place of those.
        """
        id = secrets.token_hex(5)
        with readable(source) as path:
            ruleset = ruleset or load_ruleset(declared_ruleset(path) or "standard")
            loaded = load_mystery(path, ruleset)
            if party is None:
                party = [] if earlier else [block.sheet for block in loaded.mystery.investigators]
            try:
                log = SqlLog(self.database, id)
                begin(log, ruleset, loaded.mystery, party, loaded.images, int(time.time()), earlier)
            except Refusal as refusal:
                raise BadInput(f"{path}, among its investigators: {refusal.message}") from None
        row = {
            "id": id,
            "title": (isinstance(source, NotesFiles) and source.record.name) or loaded.mystery.title,
            "gm_key": new_key(),
            "join_key": new_key(),
            "opened": _now(),
        }
        with self.database.writing() as connection:
            connection.execute(insert(schema.campaigns), row)
        campaign = self.open(id)
        campaign.notes.follow(source, loaded)
        return campaign

    def copy_of_bundled(self, name: str) -> Path:
        """She gets a copy of her own to mark up, and an upgrade cannot change it under her."""
        return self.keep(uploads.bundled(name))

    def keep(self, files: Upload) -> Path:
        """Saves uploaded notes, and returns the file or folder that they make."""
        return uploads.keep(files, self.notes_folder)

    @contextmanager
    def taking(self, owner: str, upload: str) -> Iterator[Path | Upload]:
        """A waiting upload, as notes in the notes folder or as a host's files. If the block fails, it goes on waiting."""
        with self.incoming.opened(owner, upload) as folder:
            notes = uploads.notes_in(folder)
            if self.hosted:
                yield uploads.pack(folder)
            else:
                kept = self.notes_folder / f"{notes.stem[:80]} {secrets.token_hex(4)}"
                with uploads.saving(self.notes_folder):
                    self.notes_folder.mkdir(exist_ok=True)
                    folder.rename(kept)
                try:
                    yield kept / notes.relative_to(folder)
                except BaseException:
                    kept.rename(folder)
                    raise
        self.incoming.discard(owner, upload)

    def setting(self, name: str) -> str | None:
        with self.database.reading() as connection:
            value: str | None = connection.scalar(select(schema.settings.c.value).filter_by(name=name))
        return value

    def remember(self, name: str, value: str) -> None:
        with self.database.writing() as connection:
            connection.execute(delete(schema.settings).filter_by(name=name))
            connection.execute(insert(schema.settings), {"name": name, "value": value})


def folder_lock(folder: Path) -> filelock.BaseFileLock:
    """Held by the one process that may use the store in a data folder."""
    return filelock.FileLock(folder / "coreclue.lock", thread_local=False)


def host_key(database: Database) -> str:
    """Made once, by whichever process is first."""
    with database.writing() as connection:
        insert_if_absent(connection, schema.settings, [("host_key", new_key())])
        key: str = connection.scalars(select(schema.settings.c.value).filter_by(name="host_key")).one()
    return key


def _now() -> int:
    return time.time_ns() // 1_000_000
