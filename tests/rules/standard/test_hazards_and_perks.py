import json
import random

import pytest
from typer.testing import CliRunner

from coreclue.cli.main import app
from coreclue.content.rulesets import load_ruleset
from coreclue.views.hands import hand_view
from tests.rules.standard.playing import cards, core_clue, needs, result, table, turn
from tests.rules.test_every_card import settle


@pytest.fixture
def game(game):
    game.add("Ada", Health=20, Athletics=9, Scuffling=4, Stability=4)
    game.add_foe("Thug", {"Scuffling": 1})
    return game


def suffer(game, hazard, *dice, who="Ada"):
    game.do("hazard", who=who, hazard=hazard, unavoidable=True, dice=dice)


@pytest.mark.parametrize(
    ("hazard", "damage"),
    [
        ("Mild Electric Shock", 1), ("Moderate Electric Shock", 2), ("Extreme Electric Shock", 7),
        ("Minor Fire", 1), ("Partial Fire", 3), ("Extensive Fire", 5), ("Weak Toxin", 1), ("Nerve Gas", 9),
        ("Mild Ion Storm", 1), ("Moderate Temporal Shock", 2),
    ],
)  # fmt: skip
def test_a_hazard_does_its_damage_whatever_the_armor(game, hazard, damage):
    game.do("edit_character", who="Ada", armor=3)
    suffer(game, hazard, 3)
    assert game.pool("Ada", "Health") == 20 - damage


def test_a_hazard_can_be_avoided_but_not_by_someone_without_the_ability(game):
    game.add("Ben")
    game.do("hazard", who=["Ada", "Ben"], hazard="Mild Electric Shock")
    game.do("answer", "Ada", who="Ada", spend=0, dice=[4])
    assert (game.pool("Ada", "Health"), game.pool("Ben", "Health")) == (20, 7)


@pytest.mark.parametrize(("bought", "lost"), [(0, 4), (3, 1)])
def test_a_moderate_shock_costs_four_turns_and_all_but_one_can_be_bought_back(game, bought, lost):
    game.do("start_fight")
    suffer(game, "Moderate Electric Shock")
    for _ in range(bought):
        game.do("use_card", "Ada", who="Ada", card="Jolted")
    while not game.send("attack", who="Ada", target="Thug")["ok"]:
        game.do("next_turn")
        game.do("next_turn")
    assert (turn(game)[0] - 1, game.pool("Ada", "Athletics")) == (lost, 9 - 3 * bought)


def test_fire_burns_each_round_until_it_is_put_out(game):
    game.do("start_fight")
    suffer(game, "Partial Fire", 3)
    game.do("next_turn")
    game.do("next_turn", dice=[4])
    game.do("use_card", "Ada", who="Ada", card="Clothes on Fire", option=2)
    game.do("answer", who="Ada", spend=0, dice=[4])
    assert (game.pool("Ada", "Health"), cards(game, "Ada")) == (13, [])


def test_without_air_athletics_goes_by_150_seconds_and_life_by_230(game):
    game.add("Ben", Health=4, Athletics=3)
    suffer(game, "Suffocation", who="Ben")
    game.do("pass_time", minutes=2)
    left = {}
    for seconds in range(130, 231, 10):
        game.do("use_card", who="Ben", card="Out of Air", option=1)
        left[seconds] = (game.pool("Ben", "Athletics"), game.pool("Ben", "Health"))
    assert [left[seconds] for seconds in (150, 170, 230)] == [(0, 4), (0, 0), (0, -12)]
    assert "dead" in game.conditions("Ben")


def test_slow_poison_comes_in_three_stages(game):
    suffer(game, "Slow Poison")
    game.do("pass_time", hours=9, dice=[4, 4, 4, 4])
    assert (game.pool("Ada", "Health"), cards(game, "Ada")) == (14, [])


def test_spores_cost_2_for_each_athletics_test_for_two_intervals(game):
    suffer(game, "Mild Fungal Infection")
    for scene in ("Dock", "Bar", "Roof"):
        needs(game, "Ada", "Athletics")
        core_clue(game, "Ada", scene)
    assert game.pool("Ada", "Health") == 15


def test_a_temporal_shock_raises_difficulties_by_2_for_the_interval(game):
    suffer(game, "Moderate Temporal Shock")
    assert needs(game, "Ada", "Athletics") == 6
    core_clue(game, "Ada", "Dock")
    assert needs(game, "Ada", "Athletics") == 4


