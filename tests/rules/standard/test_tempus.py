"""A foe's Tempus as its Hit Threshold, Preparedness and Medic, and its return with rest."""

import pytest

from tests.rules.standard.playing import result, table


def rogue(**abilities):
    game = table("time-travel")
    game.add("Ada", Chronal_Stability=10, Medic=4)
    game.add_foe("Rogue", {"Tempus": 10, "Health": 8} | abilities)
    return game


def sheet(game):
    return game.view()["foes"][0]["sheet"]


@pytest.mark.parametrize(("tempus", "athletics", "threshold"), [(8, 0, 4), (7, 0, 3), (7, 9, 3)])
def test_tempus_sets_a_foes_hit_threshold(tempus, athletics, threshold):
    assert sheet(rogue(Tempus=tempus, Athletics=athletics))["hit_threshold"] == threshold


def test_an_agents_chronal_stability_does_none_of_this():
    game = rogue()
    game.do("adjust", who="Ada", ability="Chronal Stability", by=-3)
    game.do("pass_time", days=2)
    assert game.view("Ada")["sheet"]["hit_threshold"] == 3
    assert game.pool("Ada", "Chronal Stability") == 7


@pytest.mark.parametrize(("own", "tempus"), [({}, 8), ({"Preparedness": 4}, 10)])
def test_tempus_pays_for_preparedness_that_it_lacks(own, tempus):
    game = rogue(**own)
    assert result(game.do("test", who="Rogue", ability="Preparedness", spend=2, dice=[2])) == (4, 4, True)
    assert game.pool("Rogue", "Tempus") == tempus


@pytest.mark.parametrize("ability", ["Medic", "Tempus"])
def test_tempus_heals_only_its_owner(ability):
    game = rogue()
    game.do("damage", who="Rogue", points=3)
    game.do("damage", who="Ada", points=3)
    assert [(each["ability"], each["patient"]) for each in sheet(game)["treatments"]] == [("Tempus", "Rogue")]
    game.refused("heal", who="Rogue", target="Ada", ability=ability, points=1)
    game.do("heal", who="Rogue", target="Rogue", ability=ability, points=2)
    assert (game.pool("Rogue", "Health"), game.pool("Rogue", "Tempus")) == (7, 8)


def test_eight_hours_rest_refill_it_and_the_gm_may_give_half_sooner():
    game = rogue()
    game.do("adjust", who="Rogue", ability="Tempus", by=-8)
    game.do("pass_time", hours=9, strenuous=True)
    game.do("pass_time", hours=7)
    assert game.pool("Rogue", "Tempus") == 2
    (rest,) = sheet(game)["moves"]["taps"]
    game.do(**rest["command"])
    assert game.pool("Rogue", "Tempus") == 6
    game.do("pass_time", hours=1)
    assert game.pool("Rogue", "Tempus") == 10
