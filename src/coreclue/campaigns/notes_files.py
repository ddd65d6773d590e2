"""One mystery's files, on her disk or in a host's store: reading them, and saving whole or not at all."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path

from sqlalchemy import Connection, func, select

from coreclue.campaigns import notes_text, originals, uploads, versions
from coreclue.campaigns.mysteries import Mysteries, Record, now, store_files, text_prefix
from coreclue.campaigns.notes_text import NotesFile, folder_of, read_notes, texts_in
from coreclue.campaigns.uploads import Upload
from coreclue.campaigns.versions import TYPED, Texts, version_of
from coreclue.content.text import MAX_TEXT, read_bytes
from coreclue.content.writing import is_writable, write_file
from coreclue.model.errors import BadInput, Refusal
from coreclue.model.names import shortened
from coreclue.model.ruleset import Ruleset
from coreclue.model.value import digest_of
from coreclue.mystery.images import inside
from coreclue.mystery.load import Loaded, fingerprint, load_mystery
from coreclue.store import documents, schema
from coreclue.store.log import StoreFailure
from coreclue.table import limits

# A save that shortens the notes by this many letters leaves the text before it as a version.
_LARGE_CUT = 200
# One process has her disk. On a host the store's transactions keep saves apart.
DISK = threading.RLock()


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "notes_changed", "Your notes have changed since then. Look again, and try once more."
        )


class NotesFiles:
    """For one request. Its methods read and write files, so they belong in a thread."""

    def __init__(self, mysteries: Mysteries, record: Record) -> None:
        self.mysteries, self.record = mysteries, record

    @property
    def is_her_own(self) -> bool:
        """Whether it is a file that she keeps herself, and not a copy that Coreclue keeps."""
        folder, path = self.mysteries.folder, self.record.path
        return bool(folder and path and not Path(path).is_relative_to(folder))

    @property
    def is_missing(self) -> bool:
        return bool(self.record.path) and not os.path.exists(self.record.path)  # noqa: PTH110 - Path's can raise

    def stamp(self) -> str:
        """Changes when the files do, and is cheap enough to poll."""
        found = fingerprint(Path(self.record.path)) if self.record.path else self.record.files
        return digest_of(repr((found, self.record.versions[-1:])).encode())[:20]

    @contextmanager
    def laid_out(self, wanted: Callable[[str], bool] = lambda _: True) -> Iterator[Path]:
        """The notes' path. From the store, the pictures and PDFs that are not `wanted` are left empty."""
        if not self.record.path:
            with uploads.scratch() as folder:
                yield uploads.unpack(self._stored(wanted), folder)
            return
        path = Path(self.record.path)
        if self.is_missing:
            where = f" in {path.parent}" if self.is_her_own else ""
            raise Refusal(
                "notes_missing", f"{path.name} is no longer{where or ' there'}. Was it moved or renamed?"
            )
        with nullcontext() if self.is_her_own else uploads.unnamed(path.parent):
            yield path

    def _stored(self, wanted: Callable[[str], bool]) -> dict[str, bytes]:
        while True:
            with self.mysteries.database.reading() as connection:
                files = {
                    name: documents.fetch(connection, key)
                    if wanted(name) or not uploads.is_attachment(name)
                    else b""
                    for name, key in self.record.files.items()
                }
            if None not in files.values():
                return {name: content or b"" for name, content in files.items()}
            # Another save may have replaced the text meanwhile.
            before, self.record = self.record, self.mysteries.get(self.record.id)
            if self.record.files == before.files:
                raise StoreFailure("The store is damaged: a file of these notes is missing.")

    def read(self) -> list[NotesFile]:
        with self.laid_out(lambda _: False) as path:
            return read_notes(path)

    def load(self, ruleset: Ruleset) -> Loaded:
        with self.laid_out(_is_picture) as path:
            return load_mystery(path, ruleset)

    def pack(self, with_pdf: bool = False) -> dict[str, bytes]:
        """The notes as Markdown files, with their pictures."""
        with self.laid_out(lambda name: with_pdf or _is_picture(name)) as path:
            texts = texts_in(files := read_notes(path))
            attached = notes_text.attachments_in if with_pdf else notes_text.pictures_in
            return _encoded(texts) | attached(path, files, texts)

    @contextmanager
    def printed(self) -> Iterator[Path]:
        """The PDF that the notes were made from."""
        with self.laid_out(lambda name: not _is_picture(name)) as path:
            name, folder = notes_text.printed_name(read_notes(path)), folder_of(path)
            if not (name and inside(folder, folder / name) and (folder / name).is_file()):
                raise BadInput(
                    f"{name} is no longer with your notes." if name else "These notes have no PDF."
                )
            yield folder / name

    @contextmanager
    def _alone(self) -> Iterator[None]:
        lock: AbstractContextManager[object] = DISK if self.mysteries.folder else nullcontext()
        with lock:
            self.record = self.mysteries.get(self.record.id)
            yield

    def save(self, version: str, changed: Texts, why: str = TYPED) -> None:
        """Changes some files' text, or raises `Stale` if the notes are no longer at `version`."""
        with self._alone():
            with self.laid_out(lambda _: False) as path:
                before = texts_in(files := read_notes(path))
                if version_of(before) != version:
                    raise Stale
                if unknown := changed.keys() - before.keys():
                    raise BadInput(f"{shortened(min(unknown))} is not one of this mystery's files.")
                notes_text.check_text(after := before | dict(changed))
                if after == before:
                    return
                touched = [file for file in files if after[file.name] != file.source.text]
                held = {file.path: file.holding(after[file.name]) for file in touched}
                contents = {file: both for file, both in held.items() if both and is_writable(file)}
                stored_as = self._names_in_store(path, contents)
            based_on = self.record
            self._keep_before(before)
            if len(contents) < len(touched):
                self._move_to_copy(after, based_on)
            elif based_on.path:
                _write_all(contents)
            else:
                self._store({stored_as[file]: new for file, (_, new) in contents.items()}, based_on)
            cut = sum(map(len, before.values())) - sum(map(len, after.values())) > _LARGE_CUT
            self._keep_after(before, after, why, over="" if cut else version)

    def _names_in_store(self, path: Path, files: Iterable[Path]) -> dict[Path, str]:
        """What the store calls some files of the notes that are laid out at `path`."""
        # The notes are the upload's one file or folder, or else the whole of it.
        root = path.parent if path.parent.name == uploads.FOLDER else path
        return {file: file.relative_to(root).as_posix() for file in files}

    def _keep_before(self, texts: Texts) -> None:
        """Makes sure that the text which is about to be replaced is a version, and holds the table back."""

        def keep(record: Record, connection: Connection) -> Record:
            if not versions.has(record, texts):
                why = "Changed in another program" if record.versions else "As it was first opened"
                record = versions.with_version(connection, record, texts, why)
            return record.but(typed=now())

        self.record = self.mysteries.update(self.record.id, keep)

    def _keep_after(self, before: Texts, after: Texts, why: str, over: str = "") -> None:
        old_title, title = notes_text.title_in(before), notes_text.title_in(after)

        def keep(record: Record, connection: Connection) -> Record:
            record = versions.with_version(connection, record, after, why, over)
            renamed = title and record.title == old_title
            return record.but(title=title if renamed else record.title, changed=now(), typed=now())

        self.record = self.mysteries.update(self.record.id, keep)

    def _store(self, files: Upload, based_on: Record | None, whole: bool = False) -> None:
        """Puts files in the store, beside the others or in place of them all."""

        def put(record: Record, connection: Connection) -> Record:
            if based_on and _text_keys(record) != _text_keys(based_on):
                raise Stale
            keys = ({} if whole else record.files) | store_files(connection, record.id, files)
            stored = schema.documents.c
            size = connection.scalar(
                select(func.sum(func.length(stored.body))).where(stored.digest.in_(keys.values()))
            )
            if len(keys) > len(record.files) and (
                len(keys) > limits.UPLOAD_FILES or (size or 0) > 2 * limits.UPLOAD
            ):
                raise BadInput("This mystery holds as many pictures as the host allows.")
            unused = set(record.files.values()) - set(keys.values())
            documents.remove(connection, [key for key in unused if key.startswith(text_prefix(record.id))])
            return record.but(files=keys, path="")

        self.record = self.mysteries.update(self.record.id, put)

    def _move_to_copy(self, texts: Texts, based_on: Record | None) -> None:
        """Carries on in new UTF-8 Markdown files, and leaves the old ones as they are."""
        with self.laid_out() as path:
            stamp, old = originals.stamp_of(path), read_notes(path)
            files = _encoded(texts) | notes_text.attachments_in(path, old, texts)
            # A folder's name is its mystery's title, if the notes give none.
            inner = path.name if path.is_dir() or len(texts) > 1 else ""
        files = {f"{inner}/{name}" if inner else name: content for name, content in files.items()}
        if not self.mysteries.folder:
            self._store(files, based_on, whole=True)
            return
        kept = uploads.keep(files, self.mysteries.folder, inner or next(iter(texts)))

        def move(record: Record, connection: Connection) -> Record:
            if self.is_her_own:
                record = originals.taken_in(
                    connection, record.but(original=record.path), stamp, texts_in(old)
                )
            return record.but(path=str(kept), files={})

        self.record = self.mysteries.update(self.record.id, move)

    def restore(self, version: str) -> None:
        """Goes back to an earlier version. The text that it replaces stays among the versions."""
        with self._alone():
            with self.mysteries.database.reading() as connection:
                wanted = versions.texts_of(connection, self.record, version)
            before = texts_in(self.read())
            if len(wanted) == len(before) == 1:
                wanted = dict(zip(before, wanted.values(), strict=True))
            if wanted.keys() == before.keys():
                self.save(version_of(before), wanted, "Restored")
                return
            based_on = self.record
            self._keep_before(before)
            self._move_to_copy(wanted, based_on)
            self._keep_after(before, wanted, "Restored")

    def replace(self, source: Path | Upload, ruleset: Ruleset) -> None:
        """Takes other files as the mystery's notes. A copy that comes alone keeps the pictures and the PDF."""
        with self._alone():
            before: Texts = {}
            attached: dict[str, bytes] = {}
            with uploads.readable(source) as path:
                after = texts_in(read_notes(path))
                title = load_mystery(path, ruleset).mystery.title
            # Notes that are lost or damaged are the very ones to be replaced.
            with suppress(BadInput, Refusal), self.laid_out() as old:
                before = texts_in(files := read_notes(old))
                attached = notes_text.attachments_in(old, files, after)
            if before:
                self._keep_before(before)
            if isinstance(source, Path):
                folder = self.mysteries.folder
                if (
                    folder
                    and source.is_relative_to(folder)
                    and [*source.parent.iterdir()] == [source]
                    and source.is_file()
                ):
                    uploads.unpack(attached, source.parent)
                self.record = self.mysteries.set(
                    self.record.id, path=str(source), files={}, original="", original_stamp=""
                )
            else:
                alone = len(source) == 1 and "/" not in next(iter(source))
                self._store((attached if alone else {}) | dict(source), None, whole=True)
            self._keep_after(before, after, "Brought in")
            self.record = self.mysteries.set(self.record.id, title=title)

    def add_picture(self, name: str, content: bytes) -> None:
        """Puts a picture where the notes find it by that name."""
        with self._alone():
            files = self.read()
            if self.is_her_own and len(files) == 1 and needs_copy(files[0]):
                self._move_to_copy(texts_in(files), None)
            with self.laid_out(lambda _: False) as path:
                place = folder_of(path) / name
                if not self.record.path:
                    self._store({self._names_in_store(path, [place])[place]: content}, None)
                elif not place.exists():
                    write_file(place, content)


def needs_copy(file: NotesFile) -> bool:
    """Whether a file on her disk cannot be changed where it is."""
    return file.holding(file.source.text) is None or not is_writable(file.path)


def _is_picture(name: str) -> bool:
    return not name.lower().endswith(".pdf")


def _encoded(texts: Texts) -> dict[str, bytes]:
    return {name: text.encode() for name, text in texts.items()}


def _text_keys(record: Record) -> dict[str, str]:
    return {name: key for name, key in record.files.items() if not uploads.is_attachment(name)}


def _write_all(contents: dict[Path, tuple[bytes, bytes]]) -> None:
    """Changes each file from its old bytes to its new ones. If one cannot be, those before it are put back."""
    if any(read_bytes(file, 4 * MAX_TEXT) != old for file, (old, _) in contents.items()):
        raise Stale
    written = []
    try:
        for file, (_, new) in contents.items():
            write_file(file, new)
            written.append(file)
    except BadInput:
        for file in written:
            with suppress(BadInput):
                write_file(file, contents[file][0])
        raise
