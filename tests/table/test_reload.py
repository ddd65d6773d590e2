"""Saving her notes while the game is on."""

import os
from pathlib import Path

import pytest

from coreclue.campaigns.library import Library
from coreclue.campaigns.resuming import resume
from tests.documents.making import png

NOTES = """# Case

## The Dock
Scene Type: Introduction

- **Law** (Core, "The Inn"): The lease on the warehouse is a clumsy forgery.
- **Chemistry**: The stain on the floor is lamp oil.

## The Inn
Scene Type: Conclusion
"""


class Editing:
    def __init__(self, folder):
        self.path = folder / "notes.md"
        self.path.write_text(NOTES)
        self.library = Library(folder / "data")
        self.campaign = resume(self.library, self.path, None)
        self.do("add_character", name="Ada", abilities={"Law": 1})
        self.do("enter_scene", scene="The Dock")
        self.do("give_clue", who="Ada", clue=self.state.mystery.clues[0].id)

    @property
    def state(self):
        return self.campaign.table.state

    def do(self, do, **fields):
        assert self.campaign.table.do("gm", {"do": do} | fields)["ok"]

    def save(self, content):
        later = self.path.stat().st_mtime + 5
        self.path.write_bytes(content.encode() if isinstance(content, str) else content)
        os.utime(self.path, (later, later))
        notes = self.campaign.notes
        notes.take(self.campaign.table, notes.look(self.state))

    def found(self):
        return [clue.text for clue in self.state.mystery.clues if clue.id in self.state.case.found]


@pytest.fixture
def editing(tmp_path):
    editing = Editing(tmp_path)
    yield editing
    editing.library.close()


def test_what_was_found_survives_renaming_rewording_and_reordering(editing):
    lease, stain = (line for line in NOTES.splitlines() if line.startswith("-"))
    reworded = lease.replace("a clumsy", "an obvious")
    editing.save(
        NOTES.replace(f"{lease}\n{stain}", f"{stain}\n{reworded}").replace("The Dock", "Harbour Steps")
    )
    assert editing.found() == ["The lease on the warehouse is an obvious forgery."]
    assert editing.state.scene(editing.state.case.here[0]).title == "Harbour Steps"


def test_undo_takes_back_the_last_action_and_leaves_the_reload(editing):
    editing.save(NOTES.replace("lamp oil", "whale oil"))
    editing.do("undo")
    assert (editing.found(), editing.state.mystery.clues[1].text) == (
        [],
        "The stain on the floor is whale oil.",
    )


@pytest.mark.parametrize(("content", "why"), [(b"", "empty"), (bytes(range(256)) * 4, "not text")])
def test_a_broken_save_keeps_the_last_good_version_and_says_why(editing, content, why):
    good = editing.state.mystery
    editing.save(content)
    assert editing.state.mystery is good
    assert why in editing.campaign.notes.problem
    editing.save(NOTES)
    assert (editing.campaign.notes.problem, len(editing.found())) == (None, 1)


def test_saving_without_a_change_adds_nothing_to_the_log(editing):
    last = editing.campaign.table.history.last
    editing.save(NOTES)
    assert editing.campaign.table.history.last is last


def test_a_doubtful_match_waits_for_the_gm_even_across_a_restart(editing):
    editing.save(
        NOTES.replace(
            "The lease on the warehouse is a clumsy forgery.", "Somebody faked the warehouse papers."
        )
    )
    editing.campaign = editing.library.open(editing.campaign.id)
    (doubt,) = editing.campaign.notes.doubtful
    assert editing.found() == []
    editing.campaign.notes.confirm(editing.campaign.table, doubt.old_id, same=True)
    assert (editing.found(), editing.campaign.notes.doubtful) == (
        ["Somebody faked the warehouse papers."],
        [],
    )


def test_the_next_case_keeps_the_party_and_undo_returns_to_the_last(editing, tmp_path):
    (tmp_path / "next.md").write_text("# Next\n\n## Attic\n\nDust.\n")
    editing.campaign.next_case(tmp_path / "next.md", editing.campaign.read_case(tmp_path / "next.md"))
    assert (editing.state.mystery.title, editing.state.party[0].name, editing.state.case.found) == (
        "Next",
        "Ada",
        {},
    )
    editing.do("undo")
    assert (len(editing.found()), editing.campaign.notes.path) == (1, editing.path)


REWORDED = NOTES.replace("a clumsy", "an obvious")
LEASE = next(line for line in REWORDED.splitlines(keepends=True) if "lease" in line)


@pytest.mark.parametrize(
    "back", [REWORDED, REWORDED.replace(LEASE, "") + LEASE], ids=["in place", "elsewhere"]
)
def test_a_found_clue_outlives_saves_in_which_it_is_missing(editing, back):
    editing.save(REWORDED)
    for stain in ("lamp oil", "whale oil", "seal oil"):
        editing.save(REWORDED.replace(LEASE, "").replace("lamp oil", stain))
        assert editing.found() == []
    editing.campaign = editing.library.open(editing.campaign.id)
    editing.save(back)
    assert editing.found() == ["The lease on the warehouse is an obvious forgery."]
    assert (editing.state.mystery.missing, editing.campaign.notes.doubtful) == (None, [])


def test_a_renamed_scene_and_a_reworded_handout_outlive_a_half_saved_file(editing):
    handout = "\n> [!handout] The Note\n> Meet me by the {} at midnight, and come alone.\n\n## The Inn"
    editing.save(NOTES.replace("\n## The Inn", handout.format("steps")))
    (first,) = editing.state.mystery.handouts
    renamed = NOTES.replace("The Dock", "Harbour Steps").replace("\n## The Inn", handout.format("crane"))
    for text in (renamed, "# Case\n\nIt was", renamed):
        editing.save(text)
    assert editing.state.scene(editing.state.case.here[0]).title == "Harbour Steps"
    assert (len(editing.found()), editing.state.mystery.handouts[0].id) == (1, first.id)


def test_a_clue_that_comes_back_in_other_words_is_asked_about(editing):
    editing.save(REWORDED.replace(LEASE, ""))
    editing.save(
        REWORDED.replace("The lease on the warehouse is an obvious forgery.", "Somebody faked the papers.")
    )
    (doubt,) = editing.campaign.notes.doubtful
    editing.campaign.notes.confirm(editing.campaign.table, doubt.old_id, same=True)
    editing.save(editing.path.read_text().replace("lamp", "whale"))
    assert (editing.found(), editing.state.mystery.missing) == (["Somebody faked the papers."], None)


@pytest.mark.parametrize("held", ["notes.md", "map.png"])
def test_a_save_that_another_program_has_locked_is_read_once_it_lets_go(editing, monkeypatch, held):
    editing.path.with_name("map.png").write_bytes(png())
    notes, real_open = editing.campaign.notes, Path.open

    def locked(path, mode="r", *more, **named):
        if path.name == held and mode == "rb":
            raise PermissionError(13, "The file is being used by another process")
        return real_open(path, mode, *more, **named)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", locked)
        editing.save(NOTES + "\n![The harbour](map.png)\n")
        assert notes.look(editing.state) is None
    loaded = notes.look(editing.state)
    notes.take(editing.campaign.table, loaded)
    assert (len(loaded.images), notes.problem, notes.look(editing.state)) == (1, None, None)
