"""What she can do when Coreclue starts on a store that is damaged or has been emptied."""

import secrets
import time
from contextlib import closing
from pathlib import Path

from coreclue.campaigns.backups.holdings import state_of
from coreclue.campaigns.backups.keeping import Backups
from coreclue.campaigns.backups.restoring import restore, unpacked
from coreclue.campaigns.library import Campaign, Library, folder_lock
from coreclue.campaigns.resuming import resume
from coreclue.campaigns.seats import hash_of, new_key
from coreclue.model.errors import BadInput, Refusal
from coreclue.store.backup_folder import STORE
from coreclue.store.database import DamagedStore


class Rescue:
    def __init__(self, data: Path, problem: str) -> None:
        self.backups, self.problem = Backups(data), problem
        self.key = new_key()
        # The store can be played on again.
        self.done = False

    def admit(self, key: str) -> Backups:
        """Takes its own key, or a GM's from a backup, so that her bookmark works."""
        known = [
            hash_of(self.key),
            *(h for each in self.backups.listed()[0] for h in each.about.gm_key_hashes),
        ]
        if not any(secrets.compare_digest(hash_of(key), each) for each in known):
            raise Refusal(
                "forbidden", "Use the page that Coreclue opened as it started, or the link that it printed."
            )
        return self.backups

    def carry_on(self, name: str | None) -> Campaign:
        """Restores a backup, or with None starts again with no games. Gives the campaign to open."""
        with self.backups.lock:
            if self.done:
                raise BadInput("Your table is opening already. Reload this page in a moment.")
            if name is None:
                self._set_aside()
            else:
                self._restore(name)
            with closing(Library(self.backups.data)) as library:
                campaign = resume(library, None, None)
            self.done = True
            return campaign

    def _restore(self, name: str) -> None:
        """Restores each campaign that is gone or will not open. Her notes may be newer, so only lost ones come back."""
        with unpacked(self.backups, name) as source, closing(self._sound_library()) as library:
            self.backups.expect_games(True)
            ids = [each.id for each in source.backup.about.campaigns]
            lost = [id for id in ids if not state_of(library.database, id)]
            restore(self.backups, library.database, source, lost, mysteries=False)

    def _sound_library(self) -> Library:
        try:
            return Library(self.backups.data)
        except DamagedStore:
            self._set_aside()
            return Library(self.backups.data)

    def _set_aside(self) -> None:
        """Moves the store and its journal, unchanged, into a folder of their own."""
        data = self.backups.data
        folder = data / f"Damaged {time.strftime('%Y-%m-%d %H.%M.%S')} {secrets.token_hex(2)}"
        try:
            with folder_lock(data).acquire(blocking=False):
                folder.mkdir()
                # The store goes first, so that if Windows refuses to move it, it is not parted from its journal.
                for file in (data / f"{STORE}{ending}" for ending in ("", "-wal", "-shm", "-journal")):
                    if file.exists():
                        file.rename(folder / file.name)
        except OSError as error:
            raise BadInput(
                f"{STORE} cannot be set aside: {error.strerror or 'Coreclue is running on it'}. "
                "Close any program that has it open, and try again."
            ) from None
        self.backups.expect_games(False)
