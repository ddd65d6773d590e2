"""Keys, and who sits where. All of it is outside the log, and so outside undo."""

import base64
import hmac
import secrets
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, update

from coreclue.model.attempt import GM, WALL
from coreclue.model.character import Character
from coreclue.model.errors import Refusal
from coreclue.model.names import did_you_mean, find
from coreclue.model.state import State
from coreclue.model.value import digest_of
from coreclue.rules.conditions import living
from coreclue.store import schema, values
from coreclue.store.database import Database, insert_if_absent
from coreclue.store.store_version import revise
from coreclue.table import limits

JOIN = "join"
# The name of the value that a deleted campaign has.
DELETED = "deleted"


def new_key() -> str:
    return secrets.token_urlsafe(18)


def hash_of(key: str) -> str:
    return digest_of(key.encode(errors="replace"))


def _wall_key(gm_key: str, join_key: str) -> str:
    """Derived one way, so it gives neither key away and is renewed with the join link.

    It has only small letters and digits, since it may have to be typed on a television.
    """
    digest = hmac.digest(gm_key.encode(), f"{WALL}:{join_key}".encode(), "sha256")
    return base64.b32encode(digest).decode().lower()[:30]


def playable(state: State) -> list[Character]:
    """The investigators offered to a phone. A dead investigator's seat can still be asked for by name."""
    return living(state)


def investigator(state: State, name: str) -> str:
    ids = {character.name: character.id for character in state.party}
    if found := find(name, ids):
        return ids[found]
    raise Refusal("unknown_character", f'No investigator is called "{name}".{did_you_mean(name, ids)}')


class _Stored(NamedTuple):
    gm_key: str
    join_key: str
    # By seat, the GM's, the wall's and the join link's included.
    hashes: dict[str, str]
    seen: dict[str, int]
    requested: frozenset[str]


class Seats:
    """A copy of a campaign's keys and seats. Changes are decided against the store, which may be newer."""

    def __init__(self, database: Database, campaign: str) -> None:
        self._database = database
        self._campaign = campaign
        self.reload()

    def reload(self) -> None:
        with self._database.reading() as connection:
            self._stored = self._read(connection)

    def _read(self, connection: Connection) -> _Stored:
        keys = connection.execute(select(schema.campaigns).filter_by(id=self._campaign)).one()
        taken = connection.execute(select(schema.seats).filter_by(campaign=self._campaign)).all()
        asked = select(schema.seat_requests.c.character).filter_by(campaign=self._campaign)
        hashes = {row.character: row.key_hash for row in taken}
        hashes[WALL] = hash_of(_wall_key(keys.gm_key, keys.join_key))
        hashes |= {GM: hash_of(keys.gm_key), JOIN: hash_of(keys.join_key)}
        return _Stored(
            keys.gm_key,
            keys.join_key,
            {} if values.get(connection, self._campaign, DELETED) else hashes,
            {row.character: row.seen for row in taken},
            frozenset(connection.scalars(asked)),
        )

    @contextmanager
    def _changing(self) -> Iterator[Connection]:
        with self._database.writing() as connection:
            revise(connection, self._campaign)
            yield connection
            stored = self._read(connection)
        self._stored = stored

    @property
    def gm_key(self) -> str:
        return self._stored.gm_key

    @property
    def join_key(self) -> str:
        return self._stored.join_key

    @property
    def wall_key(self) -> str:
        return _wall_key(self.gm_key, self.join_key)

    @property
    def taken(self) -> dict[str, int]:
        """Each seat, to when a process last reported its phone connected."""
        return self._stored.seen

    @property
    def requests(self) -> frozenset[str]:
        return self._stored.requested

    def holder(self, key: str) -> str | None:
        """The seat that a key opens: `GM`, `JOIN`, `WALL` or a character's id. It takes constant time."""
        offered, holder = hash_of(key), None
        for seat, known in self._stored.hashes.items():
            if secrets.compare_digest(offered, known):
                holder = seat
        return holder

    def still_held(self, seat: str, key_hash: str) -> bool:
        return secrets.compare_digest(self._stored.hashes.get(seat, ""), key_hash)

    def take(self, character: str, name: str, ticket: str = "") -> str:
        """Takes a free seat, and returns its key. The same secret `ticket` gets the same key again, if a reply is lost."""
        made_from = f"{character} {ticket}".encode()
        key = hmac.new(self.gm_key.encode(), made_from, "sha256").hexdigest()[:32] if ticket else new_key()
        if self.still_held(character, hash_of(key)):
            return key
        with self._changing() as connection:
            if not self._seat(connection, character, hash_of(key)):
                raise Refusal(
                    "seat_taken", f"Someone is playing {name} already. Ask the GM to free the seat."
                )
        return key

    def request(self, character: str) -> str:
        """Asks for a taken seat, and returns a key that opens nothing until the GM grants it."""
        key, row = new_key(), self._row(character)
        with self._changing() as connection:
            connection.execute(delete(schema.seat_requests).filter_by(**row))
            connection.execute(insert(schema.seat_requests), row | {"key_hash": hash_of(key)})
        return key

    def settle_request(self, character: str, granted: bool) -> None:
        row = self._row(character)
        with self._changing() as connection:
            key_hash = connection.scalar(select(schema.seat_requests.c.key_hash).filter_by(**row))
            if key_hash is None:
                raise Refusal("no_request", "No phone is asking for that seat.")
            connection.execute(delete(schema.seat_requests).filter_by(**row))
            if granted:
                connection.execute(delete(schema.seats).filter_by(**row))
                self._seat(connection, character, key_hash)

    def free(self, character: str) -> None:
        with self._changing() as connection:
            connection.execute(delete(schema.seats).filter_by(**self._row(character)))

    def keep_only(self, characters: Collection[str]) -> None:
        """Frees the seats of those who have left the game."""
        gone = schema.seats.c.character.not_in(list(characters))
        with self._changing() as connection:
            connection.execute(delete(schema.seats).filter_by(campaign=self._campaign).where(gone))

    def renew_join_key(self) -> None:
        """Replaces the join key and the wall's, and drops requests for seats. Those already seated stay."""
        with self._changing() as connection:
            connection.execute(
                update(schema.campaigns).filter_by(id=self._campaign).values(join_key=new_key())
            )
            connection.execute(delete(schema.seat_requests).filter_by(campaign=self._campaign))

    def report(self, seen: dict[str, int]) -> None:
        """Tells the other processes whose phones are connected to this one."""
        with self._changing() as connection:
            for character, at in seen.items():
                connection.execute(update(schema.seats).filter_by(**self._row(character)).values(seen=at))

    def _row(self, character: str) -> dict[str, str]:
        return {"campaign": self._campaign, "character": character}

    def _seat(self, connection: Connection, character: str, key_hash: str) -> bool:
        seated = insert_if_absent(connection, schema.seats, [(self._campaign, character, key_hash, 0)])
        count = select(func.count()).select_from(schema.seats).filter_by(campaign=self._campaign)
        if connection.execute(count).scalar_one() > limits.SEATS:
            raise Refusal("table_full", f"A table seats {limits.SEATS} at most. Ask the GM to free a seat.")
        return bool(seated)
