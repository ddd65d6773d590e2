"""Who gets in through the tunnel. The GM's key never does, and the join link only lets its holder ask."""

import ipaddress
import secrets
import time
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

from litestar.connection import ASGIConnection

from coreclue.campaigns.library import Campaign
from coreclue.campaigns.seats import hash_of, investigator, new_key
from coreclue.model.attempt import GM
from coreclue.model.errors import Refusal
from coreclue.server.live_table import wrong_key
from coreclue.server.open_tables import OpenTables
from coreclue.server.rate_limit import RateLimit
from coreclue.table import limits

Connection = ASGIConnection[Any, Any, Any, Any]
Answer = Literal["waiting", "let_in", "turned_away"]

# Seconds for which a newcomer is remembered after their page last asked.
_REMEMBERED = 300
_VISITORS_COUNTED = 4096


class TooManyWrongKeys(Refusal):
    """Answered with 429. Its code is still that of a wrong key, so that a page stops trying the key."""

    def __init__(self) -> None:
        super().__init__("wrong_key", "Too many wrong links or keys. Ask the GM for the current link.")


@dataclass
class Newcomer:
    # Shown to them and to the GM, so that she can tell her friend from someone else who has the link.
    number: int
    # The id of the investigator whom they want to play; or None, to make one.
    character: str | None
    # The join key with which they asked. It also tells one table's newcomers from another's.
    join_key: str
    asked: float
    answer: Answer = "waiting"
    # Once let in: their seat's key, or one that stands for the join key while they make an investigator.
    key: str = ""


def gate_of(connection: Connection) -> "Gate | None":
    """None unless the request came to the tunnel's listener."""
    gate: Gate | None = connection.app.state.get("gate")
    return gate


def _visitor(connection: Connection) -> object:
    """Every request comes from loopback, so this is the address that Cloudflare saw. An IPv6 home has a whole /64."""
    try:
        address = ipaddress.ip_address(connection.headers.get("cf-connecting-ip", ""))
    except ValueError:
        return None
    return address.packed[:8]


class Gate:
    """Nothing here is stored: after a restart the tunnel has another address, and everyone asks again."""

    def __init__(self, open_tables: OpenTables) -> None:
        self._open_tables = open_tables
        # By the hash of the secret ticket that each one's page made up.
        self._newcomers: dict[str, Newcomer] = {}
        # The hash of each key that stands for a join key, to that join key.
        self._join_keys: dict[str, str] = {}
        self._wrong_keys = lru_cache(_VISITORS_COUNTED)(
            lambda _: RateLimit(1 / limits.WRONG_KEY_EVERY, limits.WRONG_KEYS)
        )

    async def checked(self, connection: Connection, key: str) -> str:
        """The key as the table knows it. Only wrong ones are counted, so no run of them shuts a right one out."""
        key = self._join_keys.get(hash_of(key), key)
        try:
            live = await self._open_tables.open(connection.path_params["table"], key)
            if live.holder(key) != GM:
                return key
        except Refusal as refusal:
            if refusal.code != "wrong_key":
                raise
        raise wrong_key() if self._wrong_keys(_visitor(connection)).take(1) else TooManyWrongKeys()

    def has_let_in(self, key: str) -> bool:
        return hash_of(key) in self._join_keys

    def waiting(self, campaign: Campaign) -> list[Newcomer]:
        since, characters = time.monotonic() - _REMEMBERED, campaign.table.state.characters
        # Copied first, since views are made in another thread.
        return [
            each
            for each in list(self._newcomers.values())
            if (each.answer, each.join_key) == ("waiting", campaign.seats.join_key)
            and each.asked > since
            and (each.character is None or each.character in characters)
        ]

    def ask(self, campaign: Campaign, ticket: str, name: str) -> Newcomer:
        """Asks to play the named investigator, or with no name to make one. Asking again gets the GM's answer."""
        character = investigator(campaign.table.state, name) if name else None
        now, join_key = time.monotonic(), campaign.seats.join_key
        self._newcomers = {id: each for id, each in self._newcomers.items() if now - each.asked < _REMEMBERED}
        known = self._newcomers.get(hash_of(ticket))
        if known and (known.character, known.join_key) == (character, join_key):
            lost_the_seat = character and known.key and campaign.seats.holder(known.key) != character
            if not lost_the_seat:
                known.asked = now
                return known
        self.withdraw(ticket)
        free = list(set(range(100, 1000)) - {each.number for each in self._newcomers.values()})
        if len(self.waiting(campaign)) >= limits.NEWCOMERS or not free:
            raise Refusal("table_full", "Too many people are waiting to be let in. Tell the GM.")
        self._newcomers[hash_of(ticket)] = newcomer = Newcomer(secrets.choice(free), character, join_key, now)
        return newcomer

    def withdraw(self, ticket: str) -> None:
        self._newcomers.pop(hash_of(ticket), None)

    def settle(self, campaign: Campaign, number: int, let_in: bool) -> None:
        """Letting someone in gives them the seat, whoever had it. It needs the table's lock."""
        newcomer = next((each for each in self.waiting(campaign) if each.number == number), None)
        if newcomer is None:
            raise Refusal("no_request", "They are no longer waiting.")
        if let_in and newcomer.character:
            campaign.seats.free(newcomer.character)
            newcomer.key = campaign.take_seat(newcomer.character)
        elif let_in:
            newcomer.key = new_key()
            self._join_keys[hash_of(newcomer.key)] = newcomer.join_key
        newcomer.answer = "let_in" if let_in else "turned_away"
