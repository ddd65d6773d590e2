"""Ruleset files that a GM has given her screen. They are kept in the store: all hers at home, and a table's on a host."""

import re
from functools import lru_cache
from itertools import count
from pathlib import PurePosixPath

import msgspec
from sqlalchemy import Connection

from coreclue.campaigns import uploads
from coreclue.campaigns.library import Library
from coreclue.campaigns.mysteries import AT_HOME
from coreclue.content.rulesets import bundled_rulesets, load_self_contained
from coreclue.content.text import decode
from coreclue.model.errors import BadInput
from coreclue.model.names import find, shortened
from coreclue.model.ruleset import Ruleset
from coreclue.model.value import Value, digest_of
from coreclue.store import values
from coreclue.store.store_version import revise
from coreclue.table import limits

_PREFIX = "ruleset:"


class _Kept(Value):
    name: str
    text: str


class OwnRulesets:
    def __init__(self, library: Library, campaign: str) -> None:
        self._database, self._owner = library.database, campaign if library.hosted else AT_HOME

    def _texts(self, connection: Connection) -> dict[str, str]:
        stored = values.starting(connection, self._owner, _PREFIX).values()
        return {each.name: each.text for each in (msgspec.json.decode(one, type=_Kept) for one in stored)}

    def names(self) -> list[str]:
        with self._database.reading() as connection:
            return sorted(self._texts(connection))

    def load(self, name: str) -> Ruleset | None:
        with self._database.reading() as connection:
            text = self._texts(connection).get(name)
        return None if text is None else _built(name, text)

    def keep(self, file_name: str, content: bytes) -> str:
        """Checks a file and keeps it, and gives its name. If other rules have that name, it gets a number."""
        if not file_name.lower().endswith(".toml"):
            raise BadInput(f"{shortened(file_name)} is not a ruleset file, whose name ends in .toml.")
        if len(content) > limits.RULESET_FILE:
            raise BadInput(f"{shortened(file_name)} is too large for a ruleset file.")
        stem = re.sub(r"[^\w()-]+", " ", PurePosixPath(file_name).stem)[:50].strip() or "my-game"
        _built(stem, text := decode(content, f"{stem}.toml"))
        with self._database.writing() as connection:
            revise(connection, self._owner)
            kept = self._texts(connection)
            for name in (name for name in kept if kept[name] == text):
                return name
            if len(kept) >= limits.RULESETS:
                raise BadInput(f"You have {limits.RULESETS} rulesets of your own. Remove one first.")
            numbered = (f"{stem} {number}" if number > 1 else stem for number in count(1))
            name = next(each for each in numbered if not find(each, [*kept, *bundled_rulesets()]))
            values.put(connection, self._owner, _key(name), msgspec.json.encode(_Kept(name, text)).decode())
        return name

    def remove(self, name: str) -> None:
        """Campaigns that play by it have their own copy."""
        with self._database.writing() as connection:
            values.put(connection, self._owner, _key(name), None)


def _key(name: str) -> str:
    return _PREFIX + digest_of(name.encode())[:12]


# The editor asks for it at every pause in her typing.
@lru_cache(maxsize=8)
def _built(name: str, text: str) -> Ruleset:
    with uploads.scratch() as folder:
        return load_self_contained(uploads.unpack({f"{name}.toml": text.encode()}, folder))
