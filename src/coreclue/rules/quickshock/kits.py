"""Investigative kits: no two investigators in play have the same one, and each has first claim on theirs."""

from collections.abc import Iterable

from coreclue.model.character import Character, Sheet
from coreclue.model.ruleset import Ruleset, Template
from coreclue.model.state import State
from coreclue.rules import building, conditions


def _kits(ruleset: Ruleset, sheet: Sheet) -> list[Template]:
    return [template for template in building.templates(ruleset, sheet) if template.kind == "kit"]


def holder(ruleset: Ruleset, newcomer: Sheet, others: Iterable[Sheet]) -> Sheet | None:
    """Whoever has the newcomer's kit already."""
    wanted = _kits(ruleset, newcomer)
    return next((other for other in others if any(kit in wanted for kit in _kits(ruleset, other))), None)


def objection(state: State, newcomer: Sheet, but: str = "") -> str | None:
    """Why an investigator cannot have the kit that they chose, if they cannot. `but` is their own id."""
    other = holder(state.ruleset, newcomer, (each for each in conditions.living(state) if each.id != but))
    return f"{other.name} has that kit. Choose another." if other else None


def has_claim(ruleset: Ruleset, character: Character, ability: str) -> bool:
    """Whether learning this ability needs their consent. With no kit, that goes for all that they have."""
    kits = _kits(ruleset, character)
    in_kit = not kits or any(ruleset.same(name, ability) for kit in kits for name in kit.minimums)
    return in_kit and bool(character.rating(ruleset, ability)) and not conditions.gone(ruleset, character)
