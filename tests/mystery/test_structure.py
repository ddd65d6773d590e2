"""Adding, renaming, moving, typing and linking scenes by changing her text."""

from pathlib import Path

import pytest

from coreclue.model.errors import BadInput
from coreclue.mystery.edit.changes import changed, difference
from coreclue.mystery.edit.structure import Outline
from coreclue.mystery.load import parse_mystery
from tests.mystery.notes import FIXTURES, LOCK_KEEPER, RULES, alarms, checked, read, titles

SCENARIOS = FIXTURES.parent / "scenarios"
NOTES = """# Case

## The Yard
**Scene Type:** Introduction | **Lead-Outs:** The Mill, The Mill Pond

The mill is dark. Law (Core, "The Mill") shows a deed.

## The Mill
Lead-In: The Yard

### Upstairs
Dust.

## The Mill Pond
Scene Type: Conclusion

## Cast
Nobody.
"""


def parse(files):
    return parse_mystery(files, RULES)


def do(mystery, action, scene, *arguments):
    return parse(changed(mystery.files, getattr(Outline(mystery, parse), action)(scene, *arguments)))


def links(mystery):
    order = [scene.id for scene in mystery.scenes]
    return [{order.index(id) for id in scene.leads_to} for scene in mystery.scenes]


def test_a_rename_follows_its_links_and_leaves_the_story_and_other_titles_alone():
    mystery = read(NOTES)
    text = do(mystery, "rename", mystery.scenes[1].id, "Weir House").files[0].text
    assert text == NOTES.replace("## The Mill\n", "## Weir House\n").replace(
        "The Mill,", "Weir House,"
    ).replace('"The Mill"', '"Weir House"')


@pytest.mark.parametrize(
    "file",
    [SCENARIOS / "glasshouse.md", SCENARIOS / "lost-property.md", FIXTURES / "links-in-prose.md"],
    ids=lambda f: Path(f).name,
)
def test_no_link_is_lost_in_a_rename(file):
    mystery = read(file.read_text(encoding="utf-8"))
    for place in (1, 4):
        renamed = do(mystery, "rename", mystery.scenes[place].id, "Zebra Crossing")
        assert titles(renamed)[place] == "Zebra Crossing"
        assert all(before <= now for before, now in zip(links(mystery), links(renamed), strict=True))


@pytest.mark.parametrize("title", ["", "the yard", "Lead-Outs: x"])
def test_a_title_that_is_empty_taken_or_a_field_is_refused(title):
    mystery = read(NOTES)
    with pytest.raises(BadInput, match=r"title|already"):
        do(mystery, "rename", mystery.scenes[1].id, title)


def test_a_scene_is_added_and_moved_with_all_that_is_beneath_it():
    mystery = read(NOTES)
    added = do(mystery, "add", "The Weir")
    assert (titles(added)[-1], added.files[0].text.endswith("## Cast\nNobody.\n")) == ("The Weir", True)
    moved = do(added, "move", added.scenes[1].id, "")
    assert titles(moved) == ["The Yard", "The Mill Pond", "The Weir", "The Mill"]
    assert moved.scenes[3].notes[-1].spans[0].text == "Dust."
    assert do(moved, "move", moved.scenes[3].id, moved.scenes[1].id).files == added.files


def test_a_type_is_set_where_it_is_written_or_under_the_heading():
    mystery = read(NOTES)
    for scene in mystery.scenes:
        mystery = do(mystery, "set_types", scene.id, ["hazard", "core"])
    assert {scene.types for scene in mystery.scenes} == {("hazard", "core")}
    assert links(mystery) == links(read(NOTES))


def test_a_link_is_written_at_both_ends_and_taken_away_again():
    mystery = read(LOCK_KEEPER)
    first, last = mystery.scenes[0], mystery.scenes[-1]
    linked = do(mystery, "set_links", first.id, [*first.leads_to, last.id])
    assert last.id in linked.scenes[0].leads_to
    assert alarms(checked(linked)) == alarms(checked(mystery))
    assert links(do(linked, "set_links", first.id, first.leads_to)) == links(mystery)


def test_a_link_that_a_clue_makes_is_not_taken_away_in_silence():
    mystery = read(NOTES)
    with pytest.raises(BadInput, match='still leads to "The Mill"'):
        do(mystery, "set_links", mystery.scenes[0].id, [mystery.scenes[2].id])


@pytest.mark.parametrize("new", ["a\nb\nc\n", "a\nx\nb", "", "b", "a\nb\n\n", "x\na\nb y\n"])
@pytest.mark.parametrize("old", ["a\nb", "a\nb\n", ""])
def test_a_difference_turns_one_text_into_the_other(old, new):
    assert changed(read(old).files, difference("notes.md", old, new))[0].text == new
