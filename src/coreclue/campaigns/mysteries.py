"""The list of a GM's mysteries: where each one's notes are, and which case is joined to which.

On her own computer all campaigns share one list. On a host each table has its own.
"""

import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from sqlalchemy import Connection, select

from coreclue.campaigns import uploads
from coreclue.campaigns.uploads import Upload
from coreclue.model.errors import BadInput, Refusal
from coreclue.model.value import Value, digest_of
from coreclue.store import documents, schema, values
from coreclue.store.database import Database
from coreclue.store.store_version import revise
from coreclue.table import limits

# Who owns her list, and where in her data folder the notes that Coreclue keeps are.
AT_HOME, NOTES_FOLDER = "home", "mysteries"
# How the names of the values begin: a mystery's record, and the id of the mystery that a case is joined to.
_RECORD, JOINED = "mystery:", "notes:"


class Version(Value):
    id: str
    # Times are in milliseconds.
    at: int
    why: str
    words: int
    # When the spell of typing that it ends began, or 0 if later typing may not replace it.
    began: int = 0


class Record(Value):
    id: str
    # As the notes give it, and as she has named it.
    title: str
    changed: int
    name: str = ""
    # The file or folder on her computer; or else each file's key in the store's documents.
    path: str = ""
    files: dict[str, str] = {}
    # Her own file, if this is a copy that was made so that it could be edited, and how that file last stood.
    original: str = ""
    original_stamp: str = ""
    begun_here: bool = False
    deleted: bool = False
    # When it was last saved from a screen, or 0 once a table has read that.
    typed: int = 0
    versions: tuple[Version, ...] = ()


def now() -> int:
    return time.time_ns() // 1_000_000


class Mysteries:
    def __init__(self, database: Database, campaign: str, folder: Path | None) -> None:
        """`folder` is where copies are kept on her computer. A host has none, and lists only `campaign`'s."""
        self.database, self.folder = database, folder
        self._owner = AT_HOME if folder else campaign

    @contextmanager
    def changing(self) -> Iterator[Connection]:
        """A transaction that other changes to this list wait for."""
        with self.database.writing() as connection:
            revise(connection, self._owner)
            yield connection

    def _all(self, connection: Connection) -> list[Record]:
        stored = values.starting(connection, self._owner, _RECORD).values()
        return [msgspec.json.decode(each, type=Record) for each in stored]

    def _find(self, connection: Connection, id: str | None) -> Record | None:
        usable = id and id.isascii() and id.isalnum() and len(id) <= 10
        stored = usable and values.get(connection, self._owner, f"{_RECORD}{id}")
        return msgspec.json.decode(stored, type=Record) if stored else None

    def _put(self, connection: Connection, record: Record) -> Record:
        values.put(connection, self._owner, _RECORD + record.id, msgspec.json.encode(record).decode())
        return record

    def all(self) -> list[Record]:
        """The one changed last comes first."""
        self.adopt()
        with self.database.reading() as connection:
            return sorted(self._all(connection), key=lambda record: -record.changed)

    def get(self, id: str) -> Record:
        with self.database.reading() as connection:
            return self._find(connection, id) or _no_such_mystery()

    def update(self, id: str, change: Callable[[Record, Connection], Record]) -> Record:
        with self.changing() as connection:
            return self._put(connection, change(self._find(connection, id) or _no_such_mystery(), connection))

    def set(self, id: str, **fields: object) -> Record:
        return self.update(id, lambda record, _: record.but(**fields))

    def add(self, source: Path | Upload, title: str, begun_here: bool = False) -> Record:
        """Lists notes. A path that is listed already keeps its record, and comes back if it was deleted."""
        record = Record(secrets.token_hex(5), title, now(), begun_here=begun_here)
        if self.folder and not isinstance(source, Path):
            source = uploads.keep(source, self.folder)
        with self.changing() as connection:
            known = self._all(connection)
            if isinstance(source, Path):
                same = [each for each in known if each.path == str(source)]
                record = min(same, key=lambda each: each.deleted, default=record)
                return self._put(connection, record.but(path=str(source), title=title, deleted=False))
            if len(known) >= limits.MYSTERIES:
                raise BadInput(f"A table holds {limits.MYSTERIES} mysteries. Ask the host for another table.")
            return self._put(connection, record.but(files=store_files(connection, record.id, source)))

    def of_case(self, campaign: str, case: str) -> Record | None:
        with self.database.reading() as connection:
            return self._find(connection, values.get(connection, campaign, JOINED + case))

    def join(self, campaign: str, case: str, id: str) -> None:
        with self.changing() as connection:
            values.put(connection, campaign, JOINED + case, id)

    def played_in(self, campaign: str) -> list[Record]:
        """The mysteries that a campaign's cases are joined to."""
        with self.database.reading() as connection:
            ids = dict.fromkeys(values.starting(connection, campaign, JOINED).values())
            return [record for id in ids if (record := self._find(connection, id))]

    def adopt(self) -> None:
        """Lists the notes of the cases that were stored before there was a list, and joins those cases to them."""
        sources, campaigns = schema.sources.c, schema.campaigns.c
        joined = select(schema.settings).filter_by(name=sources.campaign + f":{JOINED}" + sources.case_id)
        has_files = sources.upload != b"{}"
        waiting = (
            select(schema.sources, campaigns.title, campaigns.opened)
            .join_from(schema.sources, schema.campaigns, campaigns.id == sources.campaign)
            .where(~joined.exists())
            .where(
                has_files | (sources.path != "") if self.folder else has_files & (campaigns.id == self._owner)
            )
        )
        with self.database.reading() as connection:
            if connection.execute(waiting).first() is None:
                return
        with self.changing() as connection:
            by_path = {record.path: record for record in self._all(connection) if record.path}
            for row in connection.execute(waiting).all():
                files = msgspec.json.decode(row.upload, type=dict[str, str])
                # A campaign was named after its first case.
                title = row.title if row.case_id == "case-1" else Path(row.path or min(files)).stem
                record = Record(secrets.token_hex(5), title, row.opened, files=files)
                if row.path and not files:
                    record = by_path.setdefault(row.path, record.but(path=row.path))
                values.put(connection, row.campaign, JOINED + row.case_id, self._put(connection, record).id)


def _no_such_mystery() -> Record:
    raise Refusal("not_found_here", "There is no such mystery. Pick one in Campaigns and mysteries.")


def text_prefix(id: str) -> str:
    """How the keys of a mystery's stored text begin. No other has those keys, so they can be removed."""
    return f"text-{id}-"


def store_files(connection: Connection, id: str, files: Upload) -> dict[str, str]:
    """Keeps files in the store, and gives their keys. Pictures and PDFs are shared by their hashes."""
    keys = {
        name: digest_of(content) if uploads.is_attachment(name) else text_prefix(id) + digest_of(content)[:32]
        for name, content in files.items()
    }
    documents.keep(connection, (), {keys[name]: content for name, content in files.items()})
    return keys
