"""A folder of backups. Each is one zip file; the large files that they share are kept once, by hash, beside them.

Every file is written under another name, read back, and then renamed, and a backup's zip comes last. So a backup
is there whole or not at all. Nothing is changed once it has its name, which suits a folder that is synced.
"""

import errno
import hashlib
import io
import os
import secrets
import shutil
import sqlite3
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Annotated, NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec

from coreclue.model.errors import BadInput
from coreclue.store import copying
from coreclue.store.log import StoreFailure

STORE = "coreclue.sqlite"
_ABOUT, _CONTENTS, _LARGE = "about.json", "contents.json", "large files"
# What reading a damaged zip, or the store in it, can raise.
_UNREADABLE = (
    OSError,
    EOFError,
    KeyError,
    ValueError,
    RuntimeError,
    BadZipFile,
    zlib.error,
    sqlite3.Error,
    msgspec.DecodeError,
    StoreFailure,
)

Digest = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{64}\Z")]


class HeldCampaign(msgspec.Struct, frozen=True):
    id: str
    title: str
    deleted: bool
    # Its log could not be read when the backup was checked, so the rest is blank.
    damaged: bool
    case: str
    session: int
    party: list[str]


class About(msgspec.Struct, frozen=True):
    # In milliseconds.
    at: Annotated[int, msgspec.Meta(ge=0, le=10**13)]
    why: str
    # Tells apart the data folders that share this one.
    maker: str
    fingerprint: str
    data_folder: str
    port: Annotated[int, msgspec.Meta(ge=0, le=65535)]
    campaigns: list[HeldCampaign]
    mysteries: int
    gm_key_hashes: list[Digest]


class Contents(msgspec.Struct):
    """Files are named by their paths in the data folder."""

    in_zip: list[str] = []
    large_files: dict[str, Digest] = {}
    large_documents: dict[str, Digest] = {}
    sizes: dict[Digest, int] = {}


class Backup(NamedTuple):
    path: Path
    about: About
    contents: Contents

    @property
    def is_complete(self) -> bool:
        """Whether its large files are there. In a synced folder they may still be on their way."""
        large = self.path.with_name(_LARGE)
        try:
            return all((large / name).stat().st_size == size for name, size in self.contents.sizes.items())
        except OSError:
            return False

    @property
    def is_intact(self) -> bool:
        """Whether it is complete, and its zip reads to the end."""
        with suppress(*_UNREADABLE), ZipFile(self.path) as packed:
            return packed.testzip() is None and self.is_complete
        return False

    def unpack(self, folder: Path) -> None:
        """Lays it out as a data folder, checking every part."""
        with _explaining(
            "That backup cannot be read", "Pick another, or wait if its folder is still syncing."
        ):
            large = self.path.with_name(_LARGE)
            _unpack_zip(self.path, self.contents, large, folder)
            for name, digest in self.contents.large_files.items():
                _verify(Path(shutil.copyfile(large / digest, _place(folder, name))), digest)


class BackupFolder:
    def __init__(self, path: Path, maker: str) -> None:
        self.path, self.maker = path, maker
        self.large = path / _LARGE

    def read(self) -> tuple[list[Backup], list[str]]:
        """Its backups, newest first, and the names of those that cannot be read."""
        found, unreadable = [], []
        with suppress(OSError):
            for path in self.path.glob("Coreclue *.zip"):
                try:
                    with ZipFile(path) as packed:
                        about = msgspec.json.decode(packed.read(_ABOUT), type=About)
                        contents = msgspec.json.decode(packed.read(_CONTENTS), type=Contents)
                    found.append(Backup(path, about, contents))
                except _UNREADABLE:
                    unreadable.append(path.name)
        return sorted(found, key=lambda each: -each.about.at), sorted(unreadable)

    def put(self, source: IO[bytes], target: Path, digest: str) -> None:
        # Dropbox and OneDrive do not sync a name like this. One that a crash leaves is used again.
        draft = self.path / f"~{self.maker}.tmp"
        try:
            target.parent.mkdir(exist_ok=True)
            # A backup holds the keys.
            draft.touch(0o600)
            with draft.open("wb") as file:
                source.seek(0)
                shutil.copyfileobj(source, file)
                file.flush()
                os.fsync(file.fileno())
            _verify(draft, digest)
            _rename(draft, target)
        except (OSError, ValueError) as error:
            with suppress(OSError):
                draft.unlink()
            if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
                raise BadInput(
                    f"The backup folder is full: {self.path}. Make room there, or choose another."
                ) from None
            raise BadInput(
                f"Nothing can be saved in {self.path}: {_reason(error)}. Choose another folder."
            ) from None

    def remove(self, unwanted: Iterable[Backup]) -> None:
        """Removes backups, and the large files that only they needed. One that is in use stays until next time."""
        freed: set[str] = set()
        for backup in unwanted:
            with suppress(OSError):
                backup.path.unlink()
                freed |= backup.contents.sizes.keys()
        self.remove_large(freed)

    def remove_large(self, digests: set[str]) -> None:
        """Removes those that no backup needs, or none while there is a backup that cannot be read."""
        if digests:
            left, unreadable = self.read()
            for digest in () if unreadable else digests.difference(*(each.contents.sizes for each in left)):
                with suppress(OSError):
                    (self.large / digest).unlink()

    @contextmanager
    def drafting(self, scratch: Path) -> Iterator["Draft"]:
        """A backup in the making. If the block fails, nothing of it is left in the folder."""
        draft = Draft(self, scratch)
        try:
            with _explaining("The backup could not be made", "Your games are as they were."):
                yield draft
        except BaseException:
            self.remove_large(draft.added)
            raise


