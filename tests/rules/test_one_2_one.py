import pytest

from tests.sitting import Sitting

SNEAK = {"who": "Dex", "ability": "Stealth", "advance": 8, "hold": 4}


@pytest.fixture
def game():
    game = Sitting("one-2-one")
    game.do(
        "add_character",
        name="Dex",
        abilities={"Stealth": 2, "Athletics": 1, "Cool": 2, "Stability": 1, "Law": 1},
    )
    return game


def cards(game):
    return game.view()["characters"]["Dex"]["cards"]


def test_the_player_rolls_a_die_at_a_time_and_learns_the_extra_problem_only_at_the_end(game):
    game.do("challenge", **SNEAK, extra_problem="They're Onto You", ask=True)
    game.refused("answer", seat="Dex", who="Dex", extra_problem=True)
    for face in (1, 2):
        reply = game.do("answer", seat="Dex", who="Dex", roll=True, dice=[face])
        assert "Onto" not in game.sent("Dex") + str(reply)
    reply = game.do("answer", seat="Dex", who="Dex", extra_problem=True, dice=[1])
    assert (reply["outcome"], cards(game)) == ({"result": "hold", "total": 4}, ["They’re Onto You"])


def test_an_extra_problem_that_is_not_taken_is_never_named(game):
    game.do("challenge", **SNEAK, extra_problem="They're Onto You", dice=[1, 1])
    game.do("answer", seat="Dex", who="Dex", accept=True)
    assert "Onto" not in game.sent("Dex")


def test_one_edge_and_the_extra_problem_can_both_be_used(game):
    for _ in range(2):
        game.do("give_card", who="Dex", card="Cat Burglar")
    game.do("challenge", **SNEAK, extra_problem="Jumpy", dice=[1, 1])
    game.do("answer", who="Dex", edge="Cat Burglar", dice=[1])
    assert "Only one Edge" in game.refused("answer", who="Dex", edge="Cat Burglar")
    assert game.do("answer", who="Dex", extra_problem=True, dice=[5])["outcome"] == {
        "result": "advance",
        "total": 8,
    }
    assert (cards(game), game["Dex"].pushes) == (["Cat Burglar", "Jumpy"], 4)


def test_the_player_may_take_the_setback_without_rolling(game):
    game.do("challenge", **SNEAK, gains={"setback": "Shiner"}, ask=True)
    assert game.do("answer", seat="Dex", who="Dex", accept=True)["outcome"]["result"] == "setback"
    assert cards(game) == ["Shiner"]


@pytest.mark.parametrize(("ability", "advance"), [("Athletics", 5), ("Stealth", 9), ("Fleeing", 5)])
def test_the_difficulty_table_goes_by_the_number_of_dice(game, ability, advance):
    assert (
        game.do("challenge", who="Dex", ability=ability, stakes="steers the main plot")["rolls"][0][
            "difficulty"
        ]
        == advance
    )


def test_an_immediate_consequence_touches_the_next_test_only(game):
    game.do("challenge", **SNEAK, next_test={"setback": -2}, dice=[1, 1])
    assert [game.do("challenge", **SNEAK, dice=[3, 3])["outcome"]["total"] for _ in range(2)] == [4, 6]


@pytest.mark.parametrize(
    "change",
    [
        {"hold": 9},
        {"advance": 0},
        {"gains": {"advance": "No Such Card"}},
        {"ability": "Law"},
        {"edge": "Whew"},
    ],
)
def test_bad_numbers_or_an_unknown_card_change_nothing(game, change):
    assert game.refused("challenge", **SNEAK | change).endswith((".", "?"))


def test_blanks_take_her_settings_names(game):
    game.do("give_card", who="Dex", card="Smitten with [[GMC Name]]", blanks={"GMC Name": "Bea"})
    assert cards(game) == ["Smitten with Bea"]


def test_a_lucky_break_takes_a_push_or_any_edge(game):
    game.do("give_card", who="Dex", card="Cat Burglar")
    game.do("push", who="Dex", edge="Cat Burglar")
    game.do("push", who="Dex")
    assert (cards(game), game["Dex"].pushes) == ([], 3)


def test_an_edges_free_push_beats_a_ban_on_pushes(game):
    game.do("edit_character", who="Dex", abilities={"Bargain": 1})
    for card in ("Sourpuss", "Cool Customer"):
        game.do("give_card", who="Dex", card=card)
    game.refused("push", who="Dex", ability="Bargain")
    game.do("use_card", who="Dex", card="Cool Customer")
    assert "Dex makes a free Push with Bargain." in game.view("Dex")["log"]


def test_the_coda_keeps_continuity_and_what_the_player_chooses(game):
    for card in ("Broke", "Evicted", "On Probation", "Cat Burglar", "Good Citizen"):
        game.do("give_card", who="Dex", card=card)
    game.do("end_case")
    game.do("answer", seat="Dex", who="Dex", card="Evicted", keep=["On Probation"])
    assert cards(game) == ["Broke", "On Probation", "Good Citizen"]


def test_death_waits_for_the_end_of_the_story(game):
    game.do("give_card", who="Dex", card="Mortal Wound")
    game.do("pass_time", hours=2)
    game.do("challenge", **SNEAK)
    game.do("end_case")
    assert game.conditions("Dex") == {"dead"}


def test_three_ticks_make_a_die_up_to_the_caps(game):
    for _ in range(3):
        assert game["Dex"].ratings["Stability"] == 1
        game.do("end_case")
        game.do("improve", who="Dex", ability="Stability")
        game.do("enter_scene", scene="Another case", improvise=True)
    game.do("end_case")
    assert game["Dex"].ratings["Stability"] == 2
    assert "at most 4" in game.refused("improve", who="Dex", ability="Cool")


def test_a_quick_test_can_wait_for_the_players_own_dice():
    game = Sitting("one-2-one")
    game.do("add_character", name="Viv", abilities={"Cool": 2})
    assert game.do("test", who="Viv", ability="Cool", difficulty=5, ask=True)["rolls"] == []
    game.do("answer", "Viv", who="Viv", roll=True, dice=[2])
    [roll] = game.do("answer", "Viv", who="Viv", roll=True, dice=[3])["rolls"]
    assert (roll["total"], roll["success"]) == (5, True)
