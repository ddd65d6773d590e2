"""Reads the values of a stat block's Weapon and Armor fields."""

import re
from dataclasses import dataclass, field

from coreclue.model.character import Harm
from coreclue.model.names import find
from coreclue.model.number_words import number_of
from coreclue.model.ruleset import Ruleset
from coreclue.rules.fights.arms import harm_of
from coreclue.statblocks.fields import Field
from coreclue.statblocks.lines import outside_brackets
from coreclue.statblocks.words import HARM_WORDS, words_in

LONGEST_NAME = 60

# "+1", "-2", "0", "d+3", "1d6 - 1" or "d6".
_DAMAGE = re.compile(
    r"\b1?d6? ?(?P<die>[+-] ?\d{1,2})\b|(?<![\w/.])(?P<signed>[+-] ?\d{1,2}|0)\b|\b(?:1?d6|d(?= \())"
)
_ATTACKS = re.compile(
    r"\b(?:(\d|two|three|four)(?: attacks?| times)|(?:attacks )?(twice))(?: (?:a|per|each) round)?", re.I
)
_AGAINST = r"(?:vs\.?|v\.|versus|against|from|to)"
_SCOPE = re.compile(
    rf"(?: ?(?:points?|pts?\.?))?(?: \([^()]*\))?,? ?\(?(?:only )?{_AGAINST} ([^,;()]*(?:, [a-z]+)*)", re.I
)
_EXCEPT = re.compile(rf"\b(?:except|but not|none|not|useless|no effect) (?:{_AGAINST} )?([^,;()]*)", re.I)
_EVERYTHING = {"any", "all", "everything", "physical"}
_FILLER = {"and", "or", "only", "to", "weapons", "attacks", "damage"}


@dataclass
class Weapons:
    damage: dict[str, int] = field(default_factory=dict)
    abilities: dict[str, str] = field(default_factory=dict)
    attacks: int | None = None
    # The field says more than these hold; and, of that, some may be a weapon.
    more: bool = False
    unclear: bool = False


def read_weapons(written: Field, ruleset: Ruleset) -> Weapons:
    """Such as "knife -1", "+0 (saw), two attacks a round", "d+3 (club)" or "Luger +1 (Firearms)"."""
    read, value = Weapons(), written.value.rstrip(" .")
    if times := _ATTACKS.search(value):
        read.attacks = number_of(times[1]) if times[1] else 2
        value = re.sub(
            r"[,;] ?(?=\))|(?<=\()[,;] ?| ?\(\)", "", value[: times.start()] + value[times.end() :]
        )
    # "bite, swipe or claw +4" is one weapon.
    value = re.sub(
        r"(^|[,;] )([^\d,;()]{1,30}), (?=[^\d,;()]{1,40} or [^\d,;()]{1,30}[+-]\d)", r"\1\2/", value
    )
    value = re.sub(r"^([^\d,;()]{1,30}), (?=[+-]\d(?: damage)?(?:$|[,;]))", r"\1 ", value)
    stated = _ability_of(written, ruleset)
    gaps = re.finditer(r"[,;]|(?<=[\d)]) (?:or|and|/) ", outside_brackets(value))
    edges = [0, *(edge for gap in gaps for edge in gap.span()), len(value)]
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        part = re.sub(r"^(?:or|and) ", "", value[start:end].strip(" ."))
        if part.lower() not in ("", "none", "-", "–", "—", "n/a"):
            _add_weapon(read, part, stated, ruleset)
    return read


def _ability_of(written: Field, ruleset: Ruleset) -> str:
    """The ability that a label such as "Shooting Weapons" or "Weapon (Firearms)" gives all its weapons."""
    first, *rest = re.split(r"[ /]", written.label)
    if first.lower() == "ranged":
        return ruleset.roles.shooting
    return next((name for name in (written.qualifier, first if rest else "") if _fights(name, ruleset)), "")


