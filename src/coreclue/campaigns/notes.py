"""The notes behind a running case: a new version reloads it, and what was found stays found.

Files on her computer are watched. What she types on a screen is saved at once, but reloads the case only when a
screen asks for that, so that typing does not fill the log.
"""

from collections.abc import Hashable
from contextlib import AbstractContextManager
from pathlib import Path

import msgspec
from sqlalchemy import delete, insert, select

from coreclue.campaigns import originals, uploads
from coreclue.campaigns.mysteries import Mysteries, Record, now
from coreclue.campaigns.notes_files import NotesFiles
from coreclue.campaigns.notes_text import files_in_play
from coreclue.campaigns.uploads import Upload
from coreclue.model.errors import BadInput, Refusal
from coreclue.model.state import State
from coreclue.model.value import Document
from coreclue.mystery.folder import is_locked
from coreclue.mystery.load import Loaded, fingerprint, load_mystery, locked_files
from coreclue.mystery.reload.match import Doubt, match, rebind
from coreclue.store import schema
from coreclue.store.log import StoreFailure
from coreclue.store.store_version import revise
from coreclue.table.table import Table

# A file or folder, an upload, or one of her mysteries.
NotesSource = Path | Upload | NotesFiles

# Milliseconds after her last typing at which watched files are read again, though no screen has asked.
_QUIET = 10 * 60_000


def readable(source: NotesSource) -> AbstractContextManager[Path]:
    return source.laid_out() if isinstance(source, NotesFiles) else uploads.readable(source)


