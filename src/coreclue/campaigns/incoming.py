"""Uploads that wait on disk while the GM looks at what was read, and decides how to open them."""

import re
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from sqlalchemy import delete

from coreclue.campaigns import uploads
from coreclue.model.errors import BadInput
from coreclue.store import documents, schema
from coreclue.store.database import Database
from coreclue.table import limits

# The time that it began, so that names sort by age; a secret; and whose it is.
_NAME = re.compile(r"[0-9]{13}-[0-9a-f]{16}-[0-9a-z]+")
_STORED = "upload-"


class Incoming:
    """An owner is a table's id, or "host". Each has one upload waiting: a new one takes the last one's place.

    Processes that share a database keep a copy there, since any of them may get the next request.
    """

    def __init__(self, root: Path, database: Database) -> None:
        self._root, self._database = root, database

    def begin(self, owner: str) -> str:
        """Makes room for an upload, and returns its id."""
        now = time.time_ns() // 1_000_000
        self._make_root()
        expired = str(now - limits.UPLOAD_WAITS * 1000)
        for old in self._root.glob("*"):
            if old.name < expired or old.name.endswith(f"-{owner}"):
                shutil.rmtree(old, ignore_errors=True)
        if self._database.shared:
            key = schema.documents.c.digest
            unwanted = (key < _STORED + expired) | key.endswith(f"-{owner}")
            with self._database.writing() as connection:
                connection.execute(delete(schema.documents).where(key.startswith(_STORED), unwanted))
        return f"{now}-{secrets.token_hex(8)}"

    def _make_root(self) -> None:
        with uploads.unnamed(self._root), uploads.saving(self._root):
            self._root.mkdir(mode=0o700, exist_ok=True)

    def folder(self, owner: str, id: str) -> Path:
        if not _NAME.fullmatch(name := f"{id}-{owner}"):
            raise _gone()
        return self._root / name / uploads.FOLDER

    def publish(self, owner: str, id: str) -> None:
        """Lets other processes have the upload as it now is."""
        if self._database.shared:
            folder = self.folder(owner, id)
            key, files = _STORED + folder.parent.name, msgspec.msgpack.encode(uploads.pack(folder))
            with self._database.writing() as connection:
                connection.execute(delete(schema.documents).filter_by(digest=key))
                documents.keep(connection, (), {key: files})
            shutil.rmtree(folder.parent, ignore_errors=True)

    @contextmanager
    def opened(self, owner: str, id: str) -> Iterator[Path]:
        """The upload's folder. No message from the block names it."""
        with uploads.unnamed(self.folder(owner, id)) as folder:
            if self._database.shared:
                shutil.rmtree(folder, ignore_errors=True)
                self._make_root()
                with self._database.reading() as connection:
                    files = documents.fetch(connection, _STORED + folder.parent.name)
                if files:
                    uploads.unpack(msgspec.msgpack.decode(files), folder)
            if not folder.is_dir():
                raise _gone()
            yield folder

    def discard(self, owner: str, id: str) -> None:
        place = self.folder(owner, id).parent
        shutil.rmtree(place, ignore_errors=True)
        if self._database.shared:
            with self._database.writing() as connection:
                connection.execute(delete(schema.documents).filter_by(digest=_STORED + place.name))

    def clear(self) -> None:
        shutil.rmtree(self._root, ignore_errors=True)


def _gone() -> BadInput:
    return BadInput("That upload is no longer here. Drop or choose the file again.")
