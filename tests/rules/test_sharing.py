"""Sharing something again changes who holds it, and says so."""

import pytest

from tests.sitting import Sitting

NAMES = ("Ada", "Ben", "Cy")


@pytest.fixture
def game():
    game = Sitting(notes="# A case\n\n## The Pier\n\n- **Law** (Core): The deed is forged.\n")
    for name in NAMES:
        game.add(name, Law=1)
    game.do("give_clue", who="Ada", clue=game.clue("deed"))
    return game


def share(game, to, **fields):
    game.do("share", clue=game.clue("deed"), to=to, **fields)


def items(game, name):
    return game.view(name)["board"]["items"]


@pytest.mark.parametrize(
    ("readers", "only", "copies", "said"),
    [
        ([None, "Ada"], False, [["Ada"], [], []], "Only Ada has it now."),
        (["Ada", None], False, [[None], [None], [None]], "Everyone has it now."),
        (["Ada", "Ben", None], False, [[None], [None], [None]], "Everyone has it now."),
        (["Ada", "Ben"], False, [["Ada"], ["Ben"], []], "Only Ada and Ben have it now."),
        (["Ada", "Ben"], True, [[], ["Ben"], []], "Only Ben has it now."),
        (["Ada", "Ada"], False, [["Ada"], [], []], "Shared with Ada: The deed is forged."),
    ],
)
def test_nobody_is_left_with_two_copies_and_one_undo_puts_it_back(game, readers, only, copies, said):
    for to in readers:
        before = [items(game, name) for name in NAMES]
        share(game, to, only=only)
    assert [[item["to"] for item in items(game, name)] for name in NAMES] == copies
    assert game.view()["log"][0]["text"] == said
    assert game.view()["undo"]["label"].startswith(f"Shared with {readers[-1] or 'everyone'}")
    game.do("undo")
    assert [items(game, name) for name in NAMES] == before


def test_notes_follow_it_and_a_private_note_stays_private(game):
    share(game, "Ada")
    game.do("write_note", seat="Ada", who="Ada", on=items(game, "Ada")[0]["id"], text="Was it Ben?")
    share(game, None)
    assert [note["text"] for note in items(game, "Ada")[0]["notes"]] == ["Was it Ben?"]
    assert ("Was it" in game.sent("Ben"), "item-pc" in game.sent("Ben")) == (False, False)


def test_a_private_item_follows_its_reader_s_name(game):
    share(game, "Ada")
    assert items(game, None)[0]["to"] == "Ada"
    game.do("edit_character", who="Ada", name="Adele")
    assert items(game, None)[0]["to"] == "Adele"
    game.do("remove_character", who="Adele")
    assert items(game, None)[0]["to"] == "someone who has left"
