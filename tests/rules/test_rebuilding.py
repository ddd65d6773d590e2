"""Correcting a build: by its player until the GM locks it, and by the GM."""

import pytest

from tests.sitting import Sitting

BOUGHT = {"Health": 7, "Stability": 7, "Athletics": 6, "Law": 3}
EYE = "Private Investigator"


@pytest.fixture
def game():
    game = Sitting()
    game.do("add_character", name="Ada", abilities=BOUGHT, built=True, group=4, templates=["Duty"])
    game.add("Ben")
    return game


def traits(game):
    return [tuple(each) for each in game.view("Ada")["sheet"]["traits"]]


def hand(game):
    return [card.title for _, card in game["Ada"].hand]


@pytest.mark.parametrize(("do", "seat"), [("edit_character", None), ("rebuild", "Ada")])
def test_a_new_drive_takes_the_place_of_the_old_one(game, do, seat):
    game.do(do, seat, who="Ada", drive="Spite")
    assert traits(game) == [("Drive", "Spite")]
    game.do(do, seat, who="Ada", templates=["revenge"])
    assert traits(game) == [("Drive", "Revenge")]


@pytest.mark.parametrize(("do", "seat"), [("edit_character", None), ("rebuild", "Ada")])
def test_an_occupation_can_be_changed_and_its_card_goes_with_it(game, do, seat):
    game.do(do, seat, who="Ada", templates=["Duty", EYE])
    assert (("Occupation", EYE) in traits(game), hand(game)) == (True, ["Old Hand at Tailing"])
    game.do(do, seat, who="Ada", templates=["Duty"])
    assert (traits(game), hand(game)) == ([("Drive", "Duty")], [])
    assert 'Did you mean "Duty"' in game.refused(do, seat, who="Ada", templates=["Dutty"])


def test_points_move_what_was_spent_stays_spent_and_the_gm_is_told(game):
    game.do("spend", "Ada", who="Ada", ability="Law", points=2)
    game.do(
        "rebuild", "Ada", who="Ada", name="Ida", abilities=BOUGHT | {"Law": 4, "Athletics": 0, "Medic": 8}
    )
    ida = game["Ida"]
    assert (ida.pools["Law"], ida.ratings["Pathology"], "Athletics" in ida.ratings) == (2, 1, False)
    assert "Athletics 6 to 0, Law 3 to 4" in game.view()["log"][0]["text"]
    assert game.view("Ben")["log"][0] == "Ada changes their build, and is now called Ida."
    game.do("undo")
    assert game["Ada"].ratings["Athletics"] == 6


def test_a_build_that_the_gm_allowed_is_asked_about_again_only_if_its_numbers_change(game):
    asked = []
    for change in (
        {"abilities": BOUGHT | {"Law": 30}},
        {"description": "Tall."},
        {"abilities": BOUGHT | {"Law": 31}},
    ):
        game.do("rebuild", "Ada", who="Ada", **change)
        asked.append(game.view()["party"][0]["needs_leave"])
        game.do("allow_build", who="Ada")
    assert asked == [True, False, True]


def test_it_is_refused_for_anothers_build_in_a_roll_with_a_bad_wound_and_once_locked(game):
    assert "only for them" in game.refused("rebuild", "Ben", who="Ada", name="Ida")
    assert "not built with" in game.refused("rebuild", "Ada", who="Ada", abilities={"Wishing": 3})
    game.do("damage", who="Ada", points=5)
    assert "lost too much Health" in game.refused(
        "rebuild", "Ada", who="Ada", abilities=BOUGHT | {"Health": 1}
    )
    game.do("test", who="Ada", ability="Athletics")
    assert "during a fight or a roll" in game.refused("rebuild", "Ada", who="Ada", name="Ida")
    game.do("set_switch", switch="builds_locked", value=True)
    assert "locked" in game.refused("rebuild", "Ada", who="Ada", name="Ida")


def test_a_new_name_gives_away_no_hidden_foe(game):
    game.add_foe("Lurker")
    game.do("rebuild", "Ada", who="Ada", name="Lurker")
    assert not game["Lurker"].foe


def test_a_kit_and_a_starting_problem_can_be_swapped():
    game = Sitting("quickshock")
    for name, kit in (("Ada", "Scholar"), ("Ben", "Sleuth")):
        game.do("add_character", name=name, abilities={"Health": 4}, templates=[kit])
    assert "Ben has that kit" in game.refused("rebuild", "Ada", who="Ada", templates=["Sleuth"])
    game.do("rebuild", "Ada", who="Ada", templates=["Artist"])
    game = Sitting("one-2-one")
    first, second, *_ = (c.title for c in game.table.state.deck.cards.values() if "starting" in c.tags)
    game.do("add_character", name="Ada", abilities={"Cool": 2}, cards=[first])
    game.do("rebuild", "Ada", who="Ada", problem=second)
    assert hand(game) == [second]
