"""The GM's data folder, and the campaigns in it."""

import secrets
import time
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath

import filelock
from sqlalchemy import delete, insert, select, update

from coreclue.content.mysteries import FIRST_MYSTERIES, bundled_mysteries
from coreclue.content.rulesets import load_ruleset
from coreclue.model.character import Sheet
from coreclue.model.errors import BadInput, Refusal
from coreclue.model.ruleset import Ruleset
from coreclue.model.value import Value
from coreclue.mystery.load import declared_ruleset, load_mystery
from coreclue.table import schema
from coreclue.table.database import Database
from coreclue.table.log import StoreFailure
from coreclue.table.notes import Notes
from coreclue.table.seats import Seats, new_key
from coreclue.table.sql_log import SqlLog
from coreclue.table.table import Table, begin


class Listing(Value):
    id: str
    title: str
    opened: int


class Campaign:
    def __init__(self, database: Database, id: str) -> None:
        self.id = id
        self.seats = Seats(database, id)
        self.table = Table(SqlLog(database, id))
        self._database = database
        self._notes = Notes(database, id, self.table.state.case.id)

    @property
    def notes(self) -> Notes:
        """Those of the case in play, which undo can change."""
        if self._notes.case != self.table.state.case.id:
            self._notes = Notes(self._database, self.id, self.table.state.case.id)
        return self._notes

    def next_case(self, path: Path) -> None:
        ruleset, declared = self.table.state.ruleset, declared_ruleset(path)
        if declared and load_ruleset(declared).game != ruleset.game:
            raise BadInput(f"That mystery is for the {declared} rules, so load it as a new campaign.")
        loaded = load_mystery(path, ruleset)
        self.table.open_case(loaded.mystery, loaded.images)
        self.notes.follow(path, loaded)


class Library:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.expanduser().resolve()
        self._lock = filelock.FileLock(self.folder / "coreclue.lock", thread_local=False)
        store = self.folder / "coreclue.sqlite"
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            self._lock.acquire(blocking=False)
            # It holds the keys.
            store.open("ab").close()
            store.chmod(0o600)
            self.database = Database(store)
        except filelock.Timeout:
            raise BadInput(
                f"Coreclue is running on {self.folder} already. Use that one, or stop it first."
            ) from None
        except OSError as error:
            self._lock.release()
            raise BadInput(
                f"Cannot keep games in {self.folder}: {error.strerror}. Choose another with --data."
            ) from None
        except BadInput:
            self._lock.release()
            raise

    def close(self) -> None:
        self.database.close()
        self._lock.release()

    def campaigns(self) -> list[Listing]:
        """The one opened last comes first."""
        campaigns = schema.campaigns.c
        with self.database.reading() as connection:
            rows = connection.execute(
                select(campaigns.id, campaigns.title, campaigns.opened).order_by(campaigns.opened.desc())
            )
            return [Listing(*row) for row in rows]

    def has(self, id: str) -> bool:
        with self.database.reading() as connection:
            return bool(connection.scalar(select(schema.campaigns.c.id).filter_by(id=id)))

    def open(self, id: str) -> Campaign:
        return Campaign(self.database, id)

    def touch(self, id: str) -> None:
        with self.database.writing() as connection:
            connection.execute(update(schema.campaigns).filter_by(id=id).values(opened=_now()))

    def create(self, path: Path, ruleset: Ruleset, party: Sequence[Sheet] | None = None) -> Campaign:
        """With the mystery's ready-made investigators, unless a party is given."""
        loaded, id = load_mystery(path, ruleset), secrets.token_hex(5)
        party = [block.sheet for block in loaded.mystery.investigators] if party is None else party
        try:
            begin(SqlLog(self.database, id), ruleset, loaded.mystery, party, loaded.images, int(time.time()))
        except Refusal as refusal:
            raise BadInput(f"{path}, among its investigators: {refusal.message}") from None
        row = {
            "id": id,
            "title": loaded.mystery.title,
            "gm_key": new_key(),
            "join_key": new_key(),
            "opened": _now(),
        }
        with self.database.writing() as connection:
            connection.execute(insert(schema.campaigns), row)
        campaign = self.open(id)
        campaign.notes.follow(path, loaded)
        return campaign

    def resume(self, mystery: Path | None, ruleset: str | None) -> Campaign:
        """The latest campaign that has played this mystery under this ruleset, or else a new one."""
        path = mystery.expanduser().resolve() if mystery else None
        rules = load_ruleset(
            ruleset or (declared_ruleset(path) if path and path.exists() else None) or "standard"
        )
        with self.database.reading() as connection:
            played = set(connection.scalars(select(schema.sources.c.campaign).filter_by(path=str(path))))
        for listing in self.campaigns():
            if path is None or listing.id in played:
                try:
                    campaign = self.open(listing.id)
                except StoreFailure as failure:
                    raise BadInput(
                        f'"{listing.title}" in {self.database.name} cannot be opened. {failure}'
                    ) from None
                if ruleset is None or campaign.table.state.ruleset.name == rules.name:
                    self.touch(campaign.id)
                    return campaign
        return self.create(path or self.copy_of_bundled(FIRST_MYSTERIES[rules.game]), rules)

    def copy_of_bundled(self, name: str) -> Path:
        """She gets a copy of her own to mark up, and an upgrade cannot change it under her."""
        if (path := bundled_mysteries().get(name)) is None:
            raise BadInput(f'No bundled mystery is called "{name}".')
        return self.keep({path.name: path.read_bytes()})

    def keep(self, files: Mapping[str, bytes]) -> Path:
        """Saves uploaded notes, and returns the file or folder that they make."""
        names = [PurePosixPath(name) for name in files]
        for name in names:
            if name.is_absolute() or not name.parts or ".." in name.parts or set(str(name)) & set("\\:\0"):
                raise BadInput(f'"{name}" cannot be used as the name of a file.')
        if not names:
            raise BadInput("No file was chosen.")
        folder = self.folder / "mysteries" / secrets.token_hex(4)
        try:
            for name, content in zip(names, files.values(), strict=True):
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(content)
        except (OSError, ValueError) as error:
            raise BadInput(
                f"Cannot save the notes in {folder}: {getattr(error, 'strerror', error)}."
            ) from None
        tops = {name.parts[0] for name in names}
        return folder / tops.pop() if len(tops) == 1 else folder

    def setting(self, name: str) -> str | None:
        with self.database.reading() as connection:
            value: str | None = connection.scalar(select(schema.settings.c.value).filter_by(name=name))
        return value

    def remember(self, name: str, value: str) -> None:
        with self.database.writing() as connection:
            connection.execute(delete(schema.settings).filter_by(name=name))
            connection.execute(insert(schema.settings), {"name": name, "value": value})


def _now() -> int:
    return time.time_ns() // 1_000_000