class Draft:
    """A backup's zip, which is put together in `scratch`. The store is copied to `store` first."""

    def __init__(self, folder: BackupFolder, scratch: Path) -> None:
        self.store = scratch / STORE
        # The large files that were not in the folder before.
        self.added: set[str] = set()
        self._folder, self._scratch, self._zip = folder, scratch, scratch / "backup.zip"
        self._contents = Contents()

    def _packing(self) -> ZipFile:
        return ZipFile(self._zip, "a", ZIP_DEFLATED, strict_timestamps=False)

    def add_small(self, files: Iterable[tuple[str, bytes]]) -> None:
        with self._packing() as packed:
            for name, content in files:
                packed.writestr(name, content)
                self._contents.in_zip.append(name)

    def add_large(self, name: str, path: Path) -> None:
        with path.open("rb") as file:
            self._contents.large_files[name] = self._keep_once(file)

    def _keep_once(self, file: io.BufferedReader | io.BytesIO) -> str:
        """One that is in the folder already is read through, and written again if it has been damaged."""
        digest = hashlib.file_digest(file, "sha256").hexdigest()
        if digest not in self._contents.sizes:
            try:
                _verify(self._folder.large / digest, digest)
            except (OSError, ValueError):
                self._folder.put(file, self._folder.large / digest, digest)
                self.added.add(digest)
            self._contents.sizes[digest] = file.seek(0, os.SEEK_END)
        return digest

    def reopened(self) -> Path:
        """Packs the store, and gives it back as a restore would get it."""
        self._contents.large_documents = copying.take_out_large(
            self.store, lambda body: self._keep_once(io.BytesIO(body))
        )
        with self._packing() as packed:
            packed.write(self.store, STORE)
        _unpack_zip(self._zip, self._contents, self._folder.large, self._scratch / "reopened")
        return self._scratch / "reopened" / STORE

    def finish(self, about: About) -> Backup:
        with self._packing() as packed:
            packed.writestr(_ABOUT, msgspec.json.encode(about))
            packed.writestr(_CONTENTS, msgspec.json.encode(self._contents))
        when = time.strftime("%Y-%m-%d %H.%M.%S", time.localtime(about.at / 1000))
        path = self._folder.path / f"Coreclue {when} {secrets.token_hex(2)}.zip"
        with self._zip.open("rb") as file:
            self._folder.put(file, path, hashlib.file_digest(file, "sha256").hexdigest())
        return Backup(path, about, self._contents)


def _unpack_zip(path: Path, contents: Contents, large: Path, folder: Path) -> None:
    with ZipFile(path) as packed:
        for name in (STORE, *contents.in_zip):
            with packed.open(name) as source, _place(folder, name).open("wb") as target:
                shutil.copyfileobj(source, target)
    bodies = (
        (key, _verify(large / name, name).read_bytes()) for key, name in contents.large_documents.items()
    )
    copying.put_back_large(folder / STORE, bodies)


def _place(folder: Path, name: str) -> Path:
    if not (place := (folder / name).resolve()).is_relative_to(folder.resolve()):
        raise ValueError("it names a file outside the data folder")
    place.parent.mkdir(parents=True, exist_ok=True)
    return place


def _verify(path: Path, digest: str) -> Path:
    with path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != digest:
            raise ValueError("a file does not read back as it was written")
    return path


def _rename(draft: Path, target: Path) -> None:
    """On Windows a virus scanner may have a new file open for a moment, and it cannot be renamed until then."""
    for pause in (0.1, 0.4, 1.5):
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)


def _reason(error: Exception) -> str:
    if isinstance(error, FileNotFoundError | KeyError):
        return "a part of it is missing"
    return str(getattr(error, "strerror", None) or error).rstrip(".")


@contextmanager
def _explaining(what: str, remedy: str) -> Iterator[None]:
    try:
        yield
    except _UNREADABLE as error:
        raise BadInput(f"{what}: {_reason(error)}. {remedy}") from None
