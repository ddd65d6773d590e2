"""Gets documents out of JSON, NeDB packs and YAML, and reads their fields without trusting their types."""

import json
import re
from dataclasses import dataclass
from typing import Any

import yaml

from coreclue.content.text import plain_syntax
from coreclue.exchange.import_result import MAX_NUMBER
from coreclue.model.errors import BadInput
from coreclue.model.names import fold, shortened

MAX_DOCUMENTS, MAX_YAML, MAX_DEPTH = 2000, 500_000, 50
# What an old migration leaves in a field that it has moved.
_MOVED = -1_000_000_000


@dataclass(frozen=True)
class Node:
    """An object in a document, with its place for messages. Keys match whatever their case or punctuation."""

    fields: dict[str, Any]
    place: str

    @staticmethod
    def of(value: object, place: str) -> "Node":
        if not isinstance(value, dict):
            raise BadInput(f"{place}: this should be an object, with names and values in braces.")
        return Node({_key(str(key)): each for key, each in value.items()}, place)

    def get(self, key: str) -> Any:
        return self.fields.get(_key(key))

    def has(self, key: str) -> bool:
        return _key(key) in self.fields

    @property
    def name(self) -> str:
        return " ".join(self.text("name").split())

    @property
    def type(self) -> str:
        return _key(self.text("type"))

    @property
    def payload(self) -> "Node":
        return self.child("system" if self.get("system") is not None else "data")

    def child(self, key: str) -> "Node":
        return Node(Node.of(self.get(key) or {}, f"{self.place}, {key}").fields, self.place)

    def items(self, key: str) -> list[Any]:
        value = self.get(key) or []
        # Foundry sometimes saves an array as an object keyed by position.
        if isinstance(value, dict) and all(str(place).isdecimal() and len(str(place)) < 3 for place in value):
            by_place = {int(place): each for place, each in value.items()}
            value = [by_place.get(place) for place in range(max(by_place) + 1)]
        if not isinstance(value, list) or len(value) > MAX_DOCUMENTS:
            raise BadInput(f"{self.place}: {key} should be a list, of at most {MAX_DOCUMENTS:,}.")
        return value

    def children(self, key: str) -> list["Node"]:
        return [_named(each, self.place, f"{key} {n}") for n, each in enumerate(self.items(key), 1) if each]

    def text(self, key: str) -> str:
        return as_text(self.get(key), f"{self.place}, {key}")

    def flag(self, key: str, default: bool = False) -> bool:
        value = self.get(key)
        return default if value is None else fold(str(value)) in ("true", "yes", "1")

    def number(self, key: str) -> int | None:
        value = self.get(key)
        if value is None or value == _MOVED or value == "":
            return None
        written = (
            re.sub("[−–]", "-", str(value)).strip() if isinstance(value, str | int | float) else "a list"
        )
        found = re.fullmatch(r"([+-]?\d{1,10})(?:[.,]00?)?", written)
        if found and int(found[1]) == _MOVED:
            return None
        if not found or abs(int(found[1])) > MAX_NUMBER:
            raise BadInput(
                f'{self.place}: {key} is "{shortened(written, 40)}". It should be a whole number, up to {MAX_NUMBER:,}.'
            )
        return int(found[1])


def _key(key: str) -> str:
    return re.sub(r"[\s_-]", "", key).casefold()


def as_text(value: object, place: str) -> str:
    if isinstance(value, dict | list):
        raise BadInput(f"{place}: this should be text.")
    # JSON can spell half a character, which could not be stored.
    return "" if value is None else str(value).encode(errors="replace").decode().replace("\0", "").strip()


def _named(value: object, within: str, otherwise: str) -> Node:
    node = Node.of(value, f"{within}, {otherwise}" if otherwise else within)
    return Node(node.fields, f'{within}, "{shortened(node.name, 60)}"') if node.name else node


def documents_in(text: str, name: str) -> list[Node] | None:
    """The documents in a text, or None if it is neither JSON nor YAML."""
    suffix = name.lower().rpartition(".")[2]
    keys = re.findall(r"(?m)^(name|type|system|data):", text)
    if re.match(r'\s*(?:```\w*\s*)?(?:\{\s*["“}]|\[\s*[{\]])', text) or suffix in ("json", "db"):
        values = _json(plain_syntax(text), name)
    elif suffix in ("yml", "yaml") or len(set(keys)) > 2:
        values = _yaml(text, name)
    else:
        return None
    values = [each for value in values for each in (value if isinstance(value, list) else [value])]
    if len(values) > MAX_DOCUMENTS:
        raise BadInput(f"{name} has more than {MAX_DOCUMENTS:,} documents, which is too many.")
    # In a NeDB pack, a later line with the same id replaces or deletes an earlier one.
    latest: dict[object, Node] = {}
    for number, value in enumerate(values, 1):
        node = _named(value, name, f"document {number}" if len(values) > 1 else "")
        if not node.has("$$indexCreated"):
            latest[node.text("_id") or number] = node
    if kept := [node for node in latest.values() if not node.flag("$$deleted")]:
        return kept
    raise BadInput(f"{name} has no documents in it.")


def _json(text: str, name: str) -> list[Any]:
    decoder, values, at, gap = json.JSONDecoder(strict=False), [], 0, re.compile(r"\s*")
    try:
        while (space := gap.match(text, at)) and space.end() < len(text):
            value, at = decoder.raw_decode(text, space.end())
            values.append(value)
    except json.JSONDecodeError as error:
        raise BadInput(
            f"{name}, line {error.lineno}, column {error.colno}: this is not valid JSON ({error.msg})."
        ) from None
    except (RecursionError, ValueError):
        raise BadInput(
            f"{name} is nested too deeply, or has a number too long, to be a Foundry document."
        ) from None
    return values


def _yaml(text: str, name: str) -> list[Any]:
    if len(text) > MAX_YAML:
        raise BadInput(f"{name} is larger than the limit of {MAX_YAML // 1000} kB for YAML.")
    try:
        depth = 0
        for event in yaml.parse(text, yaml.BaseLoader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            # An alias can multiply a few bytes into millions.
            if isinstance(event, yaml.AliasEvent) or depth > MAX_DEPTH:
                raise BadInput(f"{name} uses YAML aliases or deep nesting, which Foundry documents do not.")
        return [value for value in yaml.load_all(text, _Loader) if value is not None]
    except (yaml.YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{name}, line {mark.line + 1}" if mark else name
        raise BadInput(
            f"{place}: this is not valid YAML ({getattr(error, 'problem', None) or 'unreadable'})."
        ) from None


class _Loader(yaml.SafeLoader):
    """Loads every scalar but null as text: "No" stays a name, and numbers are read where they are wanted."""


_Loader.yaml_implicit_resolvers = {
    first: [(tag, pattern) for tag, pattern in found if tag.endswith(":null")]
    for first, found in yaml.SafeLoader.yaml_implicit_resolvers.items()
}
