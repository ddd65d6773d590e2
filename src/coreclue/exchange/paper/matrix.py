"""The GM's matrix: who has each ability, and whether that covers the abilities that the clues ask for."""

from collections.abc import Sequence

from coreclue.exchange.paper.sheets import investigators, rated
from coreclue.exchange.paper.typeset import Data
from coreclue.model.character import Sheet
from coreclue.model.errors import BadInput
from coreclue.model.mystery import Clue
from coreclue.model.names import alphabetical, fold
from coreclue.model.ruleset import Ability, Ruleset
from coreclue.model.state import State
from coreclue.rules.conditions import gone
from coreclue.rules.fights.arms import hit_threshold


def matrix(state: State) -> Data:
    ruleset = state.ruleset
    party = [character for character in investigators(state) if not gone(ruleset, character)]
    sources = [block.sheet for block in state.sources]
    people: list[Sheet] = [*party, *sources]
    asked = _asked(state)
    if not people and not asked:
        raise BadInput("There is no matrix to print: add some investigators, or a mystery with clues.")
    groups: dict[tuple[bool, str], list[Data]] = {}
    held = [name for sheet in people for name, rating in sheet.ratings.items() if rating]
    offered = [name for name in ruleset.abilities if ruleset.ability(name).investigative]
    for ability in _distinct(ruleset, [*held, *offered, *asked]):
        group = (ability.category or "Investigative") if ability.investigative else "General"
        groups.setdefault((not ability.investigative, group), []).append(_row(ruleset, people, ability.name))
    table = [{"name": name, "rows": rows} for (_, name), rows in sorted(groups.items())]
    if party and ruleset.system.turn_based_fights:
        cells = [str(hit_threshold(ruleset, sheet)) for sheet in party] + [""] * len(sources)
        table.append({"name": "In a fight", "rows": [{"name": "Hit Threshold", "cells": cells}]})
    return {
        "mystery": state.mystery.title,
        "people": [{"name": sheet.name, "source": n >= len(party)} for n, sheet in enumerate(people)],
        "groups": table,
        "checklist": [_check(state, party, sources, name, clues) for name, clues in asked.items()],
    }


def _distinct(ruleset: Ruleset, names: Sequence[str]) -> list[Ability]:
    """Each ability once, sorted, and spelt as it first appears: a party's "Firearms" is not renamed Shooting."""
    found: dict[str, Ability] = {}
    for name in names:
        ability = ruleset.ability(name)
        found.setdefault(fold(ability.name), ability.but(name=name))
    return sorted(found.values(), key=lambda ability: alphabetical(ability.name))


def _asked(state: State) -> dict[str, list[Clue]]:
    ruleset, clues = state.ruleset, state.mystery.clues
    return {
        ability.name: [c for c in clues if any(ruleset.same(ability.name, name) for name in c.abilities)]
        for ability in _distinct(ruleset, [name for clue in clues for name in clue.abilities])
    }


def _row(ruleset: Ruleset, people: Sequence[Sheet], name: str) -> Data:
    ratings = (sheet.rating(ruleset, ruleset.answering(sheet, name) or name) for sheet in people)
    cells = ["" if not rating else str(rating) if rated(ruleset, name) else "•" for rating in ratings]
    return {"name": name, "cells": cells}


def _check(
    state: State, party: Sequence[Sheet], sources: Sequence[Sheet], name: str, clues: Sequence[Clue]
) -> Data:
    ruleset, scenes = state.ruleset, {state.case.moved.get(clue.id, clue.scene) for clue in clues}
    holders = [
        f"{sheet.name} {rating}" if rated(ruleset, name) else sheet.name
        for sheet in party
        if (rating := sheet.rating(ruleset, name))
    ]
    order = [*state.mystery.scene_by_id, *state.case.improvised]
    return {
        "name": name,
        "core": sum(clue.core for clue in clues),
        "other": sum(not clue.core for clue in clues),
        "scenes": [str(number) for number, id in enumerate(order, 1) if id in scenes],
        "who": holders + [f"{sheet.name} (Source)" for sheet in sources if sheet.rating(ruleset, name)],
    }
