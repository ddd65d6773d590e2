"""An investigator's write-up has her own name, and what is secret in it never reaches her player."""

import pytest

from coreclue.content.rulesets import load_ruleset
from coreclue.mystery.load import load_mystery
from tests.exchange.bringing import IMPORTS, fixture, read, sheets
from tests.mystery.notes import at_the_yard

FIGURES = "**Investigative**: Law 2, Streetwise 1\n**General**: Athletics 6, Health 8"


def in_notes(text):
    return [each.sheet for each in at_the_yard("", f"## Investigators\n\n{text}").investigators]


def imported(text):
    return sheets(read({"party.md": text}))


both = pytest.mark.parametrize("reader", [in_notes, imported])


@both
@pytest.mark.parametrize(
    "secret",
    [
        "\nSecret: She used poison.",
        " Secret: She used poison.",
        " (GM only: she used poison.)",
        "\n\n**Her dark secret:** She lies.\n\nShe used poison.",
        "\n\nFor the Keeper — she used poison.",
        "\n\n**GM Notes**\n\nShe used poison.",
        "\n\n> [!secret]\n> She used poison.",
        "\n\n#### GM notes\n\nShe used poison.",
        "\n\n#### GM notes\n\nDrive: poison",
        "\n\n#### Secrets\n\n##### Background\n\nShe used poison.",
        "\n\n### Secret\n\nShe used poison.",
        "\n\n#### What she has told nobody\n\nShe used poison.",
        "\n\n#### If Cornered\n\nShe uses poison.",
        '\n\n<section class="secret">\nShe used poison.\n</section>',
        "\n\n<!-- She used poison. -->",
        "\n\n| Secret | She used poison. |\n|-|-|",
    ],
)
@pytest.mark.parametrize("first", [True, False], ids=["before the figures", "after them"])
def test_a_secret_is_in_the_gms_notes_and_nowhere_else(reader, secret, first):
    body = f"{secret}\n\n{FIGURES}" if first else f"\n\n{FIGURES}\nDrive: Duty{secret}"
    (ada,) = reader(f"### Ada Quill\n\nA retired nurse.{body}")
    assert (ada.name, ada.description, len(ada.ratings)) == ("Ada Quill", "A retired nurse.", 4)
    assert ("poison" in ada.notes, "poison" in repr(ada.but(notes=""))) == (True, False)


@both
def test_a_secret_under_one_investigator_does_not_hide_or_rename_the_next(reader):
    text = "".join(
        f"### {name}\n\n#### Secret\n\nA spy.\n\n#### Background\n\nTall.\n\n#### Abilities\n\n{FIGURES}\n\n"
        for name in ("Private Hobbs", "The Lock Keeper")
    )
    assert [(s.name, s.description, s.notes) for s in reader(text)] == [
        ("Private Hobbs", "Tall.", "A spy."),
        ("The Lock Keeper", "Tall.", "A spy."),
    ]


@pytest.mark.parametrize("file", ["secret-line.md", "secret-heading.md", "abilities-heading.md"])
def test_the_same_notes_give_the_same_investigator_when_played_or_imported(file):
    mystery = load_mystery(IMPORTS / file, load_ruleset()).mystery
    (played,), (brought,) = mystery.investigators, read(fixture(file)).characters
    assert (played.sheet, mystery.foes, brought.foe) == (brought.sheet, (), False)
    assert (played.sheet.name, played.sheet.description) == ("Ada Quill", "A retired nurse.")
    assert ("poisoned" in played.sheet.notes) == file.startswith("secret")


@pytest.mark.parametrize("file", ["party-in-vault", "party-under-bold-headings.docx"])
def test_the_party_is_no_foe_wherever_its_heading_stands(file):
    mystery = load_mystery(IMPORTS / file, load_ruleset()).mystery
    assert [(p.sheet.name, p.sheet.description) for p in mystery.investigators] == [
        ("Ada Quill", "A retired nurse.")
    ]
    assert (mystery.foes, len(mystery.scenes)) == ((), 2)


def test_a_sheet_in_sections_and_tables_is_one_investigator():
    (sheet,) = sheets(read(fixture("markdown-sheet.md")))
    assert (sheet.name, sheet.description) == ("Philippa Roake", "Occupation: Insurance assessor")
    assert sheet.ratings == {
        "Law": 3,
        "Reassurance": 2,
        "Health": 7,
        "Driving": 5,
        "Stability": 9,
        "Athletics": 3,
    }
    assert "Law: Small print" in sheet.notes
