"""The store's tables as they are today. A change here needs a file in migrations/versions."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, LargeBinary, MetaData, String, Table, Text

metadata = MetaData()

campaigns = Table(
    "campaigns",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("title", Text, nullable=False),
    Column("gm_key", String(64), nullable=False),
    Column("join_key", String(64), nullable=False),
    Column("opened", BigInteger, nullable=False),
    # Counts the changes outside the log: to keys, seats and sources.
    Column("revision", BigInteger, nullable=False, default=0),
)

# Where each case's notes are.
sources = Table(
    "sources",
    metadata,
    Column("campaign", String(32), primary_key=True),
    Column("case_id", String(32), primary_key=True),
    # On the GM's own disk; or empty on a host, where `upload` gives each file's hash in `documents`.
    Column("path", Text, nullable=False),
    Column("upload", LargeBinary, nullable=False),
    # The hash of the mystery as last read from there.
    Column("digest", String(64), nullable=False),
    # Matches from a reload that the GM has yet to confirm.
    Column("doubtful", LargeBinary, nullable=False),
)

seats = Table(
    "seats",
    metadata,
    Column("campaign", String(32), primary_key=True),
    Column("character", String(32), primary_key=True),
    Column("key_hash", String(64), nullable=False),
    # When a process last told the others that this phone was connected to it.
    Column("seen", BigInteger, nullable=False, default=0),
)

# Phones asking for a taken seat, each with the hash of the key that would then hold it.
seat_requests = Table(
    "seat_requests",
    metadata,
    Column("campaign", String(32), primary_key=True),
    Column("character", String(32), primary_key=True),
    Column("key_hash", String(64), nullable=False),
)

settings = Table(
    "settings",
    metadata,
    Column("name", String(32), primary_key=True),
    Column("value", Text, nullable=False),
)

entries = Table(
    "entries",
    metadata,
    Column("campaign", String(32), primary_key=True),
    Column("seq", BigInteger, primary_key=True, autoincrement=False),
    # A hash of the seat and its command's id.
    Column("command", String(64)),
    # Random, for each transaction: a writer that lost its connection finds out by it whether it committed.
    Column("stamp", BigInteger, nullable=False),
    Column("body", LargeBinary, nullable=False),
    Index("entries_by_command", "campaign", "command", unique=True),
)

# Rulesets, mysteries, pictures and uploaded files, by hash.
documents = Table(
    "documents",
    metadata,
    Column("digest", String(64), primary_key=True),
    Column("body", LargeBinary, nullable=False),
)

# The next two can be rebuilt from the entries.
lines = Table(
    "lines",
    metadata,
    Column("campaign", String(32), primary_key=True),
    Column("seq", BigInteger, primary_key=True, autoincrement=False),
    Column("place", Integer, primary_key=True, autoincrement=False),
    Column("audience", String(32), nullable=False),
    Column("undone", Boolean, nullable=False),
    Column("body", LargeBinary, nullable=False),
    Index("lines_by_audience", "campaign", "audience", "undone", "seq", "place"),
)

snapshots = Table(
    "snapshots",
    metadata,
    Column("campaign", String(32), primary_key=True),
    Column("seq", BigInteger, primary_key=True, autoincrement=False),
    Column("seal", String(64), nullable=False),
    Column("body", LargeBinary, nullable=False),
)
