import pytest

from coreclue.model.mystery import Mystery
from coreclue.store.database import Database
from coreclue.store.log import MemoryLog
from coreclue.store.sql_log import SqlLog
from coreclue.table.table import Table
from tests.sitting import Sitting


@pytest.fixture(params=["memory", "sqlite"])
def game(request, tmp_path):
    database = Database(tmp_path / "store.sqlite")
    game = Sitting(log=MemoryLog() if request.param == "memory" else SqlLog(database, "one"))
    game.add("Ada", Athletics=500)
    yield game
    database.close()


def spend(game, points=1, **fields):
    return game.do("spend", who="Ada", ability="Athletics", points=points, **fields)


def test_undo_goes_back_as_far_as_she_likes_and_redo_returns_even_after_reopening(game):
    for _ in range(70):
        spend(game)
    for left in range(431, 501):
        game.table = Table(game.log) if left % 20 == 0 else game.table
        assert game.do("undo")["characters"]["Ada"]["pools"]["Athletics"] == left
    game.do("undo")
    assert game.refused("undo") == "There is nothing to undo."
    game.table = Table(game.log)
    for _ in range(71):
        game.do("redo")
    assert (game.pool("Ada", "Athletics"), game.refused("redo")) == (430, "There is nothing to redo.")


def test_acting_after_an_undo_ends_the_redo_but_a_note_does_not(game):
    spend(game)
    game.do("undo")
    game.do("write_note", seat="Ada", who="Ada", text="Hm")
    assert game.view()["redo"]["label"] == "Ada spends 1 Athletics, now 499."
    spend(game, 2)
    game.refused("redo")


def test_undo_is_refused_if_someone_has_acted_since(game):
    spend(game)
    shown = game.view()["undo"]["action"]
    spend(game, 2, seat="Ada")
    assert "Ada spends 2" in game.refused("undo", action=shown)


def test_a_resent_command_acts_once_and_gets_its_first_answer_even_once_undone(game):
    roll = {"who": "Ada", "ability": "Athletics", "spend": 1, "id": "a"}
    first = game.do("test", **roll)
    spend(game)
    assert game.do("test", **roll) == first
    game.do("undo", id="u")
    game.do("undo", id="u")
    game.do("undo")
    game.table = Table(game.log)
    assert (game.do("test", **roll), game.pool("Ada", "Athletics")) == (first, 500)


def test_ids_belong_to_their_seat(game):
    spend(game, id="1")
    spend(game, id="1", seat="Ada")
    assert game.pool("Ada", "Athletics") == 498


def test_the_log_is_paged_and_leaves_out_what_was_undone(game):
    for _ in range(60):
        spend(game)
        game.do("share", text="psst", to="Ada")
    game.do("undo")
    seat = game.seat("Ada")
    lines = [line.text for skip in (0, 50, 100) for line in game.table.older_lines(seat, skip)]
    assert (len(lines), lines[0], lines[-1]) == (
        120,
        "Ada spends 1 Athletics, now 440.",
        "Ada joins the case.",
    )
    assert game.view("Ada")["log"] == lines[:50]


def test_the_loser_of_a_race_catches_up_and_decides_again(game):
    rival = Table(game.log)
    spend(game, 499)
    reply = rival.do("gm", {"do": "spend", "who": "Ada", "ability": "Athletics", "points": 2})
    assert reply["message"] == "Ada has 1 Athletics left and cannot spend 2."


def label(game):
    return game.view()["undo"]["label"]


def test_undo_names_the_loading_of_a_case_and_not_the_foes_that_left(game):
    game.add_foe("Danny Oake")
    game.table.open_case(Mystery("The Attic"), {})
    assert label(game) == "Load the next case, The Attic"


def test_undo_names_what_she_overruled_and_not_the_objection_or_a_warning(game):
    game.do("set_condition", who="Ada", condition="unconscious")
    spend(game, force=True)
    assert label(game) == "Ada spends 1 Athletics, now 499."
    game.add("Ben", Knitting=2)
    assert label(game) == "Ben joins the case."


def test_undo_names_the_scene_and_not_who_came_round_as_the_last_one_ended(game):
    game.do("set_condition", who="Ada", condition="unconscious")
    game.do("enter_scene", scene="The Pier", improvise=True)
    assert label(game) == "Scene: The Pier."


def test_several_are_added_or_removed_as_one_action_or_not_at_all(game):
    game.add_foe("Rat", count=6)
    assert label(game) == "Add 6 characters"
    before = game.table.state.characters
    game.refused("remove_character", who=["Rat 1", "Nobody"])
    game.refused("remove_character", who=[])
    game.do("remove_character", who=["Ada", "Rat 2", "Rat 1", "Rat 2"])
    assert (label(game), len(game.table.state.characters)) == ("Remove Ada, Rat 1 and Rat 2", 4)
    game.do("undo")
    assert game.table.state.characters == before