def _fights(name: str, ruleset: Ruleset) -> bool:
    ability = ruleset.known(name)
    return bool(ability and not ability.investigative and name[0].isupper())


def _add_weapon(read: Weapons, part: str, ability: str, ruleset: Ruleset) -> None:
    found = _DAMAGE.search(part)
    words = f"{part[: found.start()]}({part[found.end() :]}" if found else part
    phrases = [phrase for each in re.split(r"[()]", words) if (phrase := each.strip(" :,;–—"))]
    for place, phrase in enumerate(phrases):
        named = phrase.split(", ")
        if (len(phrases) > 1 or len(named) > 1) and (own := [n for n in named if _fights(n, ruleset)]):
            ability, phrases[place] = own[0], ", ".join(n for n in named if n not in own)
    name, *rest = [phrase for phrase in phrases if phrase and phrase.lower() != "damage"] or ["weapon"]
    if found:
        damage = int((found["die"] or found["signed"] or "0").replace(" ", ""))
    elif known := find(name, ruleset.weapons):
        damage = ruleset.weapons[known].damage
    else:
        damage, read.more, read.unclear = 0, True, True
        if len(name.split()) > 3 or not harm_of(ruleset, name):
            return
    clash = name[:LONGEST_NAME] in read.damage
    read.more |= bool(rest) or clash or len(name) > LONGEST_NAME
    read.unclear |= clash
    if not clash:
        read.damage[name[:LONGEST_NAME]] = damage
        read.abilities |= {name[:LONGEST_NAME]: ability} if ability else {}


@dataclass
class Armor:
    points: int | str = 0
    against: dict[Harm, int] = field(default_factory=dict)
    more: bool = False
    unclear: bool = False


def read_armor(value: str, ruleset: Ruleset) -> Armor:
    """Such as "light", "1 (bark)", "3 (firearms)", "+2 vs. Shooting" or "2, except against blades".

    Books write armor with either sign, and both mean damage stopped.
    """
    value = value.rstrip(" .")
    if kind := find(value, ruleset.armor):
        return Armor(kind)
    if re.fullmatch(r"(?i)(?:none|no|n/a|[-–—]?)|[+-]?\d+", value):
        return Armor(abs(int(value)) if value[-1:].isdigit() else 0)
    numbers = list(re.finditer(r"(?<![\w./])\d{1,4}\b|(?<=/)\d{1,2}\b(?= \D)", value))
    kind = next((name for name in ruleset.armor if name.lower() in words_in(value)), None)
    if not numbers:
        return Armor(kind or 0, more=True, unclear=not kind and not re.match(r"(?i)no(?:ne)?\b", value))
    armor = Armor(find(value.partition(";")[0], ruleset.armor) or 0, more=True)
    for place, number in enumerate(numbers):
        rest = value[number.end() : numbers[place + 1].start() if place + 1 < len(numbers) else None]
        harms = _scope(rest)
        if harms is None and not place:
            armor.points = int(number[0])
        armor.against |= dict.fromkeys(harms or (), int(number[0]))
        armor.unclear |= harms == [] or (harms is None and place > 0)
    if excepted := _EXCEPT.search(value):
        armor.against |= dict.fromkeys(_harms(excepted[1]), 0)
    return armor


def _scope(rest: str) -> list[Harm] | None:
    """The harms that the words after a number limit it to: none if they are not ours, or None for no limit."""
    if scope := _SCOPE.match(rest):
        return None if _EVERYTHING & set(words_in(scope[1])) else _harms(scope[1])
    bracket = re.match(r" ?\(([^()]*)\)", rest)
    words = set(words_in(bracket[1])) - _FILLER if bracket else set()
    return _harms(" ".join(words)) if words and all(map(_harms, words)) else None


def _harms(text: str) -> list[Harm]:
    return [harm for harm, words in HARM_WORDS.items() if not words.isdisjoint(words_in(text))]
