"""Reads a stat block's fields into a QuickShock foe: three Difficulties, a Toll and two cards."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from coreclue.model.deck import Adjustment, Foe
from coreclue.model.effect import DeckName
from coreclue.model.names import find, listed, shortened
from coreclue.model.ruleset import Ruleset
from coreclue.statblocks.fields import Field
from coreclue.statblocks.lines import is_title
from coreclue.statblocks.sheet import Problem

FIGURES = ("escape", "other", "kill", "toll")

# "Nicked (minor), Stabbed (major)".
_GRADED = re.compile(r"([^,;/()]{1,60})\((minor|major)\)", re.I)
_FIGURE = re.compile(r"\b(escape|other|kill):? (\d{1,2})\b", re.I)
_ADJUSTMENT = re.compile(r"([+-]\d{1,2}) (?:if |when )?(.+)")


class Profile(NamedTuple):
    # Its cards are titles as she wrote them.
    foe: Foe
    deck: DeckName
    # A grave problem leaves the foe unusable. Its words follow the foe's name.
    problems: list[Problem]


def is_profile(fields: Sequence[Field]) -> bool:
    """Whether the fields are a QuickShock foe's."""
    stated = [each.value for each in fields if each.key == "difficulty" and each.value]
    dealt = any(
        each.key in ("injuries", "cards") and ("/" in each.value or _GRADED.match(each.value))
        for each in fields
    )
    toll = any(each.key == "toll" and each.value[:1].isdigit() for each in fields)
    # A rulebook's table or template has such labels too, but not a rank or figures under them.
    ranked = any(is_title(value) and "Difficult" not in value for value in stated) and (dealt or toll)
    return ranked or len(_FIGURE.findall(" ".join(stated))) >= (1 if dealt or toll else 2)


def read_profile(name: str, fields: Sequence[Field], ruleset: Ruleset) -> Profile:
    """A rank such as "Superior" gives whichever figures are not written, from the ruleset's table."""
    first = {each.key: each for each in reversed(fields) if each.key}
    stated = " ".join(each.value for each in fields if each.key == "difficulty")
    rank = re.split(r"[(,;]|\b(?i:escape|other|kill)\b", stated)[0].strip(" .")
    table = ruleset.quickshock.challenge_tables.get(ruleset.switches.challenge_table, {})
    figures = dict(zip(FIGURES, table.get(find(rank, table) or "", ()), strict=False))
    figures |= {word.lower(): int(number) for word, number in reversed(_FIGURE.findall(stated))}
    line, problems, held = (
        first["difficulty"].line,
        [],
        ["name", "numbers", "difficulty", "injuries", "cards"],
    )
    if missing := [word.title() for word in FIGURES[:3] if word not in figures]:
        fix = 'Write its Difficulty as "Escape 3, Other 4, Kill 6".'
        problems.append(Problem(line, f"has no number for {listed(missing)}. {fix}", grave=True))
    if toll := first.get("toll"):
        if number := re.match(r"\d{1,2}\b|(?i:none)", toll.value):
            figures["toll"] = int(number[0]) if number[0].isdecimal() else 0
        if number and number[0] == toll.value.rstrip("."):
            held.append("toll")
        else:
            problems.append(
                Problem(
                    line, f'has a Toll of "{shortened(toll.value, 40)}", read as {figures.get("toll", 0)}.'
                )
            )
    dealt = [each for each in fields if each.key in ("injuries", "cards") and each.value]
    cards = _titles(dealt) or list(ruleset.quickshock.default_cards)
    if len(cards) != 2 or not all(cards):
        fix = 'Write them as "Injuries, Minor and Major: Nicked/Stabbed".'
        problems.append(Problem(line, f"needs two cards. {fix}", grave=True))
    elif not dealt:
        problems.append(Problem(line, f"names no cards, so it deals {listed(cards)}."))
    adjustments, all_read = _adjustments(first["adjustments"].value if "adjustments" in first else "")
    held += ["adjustments"] if all_read else []
    once = (
        "numbers",
        "toll",
        "adjustments",
        *(() if len(dealt) == 2 and "/" not in dealt[0].value else ("injuries",)),
    )
    notes = [
        f.whole
        for f in fields
        if f.value and (f.key not in held or (f.key in once and f is not first[f.key]))
    ]
    escape, other, kill, cost = (figures.get(figure, 0) for figure in FIGURES)
    minor, major, *_ = (*cards, "", "")
    foe = Foe(name, escape, other, kill, cost, minor, major, rank=rank).but(
        numbers=first["numbers"].value if "numbers" in first else "",
        adjustments=adjustments,
        absentees_matter=not any(re.search("(?i)full strength do(?:es)? not apply", f.value) for f in fields),
        notes="\n".join(notes),
    )
    return Profile(foe, "shock" if dealt and "shock" in dealt[0].label.lower() else "injury", problems)


def _titles(dealt: list[Field]) -> list[str]:
    single = {each.label.lower()[:5]: each.value for each in dealt}
    single |= {degree.lower(): title for each in dealt for title, degree in _GRADED.findall(each.value)}
    both = {"minor", "major"} <= single.keys()
    titles = [single["minor"], single["major"]] if both else dealt[0].value.split("/") if dealt else []
    return [title.strip(' ."“”') for title in titles]


def _adjustments(text: str) -> tuple[tuple[Adjustment, ...], bool]:
    """The adjustments, and whether they are all that the text says."""
    parts = [
        part.strip(" .")
        for part in re.split(r"[;,]? (?=[+-]\d+ (?:if|when|for|per)\b)|[;,] (?=[+-]\d)", text)
    ]
    found = [_ADJUSTMENT.fullmatch(part) for part in parts if part.strip("–—-").lower() not in ("", "none")]
    read = (Adjustment(f[2], int(f[1]), each=bool(re.match("(?i)for each|per ", f[2]))) for f in found if f)
    return tuple(read), all(found)
