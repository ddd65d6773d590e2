"""A whole game as one zip, and back. docs/files.md describes the format."""

import io
import secrets
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import msgspec
from sqlalchemy import Connection, insert, select

from coreclue.campaigns.library import Campaign, Library
from coreclue.campaigns.seats import new_key
from coreclue.documents.zips import Zip, is_zip
from coreclue.model.book import BookEntry, Picture
from coreclue.model.errors import BadInput
from coreclue.model.events import AnyEvent, EntrySet, PortraitSet, Posted
from coreclue.model.mystery import Mystery
from coreclue.model.names import shortened
from coreclue.model.value import digest_of
from coreclue.store import codec, schema
from coreclue.store.database import Database
from coreclue.store.log import FORMAT, Entry, Log, MemoryLog, StoreFailure
from coreclue.store.sql_log import SqlLog
from coreclue.table.history import History
from coreclue.table.table import Table
from coreclue.views.gm import gm_view
from coreclue.views.player import player_view

KIND, VERSION = "coreclue-archive", 1
MAX_UNPACKED, MAX_ENTRIES = 400_000_000, 200_000
_MANIFEST, _LOG = "manifest.json", "log.jsonl"


class _Stamp(msgspec.Struct):
    """All that every version of a manifest must have."""

    format: str
    version: int


class _Manifest(_Stamp):
    title: str
    entries: int
    log_sha256: str


def write_archive(database: Database, campaign: str) -> bytes:
    log, entries = SqlLog(database, campaign), schema.entries.c
    with database.reading() as connection:
        query = select(entries.body).where(entries.campaign == campaign).order_by(entries.seq)
        bodies: list[bytes] = list(connection.scalars(query))
        title: str = connection.scalars(select(schema.campaigns.c.title).filter_by(id=campaign)).one()
    # Play may have gone on since the bodies were read.
    wanted = _attachments([entry for entry in log.entries(after=0) if entry.seq <= len(bodies)])
    lines = b"".join(body + b"\n" for body in bodies)
    manifest = msgspec.json.encode(_Manifest(KIND, VERSION, title, len(bodies), digest_of(lines)))
    members = {_MANIFEST: msgspec.json.format(manifest), _LOG: lines}
    for member, digest in wanted.items():
        if (content := log.image(digest)) is None:
            raise StoreFailure(f"The store is damaged: {member} is missing.")
        members[member] = content
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as packed:
        for member, content in members.items():
            # Pictures are packed already. With no dates, the same game gives the same bytes.
            method = zipfile.ZIP_STORED if member.startswith("pictures/") else zipfile.ZIP_DEFLATED
            packed.writestr(zipfile.ZipInfo(member), content, method)
    return out.getvalue()


def _attachments(entries: list[Entry]) -> dict[str, str]:
    """Each member that the log needs, and its hash."""
    members = {}
    for document in {each for entry in entries for each in codec.encode(entry)[1]}:
        members[f"documents/{document.digest}.json"] = document.digest
        if isinstance(document.value, Mystery):
            members |= {
                f"pictures/{each.image}": each.image for each in document.value.handouts if each.image
            }
    members |= {
        f"pictures/{digest}": digest for entry in entries for digest in map(_picture, entry.events) if digest
    }
    return dict(sorted(members.items()))


def _picture(event: AnyEvent) -> str | None:
    match event:
        case Posted(shared):
            return shared.image
        case PortraitSet(_, Picture(digest)) | EntrySet(BookEntry(picture=Picture(digest))):
            return digest
    return None


def is_archive(content: bytes, name: str) -> bool:
    return is_zip(content) and bool({_MANIFEST, _LOG} & set(Zip(content, name).names))


@dataclass(frozen=True)
class Archive:
    """An archive that has been replayed, and so is known to open."""

    title: str
    table: Table
    attachments: dict[str, bytes]


