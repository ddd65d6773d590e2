"""Applies the GM's choices about an import's columns: which kind of ability each is, or that it is none."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal, TypeVar

from coreclue.exchange.import_result import ImportResult
from coreclue.model.errors import BadInput
from coreclue.model.names import fold
from coreclue.model.ruleset import Ability, Ruleset
from coreclue.views.base import View

T = TypeVar("T")
Treatment = Literal["investigative", "general", "skip"]


class Column(View):
    name: str
    kind: Literal["investigative", "general"]
    # The game has no such ability yet.
    new: bool
    # The rules roll it, so it must stay general.
    fixed: bool


def _is_fixed(rules: Ruleset, name: str) -> bool:
    rolled = (
        rules.roles.dodge,
        rules.roles.melee,
        rules.roles.shooting,
        *(t.healer for t in rules.tracks.values()),
    )
    return bool(rules.track_of(name)) or any(rules.same(name, each) for each in rolled)


def columns(result: ImportResult) -> list[Column]:
    """Each ability that somebody in the import has, once."""
    rules = result.rules()
    names = {
        rules.identity(n): n for each in result.characters for n in each.sheet.ratings | each.sheet.pools
    }
    return [
        Column(name, rules.ability(name).kind, not result.ruleset.known(name), _is_fixed(rules, name))
        for name in sorted(names.values(), key=fold)
        if not rules.is_store(name)
    ]


def with_columns(result: ImportResult, chosen: Mapping[str, Treatment]) -> ImportResult:
    rules = result.rules()
    dropped = {rules.identity(name) for name, how in chosen.items() if how == "skip"}

    def kept(named: Mapping[str, T]) -> dict[str, T]:
        return {name: value for name, value in named.items() if rules.identity(name) not in dropped}

    added = kept(result.abilities)
    kinds: dict[str, str] = {}
    for name, kind in chosen.items():
        if kind in ("skip", rules.ability(name).kind):
            continue
        if _is_fixed(rules, name):
            raise BadInput(f"The rules roll {name}, so it must stay a general ability.")
        if result.ruleset.known(name):
            kinds[rules.ability(name).name] = kind
        else:
            added[fold(name)] = added.get(fold(name), Ability(name)).but(kind=kind)
    sheets = (
        each.sheet.but(
            **{part: kept(getattr(each.sheet, part)) for part in ("ratings", "pools", "specialities")}
        )
        for each in result.characters
    )
    # She has answered these.
    settled = [f'no ability called "{name}"' for name in chosen]
    return replace(
        result,
        characters=[
            replace(each, sheet=sheet) for each, sheet in zip(result.characters, sheets, strict=True)
        ],
        abilities=added,
        kinds=kinds,
        headings=list(kept(dict.fromkeys(result.headings))),
        warnings=[each for each in result.warnings if not any(words in each for words in settled)],
    )
