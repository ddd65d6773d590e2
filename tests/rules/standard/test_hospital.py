"""Time in hospital, eased pain, and what straining can bring on."""

import pytest

from coreclue.content.rulesets import load_ruleset
from tests.rules.standard.playing import cards, needs, result, table
from tests.sitting import Sitting


def stabilized(game):
    game.add("Ada", Athletics=4, Stability=4)
    game.add("Ben", Athletics=4, Medic=6, Shrink=4)
    game.do("enter_scene", scene="Alley", improvise=True)
    game.do("damage", who="Ada", points=16)
    game.do("answer", who="Ada", strain=2, dice=[6])
    game.do("heal", who="Ben", target="Ada", ability="Medic", points=2)
    return game


def move_on(game, scene="Roof"):
    game.do("enter_scene", scene=scene, improvise=True)


def test_a_patient_finishes_the_scene_and_is_then_out_of_action_for_a_day_a_point():
    game = stabilized(table())
    assert needs(game, "Ada", "Athletics") == 5
    move_on(game)
    assert "In hospital" in game.refused("test", who="Ada", ability="Athletics")
    assert game.view("Ada")["sheet"]["moves"]["hospital"] == "10 days"
    game.do("pass_time", days=9, hours=23)
    assert "In hospital" in game.refused("give_clue", who="Ada", text="A footprint")
    game.do("pass_time", hours=1)
    assert (game.pool("Ada", "Health"), needs(game, "Ada", "Athletics")) == (4, 4)


@pytest.mark.parametrize(("minutes", "admitted"), [(10, False), (60, True)])
def test_an_hour_passing_also_sends_them_to_hospital(minutes, admitted):
    game = stabilized(table())
    game.do("pass_time", minutes=minutes)
    assert ("hospitalized" in game.conditions("Ada")) == admitted


def test_a_patient_misses_hazards_but_can_be_treated_and_earns_improvement():
    game = stabilized(table())
    move_on(game)
    game.do("hazard", who=["Ada", "Ben"], hazard="Mild Electric Shock", unavoidable=True)
    assert (game.pool("Ada", "Health"), game.pool("Ben", "Health")) == (-10, 7)
    game.do("test", who="Ben", ability="Shrink", for_="Ada", spend=0)
    game.do("end_case")
    assert game["Ada"].marks["improvement"] == 2


def test_one_whom_the_gm_lets_out_stays_out_until_wounded_again():
    game = stabilized(table())
    move_on(game)
    game.do("set_condition", who="Ada", condition="In hospital", lift=True)
    move_on(game, "Cellar")
    assert "hospitalized" not in game.conditions("Ada")
    game.do("damage", who="Ada", points=1)
    game.do("heal", who="Ben", target="Ada", ability="Medic", points=2)
    move_on(game, "Attic")
    assert "hospitalized" in game.conditions("Ada")


def test_a_ruleset_without_the_condition_has_no_forced_stay():
    rules = load_ruleset("standard")
    older = {key: each for key, each in rules.conditions.items() if key != "hospitalized"}
    game = stabilized(Sitting(rules.but(conditions=older)))
    move_on(game)
    assert needs(game, "Ada", "Athletics") == 5


def test_eased_pain_lifts_both_of_hurts_penalties_until_the_next_wound():
    game = table()
    game.add("Ada", {"Health": 0}, Athletics=4, Law=2)
    game.do("give_card", who="Ada", card="Pain Eased")
    assert needs(game, "Ada", "Athletics") == 4
    game.do("spend", who="Ada", ability="Law", points=1)
    game.do("damage", who="Ada", points=1)
    assert "Hurt" in game.refused("spend", who="Ada", ability="Law", points=1)


@pytest.mark.parametrize(("die", "waiting"), [(6, [("Ada", "consciousness")]), (1, [])])
def test_straining_into_a_serious_wound_calls_for_its_roll_if_they_are_still_awake(die, waiting):
    game = table()
    game.add("Ada")
    game.do("damage", who="Ada", points=13)
    game.do("answer", who="Ada", strain=1, dice=[die])
    assert game.waiting() == waiting


def test_straining_is_no_wound_where_every_wound_calls_for_a_roll():
    game = table(consciousness_every_wound=True)
    game.add("Ada")
    game.do("damage", who="Ada", points=10)
    game.do("answer", who="Ada", strain=1, dice=[6])
    assert game.waiting() == []


def strained(mundane):
    game = table()
    game.add("Ada", Stability=2, Law=2)
    game.do("stability_test", who="Ada", loss=6, spend=0, mundane=mundane, dice=[1])
    game.do("spend", who="Ada", ability="Law", points=1)
    assert result(game.do("answer", who="Ada", strain=2, dice=[3, 5])) == (5, 4, True)
    return game


def test_straining_stability_to_minus_6_brings_an_illness_of_the_last_losss_kind():
    assert strained(mundane=False)["Ada"].illnesses == ("Paranoia",)
    assert cards(strained(mundane=True), "Ada") == ["Post-Traumatic Stress"]


def test_stability_taken_off_by_hand_brings_an_illness_which_the_gm_may_choose_in_secret():
    game = table()
    game.add("Ada", Stability=2)
    game.do("adjust", who="Ada", ability="Stability", by=-8, dice=[1])
    assert game["Ada"].illnesses == ("Delusion",)
    game.do("edit_character", who="Ada", illnesses=["Megalomania"])
    assert game["Ada"].illnesses == ("Megalomania",)
    assert "Megalomania" not in game.sent("Ada")


def test_the_inured_face_3_and_the_susceptible_5():
    game = table()
    for name in ("Ada", "Ben", "Cy"):
        game.add(name, Stability=8)
    test = {"who": ["Ada", "Ben", "Cy"], "spend": 0, "inured": ["Ada"], "susceptible": ["Cy"]}
    reply = game.do("stability_test", incident="A grisly death scene", **test)
    assert [roll["difficulty"] for roll in reply["rolls"]] == [3, 4, 5]
    assert "unnatural" in game.refused("stability_test", incident="Something unnatural, far off", **test)
    assert "both" in game.refused("stability_test", who="Ada", loss=2, inured=["Ada"], susceptible=["Ada"])
    assert "Only the GM" in game.refused("stability_test", "Ada", who="Ada", loss=2, inured=["Ada"])
