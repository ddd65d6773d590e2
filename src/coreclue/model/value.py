"""The base of every value, and the wrapper for those that are stored once, by hash."""

import hashlib
from typing import TYPE_CHECKING, Generic, Self, TypeVar, dataclass_transform

import msgspec

T = TypeVar("T")


# msgspec lets subclasses inherit `frozen`; this tells the type checker so.
@dataclass_transform(frozen_default=True, field_specifiers=(msgspec.field,))
class Value(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Immutable, dictionaries included: a change makes a copy.

    Defaults are left out when stored, so a stored field's default must never change.
    """

    if TYPE_CHECKING:

        def but(self, **changes: object) -> Self: ...

    else:
        # Every event calls it, so it goes straight to the compiled copy.
        but = msgspec.Struct.__replace__


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class Document(Generic[T]):
    """A large value (a ruleset, a mystery) that events and snapshots store as its hash."""

    __slots__ = ("__weakref__", "digest", "value")

    def __init__(self, value: T, digest: str | None = None) -> None:
        self.value = value
        self.digest = digest or digest_of(msgspec.json.encode(value))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Document) and other.digest == self.digest

    def __hash__(self) -> int:
        return hash(self.digest)
