"""What the wall shows."""

import msgspec
import pytest

from coreclue.table.pictures import show_picture
from coreclue.views.pictures import may_see
from coreclue.views.viewers import viewer_at
from coreclue.views.wall import RollView, ShownView, wall_view
from tests.sitting import Sitting
from tests.table.random_play import notes


@pytest.fixture
def game():
    game = Sitting(notes=notes("butler"))
    game.add("Ada", Athletics=6, Scuffling=4)
    return game


def wall(game):
    return wall_view(game.table.state)


def handout(game):
    return game.table.state.mystery.handouts[0].id


def test_a_handout_goes_up_without_its_title_and_undo_takes_it_down(game):
    game.do("put_up", handout=handout(game))
    assert wall(game).shown == ShownView("", "Burn the butler.", None)
    assert msgspec.json.encode(wall(game)).count(b"butler") == 1
    game.do("put_up")
    assert wall(game).shown is None
    game.do("undo")
    assert wall(game).shown.text == "Burn the butler."
    game.refused("put_up", "Ada", text="Hello")
    assert "one at a time" in game.refused("put_up", text="Fog", handout=handout(game))


def test_a_shared_handout_goes_up_as_she_cut_it_and_comes_down_when_it_turns_private(game):
    game.do("share", handout=handout(game), text="Burn it.")
    game.do("put_up", handout=handout(game))
    assert (wall(game).shown.card, wall(game).board.items[0].text) == ("item-all-1", "Burn it.")
    assert b"butler" not in msgspec.json.encode(wall(game))
    game.do("share", handout=handout(game), text="Burn it.", to="Ada")
    assert b"Burn" not in msgspec.json.encode(wall(game))
    assert "in private" in game.refused("put_up", handout=handout(game))
    assert "Not everyone" in game.refused("put_up", card="Burn it.")


def test_a_dropped_picture_goes_up_and_is_served_to_the_wall_only_if_everyone_gets_it(game):
    show_picture(game.table, b"for Ada", to="Ada")
    assert wall(game).shown is None
    show_picture(game.table, b"for all")
    assert wall(game).shown.card == "item-all-1"
    state = game.table.state
    assert [may_see(state, viewer_at("wall"), item.image) for item in state.case.board.values()] == [
        False,
        True,
    ]


def test_the_latest_roll_is_an_investigators_and_the_turn_order_has_no_unseen_foe(game):
    game.add_foe("Thug", {"Athletics": 4})
    game.do("test", who="Ada", ability="Athletics", difficulty=5, spend=2, dice=[4])
    game.do("test", who="Thug", ability="Athletics", difficulty=5, spend=0, dice=[1])
    assert wall(game).roll == RollView("Ada", "Athletics", (4,), 2, 0, "Success", True)
    game.do("start_fight", who=["Ada", "Thug"])
    game.do("edit_character", who="Thug", hidden=True)
    assert [each.name for each in wall(game).fight.order] == ["Ada"]
