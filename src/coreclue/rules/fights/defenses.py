"""Attacks on a track other than Health, each with its own threshold and armor."""

from coreclue.model.character import Sheet
from coreclue.model.errors import Refusal
from coreclue.model.names import did_you_mean, find
from coreclue.model.ruleset import Ruleset

NIMBLE = 8


def attacked_by(ruleset: Ruleset, ability: str) -> str | None:
    """The key of the track that an attack with this ability harms, or None for Health."""
    for role, defense in ruleset.defenses.items():
        if any(ruleset.same(ability, each) for each in defense.abilities):
            return role
    return None


def threshold(ruleset: Ruleset, sheet: Sheet, role: str) -> int:
    defense = ruleset.defenses[role]
    nimble = bool(defense.dodge) and sheet.rating(ruleset, defense.dodge) >= NIMBLE
    return sheet.defenses.get(defense.threshold_name, defense.threshold + nimble)


def armor(ruleset: Ruleset, sheet: Sheet, role: str) -> int:
    return sheet.defenses.get(ruleset.defenses[role].armor_name, 0)


def figure_names(ruleset: Ruleset) -> list[str]:
    return [name for each in ruleset.defenses.values() for name in (each.threshold_name, each.armor_name)]


def figures(ruleset: Ruleset, sheet: Sheet) -> dict[str, int]:
    """Each threshold and armor by its name, whether written on the sheet or worked out."""
    return {
        name: figure(ruleset, sheet, role)
        for role, defense in ruleset.defenses.items()
        for name, figure in ((defense.threshold_name, threshold), (defense.armor_name, armor))
    }


def apart_from_ratings(ruleset: Ruleset, sheet: Sheet) -> Sheet:
    """The sheet with any of these figures that were written among its ratings moved to their own place."""
    names = figure_names(ruleset)
    moved = {given: found for given in sheet.ratings if (found := find(given, names))}
    return sheet.but(
        ratings={name: rating for name, rating in sheet.ratings.items() if name not in moved},
        defenses={found: sheet.ratings[given] for given, found in moved.items()} | sheet.defenses,
    )


def spelt(ruleset: Ruleset, given: dict[str, int]) -> dict[str, int]:
    names = figure_names(ruleset)
    for name in (name for name in given if not find(name, names)):
        raise Refusal("malformed", f'A sheet in this game has no "{name}".{did_you_mean(name, names)}')
    return {find(name, names) or name: points for name, points in given.items()}
