"""Weapons, armor and Hit Thresholds."""

import re

from coreclue.model.character import Character, Sheet
from coreclue.model.errors import Refusal
from coreclue.model.names import did_you_mean, find, fold, listed
from coreclue.model.ruleset import Harm, Ruleset, Weapon
from coreclue.model.state import State
from coreclue.rules import catchall, conditions
from coreclue.rules.effects import active_rules
from coreclue.rules.fights import defenses

HARMS: dict[Harm, str] = {"blunt": "blunt blows", "blade": "blades", "bullet": "bullets"}
# ".45", "9mm", "12-gauge", "30 cal", "M16", "AK-47".
_CALIBRE = re.compile(r"(?<!\w)\.\d{2,3}|\d ?-?(?:mm|gauge|bore|cal)|\b(?:m|mp|ak|ar)-?\d", re.I)


def hit_threshold(ruleset: Ruleset, sheet: Sheet) -> int:
    if sheet.hit_threshold is not None:
        return sheet.hit_threshold
    return 4 if sheet.rating(ruleset, catchall.pool_of(ruleset, sheet) or ruleset.roles.dodge) >= 8 else 3


def threshold_now(state: State, character: Character) -> int:
    """Their Hit Threshold with the conditions and cards that change it."""
    held = sum(condition.threshold for condition in conditions.felt(state.ruleset, character))
    return hit_threshold(state.ruleset, character) + held + active_rules.total(state, character, "threshold")


def armory(ruleset: Ruleset, sheet: Sheet) -> dict[str, Weapon]:
    """The weapons that they can use, by name: their own first, then those that anyone might pick up."""
    own = {name: _own_weapon(ruleset, sheet, name) for name in sheet.weapons}
    replaced = {key for name in own for key in ruleset.weapon_spellings.get(fold(name), ())}
    return own | {
        name: weapon
        for name, weapon in ruleset.weapons.items()
        if name not in replaced and _can_use(ruleset, sheet, weapon)
    }


def _can_use(ruleset: Ruleset, sheet: Sheet, weapon: Weapon) -> bool:
    """A power needs a rating in its ability. Anyone may try another kind of attack."""
    ability = weapon.ability
    return bool(not ability or sheet.rating(ruleset, ability) or defenses.attacked_by(ruleset, ability))


def _own_weapon(ruleset: Ruleset, sheet: Sheet, name: str) -> Weapon:
    """A stated ability outranks the name. With neither to go by, it is a gun for someone who can only shoot."""
    spellings, roles = ruleset.weapon_spellings.get(fold(name)), ruleset.roles
    harm = harm_of(ruleset, name)
    if stated := sheet.weapon_abilities.get(name):
        if ruleset.same(stated, roles.shooting):
            harm = "blade" if harm == "blade" else "bullet"
        elif harm == "bullet" and any(ruleset.same(stated, role) for role in (roles.melee, roles.armed)):
            harm = "blunt"
    elif harm is None and sheet.rating(ruleset, roles.shooting):
        harm = None if sheet.rating(ruleset, roles.melee) or sheet.rating(ruleset, roles.armed) else "bullet"
    known = ruleset.weapons[spellings[0]] if spellings else Weapon(0)
    return known.but(damage=sheet.weapons[name], harm=harm or "blunt")


def _words(text: str) -> list[str]:
    """Each word, as written and then as a singular."""
    return [form for word in re.findall(r"\w+", text.casefold()) for form in (word, word.removesuffix("s"))]


def harm_of(ruleset: Ruleset, name: str) -> Harm | None:
    """The harm that a weapon's name implies, or None if it does not say.

    The last word that is known decides, so a "rifle butt" is blunt. What follows "with" or a bracket counts
    only if nothing before it does.
    """
    if spellings := ruleset.weapon_spellings.get(fold(name)):
        return ruleset.weapons[spellings[0]].harm
    for part in re.split(r"\bwith\b|[(,]", name):
        for word in reversed(_words(part)):
            if harm := next((harm for harm, known in ruleset.weapon_words.items() if word in known), None):
                return harm
    return "bullet" if _CALIBRE.search(name) else "blunt" if is_unarmed(ruleset, name) else None


