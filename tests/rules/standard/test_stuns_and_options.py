import pytest

from coreclue.model.character import Sheet
from coreclue.odds.fights.matchup import Matchup
from tests.rules.standard.playing import cards, core_clue, duel, hit, needs, result
from tests.sitting import Sitting


def stun_ada(game):
    hit(game, "PaciFist", 6, who="Thug", target="Ada")


def test_passing_a_stun_test_impairs_through_the_next_turn():
    game = duel("time-travel")
    game.do("start_fight", first="Thug")
    stun_ada(game)
    assert result(game.do("answer", who="Ada", strain=2, dice=[3])) == (5, 5, True)
    assert (game.pool("Ada", "Health"), result(hit(game, "fist", 1))[1]) == (6, 4)
    assert game.conditions("Ada") == set()


@pytest.mark.parametrize(
    "then", [{"do": "pass_time", "minutes": 1}, {"do": "enter_scene", "scene": "Roof", "improvise": True}]
)
def test_outside_a_fight_being_impaired_soon_wears_off(then):
    game = duel("time-travel")
    stun_ada(game)
    game.do("answer", who="Ada", strain=0, dice=[6])
    assert game.conditions("Ada") == {"impaired"}
    game.do(**then)
    assert game.conditions("Ada") == set()


def test_failing_a_stun_test_means_10_to_60_minutes_or_a_medic():
    game = duel("time-travel")
    game.add("Ben", Medic=1)
    stun_ada(game)
    game.do("answer", who="Ada", strain=0, dice=[1, 3])
    game.do("pass_time", minutes=29)
    assert game.conditions("Ada") == {"unconscious"}
    game.do("test", who="Ben", ability="Medic", for_="Ada", spend=0, dice=[4])
    assert (game.conditions("Ada"), game.table.state.timers) == (set(), {})


def test_straining_below_0_against_a_stun_calls_for_a_consciousness_roll():
    game = duel("time-travel")
    stun_ada(game)
    game.do("answer", who="Ada", strain=10, dice=[1])
    assert game.waiting() == [("Ada", "consciousness")]


@pytest.mark.parametrize(("card", "needed"), [("Disembodied Brain", 6), ("Resist Stun", 3)])
def test_a_species_or_a_power_changes_stun_difficulties_only(card, needed):
    game = duel("time-travel")
    game.do("give_card", who="Ada", card=card)
    assert needs(game, "Ada", "Athletics") == 4
    stun_ada(game)
    assert result(game.do("answer", who="Ada", strain=0))[1] == needed


@pytest.mark.parametrize(
    ("ruleset", "weapon"), [("time-travel", "PaciFist"), ("space-opera", "nonlethal disruptor")]
)
def test_one_hit_drops_anything_with_health_3_or_less(ruleset, weapon):
    game = duel(ruleset, foe_health=3)
    assert len(hit(game, weapon, 6)["rolls"]) == 1
    assert game.conditions("Thug") == {"unconscious"}


@pytest.mark.parametrize(("health", "minutes"), [(4, 360), (8, 180), (9, 120), (16, 60), (17, 30)])
def test_a_second_disruption_hit_knocks_out_for_a_time_set_by_health(health, minutes):
    game = duel("space-opera", foe_health=health)
    assert [result(hit(game, "nonlethal disruptor", 6))[1] for _ in range(2)] == [3, 2]
    game.do("pass_time", minutes=minutes - 1)
    assert "unconscious" in game.conditions("Thug")
    game.do("pass_time", minutes=1)
    assert ("unconscious" in game.conditions("Thug"), game.pool("Thug", "Health")) == (False, health)


def test_a_first_disruption_hit_counts_until_an_interval_of_two_scenes_ends():
    game = duel("space-opera")
    hit(game, "nonlethal disruptor", 6)
    core_clue(game, "Ada", "Dock")
    assert game.conditions("Thug") == {"disrupted"}
    core_clue(game, "Ada", "Bar")
    assert game.conditions("Thug") == set()


def test_martial_arts_refreshes_4_once_a_fight():
    game = duel("spy")
    game.do("adjust", who="Ada", ability="Scuffling", by=-8)
    for pool in (4, 8):
        game.do("start_fight")
        game.do("use_card", "Ada", who="Ada", card="Martial Arts")
        game.refused("use_card", "Ada", who="Ada", card="Martial Arts")
        game.do("end_fight")
        assert game.pool("Ada", "Scuffling") == pool


def test_a_mook_shield_costs_3_and_gives_cover_and_armor_4_until_the_next_turn_is_over():
    game = duel("spy")
    game.do("start_fight")
    game.do("use_card", "Ada", who="Ada", card="Mook Shield", option=1)
    game.do("answer", who="Ada", spend=0, dice=[3])
    assert game.view()["fight"]["order"][1]["now"]
    assert result(hit(game, "light firearm", 6, 6, who="Thug", target="Ada"))[1] == 4
    assert (game.pool("Ada", "Health"), game.pool("Ada", "Scuffling")) == (6, 5)
    game.do("next_turn")
    assert "Human Shield" not in cards(game, "Ada")


@pytest.mark.parametrize(
    ("name", "numbers"),
    [
        ("Lipovore", (6, 18, 12, 2, 3, 0, 2, 2)),
        ("Cattle", (8, 8, 8, 2, 2, 0, -2, -2)),
        ("Rhino", (12, 12, 12, 4, 2, 2, -3, -3)),
        ("Triceratops", (12, 24, 16, 6, 2, 3, -3, -3)),
        ("Sauropod", (24, 36, 24, 8, 1, 1, -4, -4)),
        ("Lion", (12, 8, 8, 1, 4, 0, 1, 1)),
        ("Megafauna", (16, 8, 8, 4, 3, 1, 1, -3)),
        ("Monster", (16, 18, 18, 6, 2, 2, 1, -3)),
        ("Dog", (8, 3, 4, -1, 4, 0, 1, 1)),
        ("Wolf", (8, 3, 4, 0, 4, 0, 1, 1)),
    ],
)
def test_a_bundled_foe_comes_on_with_its_printed_numbers(game, name, numbers):
    game.do("add_foe", name=name)
    foe = game[name]
    ratings = (foe.ratings[ability] for ability in ("Athletics", "Health", "Scuffling"))
    damage = next(iter(foe.weapons.values()))
    assert (*ratings, damage, foe.hit_threshold, foe.armor, foe.alertness, foe.stealth) == numbers


def test_the_odds_count_a_fixed_bonus_and_worn_armor_and_leave_a_stunner_aside():
    foe = Sheet(
        "Robot", {"Health": 9}, weapons={"PaciFist": 0, "arm": 1}, attack_bonus=2, starting_cards=("Uniform",)
    )
    matchup = Matchup(Sitting("time-travel").table.state, [Sheet("Ada", {"Health": 8})], [foe])
    (robot,) = matchup.sides[1]
    armed, fighter = matchup.tactics[robot.id].swing, matchup.fighters[robot.id]
    assert (armed.weapon, fighter.modifier, fighter.damage, fighter.armor_against("blunt")) == (
        "arm",
        2,
        1,
        1,
    )


def test_a_weak_spot_bypasses_armor_for_three_rounds():
    game = duel()
    game.do("edit_character", who="Thug", armor=9)
    game.do("start_fight")
    game.do("give_card", who="Thug", card="Weak Spot Exposed")
    for _ in range(4):
        hit(game, "machete", 6, 2)
        game.do("next_turn")
    assert game.pool("Thug", "Health") == 14
