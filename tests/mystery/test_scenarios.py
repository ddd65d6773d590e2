"""Whole scenarios and small files, in many styles, against their answer keys."""

import shutil

import pytest

from coreclue.content.rulesets import load_ruleset
from coreclue.model.errors import BadInput
from coreclue.mystery.load import likely_ruleset, load_mystery
from tests.mystery.marking import Marks
from tests.mystery.notes import FIXTURES, RULES, checked, found, titles

SCENARIOS = FIXTURES.parent / "scenarios"
SMALL = [file for file in sorted((FIXTURES.parent / "small-notes").iterdir()) if ".key" not in file.suffixes]
AT_LEAST = {
    "scenes": 1,
    "links": 0.95,
    "clues": 0.98,
    "core clues": 0.98,
    "tests": 0.98,
    "foes": 0.85,
    "people": 0.95,
    "handouts": 1,
    "verdicts": 1,
}


@pytest.mark.parametrize("suffix", [".md", ".txt"])
def test_scenarios_are_read_as_their_keys_say(suffix):
    marks = Marks(sorted(SCENARIOS.glob(f"*{suffix}")))
    assert marks.wanted["clues"] > 30
    assert [kind for kind, share in AT_LEAST.items() if marks.right[kind] < share * marks.wanted[kind]] == []
    assert [kind for kind, count in marks.invented.items() if count > 0.02 * marks.wanted[kind]] == []


@pytest.mark.parametrize("file", SMALL, ids=lambda file: file.name)
def test_a_small_file_is_read_exactly(file):
    marks = Marks([file])
    assert (+marks.right, +marks.invented) == (+marks.wanted, {})


@pytest.mark.parametrize(
    ("name", "game"),
    [
        ("harbour", "spy"),
        ("salt-bell", "mythos"),
        ("glasshouse", "quickshock"),
        ("dry-county", "one-2-one"),
        ("quiet-cargo", "space-opera"),
        ("thursday-notes", "standard"),
    ],
)
def test_the_game_is_guessed_from_a_scenarios_words(name, game):
    assert likely_ruleset(SCENARIOS / f"{name}.md") == game


def test_a_foe_whose_cards_are_in_no_deck_can_still_be_fought():
    mystery = load_mystery(SCENARIOS / "wax-understudy.md", load_ruleset("quickshock")).mystery
    assert mystery.deck.card(mystery.deck.foes["The Claque"].minor).title == "Boxed Ears"
    assert {doubt.severity for doubt in mystery.doubts if doubt.code == "unknown-card"} == {"advice"}


@pytest.mark.parametrize(
    ("name", "scenes", "clues", "links"),
    [
        ("table-without-header.docx", 2, 3, 1),
        ("table-with-title-row.docx", 2, 1, 1),
        ("folder-with-odt", 3, 2, 2),
        ("../documents/saved-as.html", 2, 1, 1),
        ("links-in-prose.md", 6, 6, 6),
    ],
)
def test_nothing_in_a_file_is_dropped(name, scenes, clues, links):
    mystery = load_mystery(FIXTURES / name, RULES).mystery
    counts = len(mystery.scenes), len(mystery.clues), sum(len(scene.leads_to) for scene in mystery.scenes)
    assert (counts, checked(mystery).verdict) == ((scenes, clues, links), "solvable")


def test_cards_in_a_word_file_and_a_picture_inside_markdown_are_kept():
    assert list(
        load_mystery(FIXTURES / "toml-block.docx", load_ruleset("quickshock")).mystery.deck.hazards
    ) == ["Cold Water"]
    loaded = load_mystery(FIXTURES / "inline-picture.md", RULES)
    assert [loaded.images[handout.image][:4] for handout in loaded.mystery.handouts] == [b"\x89PNG"]


def test_her_callout_is_not_shared_with_the_handout_above_it():
    (handout,) = load_mystery(FIXTURES / "secret-in-handout.md", RULES).mystery.handouts
    assert handout.text == "Meet me at the gates."


def test_a_document_beside_her_notes_is_named_and_not_read(tmp_path):
    shutil.copy(FIXTURES / "lock-keeper.md", tmp_path)
    (tmp_path / "rules.pdf").write_bytes(b"%PDF")
    (finding,) = found(checked(load_mystery(tmp_path, RULES).mystery), "left-out")
    assert '"rules.pdf" was not read' in finding.message


def test_pages_pick_part_of_a_pdf_and_of_nothing_else():
    whole, part = (load_mystery(FIXTURES / "harbour.pdf", RULES, pages).mystery for pages in (None, "1-3"))
    assert (titles(part)[0], part.printed) == ("A Call from the Ferry", "harbour.pdf")
    assert len(part.scenes) < len(whole.scenes)
    assert [finding.edits for finding in checked(part).findings if finding.edits] == []
    with pytest.raises(BadInput, match="Only a PDF"):
        load_mystery(FIXTURES / "lock-keeper.md", RULES, "1-2")
