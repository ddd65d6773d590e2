"""Loads a ruleset: a bundled one by name, or a TOML file that extends one."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from coreclue.content.text import read_text
from coreclue.model.errors import BadInput
from coreclue.model.names import did_you_mean, find, listed
from coreclue.model.ruleset import Ruleset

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
    data = _layers(path, ())
    data["name"] = path.stem
    data["catalogue"] = [
        {"name": name} | fields if isinstance(fields, dict) else fields
        for name, fields in data["catalogue"].items()
    ]
    try:
        ruleset = msgspec.convert(data, Ruleset)
    except msgspec.ValidationError as error:
        raise BadInput(f"{path}: {str(error).replace('$.', '')}.") from None
    _check_references(ruleset, path)
    return ruleset


def _layers(path: Path, above: tuple[Path, ...]) -> dict[str, Any]:
    if path.resolve() in above:
        raise BadInput(f"{path} extends itself.")
    data = _toml(path)
    if not isinstance(data.get("catalogue", {}), dict):
        raise BadInput(f"{path}: catalogue must be a table of abilities.")
    if "extends" not in data:
        return _merge({"catalogue": _toml(_HERE / "abilities.toml")}, data)
    parent = _locate(str(data.pop("extends")), path.parent)
    return _merge(_layers(parent, (*above, path.resolve())), data)


def _toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BadInput(f"{path} is not valid TOML: {error}.") from None


def _merge(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    return base | {
        key: _merge(base[key], new) if isinstance(new, dict) and isinstance(base.get(key), dict) else new
        for key, new in changes.items()
    }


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
    abilities += [name for track in tracks for name in (track.ability, track.healer)]
    for name in abilities:
        if not ruleset.known(name):
            hint = did_you_mean(name, ruleset.spellings()) or " Add it under [catalogue]."
            raise BadInput(f'{path}: no ability is called "{name}".{hint}')
    for key in (key for track in tracks for key in track.bands):
        if key not in ruleset.conditions:
            raise BadInput(f'{path}: no condition is called "{key}".{did_you_mean(key, ruleset.conditions)}')
    if "health" not in ruleset.tracks:
        raise BadInput(f'{path}: there is no [tracks.health]. Start the file with extends = "standard".')
    if not ruleset.budgets.investigative_share:
        raise BadInput(f"{path}: budgets.investigative_share needs at least one number.")
