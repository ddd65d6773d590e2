"""Writes characters as a spreadsheet that can be imported again. No text in it can become a formula."""

import csv
import io
from collections.abc import Iterable, Sequence

from coreclue.exchange.cells import FIELDS, RISKY
from coreclue.exchange.facts import weapons
from coreclue.exchange.possessions import written
from coreclue.model.character import Character
from coreclue.model.errors import BadInput
from coreclue.model.names import alphabetical, fold
from coreclue.model.ruleset import Ruleset
from coreclue.rules.fights.arms import armor_text
from coreclue.statblocks.named_lists import entries

Rows = list[list[str | int]]


def roster_rows(characters: Sequence[Character], ruleset: Ruleset, secrets: bool) -> Rows:
    """A row for each character. Without `secrets`, the GM's notes stay behind. The caller leaves out secret counters."""
    if not characters:
        raise BadInput("There are no characters to export yet.")
    fields = [_fields(character, ruleset, secrets) for character in characters]
    labels = [
        label
        for label, field in FIELDS.items()
        if field == "hit_threshold" or any(each[field] != "" for each in fields)
    ]
    names = {fold(ability): ability for each in characters for ability in each.ratings}
    abilities = sorted(
        names.values(), key=lambda name: (not ruleset.ability(name).investigative, alphabetical(name))
    )
    named = [
        each.defenses | {name: _list(held) for name, held in entries(each).items()} for each in characters
    ]
    more = list(dict.fromkeys(name for each in named for name in each))
    return [
        ["Name", *labels[:1], *abilities, *more, *labels[1:]],
        *(
            [
                c.name,
                own["kind"],
                *(_rating(c, a) for a in abilities),
                *(rest.get(name, "") for name in more),
                *(own[FIELDS[n]] for n in labels[1:]),
            ]
            for c, own, rest in zip(characters, fields, named, strict=True)
        ),
    ]


def _fields(character: Character, ruleset: Ruleset, secrets: bool) -> dict[str, str | int]:
    cards = (f"{card.kind}: {card.title}" for _, card in character.hand)
    return {
        "kind": "foe" if character.foe else "pc",
        "drive": character.drive,
        "description": character.description,
        "templates": _list(character.templates),
        "hit_threshold": "" if character.hit_threshold is None else character.hit_threshold,
        "armor": armor_text(character) if character.armor_against else character.armor or "",
        "weapons": _list(weapons(character, "-")),
        "starting_cards": _list(cards),
        "pushes": character.pushes if ruleset.switches.pushes and not character.foe else "",
        "minor": "yes" if character.minor else "",
        "alertness": character.alertness or "",
        "stealth": character.stealth or "",
        "attack_bonus": "" if character.attack_bonus is None else character.attack_bonus,
        "attacks": "" if character.attacks == 1 else character.attacks,
        "pattern": "; ".join(map(str, character.pattern)),
        "counters": _list(f"{name} {level}" for name, level in character.counters.items()),
        "items": _list(map(written, character.items)),
        "notes": character.notes if secrets else "",
    }


def _list(items: Iterable[str]) -> str:
    """Joins items with semicolons. A lone item with a comma ends in one, so that it is not split."""
    text = "; ".join(item.replace(";", ",") for item in items)
    return text + ";" * ("," in text and ";" not in text)


def _rating(character: Character, ability: str) -> str | int:
    """A rating, with any pool as "8 (pool 6)": a spreadsheet would turn "6/8" into a date."""
    own = next((name for name in character.ratings if fold(name) == fold(ability)), None)
    if own is None:
        return ""
    rating = character.ratings[own]
    pool, within = character.pools.get(own, rating), _list(character.specialities.get(own, ()))
    if any(map(str.isdigit, within)):
        within = within.removesuffix(";") + ";"
    extras = (f" (pool {pool})" if pool != rating else "") + (f" ({within})" if within else "")
    return f"{rating}{extras}" if extras else rating


def as_csv(rows: Rows) -> bytes:
    out = io.StringIO()
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [f"'{cell}" if isinstance(cell, str) and RISKY.match(cell) else cell for cell in row] for row in rows
    )
    # Excel takes a file for UTF-8 only if it has the mark.
    return out.getvalue().encode("utf-8-sig")


def as_xlsx(rows: Rows) -> bytes:
    import xlsxwriter

    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Roster")
        # Text cells, so that editing one does not turn it into a formula either.
        heading, text = (
            book.add_format({"bold": True, "num_format": "@"}),
            book.add_format({"num_format": "@"}),
        )
        for line, row in enumerate(rows):
            for column, cell in enumerate(row):
                if isinstance(cell, int):
                    sheet.write_number(line, column, cell)
                elif cell:
                    # The writer takes this shape for markup of its own.
                    plain = f"{cell} " if cell.startswith("<r>") and cell.endswith("</r>") else cell
                    sheet.write_string(line, column, plain, text if line and column else heading)
        sheet.freeze_panes(1, 1)
        sheet.autofit()
    return out.getvalue()
