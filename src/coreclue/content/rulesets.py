"""Loads a ruleset: a bundled one by name, or a TOML file that extends one."""

import tomllib
from collections.abc import Iterable
from functools import cache, reduce
from pathlib import Path
from typing import Any

import msgspec
from msgspec import inspect

from coreclue.content.deck_faults import deck_faults
from coreclue.content.deck_files import DECK_SECTIONS, read_deck
from coreclue.content.deck_names import with_own_names
from coreclue.content.ruleset_faults import ruleset_faults
from coreclue.content.shapes import Place, dotted, misfits
from coreclue.content.text import read_text
from coreclue.model.deck import Deck
from coreclue.model.errors import BadInput
from coreclue.model.names import did_you_mean, find, listed, shortened
from coreclue.model.ruleset import Ability, Ruleset

_HERE = Path(__file__).parent


def bundled_rulesets() -> list[str]:
    return sorted(path.stem for path in (_HERE / "rulesets").glob("*.toml"))


@cache
def as_written(name: str) -> dict[str, Any]:
    """A bundled ruleset's own file, which is much quicker to read than the ruleset is to build. Never change it."""
    return _toml(_locate(name, Path()))


def suited_games() -> dict[str, list[str]]:
    """By bundled ruleset, the published games that it suits."""
    return {name: as_written(name).get("suits", []) for name in bundled_rulesets()}


def load_ruleset(source: str | Path = "standard") -> Ruleset:
    name = find(str(source), bundled_rulesets())
    return _bundled(name) if name else _build(_locate(str(source), Path()))


def load_self_contained(path: Path) -> Ruleset:
    """A file that has come alone, perhaps from a stranger. It may name bundled rulesets and decks, but no file."""
    data = _toml(path)
    if not data:
        raise BadInput(f"{path} has no rules in it.")
    if (base := str(data.get("extends", ""))).lower().endswith(".toml"):
        raise BadInput(
            f'{path} extends another file, "{shortened(base)}", which cannot be read from here. '
            f"Put both files’ rules in one, which extends {listed(bundled_rulesets(), 'or')}."
        )
    decks, bundled = data.get("decks", []), [folder.name for folder in (_HERE / "decks").iterdir()]
    for name in (name for name in (decks if isinstance(decks, list) else ()) if name not in bundled):
        raise BadInput(
            f'{path} lists a deck in another file, "{shortened(str(name))}", which cannot be read from here. '
            "Put its cards in this file."
        )
    return _build(path)


@cache
def _bundled(name: str) -> Ruleset:
    return _build(_locate(name, Path()))


def _locate(source: str, folder: Path) -> Path:
    names = bundled_rulesets()
    if name := find(source, names):
        return _HERE / "rulesets" / f"{name}.toml"
    if not source.lower().endswith(".toml"):
        for name in (name for name, games in suited_games().items() if find(source, games)):
            raise BadInput(f'No ruleset is called "{source}". For that game, choose "{name}".')
        raise BadInput(
            f'No ruleset is called "{source}".{did_you_mean(source, names)}'
            f" Choose {listed([*names, 'a .toml file'], 'or')}."
        )
    return folder / source


def _build(path: Path) -> Ruleset:
    data, decks = _layers(path, ())
    data["name"] = path.stem
    data["catalogue"] = [_named(name, fields) for name, fields in data["catalogue"].items()]
    if isinstance(blocks := data.get("stat_blocks"), dict):
        data["stat_blocks"] = {
            name: {"name": name} | each if isinstance(each, dict) else each for name, each in blocks.items()
        }
    _refuse(path, misfits(data, inspect.type_info(Ruleset)))
    try:
        ruleset = msgspec.convert(data, Ruleset)
    except msgspec.ValidationError as error:
        raise BadInput(f"{path}: {str(error).replace('$.', '')}.") from None
    deck = reduce(Deck.plus, decks.values(), Deck())
    ruleset = ruleset.but(
        deck=deck, catalogue=tuple(_as_listed(ability, ruleset.abilities) for ability in ruleset.catalogue)
    )
    # Listed under two of its names, an ability still counts once.
    ruleset = ruleset.but(abilities=tuple({ruleset.ability(n).name: n for n in ruleset.abilities}.values()))
    _refuse(path, ruleset_faults(ruleset))
    for file, own in decks.items():
        for name, fault in deck_faults(own, deck, ruleset):
            raise BadInput(f'{file}, "{name}": {fault}')
    return ruleset.but(deck=with_own_names(deck, ruleset))


def catalogue_as_written(name: str) -> dict[str, dict[str, Any]]:
    """A bundled ruleset's abilities under the keys that a file changes them by, in the order of its `catalogue`."""
    entries: dict[str, dict[str, Any]] = _layers(_locate(name, Path()), ())[0]["catalogue"]
    return entries


