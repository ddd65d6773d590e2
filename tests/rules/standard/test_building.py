import pytest

from coreclue.content.rulesets import load_ruleset
from coreclue.model.character import Sheet
from coreclue.rules import building, improvement
from tests.rules.standard.playing import cards, table

STANDARD = load_ruleset()


def spent(ruleset, ratings, *templates):
    build = building.tally(ruleset, Sheet("Ada", ratings, templates=templates), 4)
    return build.investigative, build.general


@pytest.mark.parametrize("fewer", [0, 1])
def test_39_or_40_abilities_give_budgets_of_32_24_22_and_20(fewer):
    ruleset = STANDARD.but(abilities=STANDARD.abilities[fewer:])
    assert [building.investigative_budget(ruleset, n) for n in (2, 3, 4, 5, 9)] == [32, 24, 22, 20, 20]


def test_free_points_are_left_out_of_what_is_spent():
    build = building.tally(STANDARD, Sheet("Ada", {"Health": 6, "Athletics": 8}), 4)
    assert (build.general, build.general_budget - build.general) == (13, 47)


@pytest.mark.parametrize(
    ("athletics", "fleeing", "cost"), [(2, 4, 4), (2, 7, 6), (2, 8, 6), (0, 7, 4), (0, 8, 4), (3, 10, 8)]
)
def test_fleeing_is_half_price_beyond_twice_athletics(athletics, fleeing, cost):
    assert spent(STANDARD, {"Athletics": athletics, "Fleeing": fleeing}) == (0, athletics + cost)


def test_an_occupation_halves_its_abilities_in_each_budget_and_an_odd_half_is_lost():
    assert spent(STANDARD, {"Disguise": 5, "Surveillance": 7}, "Private Investigator") == (0, 6)
    assert spent(STANDARD, {"Law": 1, "Driving": 1, "History": 2}, "Private Investigator") == (3, 1)


def test_the_hailer_package_costs_5_and_10_and_warns_of_what_is_missing():
    ruleset = load_ruleset("space-opera")
    assert spent(ruleset, ruleset.templates["Hailer"].minimums, "Hailer") == (5, 10)
    short = Sheet("Ada", ruleset.templates["Hailer"].minimums | {"Sense Trouble": 3}, templates=("Hailer",))
    assert building.tally(ruleset, short, 4).faults == ("That package needs Sense Trouble 4.",)


@pytest.mark.parametrize(("rating", "cost"), [(1, 5), (4, 8)])
def test_an_exotic_ability_costs_5_for_its_first_point(rating, cost):
    assert spent(STANDARD, {"Blood Spray": rating}) == (0, cost)


@pytest.mark.parametrize(
    ("ruleset", "ability", "held"),
    [
        ("standard", "Languages", [1, 2, 3, 4, 5, 6]),
        ("standard", "Driving", [0, 1, 2, 3, 4, 5]),
        ("standard", "Riding", [0, 0, 1, 1, 2, 2]),
        ("standard", "Piloting", [1, 1, 1, 2, 2, 3]),
        ("spy", "Languages", [2, 5, 9]),
    ],
)
def test_a_rating_holds_so_many_specialities(ruleset, ability, held):
    known = load_ruleset(ruleset).ability(ability)
    assert [building.specialities_held(known, n) for n in range(1, len(held) + 1)] == held


def test_a_spy_keeps_five_languages_at_rating_2():
    game, five = table("spy"), ("Czech", "Farsi", "Greek", "Hausa", "Thai")
    game.do("add_character", name="Ada", abilities={"Languages": 2}, specialities={"Languages": five})
    assert game["Ada"].specialities == {"Languages": five}
    assert improvement.build_of(game.table.state, game["Ada"]).faults == ()


def test_a_built_character_gets_the_games_free_points_and_those_of_cherries():
    game = table("occult")
    game.do("add_character", name="Ada", abilities={"Medic": 8, "Pathology": 1}, built=True)
    assert game["Ada"].ratings == {
        "Medic": 8,
        "Pathology": 2,
        "Health": 1,
        "Stability": 1,
        "Occult Studies": 1,
    }


def test_the_gms_budgets_replace_the_usual_ones():
    game = table(investigative_points=24, general_points=70)
    game.add("Ada")
    build = game.view()["party"][0]["build"]
    assert (build["investigative_budget"], build["general_budget"]) == (24, 70)


