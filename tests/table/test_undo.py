import pytest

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
