"""Keys, and who sits where. All of it is outside the log, and so outside undo."""

import secrets

from sqlalchemy import delete, insert, select, update

from coreclue.model.attempt import GM
from coreclue.model.errors import Refusal
from coreclue.model.names import did_you_mean, find
from coreclue.model.state import State
from coreclue.model.value import digest_of
from coreclue.table import schema
from coreclue.table.database import Database

JOIN = "join"


def new_key() -> str:
    return secrets.token_urlsafe(18)


def _hash(key: str) -> str:
    return digest_of(key.encode(errors="replace"))


def investigator(state: State, name: str) -> str:
    ids = {character.name: character.id for character in state.party}
    if found := find(name, ids):
        return ids[found]
    raise Refusal("unknown_character", f'No investigator is called "{name}".{did_you_mean(name, ids)}')


class Seats:
    def __init__(self, database: Database, campaign: str) -> None:
        self._database = database
        self._campaign = campaign
        # Phones asking for a taken seat: its character, to the hash of the key that would then hold it.
        self.requests: dict[str, str] = {}
        self._load()

    def _load(self) -> None:
        campaigns, seats = schema.campaigns.c, schema.seats.c
        with self._database.reading() as connection:
            keys = connection.execute(
                select(campaigns.gm_key, campaigns.join_key).where(campaigns.id == self._campaign)
            ).one()
            taken = connection.execute(
                select(seats.character, seats.key_hash).where(seats.campaign == self._campaign)
            )
            self.taken: dict[str, str] = {row.character: row.key_hash for row in taken}
        self.gm_key: str = keys.gm_key
        self.join_key: str = keys.join_key
        self._hashes = self.taken | {GM: _hash(self.gm_key), JOIN: _hash(self.join_key)}

    def holder(self, key: str) -> str | None:
        """`GM`, `JOIN` or a character's id. Every key is compared, in constant time."""
        offered = _hash(key)
        matches = [seat for seat, known in self._hashes.items() if secrets.compare_digest(offered, known)]
        return matches[0] if matches else None

    def take(self, character: str, name: str) -> str:
        if character in self.taken:
            raise Refusal("seat_taken", f"Someone is playing {name} already. Ask the GM to free the seat.")
        key = new_key()
        self._seat(character, _hash(key))
        return key

    def request(self, character: str) -> str:
        """A key that opens nothing until the GM grants it."""
        key = new_key()
        self.requests[character] = _hash(key)
        return key

    def settle_request(self, character: str, granted: bool) -> None:
        if character not in self.requests:
            raise Refusal("no_request", "No phone is asking for that seat.")
        if granted:
            self._seat(character, self.requests[character])
        del self.requests[character]

    def free(self, character: str) -> None:
        self._seat(character, None)

    def _seat(self, character: str, key_hash: str | None) -> None:
        seat = {"campaign": self._campaign, "character": character}
        with self._database.writing() as connection:
            connection.execute(delete(schema.seats).filter_by(**seat))
            if key_hash:
                connection.execute(insert(schema.seats), seat | {"key_hash": key_hash})
        self._load()

    def renew_join_key(self) -> None:
        """Those already seated stay."""
        with self._database.writing() as connection:
            connection.execute(
                update(schema.campaigns).filter_by(id=self._campaign).values(join_key=new_key())
            )
        self.requests.clear()
        self._load()
