"""The files behind a running case: a new version reloads it, and what was found stays found.

On her own computer they are the GM's own, and are watched. On a host they are an upload, kept in the store.
"""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote

import msgspec
from sqlalchemy import delete, insert, select

from coreclue.campaigns import uploads
from coreclue.campaigns.uploads import Upload
from coreclue.content.text import read_bytes
from coreclue.model.errors import BadInput, Refusal
from coreclue.model.mystery import Edit, Mystery
from coreclue.model.ruleset import Ruleset
from coreclue.model.state import State
from coreclue.model.value import Document, digest_of
from coreclue.mystery.edit.apply import apply_edit
from coreclue.mystery.folder import files_in
from coreclue.mystery.images import MAX_PICTURES, inside
from coreclue.mystery.images import SUFFIXES as PICTURES
from coreclue.mystery.load import Loaded, fingerprint, load_mystery
from coreclue.mystery.reload.match import Doubt, match, rebind
from coreclue.store import documents, schema
from coreclue.store.database import Database
from coreclue.store.log import StoreFailure
from coreclue.store.store_version import revise
from coreclue.table.table import Table


class Notes:
    def __init__(self, database: Database, campaign: str, case: str, hosted: bool) -> None:
        self.case = case
        self._database, self._hosted = database, hosted
        self._row = {"campaign": campaign, "case_id": case}
        self._seen: Hashable = object()
        # Why the last save could not be used.
        self.problem: str | None = None
        self.reload()

    def reload(self) -> None:
        with self._database.reading() as connection:
            row = connection.execute(select(schema.sources).filter_by(**self._row)).first()
        self._written_path: str = row.path if row else ""
        self._upload = msgspec.json.decode(row.upload, type=dict[str, str]) if row else {}
        self._digest: str = row.digest if row else ""
        self.doubtful = msgspec.json.decode(row.doubtful, type=list[Doubt]) if row else []

    @property
    def path(self) -> Path | None:
        """Where the notes are on her own disk. None on a host, even for a game that was begun with `coreclue play`."""
        return Path(self._written_path) if self._written_path and not self._hosted else None

    def follow(self, source: Path | Upload, loaded: Loaded) -> None:
        self._digest = Document(loaded.mystery).digest
        if isinstance(source, Path):
            self._written_path = str(source)
            self._save()
        else:
            self._save(source)

    def _save(self, files: Upload | None = None) -> None:
        upload = {name: digest_of(content) for name, content in files.items()} if files else self._upload
        row = self._row | {
            "path": "" if files else self._written_path,
            "upload": msgspec.json.encode(upload),
            "digest": self._digest,
            "doubtful": msgspec.json.encode(self.doubtful),
        }
        with self._database.writing() as connection:
            revise(connection, self._row["campaign"])
            connection.execute(delete(schema.sources).filter_by(**self._row))
            connection.execute(insert(schema.sources), row)
            documents.keep(connection, (), {upload[name]: content for name, content in (files or {}).items()})
        self._upload = upload

    def _stored(self, names: Iterable[str]) -> dict[str, bytes]:
        with self._database.reading() as connection:
            return {name: documents.fetch(connection, self._upload[name]) or b"" for name in names}

    def read_newer(self, files: Upload, ruleset: Ruleset) -> tuple[Upload, Loaded]:
        """Reads a newer upload, and changes nothing. Markdown that comes alone keeps the pictures and the PDF."""
        if len(files) == 1 and "/" not in next(iter(files)):
            attached = [name for name in self._upload if "/" not in name and uploads.is_attachment(name)]
            files = self._stored(attached) | dict(files)
        with uploads.scratch() as folder:
            return files, load_mystery(uploads.unpack(files, folder), ruleset)

    def replace(self, table: Table, files: Upload, loaded: Loaded) -> None:
        self.take(table, loaded)
        self._save(files)

    def edit_upload(self, table: Table, edit: Edit) -> None:
        if not self._upload:
            raise BadInput("This case has no file to change.")
        with uploads.scratch() as folder:
            path = uploads.unpack(self._stored(self._upload), folder)
            apply_edit(path, edit, backups=folder.with_name("before"))
            self.replace(table, uploads.pack(folder), load_mystery(path, table.state.ruleset))

    @contextmanager
    def printed(self, mystery: Mystery) -> Iterator[Path]:
        """The PDF that the notes were made from."""
        name = mystery.printed
        if name and self.path:
            folder = self.path if self.path.is_dir() else self.path.parent
            if inside(folder, folder / name) and (folder / name).is_file():
                yield folder / name
                return
        elif stored := [each for each in self._upload if name and f"/{each}".endswith(f"/{name}")]:
            with uploads.scratch() as folder:
                uploads.unpack(self._stored(stored[:1]), folder)
                yield folder / stored[0]
                return
        raise BadInput(f"{name} is no longer with your notes." if name else "These notes have no PDF.")

    def pictures(self, mystery: Mystery) -> dict[str, bytes]:
        """The pictures that the notes name, by their paths from the notes' folder."""
        text = unquote("".join(file.text for file in mystery.files))

        def is_named(name: str) -> bool:
            return name.lower().endswith(PICTURES) and name.rpartition("/")[2] in text

        if self.path is None:
            return self._stored(filter(is_named, self._upload))
        folder = self.path if self.path.is_dir() else self.path.parent
        paths = files_in(folder, PICTURES) if self.path.is_dir() else list(folder.glob("*"))
        names = (path.relative_to(folder).as_posix() for path in paths if inside(folder, path))
        return {name: read_bytes(folder / name, MAX_PICTURES) for name in names if is_named(name)}

    def look(self, state: State) -> Loaded | BadInput | None:
        """Reads the files if they have changed. It may be slow, and leaves the table alone, so play goes on."""
        if self.path is None or (seen := fingerprint(self.path)) == self._seen:
            return None
        self._seen = seen
        try:
            loaded = load_mystery(self.path, state.ruleset)
        except BadInput as problem:
            return problem
        if state.mystery.scenes and not any(file.text.strip() for file in loaded.mystery.files):
            return BadInput(f"{self.path} is empty.")
        return loaded

    def take(self, table: Table, loaded: Loaded | BadInput) -> None:
        if isinstance(loaded, BadInput):
            self.problem = f"{loaded} The last good version is still in play."
            return
        self.problem = None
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
        still_open = [
            doubt for doubt in self.doubtful if doubt.candidate_id in ids and doubt.old_id not in ids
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