def read_archive(content: bytes, name: str) -> Archive:
    packed = Zip(content, name)
    packed.limit(MAX_UNPACKED)
    manifest, lines = _manifest(packed), packed.read(_LOG)
    if digest_of(lines) != manifest.log_sha256 or lines.count(b"\n") != manifest.entries:
        raise BadInput(f"{name} is damaged: {_LOG} does not match the manifest.")
    if not 0 < manifest.entries <= MAX_ENTRIES:
        raise BadInput(f"{name} has {manifest.entries:,} entries; an archive has from 1 to {MAX_ENTRIES:,}.")

    def member(path: str, digest: str) -> bytes:
        if digest_of(found := packed.read(path)) != digest:
            raise BadInput(f"{name} is damaged: {path} does not match its name.")
        return found

    entries = []
    for number, line in enumerate(lines.split(b"\n")[:-1], 1):
        try:
            entries.append(codec.decode(line, Entry, lambda hash: member(f"documents/{hash}.json", hash)))
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            why = f"is damaged, or from a newer Coreclue ({shortened(str(error))})"
            raise BadInput(f"{name}, line {number} of {_LOG}, {why}.") from None
    attachments = {digest: member(path, digest) for path, digest in _attachments(entries).items()}
    return Archive(manifest.title[:200], _replay(entries, name), attachments)


def _manifest(packed: Zip) -> _Manifest:
    written = packed.read(_MANIFEST)
    try:
        stamp = msgspec.json.decode(written, type=_Stamp)
        if stamp.format == KIND and stamp.version > VERSION:
            raise BadInput(
                f"{packed.name} is a version {stamp.version} archive, from a newer Coreclue;"
                f" this one reads up to version {VERSION}."
            )
        if stamp.format == KIND:
            return msgspec.json.decode(written, type=_Manifest)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        pass
    raise BadInput(f"{packed.name} is not a Coreclue archive: its {_MANIFEST} is not one of ours.")


def _replay(entries: list[Entry], name: str) -> Table:
    log, number = MemoryLog(), 1
    try:
        first = entries[0]
        _require(
            (first.kind, first.seq, first.head, first.redo, first.target, first.depth)
            == ("setup", 1, 1, 0, 0, 0)
        )
        log.append(first, None, {})
        history = History(log)
        for number, entry in enumerate(entries[1:], 2):
            _require(entry.seq == number and entry.format <= FORMAT and _follows(entry, history.last, log))
            _require(not entry.command_id or not log.answered(entry.seat, entry.command_id))
            history.commit(entry, history.after(entry), {})
        _require(all(0 <= entry.at < 2**37 for entry in entries))
        table = Table(log)
        msgspec.json.encode([gm_view(table), *(player_view(table, each.id) for each in table.state.party)])
    except Exception:
        # Events that were not made by the rules can break them anywhere.
        raise BadInput(
            f"{name} is damaged: the game cannot be replayed at line {number} of {_LOG}."
        ) from None
    return table


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError


def _follows(entry: Entry, last: Entry, log: Log) -> bool:
    """Whether an entry's links are those that a table would write, so that undo cannot loop or get lost."""
    links = (entry.head, entry.redo, entry.parent, entry.depth, entry.target)
    if entry.kind == "action":
        return links == (entry.seq, 0, last.head, last.depth + 1, 0)
    if entry.kind == "undo":
        action = log.entry(last.head)
        return action.kind == "action" and links == (
            action.parent,
            entry.seq,
            last.redo,
            action.depth - 1,
            action.seq,
        )
    if entry.kind == "redo" and last.redo:
        undo = log.entry(last.redo)
        return links == (undo.target, undo.parent, 0, log.entry(undo.target).depth, undo.target)
    return entry.kind == "aside" and links == (last.head, last.redo, 0, last.depth, 0)


class _OneTransaction(Database):
    """Lets a log append many entries that are all kept, or none."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        yield self._connection

    writing = reading


def restore(library: Library, archive: Archive) -> Campaign:
    """Stores an archive as a new campaign, with new keys and nobody seated."""
    id, source, documents = secrets.token_hex(5), archive.table.log, schema.documents
    with library.database.writing() as connection:
        for digest, body in archive.attachments.items():
            if not connection.scalar(select(documents.c.digest).filter_by(digest=digest)):
                connection.execute(insert(documents), {"digest": digest, "body": body})
        log = SqlLog(_OneTransaction(connection), id)
        for entry in source.entries(after=0):
            log.append(entry, source.snapshot(entry.seq), {})
        keys = {"gm_key": new_key(), "join_key": new_key()}
        row = {"id": id, "title": archive.title, "opened": time.time_ns() // 1_000_000}
        connection.execute(insert(schema.campaigns), row | keys)
    return library.open(id)
