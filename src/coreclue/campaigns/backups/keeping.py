"""Making backups, in the folder that she has chosen or else in her data folder."""

import os
import secrets
import shutil
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Annotated

import msgspec
from sqlalchemy import Connection

from coreclue.campaigns import uploads
from coreclue.campaigns.backups.holdings import holdings_of
from coreclue.campaigns.backups.thinning import worth_keeping
from coreclue.campaigns.mysteries import NOTES_FOLDER, Mysteries, now
from coreclue.campaigns.notes_files import DISK
from coreclue.content.writing import write_file
from coreclue.model.errors import BadInput
from coreclue.model.value import Value, digest_of
from coreclue.store import copying
from coreclue.store.backup_folder import STORE, About, Backup, BackupFolder
from coreclue.store.database import DamagedStore, Database
from coreclue.store.log import FORMAT, StoreFailure

# Not "backups", where the first release kept earlier versions of notes.
FOLDER = "Coreclue backups"
# Bytes. Smaller notes are in each zip, where she can also get at them by hand.
_LARGE_NOTES = 1_000_000


class _Settings(Value, forbid_unknown_fields=False):
    """Kept beside the store, since they are needed when that is lost."""

    maker: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{8}\Z")]
    chosen: str = ""
    # The store has been backed up, so if it has no campaigns it has been emptied.
    had_games: bool = False


