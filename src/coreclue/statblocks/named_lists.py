"""A sheet's named lists as text, and back: "Aunt May; Tom (lost)"."""

import re

from coreclue.model.character import Sheet
from coreclue.model.names import find, tidy
from coreclue.model.ruleset import Ruleset
from coreclue.rules.lists import MOST_ENTRIES

_LOST = " (lost)"
_LONGEST = 200


def entries(sheet: Sheet) -> dict[str, list[str]]:
    """By the name of each list that has any, its entries with those that are lost marked."""
    return {
        name: [*sheet.lists.get(name, ()), *(each + _LOST for each in sheet.lost.get(name, ()))]
        for name in sheet.lists | sheet.lost
    }


def with_list(sheet: Sheet, label: str, text: str, ruleset: Ruleset) -> Sheet | None:
    """The sheet with these entries added. None if the game has no such list, or the text is too long to be one."""
    name = find(label, ruleset.lists)
    # An entry may hold a comma, so commas part them only where nothing else does.
    parts = re.split(r"[;\n]" if re.search(r"[;\n]", text) else r",(?![^()]{0,200}\))", text) if name else []
    found = [entry for part in parts if (entry := tidy(part).lstrip("-•* "))]
    if not name or len(found) > MOST_ENTRIES or any(len(entry) > _LONGEST for entry in found):
        return None
    held = dict.fromkeys((*sheet.lists.get(name, ()), *(each for each in found if not each.endswith(_LOST))))
    lost = (*sheet.lost.get(name, ()), *(each.removesuffix(_LOST) for each in found if each.endswith(_LOST)))
    return sheet.but(
        lists=sheet.lists | ({name: tuple(held)} if held else {}),
        lost=sheet.lost | ({name: lost} if lost else {}),
    )


def from_description(sheet: Sheet, ruleset: Ruleset) -> Sheet:
    """Moves each line of the description that is labelled as a list onto that list."""
    kept = []
    for line in sheet.description.split("\n"):
        label, _, text = line.partition(":")
        if text.strip() and (listed := with_list(sheet, label, text.rstrip("."), ruleset)):
            sheet = listed
        else:
            kept.append(line)
    return sheet.but(description="\n".join(kept))
