"""Earlier versions of a mystery's text. They are few and compressed, so that typing does not fill the store."""

import zlib
from collections.abc import Mapping

import msgspec
from sqlalchemy import Connection

from coreclue.campaigns.mysteries import Record, Version, now
from coreclue.model.errors import BadInput
from coreclue.model.value import digest_of
from coreclue.store import documents
from coreclue.table import limits

# Each file's text, by its name.
Texts = Mapping[str, str]

TYPED = "Typed"
# Milliseconds of typing that make one version.
_SPELL = 5 * 60_000
# The newest few are never thinned out.
_RECENT = 10


def version_of(texts: Texts) -> str:
    return digest_of(msgspec.json.encode(sorted(texts.items())))[:20]


def _key(record: Record, version: str) -> str:
    return f"version-{record.id}-{version}"


def has(record: Record, texts: Texts) -> bool:
    return version_of(texts) in {version.id for version in record.versions}


def with_version(connection: Connection, record: Record, texts: Texts, why: str, over: str = "") -> Record:
    """Adds the newest version. It replaces the version `over`, if both are part of one spell of typing."""
    at, kept = now(), list(record.versions)
    began = at if why == TYPED else 0
    if began and kept and kept[-1].id == over and at - kept[-1].began < _SPELL:
        began = kept.pop().began
    id, words = version_of(texts), sum(len(text.split()) for text in texts.values())
    if any(version.id == id for version in kept):
        # She has come back to an earlier text, which the typing that follows must not replace.
        began = 0
    kept = [*(version for version in kept if version.id != id), Version(id, at, why, words, began)]
    if len(kept) > limits.VERSIONS:
        del kept[_least_missed(kept)]
    documents.keep(connection, (), {_key(record, id): zlib.compress(msgspec.json.encode(texts))})
    gone = {version.id for version in record.versions} - {version.id for version in kept}
    documents.remove(connection, [_key(record, each) for each in gone])
    return record.but(versions=tuple(kept))


def _least_missed(versions: list[Version]) -> int:
    """The one whose loss leaves the smallest gap for its age. The first is always kept."""

    def gap(place: int) -> float:
        before, after = versions[place - 1].at, versions[place + 1].at
        return (after - before) / max(versions[-1].at - before, 1)

    return min(range(1, len(versions) - _RECENT), key=gap)


def texts_of(connection: Connection, record: Record, version: str) -> dict[str, str]:
    known = any(each.id == version for each in record.versions)
    if not known or (stored := documents.fetch(connection, _key(record, version))) is None:
        raise BadInput("That version is no longer kept. Pick another in Earlier versions.")
    return msgspec.json.decode(zlib.decompress(stored), type=dict[str, str])
