"""Weapons, armor and Hit Thresholds."""

import re

from coreclue.model.character import Character, Sheet
from coreclue.model.errors import Refusal
from coreclue.model.names import did_you_mean, find, fold, listed
from coreclue.model.ruleset import Harm, Ruleset, Weapon
from coreclue.model.state import State
from coreclue.rules import conditions
from coreclue.rules.effects import active_rules


def hit_threshold(ruleset: Ruleset, sheet: Sheet) -> int:
    if sheet.hit_threshold is not None:
        return sheet.hit_threshold
    return 4 if sheet.rating(ruleset, ruleset.roles.dodge) >= 8 else 3


def threshold_now(state: State, character: Character) -> int:
    """With whatever they hold that changes it."""
    held = sum(condition.threshold for condition in conditions.held(state.ruleset, character).values())
    return hit_threshold(state.ruleset, character) + held + active_rules.total(state, character, "threshold")


def armory(ruleset: Ruleset, sheet: Sheet) -> dict[str, Weapon]:
    """Their own weapons first, then those that anyone might pick up."""
    weapons, common = {}, dict(ruleset.weapons)
    for name, damage in sheet.weapons.items():
        spellings = ruleset.weapon_spellings.get(fold(name), ())
        known = ruleset.weapons[spellings[0]] if spellings else Weapon(0, _harm(ruleset, name))
        weapons[name] = known.but(damage=damage)
        for spelling in spellings:
            common.pop(spelling, None)
    return weapons | common


def _harm(ruleset: Ruleset, name: str) -> Harm:
    words = {word.removesuffix("s") for word in re.findall(r"\w+", name.casefold())}
    return next((harm for harm, known in ruleset.weapon_words.items() if words & set(known)), "blunt")


def ability_for(ruleset: Ruleset, weapon: Weapon) -> str:
    return ruleset.roles.shooting if weapon.harm == "bullet" else ruleset.roles.melee


def choose_weapon(
    ruleset: Ruleset, sheet: Sheet, name: str | None, ability: str | None
) -> tuple[str, Weapon]:
    weapons = armory(ruleset, sheet)
    if name is None:
        suited = [n for n, w in weapons.items() if ability and ruleset.same(ability_for(ruleset, w), ability)]
        name = next(iter(suited or weapons), "")
    found = find(name, weapons)
    if found is None:
        hint = did_you_mean(name, weapons) or f" Choose {listed(list(weapons), 'or')}."
        raise Refusal("unknown_weapon", f'{sheet.name} has no weapon called "{name}".{hint}')
    return found, weapons[found]


def armor_against(ruleset: Ruleset, sheet: Sheet, harm: Harm) -> int:
    if isinstance(sheet.armor, int):
        return sheet.armor
    return ruleset.armor.get(sheet.armor, {}).get(harm, 0)


def known_armor(ruleset: Ruleset, armor: int | str) -> int | str:
    if isinstance(armor, int):
        return armor
    if found := find(armor, ruleset.armor):
        return found
    choices = listed(["a number", *ruleset.armor], "or")
    raise Refusal(
        "unknown_armor", f'No armor is called "{armor}".{did_you_mean(armor, ruleset.armor)} Give {choices}.'
    )