def test_occasional_players_are_left_out_of_the_head_count():
    assert building.investigative_budget(table(regular_players=2).table.state.ruleset, 5) == 32


def test_each_characters_investigative_points_are_totalled(game):
    game.add("Ada", Law=12, History=8)
    game.add("Ben", Trivia=18)
    assert [member["build"]["investigative"] for member in game.view()["party"]] == [20, 18]


def test_banked_points_keep_their_kind_and_their_number_whoever_joins(game):
    game.do(
        "add_character", name="Ada", abilities={"Law": 21, "Health": 30, "Medic": 30}, built=True, group=4
    )
    game.add("Ben")
    assert "Improvement point" in game.refused("improve", "Ada", who="Ada", ability="Driving")
    game.do("improve", "Ada", who="Ada", ability="History")
    assert game.pool("Ada", "History") == 1
    game.refused("improve", "Ada", who="Ada", ability="History")


def test_a_rating_lost_to_illness_is_not_a_banked_point(game):
    game.do("add_character", name="Ada", abilities={"Stability": 30, "Health": 30}, built=True)
    game.do("adjust", who="Ada", ability="Stability", by=-37)
    assert game["Ada"].ratings["Stability"] == 30
    game.refused("improve", who="Ada", ability="Stability")


@pytest.mark.parametrize("each", [2, 3])
def test_improvement_comes_with_each_session_attended(each):
    game = table(improvement_each_session=each)
    game.add("Ada")
    game.add("Ben")
    game.do("end_session")
    game.do("attend", who="Ben", away=True)
    game.do("enter_scene", scene="Dock", improvise=True)
    game.do("end_case")
    assert [game[name].marks["improvement"] for name in ("Ada", "Ben")] == [2 * each, each]


@pytest.mark.parametrize("ends", [("end_case", "end_session"), ("end_session", "end_case")])
def test_the_evening_that_ends_a_case_counts_once(game, ends):
    game.add("Ada")
    for _ in range(2):
        game.do("enter_scene", scene="Dock", improvise=True)
        for end in ends:
            game.do(end)
    assert game["Ada"].marks["improvement"] == 4


def test_reaching_8_brings_the_cherrys_points_and_cards():
    game = table("spy")
    game.add("Ada", Digital_Intrusion=7, Scuffling=7)
    game.do("end_case")
    for ability in ("Digital Intrusion", "Hand-to-Hand"):
        game.do("improve", "Ada", who="Ada", ability=ability)
    assert (game.pool("Ada", "Cryptography"), cards(game, "Ada")) == (1, ["Martial Arts", "Mook Shield"])


def test_an_ability_written_in_later_brings_its_card_once(game):
    game.add("Ada")
    for rating in (2, 3):
        game.do("edit_character", who="Ada", abilities={"Hypnosis": rating})
    assert cards(game, "Ada") == ["Hypnosis"]


def test_a_new_exotic_ability_takes_5_improvement_points(game):
    game.add("Ada")
    game.do("end_case")
    assert "takes 5" in game.refused("improve", who="Ada", ability="Blood Spray")


def test_some_abilities_improve_only_as_far_as_training_has_gone():
    game = table("mythos")
    game.add("Ada")
    game.do("end_case")
    game.do("train", who="Ada", ability="Forbidden Lore")
    game.do("improve", who="Ada", ability="Forbidden Lore")
    assert "training" in game.refused("improve", who="Ada", ability="Forbidden Lore")


def test_contacts_have_their_own_points_and_nothing_gives_them_back():
    game = table("spy")
    game.do("add_character", name="Ada", abilities={}, built=True)
    game.do("assign", "Ada", who="Ada", ability="Network", name="Yuri", points=4)
    game.do("spend", "Ada", who="Ada", ability="Network: Yuri", points=1)
    game.do("refresh")
    game.do("end_case")
    assert [game.pool("Ada", pool) for pool in ("Network", "Network: Yuri")] == [11, 3]
    build = improvement.build_of(game.table.state, game["Ada"])
    assert (build.general, build.faults) == (0, ())
    assert "Improve Network" in game.refused("improve", who="Ada", ability="Network: Yuri")


def test_abilities_rated_0_stay_off_the_sheet_in_play(game):
    game.add("Ada", Law=0, Athletics=3)
    assert [each["name"] for each in game.view()["party"][0]["sheet"]["abilities"]] == ["Athletics", "Health"]