class Notes:
    def __init__(self, mysteries: Mysteries, campaign: str, case: str) -> None:
        self.case = case
        self._mysteries, self._database, self._campaign = mysteries, mysteries.database, campaign
        self._row = {"campaign": campaign, "case_id": case}
        self._seen: Hashable = object()
        # The files that another program held when they were last read.
        self._locked: set[Path] = set()
        # The save from a screen that `look` last read.
        self._typed = 0
        # Why the last save could not be used.
        self.problem: str | None = None
        self.missing = False
        # The name of her own file, if she has changed it since a copy took its place.
        self.original_changed: str | None = None
        self.reload()

    def reload(self) -> None:
        with self._database.reading() as connection:
            row = connection.execute(select(schema.sources).filter_by(**self._row)).first()
        # Where the case was loaded from. The mystery's record says where its notes are now.
        self._first_path: str = row.path if row else ""
        self._first_upload: bytes = row.upload if row else b"{}"
        self._digest: str = row.digest if row else ""
        self.doubtful = msgspec.json.decode(row.doubtful, type=list[Doubt]) if row else []
        self.record = self._mysteries.of_case(self._campaign, self.case)

    @property
    def path(self) -> Path | None:
        """Where the notes are on her own disk. None on a host, even for a game that was begun with `coreclue play`."""
        written = self.record.path if self.record else self._first_path
        return Path(written) if written and self._mysteries.folder else None

    @property
    def is_her_own(self) -> bool:
        return bool(self.path and not self.path.is_relative_to(self._mysteries.folder or ""))

    def joined(self) -> NotesFiles | None:
        """The case's files, unless it has none, as after an archive is opened."""
        if self.record is None:
            self._mysteries.adopt()
        self.record = record = self._mysteries.of_case(self._campaign, self.case)
        return NotesFiles(self._mysteries, record) if record else None

    def files(self, table: Table) -> NotesFiles:
        """The case's files, made from the game's log if it has none."""
        return self.joined() or self.join(
            files_in_play(table.state, table.log.image), table.state.mystery.title
        )

    def join(self, source: NotesSource, title: str) -> NotesFiles:
        """Makes these the case's notes, to be read at the next `look`."""
        record = source.record if isinstance(source, NotesFiles) else self._mysteries.add(source, title)
        self._mysteries.join(self._campaign, self.case, record.id)
        self.record, self._seen = record, object()
        return NotesFiles(self._mysteries, record)

    def change_to(self, source: NotesSource, state: State) -> None:
        """Takes other notes in place of the case's own. It may be slow, and leaves the table to the next `look`."""
        files = self.joined()
        listed = isinstance(source, Path) and any(each.path == str(source) for each in self._mysteries.all())
        if files and not listed and not isinstance(source, NotesFiles):
            files.replace(source, state.ruleset)
            return
        with readable(source) as path:
            title = load_mystery(path, state.ruleset).mystery.title
        self.join(source, title)

    def recover(self, table: Table) -> None:
        """If the case's files are gone, makes a copy of those in play. The mystery keeps its earlier versions."""
        files, folder = self.files(table), self._mysteries.folder
        if folder and files.is_missing:
            files.replace(
                uploads.keep(files_in_play(table.state, table.log.image), folder), table.state.ruleset
            )

    def follow(self, source: NotesSource, loaded: Loaded) -> None:
        """Joins a case that has just been loaded to the notes that it was loaded from."""
        self._first_path = self.join(source, loaded.mystery.title).record.path
        self._digest = Document(loaded.mystery).digest
        self._save()

    def _save(self) -> None:
        row = self._row | {
            "path": self._first_path,
            "upload": self._first_upload,
            "digest": self._digest,
            "doubtful": msgspec.json.encode(self.doubtful),
        }
        with self._database.writing() as connection:
            revise(connection, self._campaign)
            connection.execute(delete(schema.sources).filter_by(**self._row))
            connection.execute(insert(schema.sources), row)

    def look(self, state: State, asked: bool = False) -> Loaded | BadInput | None:
        """Reads the files if they have changed. It may be slow, and leaves the table alone, so play goes on.

        Unless a screen has `asked`, it waits while she is typing in them.
        """
        files = self.joined() if self.record or self.path else None
        if files is None or (not asked and now() - files.record.typed < _QUIET):
            return None
        record = files.record
        self.original_changed = originals.changed_name(record)
        seen = (
            fingerprint(Path(record.path)) if record.path else tuple(record.files.items()),
            self.original_changed,
        )
        if seen == self._seen and not record.typed and all(map(is_locked, self._locked)):
            return None
        self._seen, self._typed, self.missing = seen, record.typed, files.is_missing
        self._locked = self._locked_now(record)
        try:
            return files.load(state.ruleset)
        except (BadInput, Refusal) as problem:
            return BadInput(str(problem))
        finally:
            self._locked |= self._locked_now(record)

    @staticmethod
    def _locked_now(record: Record) -> set[Path]:
        return locked_files(Path(record.path)) if record.path else set()

    def take(self, table: Table, loaded: Loaded | BadInput) -> None:
        if isinstance(loaded, BadInput):
            self.problem = f"{loaded} The last good version is still in play."
        else:
            self.problem = None
            self._revise(table, loaded)
        if record := self.record:
            title = record.title if isinstance(loaded, BadInput) else loaded.mystery.title
            if self._typed or title != record.title:
                self.record = self._mysteries.update(record.id, lambda now, _: self._as_read(now, title))

    def _as_read(self, record: Record, title: str) -> Record:
        """A save that came while the files were being read is still to be read."""
        return record.but(title=title, typed=0) if record.typed == self._typed else record

    def _revise(self, table: Table, loaded: Loaded) -> None:
        digest, case = Document(loaded.mystery).digest, table.state.case
        if digest == self._digest or case.id != self.case:
            return
        keep = {*case.entered, *case.found, *case.moved, *case.moved.values()}
        matched = match(table.state.mystery, loaded.mystery, keep)
        table.revise(
            matched.mystery,
            {new: kept for new, kept in matched.mapping.items() if new != kept},
            loaded.images,
        )
        table.keep_found(matched.parts)
        ids = matched.mystery.scene_by_id.keys() | matched.mystery.clue_by_id.keys()
        asked_again = {doubt.old_id for doubt in matched.doubtful}
        still_open = [
            doubt
            for doubt in self.doubtful
            if doubt.candidate_id in ids and doubt.old_id not in ids | asked_again
        ]
        self.doubtful, self._digest = [*still_open, *matched.doubtful], digest
        self._save()

    def could_not_store(self, failure: StoreFailure) -> None:
        """Tells the GM of the failure, and makes the next `look` read the files again."""
        self.problem, self._seen = f"Your changes could not be stored. {failure}", object()

    def confirm(self, table: Table, old: str, same: bool) -> None:
        doubt = next((doubt for doubt in self.doubtful if doubt.old_id == old), None)
        if doubt is None:
            raise Refusal("no_prompt", "That has been settled already.")
        if same:
            table.revise(
                rebind(table.state.mystery, doubt.candidate_id, doubt.old_id),
                {doubt.candidate_id: doubt.old_id},
                {},
            )
        self.doubtful = [
            d for d in self.doubtful if d is not doubt and not (same and d.candidate_id == doubt.candidate_id)
        ]
        self._save()
