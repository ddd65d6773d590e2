"""Reads a stat block's fields into a sheet."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from coreclue.model.character import Sheet
from coreclue.model.names import find, shortened, tidy
from coreclue.model.ruleset import Ruleset
from coreclue.rules.fights import defenses
from coreclue.statblocks.arms import read_armor, read_weapons
from coreclue.statblocks.fields import RATINGS, Field
from coreclue.statblocks.lines import is_capitalised
from coreclue.statblocks.ratings import Rating, items, read_rating, rejoined

_SIGNED = r"(?:[+-] ?)?\d{1,3}"
_EITHER = re.compile(rf"({_SIGNED}) ?/ ?({_SIGNED})")
# "Cultists (6)", "Deckhands (four of them)".
_COUNTED = re.compile(
    r"(.+) \(((?:[x×] ?\d|\d\d?|two|three|four|five|six|seven|eight|nine|ten)\b[^()]*)\)", re.I
)
_TWO_WAYS = re.compile(r"([^\d/]+?) ?/ ?([^\d/]+)")


class Problem(NamedTuple):
    line: int
    # The end of a sentence that starts with the place.
    what: str
    # The figures contradict each other, so an import should stop.
    grave: bool = False


@dataclass
class Reading:
    """A sheet without its description and notes, and whatever else the fields said."""

    sheet: Sheet
    # The fields that say more than the sheet holds, to be kept in her own words.
    remarks: list[Field] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    # Its investigative abilities, which include any that the rules lack but a label calls so.
    investigative: list[str] = field(default_factory=list)
    pushes: int | None = None


def read_sheets(name: str, fields: Sequence[Field], ruleset: Ruleset) -> list[Reading]:
    """One reading; or two, for a block with two sets of figures, as in "Abilities (on land/in water)"."""
    if counted := _COUNTED.fullmatch(name):
        name, fields = counted[1], [Field("numbers", counted[2], "Numbers", line=fields[0].line), *fields]
    ways = next((m for f in fields if f.key in RATINGS and (m := _TWO_WAYS.fullmatch(f.qualifier))), None)
    if not ways or re.search(r"(?i)pool|current|rating", ways[0]):
        return [_read(name, fields, ruleset)]
    paired = [each for each in fields if each.key != "pattern" and each.key and _EITHER.search(each.value)]
    readings = []
    for side, called in ((1, name), (2, f"{name} ({ways[2]})")):
        chosen = [replace(f, value=_EITHER.sub(rf"\{side}", f.value)) if f in paired else f for f in fields]
        readings.append(_read(called, chosen, ruleset))
        readings[-1].remarks = [f for f in fields if f in paired or f in readings[-1].remarks]
    choice = f'{name} has two sets of figures. It has those for "{ways[1]}", and "{called}" has the others.'
    readings[0].problems.append(Problem(fields[0].line, choice))
    return readings if paired else [_read(name, fields, ruleset)]


def _read(name: str, fields: Sequence[Field], ruleset: Ruleset) -> Reading:
    reader = _Reader(Reading(Sheet(name)), ruleset)
    for each in fields:
        if each.value and each.key != "name" and (not reader.take(each) or each.qualifier):
            reader.reading.remarks.append(each)
    reader.reading.sheet = defenses.apart_from_ratings(ruleset, reader.reading.sheet)
    return reader.reading


class _Reader:
    def __init__(self, reading: Reading, ruleset: Ruleset) -> None:
        self.reading, self.ruleset = reading, ruleset
        self.seen: set[str] = set()
        # After "Offense — Sway", the ability of the weapons that follow, if it attacks a track other than Health.
        self.attacking = ""

    def _set(self, **values: object) -> None:
        self.reading.sheet = self.reading.sheet.but(**values)

    def _problem(self, written: Field, what: str, grave: bool = False) -> None:
        self.reading.problems.append(Problem(written.line, what, grave))

    def take(self, written: Field) -> bool:
        """Puts a field on the sheet. False if it says more than the sheet now holds."""
        key, value = written.key, written.value.rstrip(" .,;")
        if key in RATINGS:
            self._ratings(written)
            return True
        if key == "weapons":
            return self._weapons(written)
        if value.isdecimal() and (figure := find(written.label, defenses.figure_names(self.ruleset))):
            self._set(defenses=self.reading.sheet.defenses | {figure: int(value[:4])})
            return True
        if key == "offense":
            ability = written.label.split()[-1]
            self.attacking = ability if defenses.attacked_by(self.ruleset, ability) else ""
        key = "attack_bonus" if key == "offense" else key
        if key in self.seen:
            return False
        self.seen.add(key)
        if key == "armor":
            armor = read_armor(value, self.ruleset)
            self._set(armor=armor.points, armor_against=armor.against)
            self._ask(written, armor.unclear)
            return not armor.more
        if key == "drive":
            self._set(drive=value)
        elif key == "templates":
            self._set(templates=tuple(items(value)))
        elif key == "minor" and value.lower() in ("yes", "true", "no", "false"):
            self._set(minor=value.lower() in ("yes", "true"))
        elif key == "pattern" and re.fullmatch(r"\+?\d{1,2}(?: ?[/,] ?\+?\d{1,2})*", value):
            self._set(pattern=tuple(map(int, re.findall(r"\d+", value))))
        else:
            return self._number(key, value)
        return True

    def _number(self, key: str, value: str) -> bool:
        signed = key in ("alertness", "stealth", "attack_bonus")
        found = re.match(rf"{_SIGNED}\b" if signed else r"\d{1,9}\b", value)
        if not found or not (signed or key in ("hit_threshold", "pushes")):
            return False
        number = int(found[0].replace(" ", ""))
        if key == "pushes":
            self.reading.pushes = number
        else:
            self._set(**{key: number})
        return value == found[0]

    def _ask(self, written: Field, unclear: bool) -> None:
        if unclear:
            self._problem(
                written, f'check "{shortened(written.whole, 80)}": the whole of it is in the GM notes.'
            )

    def _weapons(self, written: Field) -> bool:
        count = re.fullmatch(r"([1-9])(?: (?:a|per) round)?\.?", written.value)
        if count and written.label.lower().startswith("attacks"):
            self._set(attacks=int(count[1]))
            return True
        read, sheet = read_weapons(written, self.ruleset), self.reading.sheet
        if self.attacking:
            read.damage = {(self.attacking if n == "weapon" else n): each for n, each in read.damage.items()}
            read.abilities = dict.fromkeys(read.damage, self.attacking)
        clash = any(sheet.weapons.get(name, damage) != damage for name, damage in read.damage.items())
        self._set(
            weapons=sheet.weapons
            | {n: damage for n, damage in read.damage.items() if n not in sheet.weapons},
            weapon_abilities=read.abilities | sheet.weapon_abilities,
            attacks=read.attacks or sheet.attacks,
        )
        self._ask(written, read.unclear or clash)
        return not (read.more or clash)

    def _ratings(self, written: Field) -> None:
        for item in rejoined(items(written.value), self.ruleset):
            found = read_rating(item)
            if found and self.ruleset.known(whole := f"{found.name} ({found.remark})"):
                found = found._replace(name=whole, remark="")
            known = self.ruleset.known(found.name) if found else None
            investigative = known.investigative if known else written.key == "investigative"
            # In a game of Pushes an investigative ability is had or not, and is listed with no number.
            counts = found and (found.rating is not None or investigative or written.key == "investigative")
            if found and counts and (known or written.label or is_capitalised(found.name)):
                self._rate(
                    found, investigative or written.key == "investigative", replace(written, value=item)
                )
            elif item.lower() != "none":
                self._problem(
                    written, f'"{shortened(item, 80)}" is not an ability and a rating; it is in the GM notes.'
                )
                self.reading.remarks.append(Field("abilities", item, line=written.line))

    def _rate(self, found: Rating, investigative: bool, written: Field) -> None:
        sheet, name = self.reading.sheet, spelling(found.name, self.ruleset)
        pool, rating = (1, 1) if found.pool is None or found.rating is None else (found.pool, found.rating)
        twin = find(name, sheet.ratings)
        fault = ""
        if pool > rating:
            fault, rating = f"{name} {pool}/{rating} is a pool above its rating. Write the pool first.", pool
        elif twin and sheet.ratings[twin] != rating:
            fault = f"{sheet.name} has {twin} {sheet.ratings[twin]} and {rating}."
            fault += " Keep one, or put the next character’s name above it."
        if fault:
            self._problem(written, fault, grave=True)
        numbered = bool(re.search(r"\d", found.remark))
        if fault or numbered or rating < 0:
            self.reading.remarks.append(replace(written, label="", qualifier=""))
        if rating <= 0 or twin:
            return
        kinds = () if numbered else tuple(filter(None, map(tidy, re.split(r"[,;]| and ", found.remark))))
        self.reading.investigative += [name] if investigative else []
        self._set(
            ratings=sheet.ratings | {name: rating},
            pools=sheet.pools | ({name: pool} if pool != rating else {}),
            specialities=sheet.specialities | ({name: kinds} if kinds else {}),
        )


def spelling(ability: str, ruleset: Ruleset) -> str:
    """Her own name for an ability, in the ruleset's case and spacing: Firearms does not become Shooting."""
    known = ruleset.known(ability)
    return (known and find(ability, (known.name, *known.aliases))) or tidy(ability)
