"""Format 1. Frozen: a later format gets a file of its own."""

from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Integer, LargeBinary, String, Text

revision = "1"
down_revision = None

ID, HASH = String(32), String(64)


def _create(name: str, key: dict[str, Any], **rest: Any) -> None:
    columns = [Column(column, kind, primary_key=True, autoincrement=False) for column, kind in key.items()]
    columns += [Column(column, kind, nullable=column == "command") for column, kind in rest.items()]
    op.create_table(name, *columns)


def upgrade() -> None:
    _create(
        "campaigns",
        {"id": ID},
        title=Text,
        gm_key=HASH,
        join_key=HASH,
        opened=BigInteger,
        revision=BigInteger,
    )
    _create(
        "sources",
        {"campaign": ID, "case_id": ID},
        path=Text,
        upload=LargeBinary,
        digest=HASH,
        doubtful=LargeBinary,
    )
    _create("seats", {"campaign": ID, "character": ID}, key_hash=HASH, seen=BigInteger)
    _create("seat_requests", {"campaign": ID, "character": ID}, key_hash=HASH)
    _create("settings", {"name": ID}, value=Text)
    _create(
        "entries", {"campaign": ID, "seq": BigInteger()}, command=HASH, stamp=BigInteger, body=LargeBinary
    )
    _create("documents", {"digest": HASH}, body=LargeBinary)
    _create(
        "lines",
        {"campaign": ID, "seq": BigInteger(), "place": Integer()},
        audience=ID,
        undone=Boolean,
        body=LargeBinary,
    )
    _create("snapshots", {"campaign": ID, "seq": BigInteger()}, seal=HASH, body=LargeBinary)
    op.create_index("entries_by_command", "entries", ["campaign", "command"], unique=True)
    op.create_index("lines_by_audience", "lines", ["campaign", "audience", "undone", "seq", "place"])
