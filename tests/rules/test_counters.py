"""Counters: bounds, secrecy, resets, cooling, tests against them, and pools."""

from coreclue.content.rulesets import load_ruleset
from coreclue.store.log import MemoryLog
from coreclue.table.table import Table, begin
from coreclue.views.counters import public_counters
from tests.rules.standard.playing import result
from tests.sitting import Sitting


def party(ruleset="standard", **ratings):
    game = Sitting(ruleset)
    for name in ("Ada", "Ben"):
        game.add(name, Athletics=4, **ratings)
    return game


def seen(game, seat="Ada"):
    return {each["name"]: each["level"] for each in game.view(seat)["counters"]}


def due(game):
    return [each["name"] for each in game.view()["counters"] if each["test"]["due"]]


def test_every_screen_shows_heat_and_it_lasts_into_the_next_case_and_campaign():
    game = party("spy")
    game.do("set_counter", counter="heat", to=2)
    assert game.do("set_counter", counter="Heat", by=1)["counters"] == {"Heat": 3}
    assert seen(game) == seen(game, "Ben") == seen(game, None) == {"Heat": 3}
    assert game.do("end_case")["counters"] == {"Heat": 3}
    begin(log := MemoryLog(), load_ruleset("spy"), earlier=game.table.state)
    assert [(each.name, each.level) for each in public_counters(Table(log).state)] == [("Heat", 3)]
    assert "Only the GM" in game.refused("set_counter", "Ada", counter="Heat", to=0)


def test_a_move_stops_at_a_bound_and_a_level_beyond_it_needs_her_ruling():
    game = party()
    game.do("set_counter", counter="Tide", to=2, most=4, when_empty="The cave floods.")
    assert "no higher than 4" in game.refused("set_counter", counter="Tide", to=5)
    assert game.do("set_counter", counter="Tide", to=5, force=True)["counters"] == {"Tide": 5}
    reply = game.do("set_counter", counter="Tide", by=-9)
    assert (reply["counters"], reply["warnings"]) == ({"Tide": 0}, ["Tide: The cave floods."])
    assert "floods" not in game.sent("Ada")
    assert game.do("undo")["counters"] == {"Tide": 5}
    assert "below its lowest" in game.refused("set_counter", counter="Tide", least=5)
    assert "not both" in game.refused("set_counter", counter="Tide", to=1, by=1)
    assert 'Did you mean "Tide"' in game.do("set_counter", counter="Tides", by=1)["warnings"][0]


def test_in_one_2_one_a_counters_test_speaks_of_dice_and_not_of_points():
    game = Sitting("one-2-one")
    game.do("add_character", name="Ada", abilities={"Cool": 2})
    game.do("set_counter", counter="Deadline", to=5)
    game.do("test_counter", counter="Deadline", who="Ada", ability="Cool", ask=True)
    assert game.view("Ada")["prompts"][0]["question"] == "You have 2 dice."


def test_a_secret_counter_reaches_no_player_even_when_they_test_against_it():
    game = party()
    game.do("set_switch", switch="show_difficulty", value=True)
    game.do("set_counter", counter="Doom", to=77, secret=True)
    game.do("set_counter", counter="Taint", who="Ada", to=88, secret=True)
    game.do("test_counter", counter="Doom", who="Ada", ability="Athletics")
    told = game.sent("Ada") + str(game.do("answer", "Ada", who="Ada", spend=1, dice=[3]))
    told += game.sent("Ada") + game.refused("spend_counter", "Ada", who="Ada", counter="Dom")
    assert [word for word in ("Doom", "77", "Taint", "88") if word in told] == []
    game.do("set_counter", counter="Doom", secret=False)
    assert seen(game) == {"Doom": 77}