def is_unarmed(ruleset: Ruleset, name: str) -> bool:
    return not set(ruleset.unarmed_words).isdisjoint(_words(name))


def range_of(ruleset: Ruleset, name: str) -> int:
    """How many metres a gun reaches, by the last word of its name that says. 0 in a game with no limits."""
    known = (ruleset.ranges[word] for word in reversed(_words(name)) if word in ruleset.ranges)
    return next(known, max(ruleset.ranges.values(), default=0))


def ability_for(ruleset: Ruleset, sheet: Sheet, name: str) -> str:
    """The ability that they use a weapon of their `armory` with, by their own name for it."""
    roles = ruleset.roles
    weapon = _own_weapon(ruleset, sheet, name) if name in sheet.weapons else ruleset.weapons.get(name)
    if stated := sheet.weapon_abilities.get(name) or (weapon and weapon.ability):
        ability = stated
    elif weapon and weapon.harm == "bullet":
        ability = roles.shooting
    elif is_unarmed(ruleset, name):
        # On a sheet with both Hand-to-Hand and Weapons, either would answer to Scuffling.
        others = (own for own in sheet.ratings if fold(own) != fold(roles.armed))
        named = find(roles.melee, sheet.ratings)
        ability = named or next((own for own in others if ruleset.same(own, roles.melee)), roles.melee)
    else:
        ability = find(roles.armed, (own for own, rating in sheet.ratings.items() if rating)) or roles.melee
    return ruleset.answering(sheet, ability) or ruleset.ability(ability).name


def is_unclear(ruleset: Ruleset, sheet: Sheet, name: str) -> bool:
    """Whether the ability of a weapon of theirs is a guess that the GM should be asked about."""
    unknown = name not in sheet.weapon_abilities and harm_of(ruleset, name) is None
    return unknown and sheet.rating(ruleset, ruleset.roles.shooting) > 0


def choose_weapon(
    ruleset: Ruleset, sheet: Sheet, name: str | None, ability: str | None
) -> tuple[str, Weapon]:
    """The weapon named; or else their first that suits the ability; or else their first."""
    weapons = armory(ruleset, sheet)
    if name is None:
        ability = ability and (ruleset.answering(sheet, ability) or ability)
        used = {each: ability_for(ruleset, sheet, each) for each in weapons if ability}
        suited = [each for each in used if ruleset.same(used[each], ability or "")]
        exact = [each for each in suited if fold(used[each]) == fold(ability or "")]
        name = next(iter(exact or suited or weapons), "")
    found = find(name, weapons)
    if found is None:
        hint = did_you_mean(name, weapons) or f" Choose {listed(list(weapons), 'or')}."
        raise Refusal("unknown_weapon", f'{sheet.name} has no weapon called "{name}".{hint}')
    return found, weapons[found]


def armor_against(ruleset: Ruleset, sheet: Sheet, harm: Harm) -> int:
    """The points of this sort of harm that their armor stops, cards aside."""
    if harm in sheet.armor_against:
        return sheet.armor_against[harm]
    if isinstance(sheet.armor, int):
        return sheet.armor
    return ruleset.armor.get(find(sheet.armor, ruleset.armor) or "", {}).get(harm, 0)


def armor_text(sheet: Sheet) -> str:
    """Such as "light", "3 against bullets" or "1; 3 against bullets". Empty for none."""
    parts = [f"{points} against {HARMS[harm]}" for harm, points in sheet.armor_against.items()]
    return "; ".join([str(sheet.armor), *parts] if sheet.armor else parts)


def known_armor(ruleset: Ruleset, armor: int | str) -> int | str:
    if isinstance(armor, int):
        return armor
    if found := find(armor, ruleset.armor):
        return found
    choices = listed(["a number", *ruleset.armor], "or")
    raise Refusal(
        "unknown_armor", f'No armor is called "{armor}".{did_you_mean(armor, ruleset.armor)} Give {choices}.'
    )
