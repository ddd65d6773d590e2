"""Recognises a hazard of hers in prose: its name in bold, then the test that avoids it and what failing brings."""

import re
from dataclasses import replace
from typing import NamedTuple

from coreclue.model.amounts import die_plus
from coreclue.model.deck import Hazard
from coreclue.model.effect import Action
from coreclue.model.names import tidy
from coreclue.mystery.parse.blocks import Piece
from coreclue.mystery.parse.meanings import Marked, Meaning
from coreclue.mystery.parse.text import BOLD, Text

_NAME = re.compile(r"Hazard: (.+?)\.?", re.S)
_OPENING = re.compile(r"\bAvoided\swith\b")
_RULES = re.compile(
    r"Avoided\swith\s(?P<ability>[^.]{1,200}?)\sat\sDifficulty\s(?P<difficulty>[1-9]\d?)\.\sFailing\s"
    r"(?:does\sa\sdie\sof\sdamage(?:,?\s(?P<sign>plus|minus)\s(?P<by>\d{1,2}))?"
    r'|deals\s["“](?P<minor>.{1,200}?)["”]\s\(Minor\)\sor\s["“](?P<major>.{1,200}?)["”]\s\(Major\))\.\s?',
    re.S,
)
_FAULT = (
    "word it like “Avoided with Athletics at Difficulty 4.” and then “Failing does a die of damage, plus 1.”"
    ' or “Failing deals "Nicked" (Minor) or "Stabbed" (Major).”'
)


class ProseHazard(NamedTuple):
    line: int
    hazard: Hazard
    # What is wrong with it, and the fix.
    fault: str = ""


def hazard_title(text: Text) -> re.Match[str] | None:
    """The bold "Hazard: Weir." that opens it. Its one group is the name."""
    if not text.plain.startswith("Hazard: "):
        return None
    bold = next((n for n, style in enumerate(text.styles) if not style & BOLD), len(text.plain))
    return _NAME.fullmatch(text.plain, 0, bold)


def find_hazards(pieces: list[Piece]) -> tuple[list[ProseHazard], list[Piece]]:
    """The hazards, and the pieces without their rules. A name and its notes stay, for her to read and tap."""
    hazards, left = [], []
    for piece in pieces:
        text = piece.text
        if piece.prose and (title := hazard_title(text)):
            name, end = tidy(title[1]), title.end()
            if found := _RULES.search(text.live, end):
                rest = text.without([found.span()]).strip()
                hazards.append(ProseHazard(piece.line, _hazard(name, found, rest[end:].flat)))
                # Its name may have an ability in it, which in bold would make a clue.
                piece = replace(
                    piece, text=replace(rest, marked=(Marked(0, end, Meaning("prose")), *rest.marked))
                )
            elif _OPENING.search(text.live, end):
                hazards.append(ProseHazard(piece.line, Hazard(name, ""), _FAULT))
        left.append(piece)
    return hazards, left


def _hazard(name: str, rules: re.Match[str], notes: str) -> Hazard:
    hazard = Hazard(name, tidy(rules["ability"]), int(rules["difficulty"]), notes=notes)
    if rules["minor"]:
        return hazard.but(minor=tidy(rules["minor"]), major=tidy(rules["major"]))
    by = int(rules["by"] or 0)
    return hazard.but(do=(Action(damage=die_plus(-by if rules["sign"] == "minus" else by)),))