def test_a_trance_lends_a_therapist_3_points_past_their_rating(game):
    game.add("Ben", Hypnosis=2, Shrink=3)
    game.do("use_card", "Ben", who="Ben", card="Hypnosis", option=1)
    assert result(game.do("answer", who="Ben", spend=0, dice=[3])) == (3, 3, True)
    assert game.pool("Ben", "Shrink") == 6


def test_hypnosis_lifts_the_penalty_for_being_hurt_until_the_next_wound(game):
    game.add("Ben", Hypnosis=2)
    game.do("damage", who="Ada", points=20)
    game.do("use_card", "Ben", who="Ben", card="Hypnosis", option=4)
    game.do("answer", who="Ben", spend=0, dice=[4])
    assert needs(game, "Ada", "Athletics") == 4
    game.do("damage", who="Ada", points=1)
    assert needs(game, "Ada", "Athletics") == 5


def test_blood_spray_costs_3_health_that_a_meal_gives_back(game):
    game.add("Ben", {"Health": 7}, Blood_Spray=3)
    needs(game, "Ben", "Blood Spray")
    assert game.pool("Ben", "Health") == 4
    for _ in range(2):
        game.do("use_card", who="Ben", card="Blood Spray")
    assert game.pool("Ben", "Health") == 7


@pytest.mark.parametrize(("die", "bonus"), [(2, 0), (3, 1), (5, 1), (6, 2)])
def test_a_planned_assault_helps_everyone_for_one_fight(game, die, bonus):
    game.add("Ben", Insurgency=2)
    game.do("set_fact", who="Ben", card="Battle Plan")
    game.do("test", who="Ben", ability="Insurgency", spend=1, dice=[die])
    game.do("start_fight")
    attack = {"who": "Ada", "target": "Thug", "spend": 0, "dice": [1]}
    assert result(game.do("attack", **attack))[0] == 1 + bonus
    game.do("end_fight")
    assert result(game.do("attack", **attack))[0] == 1


def test_morale_becomes_an_allys_stability(game):
    game.add("Ben", Morale=2)
    game.do("adjust", who="Ada", ability="Stability", by=-2)
    game.do("use_card", "Ben", who="Ben", card="Pep Talk")
    assert (game.pool("Ben", "Morale"), game.pool("Ada", "Stability")) == (1, 3)


def test_a_dominator_pays_4_from_any_mix_of_its_pools(game):
    game.add("Ben", Streetwise=3, Cop_Talk=3)
    game.do("give_card", who="Ben", card="Dominator")
    game.do("use_card", "Ben", who="Ben", card="Dominator")
    game.do("answer", "Ben", who="Ben", pay={"Streetwise": 3, "Cop Talk": 1})
    assert (game.pool("Ben", "Streetwise"), game.pool("Ben", "Cop Talk")) == (0, 2)


def back_to(game, head):
    while game.table.history.last.head != head:
        game.do("undo")


@pytest.mark.parametrize("name", ["time-travel", "spy"])
def test_every_tap_on_every_card_goes_through_and_leaves_nothing_stuck(name):
    ruleset, game = load_ruleset(name), table(name)
    of_other_games = ("Counterinsurgency", "Insurgency", "Morale", "Scrounging", "Surveillance")
    ratings = dict.fromkeys((*ruleset.abilities, *of_other_games), 9) | {"Health": 60}
    game.do("add_character", name="Ada", abilities=ratings)
    game.add("Ben", Stability=5, Chronal_Stability=5)
    game.do("start_fight")
    start = game.table.history.last.head
    shared = load_ruleset().deck.cards if name == "spy" else {}
    for key in (key for key in ruleset.deck.cards if key not in shared):
        game.do("give_card", who="Ada", card=key)
        card = hand_view(game.table.state, game["Ada"]).cards[-1]
        holding = game.table.history.last.head
        for tap in card.taps:
            assert not game.do(**tap.command)["warnings"], key
            settle(random.Random(key), game)
            back_to(game, holding)
        back_to(game, start)


def listed(*words):
    return {
        each["name"]: each for each in json.loads(CliRunner().invoke(app, ["list", *words, "--json"]).stdout)
    }


def test_the_listings_have_the_stat_blocks_powers_and_worded_hazards():
    assert "Hit Threshold 4; bite +0" in listed("foes")["Wolf"]["text"]
    assert "damage equal to the roll plus 4" in listed("hazards")["Extreme Electric Shock"]["text"]
    assert sum(card.deck == "power" for card in load_ruleset("time-travel").deck.cards.values()) == 46
    assert "Stun tests" in listed("cards", "--ruleset", "time-travel")["Resist Stun"]["text"]
