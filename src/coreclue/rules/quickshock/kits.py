"""Investigative kits: no two investigators in play have the same one, and each has first claim on theirs."""

from coreclue.model.character import Character, Sheet
from coreclue.model.ruleset import Ruleset, Template
from coreclue.model.state import State
from coreclue.rules import building, conditions


def _kits(ruleset: Ruleset, sheet: Sheet) -> list[Template]:
    return [template for template in building.templates(ruleset, sheet) if template.kind == "kit"]


def objection(state: State, newcomer: Sheet) -> str | None:
    """Why a new investigator cannot have the kit that they chose, if they cannot."""
    wanted = _kits(state.ruleset, newcomer)
    for other in conditions.living(state):
        if any(kit in wanted for kit in _kits(state.ruleset, other)):
            return f"{other.name} has that kit. Choose another."
    return None


def has_claim(ruleset: Ruleset, character: Character, ability: str) -> bool:
    """Whether learning this ability needs their consent. With no kit, that goes for all that they have."""
    kits = _kits(ruleset, character)
    in_kit = not kits or any(ruleset.same(name, ability) for kit in kits for name in kit.minimums)
    return in_kit and bool(character.rating(ruleset, ability)) and not conditions.gone(ruleset, character)