def _named(key: str, fields: dict[str, Any]) -> dict[str, Any]:
    """A catalogue entry with its name. One that is renamed or translated keeps its old name as an alias."""
    renamed = fields.get("name", key) != key and isinstance(fields.get("aliases", []), list)
    return {"name": key} | fields | ({"aliases": [*fields.get("aliases", []), key]} if renamed else {})


def _as_listed(ability: Ability, listed_names: tuple[str, ...]) -> Ability:
    """The ability, renamed to an alias if the game lists it by that."""
    alias = next((alias for alias in ability.aliases if alias in listed_names), None)
    if alias is None or ability.name in listed_names or ability.name not in _srd_names():
        return ability
    return ability.but(
        name=alias, aliases=tuple(ability.name if each == alias else each for each in ability.aliases)
    )


@cache
def _srd_names() -> frozenset[str]:
    return frozenset(_toml(_HERE / "abilities.toml"))


@cache
def srd_spellings() -> frozenset[str]:
    entries = _toml(_HERE / "abilities.toml")
    return frozenset(entries).union(*(each.get("aliases", ()) for each in entries.values()))


def _layers(path: Path, above: tuple[Path, ...]) -> tuple[dict[str, Any], dict[Path, Deck]]:
    """The file's settings over those that it extends, and the decks of them all."""
    if path.resolve() in above:
        raise BadInput(f"{path} extends itself.")
    data = _toml(path)
    catalogue = data.get("catalogue", {})
    if not isinstance(catalogue, dict):
        raise BadInput(f"{path}: catalogue must be a table of abilities.")
    for name in (name for name, fields in catalogue.items() if not isinstance(fields, dict)):
        advice = 'write it as { kind = "general" }. To leave an ability out, list it in fewer_abilities.'
        _refuse(path, [(("catalogue", name), advice)])
    decks = {file: _deck_file(file) for file in _deck_files(data.pop("decks", []), path)}
    decks[path] = read_deck(
        {section: data.pop(section) for section in DECK_SECTIONS if section in data}, str(path)
    )
    if "extends" not in data:
        return _merge({"catalogue": _toml(_HERE / "abilities.toml")}, data), decks
    base, earlier = _layers(_locate(str(data.pop("extends")), path.parent), (*above, path.resolve()))
    if "abilities" not in data:
        new = [name for name in catalogue if name not in base["catalogue"]]
        data["abilities"] = _names(base, "abilities", path) + new
    data["abilities"] = _roster(data, path)
    return _merge(base, data), earlier | decks


def _names(data: dict[str, Any], key: str, path: Path) -> list[str]:
    names = data.pop(key, [])
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise BadInput(f'{path}, in {key}: it should be a list of names, such as ["Law", "Riding"].')
    return names


def _roster(data: dict[str, Any], path: Path) -> list[str]:
    names = _names(data, "abilities", path) + _names(data, "more_abilities", path)
    for unwanted in _names(data, "fewer_abilities", path):
        if not find(unwanted, names):
            fault = f'the game lists no "{unwanted}".{did_you_mean(unwanted, names)}'
            _refuse(path, [(("fewer_abilities",), fault)])
        names = [name for name in names if not find(unwanted, [name])]
    return names


def _deck_files(names: object, path: Path) -> list[Path]:
    if not isinstance(names, list):
        raise BadInput(f'{path}: decks is a list of files or folders, such as ["my-cards.toml"].')
    # A name that is not one of her files may be a bundled deck's.
    bundled = {folder.name: folder for folder in (_HERE / "decks").iterdir()}
    places = [path.parent / str(name) for name in names]
    places = [
        own if own.exists() else bundled.get(str(name), own) for name, own in zip(names, places, strict=True)
    ]
    return [
        file for place in places for file in (sorted(place.glob("*.toml")) if place.is_dir() else [place])
    ]


def _deck_file(path: Path) -> Deck:
    data = _toml(path)
    for section in data.keys() - set(DECK_SECTIONS):
        raise BadInput(f'{path}: "{section}" is not one of {listed(DECK_SECTIONS, "or")}.')
    return read_deck(data, str(path))


def _toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BadInput(f"{path} is not valid TOML: {error}.") from None


def _merge(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """The base with the changes over it: tables merge, aliases add up, and `false` removes what is inherited."""
    merged = dict(base)
    for key, new in changes.items():
        inherited = isinstance(base.get(key), dict)
        merged[key] = _merge(base[key], new) if inherited and isinstance(new, dict) else new
        if key == "aliases" and isinstance(new, list) and isinstance(base.get(key), list):
            merged[key] = base[key] + new
        if new is False and not isinstance(base.get(key, False), bool):
            del merged[key]
    return merged


def _refuse(path: Path, faults: Iterable[tuple[Place, str]]) -> None:
    for place, fault in faults:
        raise BadInput(f"{path}, in {dotted(place)}: {fault}" if place else f"{path}: {fault}")