class Backups:
    """Its methods read and write files, so they belong in a thread."""

    def __init__(self, data: Path) -> None:
        self.data = data
        # Why the last backup was not made, or not where she wanted it.
        self.problem: str | None = None
        self.began_empty = False
        # One backup or restore at a time.
        self.lock = threading.RLock()
        self._file = data / "backups.json"
        try:
            self._settings = msgspec.json.decode(self._file.read_bytes(), type=_Settings)
        except (OSError, ValueError, msgspec.DecodeError):
            self._settings = _Settings(secrets.token_hex(4), had_games=os.path.lexists(data / FOLDER))

    def _remember(self, **changes: object) -> None:
        write_file(self._file, msgspec.json.encode(settings := self._settings.but(**changes)))
        self._settings = settings

    @property
    def expects_games(self) -> bool:
        return self._settings.had_games

    def expect_games(self, expected: bool) -> None:
        self._remember(had_games=expected)

    @property
    def folders(self) -> list[BackupFolder]:
        """The one that she has chosen, if any, and then the one in her data folder."""
        paths = [*map(Path, filter(None, [self._settings.chosen])), self.data / FOLDER]
        return [BackupFolder(path, self._settings.maker) for path in paths]

    def missing_folder(self) -> str | None:
        """Says so, if her chosen folder is not there. It is not made again: its drive may only be unplugged."""
        chosen = self._settings.chosen
        if not chosen or os.path.isdir(chosen):  # noqa: PTH112 - Path's can raise
            return None
        return (
            f"The backup folder is missing: {chosen}. If it is on a drive, plug that in; or choose another."
        )

    def choose(self, place: Path | None) -> None:
        """Backups go into a folder of their own in `place`, or with None in her data folder. Older ones are not moved."""
        folder = place if place is None or place.name == FOLDER else place / FOLDER
        if folder == self.data / FOLDER:
            folder = None
        if folder and folder.is_relative_to(self.data):
            raise BadInput("That is one of Coreclue’s own folders. Choose one outside them.")
        try:
            if folder:
                folder.mkdir(exist_ok=True)
        except OSError as error:
            raise BadInput(
                f"Backups cannot be kept in {place}: {error.strerror}. Choose another folder."
            ) from None
        with self.lock:
            self._remember(chosen=str(folder or ""))
            self.problem = None

    def listed(self) -> tuple[list[Backup], list[str]]:
        """The backups, newest first, and the names of those that cannot be read."""
        found = [folder.read() for folder in self.folders]
        backups = sorted(
            (each for readable, _ in found for each in readable), key=lambda each: -each.about.at
        )
        return backups, [name for _, unreadable in found for name in unreadable]

    def named(self, name: str) -> Backup:
        for backup in self.listed()[0]:
            if backup.path.name == name:
                return backup
        raise BadInput("That backup is no longer there. Pick another.")

    def before_opening(self, connection: Connection, format: int) -> None:
        """Refuses a store that has been emptied, and backs up one that is about to be migrated."""
        self.began_empty = format == 0 or (format == FORMAT and not copying.campaign_ids(connection))
        if self.began_empty and self._settings.had_games:
            raise DamagedStore(
                f"{self.data / STORE} has no games in it, though it had. It was left as it is. Restore a backup."
            )
        if 0 < format < FORMAT:
            try:
                self._make(connection, "Before an upgrade", secrets.token_hex(8))
            except BadInput as problem:
                raise BadInput(f"Your games must be backed up before they are upgraded. {problem}") from None

    def make(self, database: Database, why: str, thin: bool = True) -> bool:
        """Makes a backup unless the store is empty or unchanged, and says whether it did.

        If it can be kept nowhere, this raises the `problem`.
        """
        with self.lock:
            try:
                with database.reading() as connection:
                    if not copying.campaign_ids(connection):
                        return False
                    stamps = [(name, stat.st_size, stat.st_mtime_ns) for name, stat in self._files().items()]
                    fingerprint = digest_of(repr((copying.fingerprint(connection), stamps)).encode())
                    return self._make(connection, why, fingerprint, thin)
            except StoreFailure as failure:
                self.problem = f"No backup was made. {failure} If this goes on, start Coreclue again."
                raise BadInput(self.problem) from None

    def _make(self, connection: Connection, why: str, fingerprint: str, thin: bool = True) -> bool:
        *chosen, own = self.folders
        problem = self.missing_folder()
        if chosen and not problem:
            try:
                return self._make_in(chosen[0], connection, why, fingerprint, thin)
            except BadInput as refusal:
                problem = str(refusal)
        try:
            with suppress(OSError):
                own.path.mkdir(exist_ok=True)
            made = self._make_in(own, connection, why, fingerprint, thin)
        except BadInput as refusal:
            self.problem = problem or str(refusal)
            raise BadInput(self.problem) from None
        if problem:
            self.problem = f"{problem} Until then, backups are kept in your data folder."
        return made

    def _make_in(
        self, folder: BackupFolder, connection: Connection, why: str, fingerprint: str, thin: bool
    ) -> bool:
        earlier = [each for each in folder.read()[0] if each.about.maker == folder.maker]
        unchanged = bool(earlier) and earlier[0].about.fingerprint == fingerprint and earlier[0].is_intact
        newest = earlier[0] if unchanged else self._write(folder, connection, why, fingerprint)
        damaged = [each.title for each in newest.about.campaigns if each.damaged and not each.deleted]
        self.problem = f'"{damaged[0]}" is damaged. Restore it from an earlier backup.' if damaged else None
        if not unchanged:
            self.expect_games(True)
            if thin and not damaged:
                kept = worth_keeping([each.about for each in (newest, *earlier)])
                folder.remove(each for place, each in enumerate(earlier, 1) if place not in kept)
        return not unchanged

    def _write(self, folder: BackupFolder, connection: Connection, why: str, fingerprint: str) -> Backup:
        with self.scratch("backing up") as scratch, folder.drafting(scratch) as draft:
            at = now()
            copying.take_copy(connection, draft.store)
            sizes = {name: stat.st_size for name, stat in self._files().items()}
            large = [name for name in sizes if uploads.is_attachment(name) or sizes[name] > _LARGE_NOTES]
            draft.add_small(self._read(sorted(sizes.keys() - large)))
            for name in large:
                draft.add_large(name, self.data / name)
            with closing(Database(draft.reopened())) as reopened:
                campaigns, keys, port = holdings_of(reopened)
                mysteries = sum(not each.deleted for each in Mysteries(reopened, "", self.data).all())
            return draft.finish(
                About(at, why, folder.maker, fingerprint, str(self.data), port, campaigns, mysteries, keys)
            )

    def _files(self) -> dict[str, os.stat_result]:
        """The mysteries' files, by their paths in the data folder. Half-written saves and Word's locks are left out."""
        found = {}
        for parent, _, names in os.walk(self.data / NOTES_FOLDER):
            for path in (Path(parent, name) for name in names if not name.startswith((".coreclue-", "~$"))):
                with suppress(FileNotFoundError):
                    found[path.relative_to(self.data).as_posix()] = path.stat()
        return dict(sorted(found.items()))

    def _read(self, names: list[str]) -> Iterator[tuple[str, bytes]]:
        for name in names:
            # On Windows her typing could not be saved over a file that is open here.
            with DISK:
                content = (self.data / name).read_bytes()
            yield name, content

    @contextmanager
    def scratch(self, name: str) -> Iterator[Path]:
        """An empty folder on the same disk as her games. What a crash leaves in it is cleared the next time."""
        folder = self.data / f".{name}"
        shutil.rmtree(folder, ignore_errors=True)
        try:
            folder.mkdir(0o700)
        except OSError as error:
            raise BadInput(f"Nothing can be written in {self.data}: {error.strerror}.") from None
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)
