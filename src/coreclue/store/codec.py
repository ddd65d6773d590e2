"""Entries and snapshots as bytes. Rulesets and mysteries inside them are written as their hashes."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, get_args
from weakref import WeakValueDictionary

import msgspec

from coreclue.model.state import State
from coreclue.model.value import Document, digest_of

T = TypeVar("T")

# Tables that play the same ruleset or mystery share one copy of it.
_OPEN: WeakValueDictionary[str, Document[Any]] = WeakValueDictionary()


def encode(value: object) -> tuple[bytes, list[Document[Any]]]:
    """The bytes, and the documents that must be stored for them to be read."""
    documents: list[Document[Any]] = []

    def by_hash(document: Document[Any]) -> str:
        documents.append(_OPEN.setdefault(document.digest, document))
        return document.digest

    return msgspec.json.encode(value, enc_hook=by_hash), documents


def decode(body: bytes, kind: type[T], fetch: Callable[[str], bytes]) -> T:
    def from_hash(wanted: type, digest: str) -> Document[Any]:
        if (document := _OPEN.get(digest)) is None:
            value = msgspec.json.decode(fetch(digest), type=get_args(wanted)[0])
            document = _OPEN[digest] = Document(value, digest)
        return document

    return msgspec.json.decode(body, type=kind, dec_hook=from_hash)


def seal(snapshot: bytes) -> str:
    """A hash of a snapshot and of `State`'s schema, which shows damage or an older shape of state."""
    return digest_of(_shape() + snapshot)


@cache
def _shape() -> bytes:
    return digest_of(
        msgspec.json.encode(msgspec.json.schema(State, schema_hook=lambda _: {"type": "string"}))
    ).encode()
