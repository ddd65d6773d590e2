"""One campaign's log in the database."""

from collections.abc import Collection, Iterator, Mapping
from typing import TypeVar

import msgspec
from sqlalchemy import ColumnElement, bindparam, delete, select

from coreclue.model.state import State
from coreclue.model.value import digest_of
from coreclue.store import codec, documents, schema
from coreclue.store.appending import append, command_hash, snapshot_row
from coreclue.store.database import Database, insert_if_absent
from coreclue.store.log import FORMAT, Conflict, Entry, Line, StoreFailure

T = TypeVar("T")
_PAGE = 500
_SEQ_OF_COMMAND = select(schema.entries.c.seq).filter_by(
    campaign=bindparam("campaign"), command=bindparam("command")
)


class SqlLog:
    def __init__(self, database: Database, campaign: str) -> None:
        self._database = database
        self._campaign = campaign

    def append(self, entry: Entry, snapshot: State | None, images: Mapping[str, bytes]) -> None:
        if not append(self._database, self._campaign, entry, snapshot, images):
            raise Conflict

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
            if len(page) < _PAGE:
                return

    def answered(self, seat: str, command_id: str) -> Entry | None:
        wanted = {"campaign": self._campaign, "command": command_hash(seat, command_id)}
        with self._database.reading() as connection:
            seq = connection.scalar(_SEQ_OF_COMMAND, wanted)
        return self.entry(seq) if seq else None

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
            return codec.decode(body, kind, self._document)
        except (msgspec.DecodeError, UnicodeError, TypeError) as error:
            raise StoreFailure(
                f"The log is damaged, or from a newer Coreclue: {what} cannot be read ({error})."
            ) from None

    def _document(self, digest: str) -> bytes:
        body = self.image(digest)
        if not isinstance(body, bytes) or digest_of(body) != digest:
            raise StoreFailure(f"The store is damaged: document {digest[:12]} is missing or has changed.")
        return body

    def snapshot(self, seq: int) -> State | None:
        found = self._snapshot(schema.snapshots.c.seq == seq)
        return found[1] if found else None

    def latest_snapshot(self) -> tuple[int, State] | None:
        return self._snapshot(schema.snapshots.c.seq > 0)

    def _snapshot(self, which: ColumnElement[bool]) -> tuple[int, State] | None:
        """The latest one that matches, or None if it is damaged. It is only a cache of what the log gives."""
        snapshots = schema.snapshots.c
        query = select(snapshots.seq, snapshots.seal, snapshots.body).where(
            snapshots.campaign == self._campaign, which
        )
        with self._database.reading() as connection:
            row = connection.execute(query.order_by(snapshots.seq.desc()).limit(1)).first()
        if row is None or not isinstance(row.body, bytes) or row.seal != codec.seal(row.body):
            return None
        return row.seq, self._decode(row.body, State, f"snapshot {row.seq}")

    def replace_snapshots(self, snapshots: Mapping[int, State]) -> None:
        rows = [snapshot_row(self._campaign, seq, codec.encode(state)[0]) for seq, state in snapshots.items()]
        old = schema.snapshots.c.seq.between(min(snapshots), max(snapshots))
        with self._database.writing() as connection:
            connection.execute(delete(schema.snapshots).filter_by(campaign=self._campaign).where(old))
            insert_if_absent(connection, schema.snapshots, rows)

    def lines(self, audiences: Collection[str], skip: int, limit: int, upto: int) -> list[tuple[int, Line]]:
        lines = schema.lines.c
        newest = select(lines.seq, lines.place, lines.body).order_by(lines.seq.desc(), lines.place.desc())
        newest = newest.where(lines.campaign == self._campaign, lines.undone == False).limit(skip + limit)  # noqa: E712
        newest = newest.where(lines.seq <= upto)
        # One query for each audience walks the index; one for both would sort the whole log.
        with self._database.reading() as connection:
            rows = [
                row for one in audiences for row in connection.execute(newest.where(lines.audience == one))
            ]
        rows.sort(key=lambda row: (row.seq, row.place), reverse=True)
        return [
            (row.seq, self._decode(row.body, Line, f"a line of entry {row.seq}"))
            for row in rows[skip : skip + limit]
        ]

    def image(self, digest: str) -> bytes | None:
        with self._database.reading() as connection:
            return documents.fetch(connection, digest)