def test_a_characters_counter_is_their_own():
    game = party("mutant-police")
    reply = game.do("set_counter", counter="Stress", who="Ada", by=2)
    assert [reply["characters"][name]["counters"] for name in ("Ada", "Ben")] == [
        {"Stress": 2},
        {"Stress": 0},
    ]
    assert "Say whose" in game.refused("set_counter", counter="Stress", by=1)
    game.do("set_counter", counter="Debt", who="Ben", to=0)
    assert (seen(game), seen(game, "Ben")) == ({"Stress": 2}, {"Stress": 0, "Debt": 0})
    game.do("set_counter", counter="Stress", remove=True)
    assert seen(game) == {}


def test_each_counter_goes_back_when_its_period_ends():
    game = party()
    game.do("enter_scene", scene="Roof", improvise=True)
    for period in ("scene", "session", "case", "never"):
        game.do("set_counter", counter=period, start=1, to=5, resets=period)
    game.do("set_counter", counter="countdown", of="case", to=5)
    steps = [game.do("leave_scene", scene="Roof"), game.do("end_session"), game.do("end_case")]
    assert [list(reply["counters"].values()) for reply in steps] == [
        [1, 5, 5, 5, 5],
        [1, 1, 5, 5, 5],
        [1, 1, 1, 5],
    ]


def test_heat_cools_with_quiet_days_however_they_are_passed():
    game = party("spy")
    game.do("pass_time", days=30)
    game.do("set_counter", counter="Heat", to=5)
    assert [game.do("pass_time", days=2)["counters"]["Heat"] for _ in range(3)] == [5, 4, 3]
    game.do("pass_time", days=2)
    game.do("set_counter", counter="Heat", by=1)
    assert game.do("pass_time", days=2)["counters"] == {"Heat": 4}
    assert game.do("pass_time", days=90)["counters"] == {"Heat": 0}


def test_heat_is_tested_once_a_session_against_its_level():
    game = party("spy", Disguise=2, Infiltration=6)
    assert due(game) == []
    game.do("set_counter", counter="Heat", to=5)
    assert due(game) == ["Heat"]
    reply = game.do("test_counter", counter="Heat", who="Ada", spend=1, dice=[3])
    assert (result(reply), game.pool("Ada", "Infiltration"), due(game)) == ((4, 5, False), 5, [])
    assert "catch up with them" in game.sent("Ben")
    game.do("end_session")
    assert due(game) == ["Heat"]
    game.do("test_counter", counter="Heat")
    assert due(game) == []


def test_a_failed_veil_out_outlasts_the_case_and_its_loose_ends_do_not():
    game = party("occult", Preparedness=4)
    game.do("set_counter", counter="Loose Ends", by=3)
    assert result(game.do("test_counter", counter="Loose Ends", who="Ada", spend=0, dice=[4])) == (
        4,
        5,
        False,
    )
    assert game.do("end_case")["counters"] == {"Loose Ends": 0, "Veil": 5}
    game.do("enter_scene", scene="Another job", improvise=True)
    assert due(game) == ["Loose Ends"]


def test_a_ships_pools_are_shared_and_add_to_the_tests_that_they_suit():
    game = party("space-opera", Helm_Control=3, Public_Relations=2)
    game.do("test", who="Ada", ability="Helm Control", difficulty=6)
    assert game.view("Ada")["prompts"][0]["extra"] == {"Engines": 4}
    assert "4 left" in game.refused("answer", "Ada", who="Ada", spend=0, extra={"Engines": 5})
    reply = game.do("answer", "Ada", who="Ada", spend=1, extra={"engines": 3}, dice=[2])
    assert (reply["rolls"][0]["total"], seen(game, "Ben")["Engines"]) == (6, 1)
    game.refused("test", "Ben", who="Ben", ability="Athletics", spend=0, extra={"Engines": 1})
    assert game.do("spend_counter", "Ben", who="Ben", counter="Funds", points=3)["counters"]["Funds"] == 0
    game.refused("spend_counter", "Ben", who="Ben", counter="Funds")
    game.refused("spend_counter", "Ben", who="Ben", counter="Hull")
    assert result(game.do("test_counter", counter="Reputation", who="Ada", spend=0, dice=[4])) == (4, 4, True)
    assert game.do("end_case")["counters"]["Engines"] == 4
