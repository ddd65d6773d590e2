"""Loads a ruleset: a bundled one by name, or a TOML file that extends one."""

import tomllib
from functools import cache, reduce
from pathlib import Path
from typing import Any

import msgspec

from coreclue.content.deck_faults import deck_faults
from coreclue.content.deck_files import DECK_SECTIONS, read_deck
from coreclue.content.text import read_text
from coreclue.model.deck import Deck
from coreclue.model.errors import BadInput
from coreclue.model.names import did_you_mean, find, listed
from coreclue.model.ruleset import Ability, Ruleset

_HERE = Path(__file__).parent


def bundled_rulesets() -> list[str]:
    return sorted(path.stem for path in (_HERE / "rulesets").glob("*.toml"))


def load_ruleset(source: str | Path = "standard") -> Ruleset:
    name = find(str(source), bundled_rulesets())
    return _bundled(name) if name else _build(_locate(str(source), Path()))


@cache
def _bundled(name: str) -> Ruleset:
    return _build(_locate(name, Path()))


def _locate(source: str, folder: Path) -> Path:
    names = bundled_rulesets()
    if name := find(source, names):
        return _HERE / "rulesets" / f"{name}.toml"
    if not source.lower().endswith(".toml"):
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
    try:
        ruleset = msgspec.convert(data, Ruleset)
    except msgspec.ValidationError as error:
        raise BadInput(f"{path}: {str(error).replace('$.', '')}.") from None
    deck = reduce(Deck.plus, decks.values(), Deck())
    ruleset = ruleset.but(
        deck=deck, catalogue=tuple(_as_listed(ability, ruleset.abilities) for ability in ruleset.catalogue)
    )
    _check_references(ruleset, path)
    for file, own in decks.items():
        for name, fault in deck_faults(own, deck, ruleset):
            raise BadInput(f'{file}, "{name}": {fault}')
    return ruleset


def _named(key: str, fields: object) -> object:
    """One that is renamed or translated still answers to its old name."""
    if not isinstance(fields, dict):
        return fields
    renamed = fields.get("name", key) != key and isinstance(fields.get("aliases", []), list)
    return {"name": key} | fields | ({"aliases": [*fields.get("aliases", []), key]} if renamed else {})


def _as_listed(ability: Ability, listed_names: tuple[str, ...]) -> Ability:
    """A game that lists an ability by an alias calls it that."""
    alias = next((alias for alias in ability.aliases if alias in listed_names), None)
    if alias is None or ability.name in listed_names or ability.name not in _srd_names():
        return ability
    return ability.but(
        name=alias, aliases=tuple(ability.name if each == alias else each for each in ability.aliases)
    )


@cache
def _srd_names() -> frozenset[str]:
    return frozenset(_toml(_HERE / "abilities.toml"))


def _layers(path: Path, above: tuple[Path, ...]) -> tuple[dict[str, Any], dict[Path, Deck]]:
    """The file's settings over those that it extends, and the decks of them all."""
    if path.resolve() in above:
        raise BadInput(f"{path} extends itself.")
    data = _toml(path)
    if not isinstance(data.get("catalogue", {}), dict):
        raise BadInput(f"{path}: catalogue must be a table of abilities.")
    decks = {file: _deck_file(file) for file in _deck_files(data.pop("decks", []), path)}
    decks[path] = read_deck(
        {section: data.pop(section) for section in DECK_SECTIONS if section in data}, str(path)
    )
    if "extends" not in data:
        return _merge({"catalogue": _toml(_HERE / "abilities.toml")}, data), decks
    base, earlier = _layers(_locate(str(data.pop("extends")), path.parent), (*above, path.resolve()))
    more, fewer = (data.pop(key, []) for key in ("more_abilities", "fewer_abilities"))
    if not isinstance(more, list) or not isinstance(fewer, list):
        raise BadInput(f"{path}: more_abilities and fewer_abilities are lists of names.")
    merged = _merge(base, data)
    if isinstance(merged.get("abilities"), list):
        merged["abilities"] = [name for name in (*merged["abilities"], *more) if name not in fewer]
    return merged, earlier | decks


def _deck_files(names: object, path: Path) -> list[Path]:
    if not isinstance(names, list):
        raise BadInput(f'{path}: decks is a list of files or folders, such as ["my-cards.toml"].')
    places = [path.parent / str(name) for name in names]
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
    """Tables merge, and `false` takes an inherited table away."""
    merged = dict(base)
    for key, new in changes.items():
        inherited = isinstance(base.get(key), dict)
        merged[key] = _merge(base[key], new) if inherited and isinstance(new, dict) else new
        if inherited and new is False:
            del merged[key]
    return merged


def _check_references(ruleset: Ruleset, path: Path) -> None:
    roles, tracks = ruleset.roles, ruleset.tracks.values()
    abilities = [
        *ruleset.abilities,
        roles.dodge,
        roles.melee,
        roles.shooting,
        roles.search,
        *roles.daily_refresh,
    ]
    abilities += [name for track in tracks for name in (track.ability, track.healer) if name]
    abilities += [
        *roles.spotting,
        *roles.sneaking,
        *filter(None, (roles.fleeing, roles.paradox_fee)),
        *ruleset.budgets.free,
    ]
    abilities += [name for each in ruleset.templates.values() for name in (*each.half_price, *each.minimums)]
    abilities += [name for cherry in ruleset.cherries.values() for name in (cherry.ability, *cherry.free)]
    cards = [*ruleset.issued, ruleset.mundane_illness, *(cherry.card for cherry in ruleset.cherries.values())]
    cards += [title for each in ruleset.templates.values() for title in each.cards]
    cards += [title for block in ruleset.stat_blocks.values() for title in block.starting_cards]
    for title in filter(None, cards):
        if not ruleset.deck.card(title):
            raise BadInput(
                f'{path}: no card is called "{title}".{did_you_mean(title, ruleset.deck.titles())}'
            )
    for name in abilities:
        if not ruleset.known(name):
            hint = did_you_mean(name, ruleset.spellings()) or " Add it under [catalogue]."
            raise BadInput(f'{path}: no ability is called "{name}".{hint}')
    needed = (
        "dead",
        "insane",
        *(
            (
                "unconscious",
                "seriously_wounded",
                "stabilized",
                "surprised",
                "impaired",
                "disrupted",
                "empty",
                "lucid",
                "suppressed",
            )
            if ruleset.game == "standard"
            else ()
        ),
    )
    for key in (*needed, *(key for track in tracks for key in track.bands)):
        if key not in ruleset.conditions:
            raise BadInput(f'{path}: no condition is called "{key}".{did_you_mean(key, ruleset.conditions)}')
    if "health" not in ruleset.tracks and ruleset.game == "standard":
        raise BadInput(f'{path}: there is no [tracks.health]. Start the file with extends = "standard".')
    if not ruleset.budgets.investigative_share:
        raise BadInput(f"{path}: budgets.investigative_share needs at least one number.")
