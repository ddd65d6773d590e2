import pytest

from coreclue.content.rulesets import load_ruleset
from coreclue.model.character import Sheet
from coreclue.rules.building import investigative_budget, tally


def test_an_ability_from_another_game_keeps_its_kind_and_an_unknown_one_is_general(game):
    reply = game.do("add_character", name=" Ada  Quill ", abilities={"tradecraft": 1, "Atletics": 4})
    assert reply["warnings"] == [
        'No ability is called "Atletics"; it is kept as a general one. Did you mean "Athletics"?'
    ]
    assert "never rolled" in game.refused("test", who="adaquill", ability="Tradecraft", spend=0)
    assert game.do("test", who="Ada Quill", ability="atletics", spend=4)["rolls"][0]["success"]


def test_names_are_unique_whatever_their_case(game):
    game.add("Ada")
    assert "already" in game.refused("add_foe", name="ADA", abilities={})
    assert "twice" in game.refused("add_character", name="Ben", abilities={"Law": 1, "law": 2})


def test_a_character_can_start_wounded(game):
    game.add("Ada", pools={"health": -1})
    assert (game.conditions("Ada"), game.waiting()) == ({"hurt"}, [])


def test_an_edit_changes_only_what_it_names_and_a_pool_moves_with_its_rating(game):
    game.add("Ada", Athletics=4, Law=1, pools={"Athletics": 1})
    game.do("edit_character", who="Ada", description="Tall")
    game.do("edit_character", who="Ada", name="Adah", abilities={"Athletics": 6, "Law": 0, "Medic": 2})
    assert (game["Adah"].pools, game["Adah"].description) == (
        {"Health": 8, "Athletics": 3, "Medic": 2},
        "Tall",
    )


def test_a_refresh_is_told_to_the_table_and_leaves_harm_alone(game):
    game.add("Ada", Athletics=8, pools={"Athletics": 2, "Health": 3})
    game.do("refresh")
    assert (game.view("Ada")["log"][0], game.pool("Ada", "Health")) == (
        "Ada refreshes 6 Athletics, now 8.",
        3,
    )


@pytest.mark.parametrize(("players", "budget"), [(1, 40), (2, 32), (3, 24), (4, 22), (5, 20), (7, 20)])
def test_the_investigative_budget_follows_the_size_of_the_group(players, budget):
    assert investigative_budget(load_ruleset(), players) == budget


def test_the_first_point_of_health_is_free():
    assert tally(load_ruleset(), Sheet("Ada", {"Health": 6, "Athletics": 8}), 4).general == 13


@pytest.mark.parametrize(("top", "second", "legal"), [(9, 4, False), (9, 5, True), (8, 4, True)])
def test_the_top_rating_is_at_most_twice_the_next(top, second, legal):
    assert (not tally(load_ruleset(), Sheet("Ada", {"Athletics": top, "Health": second}), 4).faults) == legal
