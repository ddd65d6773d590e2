"""Reads how a foe fights and hides: its modifiers, its attacks and what it spends on them."""

import re

from coreclue.model.character import Sheet

_SIGNED = r"[+-]?\d{1,3}"
# A sheet's field: its labels, and the shape of its value.
_FIELDS = {
    "alertness": (r"alertness(?: modifier| mod\.?)?", _SIGNED),
    "stealth": (r"stealth (?:modifier|mod\.?)", _SIGNED),
    "attack_bonus": (r"(?:attack|combat) bonus", _SIGNED),
    "attacks": (r"attacks(?: (?:a|per) round)?", r"[1-9](?=(?: (?:a|per) round)?$)"),
    "pattern": (r"attack pattern", r"\+?\d{1,2}(?: ?[/,] ?\+?\d{1,2})*$"),
}


def with_tactic(sheet: Sheet, label: str, value: str) -> tuple[Sheet, bool] | None:
    """The sheet, and whether that was all that the line said. None if it is no such line."""
    value = re.sub("[−–]", "-", value).rstrip(" .,;")
    for field, (labels, shape) in _FIELDS.items():
        if re.fullmatch(labels, label, re.I) and (found := re.match(rf"{shape}\b", value)):
            numbers = tuple(map(int, re.findall(_SIGNED, found[0])))
            return sheet.but(**{field: numbers if field == "pattern" else numbers[0]}), value == found[0]
    return None
