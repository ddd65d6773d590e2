"""Recognises a QuickShock foe's profile: its Difficulties, its Toll and the cards that it deals."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from coreclue.model.deck import Adjustment, Foe
from coreclue.model.names import find
from coreclue.model.ruleset import Ruleset
from coreclue.mystery.parse.blocks import Piece
from coreclue.mystery.parse.rows import Row, is_name, pieces_left, rows_of

_FIELD = re.compile(
    r"(?:(?P<numbers>numbers?)|(?P<adjustments>(?:difficulty )?adjustments?)|(?P<difficulty>difficulty)"
    r"|(?P<toll>toll)|(?P<tags>tags?)|(?P<cards>(?:injuries|shocks|cards)(?:\W{1,2}minor(?: and |/)major\)?)?))"
    r"\s?[:|]\s*",
    re.I,
)
_FIGURE = re.compile(r"\b(escape|other|kill):? (\d{1,2})\b", re.I)
_ADJUSTMENT = re.compile(r"([+−–-])(\d{1,2}) (?:if |when |(for each ))?(.+)")
_FIGURES = ("escape", "other", "kill")


class Profile(NamedTuple):
    line: int
    # With no name, when its heading gives it.
    foe: Foe
    # What it lacks, and the fix.
    fault: str = ""


def find_profiles(pieces: list[Piece], ruleset: Ruleset) -> tuple[list[Profile], list[Piece]]:
    """The profiles, and the pieces that are left. A name stays among them, for her to tap."""
    if not any("difficulty" in piece.text.plain.lower() for piece in pieces):
        return [], pieces
    rows, profiles, at = rows_of(pieces), [], 0
    taken: set[int] = set()
    while at < len(rows):
        fields, end = _fields(rows, at)
        if "difficulty" in fields and (
            fields.keys() & {"toll", "cards"} or _FIGURE.search(fields["difficulty"])
        ):
            above = rows[at - 1] if at and at - 1 not in taken and is_name(rows[at - 1]) else None
            foe, fault = _foe(above.words.rstrip(":") if above else "", fields, ruleset)
            profiles.append(Profile((above or rows[at]).line, foe, fault))
            taken.update(() if fault else range(at, end))
        at = max(end, at + 1)
    return profiles, pieces_left(rows, taken)


def _fields(rows: Sequence[Row], start: int) -> tuple[dict[str, str], int]:
    fields: dict[str, str] = {}
    last = ""
    for at in range(start, len(rows)):
        words = rows[at].words
        found = _FIELD.match(words)
        if found and found.lastgroup and found.lastgroup not in fields:
            last = found.lastgroup
            fields[last] = words[found.end() :]
        elif last and not found and rows[at].line == rows[at - 1].line + 1 and _wraps(fields[last], words):
            fields[last] += f" {words}"
        else:
            return fields, at
    return fields, len(rows)


def _wraps(value: str, words: str) -> bool:
    return value.endswith((",", ";", "/")) or words[:1].islower() or bool(_ADJUSTMENT.match(words))


def _foe(name: str, fields: dict[str, str], ruleset: Ruleset) -> tuple[Foe, str]:
    rank = re.split(r"[(,;]|\b(?i:escape|other|kill)\b", fields["difficulty"])[0].strip(" .")
    table = ruleset.quickshock.challenge_tables.get(ruleset.switches.challenge_table, {})
    usual = table.get(find(rank, table) or "", ())
    figures = dict(zip((*_FIGURES, "toll"), usual, strict=False))
    figures |= {word.lower(): int(number) for word, number in _FIGURE.findall(fields["difficulty"])}
    notes = [f"Tags: {fields['tags']}"] if "tags" in fields else []
    toll = fields.get("toll", "").rstrip(".")
    if number := re.match(r"\d{1,2}\b|(?i:none)", toll):
        figures["toll"] = int(number[0]) if number[0].isdecimal() else 0
    notes += [f"Toll: {toll}"] if toll and not (number and number[0] == toll) else []
    adjustments = []
    for part in re.split(r";\s?|,?\s(?=[+−–-]\d)", fields.get("adjustments", "")):
        if found := _ADJUSTMENT.fullmatch(part.strip(" .")):
            by = int(found[2]) * (1 if found[1] == "+" else -1)
            adjustments.append(Adjustment((found[3] or "") + found[4], by, each=bool(found[3])))
        elif part.strip(" .–—-").lower() not in ("", "none"):
            notes.append(f"Difficulty Adjustments: {part}")
    written = [title.strip(' ."“”') for title in fields["cards"].split("/")] if "cards" in fields else []
    cards = written or list(ruleset.quickshock.default_cards)
    fault = ""
    if not all(figure in figures for figure in _FIGURES):
        fault = 'its Difficulty needs three numbers. Write them as "Escape 3, Other 4, Kill 6".'
    elif len(cards) != 2:
        fault = 'it needs two cards. Write them as "Injuries, Minor and Major: Nicked/Stabbed".'
    escape, other, kill, cost = (figures.get(figure, 0) for figure in (*_FIGURES, "toll"))
    minor, major, *_ = (*cards, "", "")
    foe = Foe(name, escape, other, kill, cost, minor, major, fields.get("numbers", ""), rank)
    return foe.but(adjustments=tuple(adjustments), notes="\n".join(notes)), fault
