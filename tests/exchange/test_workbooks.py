import csv
import io
from datetime import date

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from coreclue.content.rulesets import load_ruleset
from coreclue.exchange.roster_out import as_csv, as_xlsx, roster_rows
from coreclue.model.character import Character, Sheet
from coreclue.model.errors import BadInput
from coreclue.model.ruleset import Template
from tests.exchange.bringing import IMPORTS, ods, ods_row, read, sheets, unzipped, zipped

ROWS = [["Ability", "Ada", "Bo"], ["Law", 2, 0], ["Health", "6/8", 7]]
PARTY = [Sheet("Ada", {"Law": 2, "Health": 8}, {"Health": 6}), Sheet("Bo", {"Health": 7})]
RULES = load_ruleset()


def xlsx(*tables, more=lambda book, sheet: None):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True, "default_date_format": "d-mmm"}) as book:
        for rows in tables:
            sheet = book.add_worksheet()
            for line, row in enumerate(rows, 2):
                sheet.write_row(line, 1, row)
        more(book, sheet)
    return out.getvalue()


def edited(old, new):
    members = unzipped(xlsx(ROWS))
    return zipped({name: content.replace(old, new) for name, content in members.items()})


@pytest.mark.parametrize("rows", [ROWS, list(zip(*ROWS, strict=True))])
def test_xlsx_and_ods_read_either_way_round(rows):
    # LibreOffice pads a sheet with a million empty rows.
    padded = "".join(ods_row(*row) for row in rows) + ods_row(repeats=1_048_000)
    assert sheets(read({"party.xlsx": xlsx(rows)})) == sheets(read({"party.ods": ods(padded)})) == PARTY


def test_a_sheet_with_no_ratings_is_named_in_a_warning():
    result = read({"party.xlsx": xlsx([["Snacks", "Kim"]], ROWS)})
    assert (sheets(result), result.warnings) == (
        PARTY,
        ['party.xlsx, sheet "Sheet1": it has no ratings, and is left out.'],
    )


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: xlsx([*ROWS, ["Stability", date(2020, 6, 8), 5]]), "line 6, column 3: .* into a date"),
        (lambda: edited(b"<v>7</v>", b"<f>3+4</f>"), "line 5, column 4: this formula has no saved result"),
        (lambda: xlsx(ROWS, more=lambda _, sheet: sheet.write(1_048_575, 16_383, 1)), "too large"),
        (lambda: ods(ods_row("Law", 1, repeats=900_000_000)), "too large"),
        (lambda: ods(ods_row('<text:s text:c="2000000000"/>')), "too large"),
        (lambda: edited(b"<sheetData>", b"<sheetData>" + b" " * 21_000_000), "too large once unpacked"),
        (lambda: zipped(unzipped(xlsx(ROWS)) | {"../outside": ""}), "names a path outside itself"),
        (lambda: xlsx(ROWS)[:-40], "damaged"),
    ],
)
def test_a_workbook_that_would_be_misread_or_would_blow_up_is_refused(make, message):
    with pytest.raises(BadInput, match=f"party.xlsx.*{message}"):
        read({"party.xlsx": make()})


NAMES = st.sampled_from(
    ["Ada", "=1+1", "-Bo", "@Cy", "'Dee", "Total", "007", "Zoë, Jr.", "Law", "Name", '李; "Li"', "Notes"]
)
WORDS = st.sampled_from(["", "none", '=HYPERLINK("x")', "+1", "two\nlines", "'=x", "a,b;c\td", "**12**", "="])
SHEETS = st.builds(
    Sheet,
    NAMES,
    st.dictionaries(st.sampled_from(["Law", "Firearms", "Eel Lore", "=Odd"]), st.integers(1, 1000)).map(
        lambda r: r | {"Health": 8}
    ),
    pools=st.sampled_from([{}, {"Health": -3}, {"Health": 11}]),
    hit_threshold=st.none() | st.integers(1, 6),
    armor=st.sampled_from([0, 2, "light"]),
    weapons=st.dictionaries(st.sampled_from(["Knife", "bite, or claw", ".38"]), st.integers(-2, 4)),
    specialities=st.sampled_from([{}, {"Health": ("Latin", "Urdu")}, {"Health": ("Ju 52",)}]),
    minor=st.booleans(),
    description=WORDS,
    notes=WORDS,
    drive=WORDS,
    pattern=st.sampled_from([(), (2,), (3, 0)]),
    attack_bonus=st.none() | st.integers(-1, 2),
    stealth=st.integers(-3, 3),
    alertness=st.integers(-3, 3),
    attacks=st.integers(1, 3),
    templates=st.sampled_from([(), ("Priest",), ("Pilot, retired", "Medic")]),
)


def cast(written):
    fields = Sheet.__struct_fields__
    return [
        Character(id="", foe=n % 2 == 1, **{f: getattr(sheet, f) for f in fields})
        for n, sheet in enumerate(written)
    ]


@settings(max_examples=120)
@given(st.lists(SHEETS, min_size=1, max_size=4, unique_by=lambda sheet: sheet.name))
def test_an_exported_roster_imports_as_the_same_characters_and_holds_no_formula(written):
    rows = roster_rows(cast(written), RULES, secrets=True)
    text, book = as_csv(rows), as_xlsx(rows)
    rules = RULES.but(templates=dict.fromkeys(("Priest", "Pilot, retired", "Medic"), Template("occupation")))
    for result in (read({"cast.csv": text}, rules), read({"cast.xlsx": book}, rules)):
        assert sheets(result) == written
        assert [each.foe for each in result.characters] == [each.foe for each in cast(written)]
    cells = csv.reader(io.StringIO(text.decode("utf-8-sig")), quoting=csv.QUOTE_NONNUMERIC)
    assert not [
        cell for row in cells for cell in row if isinstance(cell, str) and cell.startswith(tuple("=+-@"))
    ]
    assert b"<f>" not in unzipped(book)["xl/worksheets/sheet1.xml"]


def test_an_error_on_a_hidden_sheet_does_not_stop_the_visible_one():
    members = unzipped((IMPORTS / "hidden-sheet-error.xlsx").read_bytes())
    assert sheets(read({"party.xlsx": zipped(members)}))[0].ratings
    members["xl/workbook.xml"] = members["xl/workbook.xml"].replace(b'state="hidden"', b"")
    with pytest.raises(BadInput, match="this formula gives an error"):
        read({"party.xlsx": zipped(members)})
