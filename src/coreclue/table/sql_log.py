"""One campaign's log in the database."""

from collections.abc import Collection, Iterator, Mapping
from typing import TypeVar

import msgspec
from sqlalchemy import ColumnElement, Connection, insert, select, update

from coreclue.model.state import State
from coreclue.model.value import digest_of
from coreclue.table import codec, schema
from coreclue.table.database import Database
from coreclue.table.log import FORMAT, Entry, Line, StoreFailure

T = TypeVar("T")
_PAGE = 500


def _command(seat: str, command_id: str) -> str:
    return digest_of(f"{seat}:{command_id}".encode())


class SqlLog:
    def __init__(self, database: Database, campaign: str) -> None:
        self._database = database
        self._campaign = campaign

    def append(self, entry: Entry, snapshot: State | None, images: Mapping[str, bytes]) -> None:
        body, documents = codec.encode(entry)
        place = {"campaign": self._campaign, "seq": entry.seq}
        command = _command(entry.seat, entry.command_id) if entry.command_id else None
        lines = [
            place
            | {"place": at, "audience": line.audience, "undone": False, "body": msgspec.json.encode(line)}
            for at, line in enumerate(entry.lines)
        ]
        with self._database.writing() as connection:
            connection.execute(insert(schema.entries), place | {"command": command, "body": body})
            if lines:
                connection.execute(insert(schema.lines), lines)
            if entry.target:
                of_target = (schema.lines.c.campaign == self._campaign) & (schema.lines.c.seq == entry.target)
                connection.execute(update(schema.lines).where(of_target).values(undone=entry.kind == "undo"))
            if snapshot:
                saved, more = codec.encode(snapshot)
                documents += more
                connection.execute(
                    insert(schema.snapshots), place | {"seal": codec.seal(saved), "body": saved}
                )
            for document in documents:
                if not self._has(connection, document.digest):
                    self._keep(connection, document.digest, msgspec.json.encode(document.value))
            for digest, image in images.items():
                if not self._has(connection, digest):
                    self._keep(connection, digest, image)

    def _has(self, connection: Connection, digest: str) -> bool:
        return bool(
            connection.scalar(select(schema.documents.c.digest).where(schema.documents.c.digest == digest))
        )

    def _keep(self, connection: Connection, digest: str, body: bytes) -> None:
        connection.execute(insert(schema.documents), {"digest": digest, "body": body})

    def entry(self, seq: int) -> Entry:
        found = self._entries(schema.entries.c.seq == seq)
        if not found:
            raise StoreFailure(f"The log is damaged: entry {seq} is missing.")
        return found[0]

    def entries(self, after: int) -> Iterator[Entry]:
        while page := self._entries(schema.entries.c.seq > after):
            for entry in page:
                after += 1
                if entry.seq != after:
                    raise StoreFailure(f"The log is damaged: entry {after} is missing.")
                yield entry

    def answered(self, seat: str, command_id: str) -> Entry | None:
        return next(iter(self._entries(schema.entries.c.command == _command(seat, command_id))), None)

    def _entries(self, which: ColumnElement[bool]) -> list[Entry]:
        entries = schema.entries.c
        query = select(entries.seq, entries.body).where(entries.campaign == self._campaign, which)
        with self._database.reading() as connection:
            rows = connection.execute(query.order_by(entries.seq).limit(_PAGE)).all()
        found = [self._decode(body, Entry, f"entry {seq}") for seq, body in rows]
        if any(entry.format > FORMAT for entry in found):
            raise StoreFailure("This game was played on a newer Coreclue.")
        return found

    def _decode(self, body: bytes, kind: type[T], what: str) -> T:
        try:
            return codec.decode(body, kind, lambda digest: self.image(digest) or b"")
        except (msgspec.DecodeError, UnicodeError) as error:
            raise StoreFailure(
                f"The log is damaged, or from a newer Coreclue: {what} cannot be read ({error})."
            ) from None

    def snapshot(self, seq: int) -> State | None:
        found = self._snapshot(schema.snapshots.c.seq == seq)
        return found[1] if found else None

    def latest_snapshot(self) -> tuple[int, State] | None:
        return self._snapshot(schema.snapshots.c.seq > 0)

    def _snapshot(self, which: ColumnElement[bool]) -> tuple[int, State] | None:
        """A snapshot is only a cache: a bad one is passed over, and the log gives the same state."""
        snapshots = schema.snapshots.c
        query = select(snapshots.seq, snapshots.seal, snapshots.body).where(
            snapshots.campaign == self._campaign, which
        )
        with self._database.reading() as connection:
            row = connection.execute(query.order_by(snapshots.seq.desc()).limit(1)).first()
        if row is None or not isinstance(row.body, bytes) or row.seal != codec.seal(row.body):
            return None
        return row.seq, self._decode(row.body, State, f"snapshot {row.seq}")

    def lines(self, audiences: Collection[str], skip: int, limit: int) -> list[Line]:
        lines = schema.lines.c
        newest = select(lines.seq, lines.place, lines.body).order_by(lines.seq.desc(), lines.place.desc())
        newest = newest.where(lines.campaign == self._campaign, lines.undone == False).limit(skip + limit)  # noqa: E712
        # One query for each audience walks the index; one for both would sort the whole log.
        with self._database.reading() as connection:
            rows = [
                row for one in audiences for row in connection.execute(newest.where(lines.audience == one))
            ]
        rows.sort(key=lambda row: (row.seq, row.place), reverse=True)
        return [
            self._decode(row.body, Line, f"a line of entry {row.seq}") for row in rows[skip : skip + limit]
        ]

    def image(self, digest: str) -> bytes | None:
        with self._database.reading() as connection:
            body: bytes | None = connection.scalar(
                select(schema.documents.c.body).where(schema.documents.c.digest == digest)
            )
        return body
