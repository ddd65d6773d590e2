import pytest

from coreclue.table.table import Table
from tests.rules.standard.playing import cards, core_clue, needs, result, table


@pytest.mark.parametrize(
    ("health", "damage", "strain", "die", "roll", "left"),
    [
        (2, 4, 2, 6, (8, 2, True), -4),
        (2, 5, 0, 2, (2, 3, False), -3),
        (3, 10, 0, 6, (6, 7, False), -7),
        (1, 5, 2, 2, (4, 4, True), -6),
    ],
)
def test_one_consciousness_roll_is_made_against_the_distance_below_0(
    game, health, damage, strain, die, roll, left
):
    game.add("Elam", Health=health)
    game.do("damage", who="Elam", points=damage)
    assert result(game.do("answer", who="Elam", strain=strain, dice=[die])) == roll
    strained_past_the_line = left <= -6 < left + strain
    assert (game.pool("Elam", "Health"), len(game.waiting())) == (left, strained_past_the_line)


@pytest.mark.parametrize(("every", "asked"), [(False, []), (True, [("Ada", "consciousness")])])
def test_a_further_wound_below_0_needs_a_roll_only_if_the_game_says_so(every, asked):
    game = table(consciousness_every_wound=every)
    game.add("Ada", {"Health": -2})
    game.do("damage", who="Ada", points=2)
    assert game.waiting() == asked


@pytest.mark.parametrize(("ruleset", "hours"), [("standard", 8 * 24), ("space-opera", 4)])
def test_convalescence_takes_a_day_a_point_or_four_hours_in_a_sick_bay(ruleset, hours):
    game = table(ruleset)
    game.add("Ada", {"Health": -8})
    game.add("Ben", Medic=2)
    game.do("heal", who="Ben", target="Ada", ability="Medic", points=2)
    game.do("pass_time", hours=hours - 1)
    assert game.pool("Ada", "Health") == -8
    game.do("pass_time", hours=1)
    assert (game.pool("Ada", "Health"), game.conditions("Ada")) == (4, set())


def test_a_failed_stability_test_costs_its_loss_on_top_of_the_spend(game):
    game.add("Stig", Stability=8)
    game.do("stability_test", who="Stig", incident="Something unnatural, far off", spend=1, dice=[1])
    assert game.pool("Stig", "Stability") == 4


@pytest.mark.parametrize(("capped", "left"), [(True, 12), (False, 1)])
def test_three_horrors_in_a_scene_cost_the_worst_of_them_under_the_cap(capped, left):
    game = table(stability_scene_cap=capped)
    game.add("Stig", Stability=20)
    for horror in (
        "Something unnatural attacks you",
        "Something unnatural, close by",
        "Seeing someone close killed horribly",
    ):
        game.do("stability_test", who="Stig", incident=horror, spend=0, dice=[1])
    assert game.pool("Stig", "Stability") == left


def test_a_shaken_spend_is_rolled_for_or_in_the_occult_game_forbidden():
    usual, occult = table(), table("occult")
    for game in (usual, occult):
        game.add("Ada", {"Stability": -3}, Stability=6, Law=2)
    assert "Shaken" in occult.refused("spend", who="Ada", ability="Law", points=1)
    usual.do("spend", who="Ada", ability="Law", points=1)
    assert result(usual.do("answer", who="Ada", strain=0, dice=[2])) == (2, 3, False)


def test_a_space_opera_has_no_stability():
    game = table("space-opera")
    game.add("Ada")
    assert "no Stability tests" in game.refused("stability_test", who="Ada", loss=2)


def break_down(game, **fields):
    game.do("adjust", who="Ada", ability="Stability", by=-game.pool("Ada", "Stability"))
    game.do("stability_test", who="Ada", loss=6, spend=0, dice=[1, 5], **fields)


def ward(ruleset="standard"):
    game = table(ruleset)
    game.add("Ada", Stability=6, Athletics=2, Law=2)
    game.add("Ben", Shrink=9)
    return game


def therapy(game, die=6):
    game.do("test", who="Ben", ability="Shrink", for_="Ada", spend=0, dice=[die])


def whole_case(game, die=6):
    therapy(game, die)
    game.do("enter_scene", scene="Dock", improvise=True)
    game.do("end_case")


def test_a_supernatural_illness_is_rolled_and_kept_from_every_player():
    game = ward()
    break_down(game)
    assert game["Ada"].illnesses == ("Paranoia",)
    assert "Paranoia" not in game.sent("Ada") + game.sent("Ben")


@pytest.mark.parametrize("ruleset", ["standard", "occult"])
def test_a_reminder_of_a_mundane_trauma_freezes_for_15_minutes_and_shakes_for_a_day(ruleset):
    game = ward(ruleset)
    break_down(game, mundane=True)
    game.do("end_case")
    game.do("use_card", who="Ada", card="Post-Traumatic Stress")
    game.do("answer", who="Ada", spend=1, dice=[1])
    assert game.pool("Ada", "Stability") == 4
    game.refused("test", who="Ada", ability="Athletics")
    game.do("pass_time", minutes=15)
    assert needs(game, "Ada", "Athletics") == 5
    assert game.send("spend", who="Ada", ability="Law", points=1)["ok"] == (ruleset == "standard")
    game.do("pass_time", hours=24)
    assert needs(game, "Ada", "Athletics") == 4


def test_someone_frozen_cannot_attack_and_still_rolls_to_stay_conscious():
    game = ward()
    game.do("give_card", who="Ada", card="Post-Traumatic Stress")
    game.do("use_card", who="Ada", card="Post-Traumatic Stress")
    game.do("answer", who="Ada", spend=0, dice=[1])
    assert "cannot attack" in game.refused("attack", who="Ada", target="Ben")
    game.do("damage", who="Ada", points=11)
    assert game.waiting() == [("Ada", "consciousness")]


def test_two_points_buy_a_lucid_scene_and_a_test_masks_symptoms_until_the_next_loss():
    game = ward()
    break_down(game)
    game.do("enter_scene", scene="Dock", improvise=True)
    game.do("spend", who="Ben", ability="Shrink", points=2, for_="Ada")
    therapy(game)
    assert {"lucid", "suppressed"} <= game.conditions("Ada")
    game.do("enter_scene", scene="Bar", improvise=True)
    assert {"lucid", "suppressed"} & game.conditions("Ada") == {"suppressed"}
    game.do("stability_test", who="Ada", loss=1, spend=0, dice=[1])
    assert "suppressed" not in game.conditions("Ada")


def test_a_cure_takes_three_good_cases_in_a_row_and_a_relapse_is_for_life():
    game = ward()
    break_down(game, mundane=True)
    game.do("end_case")
    for die in (6, 1, 6, 6):
        whole_case(game, die)
    assert "mentally_ill" in game.conditions("Ada")
    whole_case(game)
    assert (game.conditions("Ada"), cards(game, "Ada")) == (set(), [])
    break_down(game)
    assert game["Ada"].illnesses == ("Paranoia", "Post-Traumatic Stress (incurable)")


def test_stability_does_not_come_back_to_someone_with_nobody_left():
    game = ward()
    game.do("adjust", who="Ada", ability="Stability", by=-4)
    game.do("end_case", unsupported=["Ada"])
    assert game.pool("Ada", "Stability") == 2


def test_sanity_is_a_second_track_that_never_refills():
    game = table("mythos")
    game.add("Ada", Sanity=5, Stability=6, Athletics=1)
    god = {"who": "Ada", "ability": "Sanity", "incident": "Seeing a god", "spend": 0, "dice": [5]}
    game.do("stability_test", **god)
    game.do("end_case")
    assert (game.pool("Ada", "Sanity"), game.pool("Ada", "Stability"), game.conditions("Ada")) == (
        0,
        6,
        {"unmoored"},
    )
    game.do("stability_test", **god | {"loss": 6})
    assert "Lost to the truth" in game.refused("test", who="Ada", ability="Athletics")


@pytest.mark.parametrize(("ruleset", "athletics"), [("standard", 8), ("space-opera", 2), ("time-travel", 2)])
def test_a_day_refreshes_only_the_pools_that_the_game_lists(ruleset, athletics):
    game = table(ruleset)
    game.add("Ada", {"Athletics": 2, "Preparedness": 1}, Athletics=8, Preparedness=5)
    game.do("pass_time", hours=24)
    assert (game.pool("Ada", "Athletics"), game.pool("Ada", "Preparedness")) == (athletics, 1)


def test_pools_are_as_they_were_after_a_restart(game):
    game.add("Ada", {"Shooting": 2}, Athletics=8, Shooting=6)
    game.do("end_session")
    game.table = Table(game.log)
    assert (game.pool("Ada", "Athletics"), game.pool("Ada", "Shooting")) == (8, 2)


def test_an_investigators_refresh_is_told_and_a_hidden_foes_is_not(game):
    game.add("Ada", {"Athletics": 2}, Athletics=8)
    game.add_foe("Lurker", pools={"Scuffling": 1})
    before = game.sent("Ada")
    game.do("refresh", who="Lurker")
    assert (game.pool("Lurker", "Scuffling"), game.sent("Ada")) == (6, before)
    game.do("refresh", who="Ada")
    told = str(game.view("Ada")["log"][-1:] + game.view("Ada")["log"][:1])
    assert all(word in told for word in ("Ada", "Athletics", "8"))


def test_a_revealed_foe_shows_its_name_and_description_and_nothing_else(game):
    game.add("Ada")
    game.add_foe("Verger", {"Health": 737}, description="Stooped", notes="Poisoner")
    game.do("edit_character", who="Verger", hidden=False)
    assert [word for word in ("Verger", "Stooped", "737", "Poisoner") if word in game.sent("Ada")] == [
        "Verger",
        "Stooped",
    ]


def test_a_spend_and_an_edit_at_the_same_time_both_survive(game):
    game.add("Ada", Law=3)
    game.do("spend", "Ada", who="Ada", ability="Law", points=1)
    game.do("set_ability", ability="Law", description="Chancery only")
    game.do("edit_character", who="Ada", notes="Struck off")
    game.do("spend", "Ada", who="Ada", ability="Law", points=1)
    law = game.table.state.ruleset.ability("Law")
    assert (game.pool("Ada", "Law"), law.description, game["Ada"].notes) == (1, "Chancery only", "Struck off")


def test_a_whew_gives_2_and_a_breakpoint_refills_investigative_pools(game):
    game.add("Ada", {"Stability": 1, "Law": 0, "Athletics": 0}, Stability=6, Law=2, Athletics=3)
    game.do("refresh", abilities=["Stability"], points=2)
    game.do("refresh", abilities=["Investigative"])
    assert [game.pool("Ada", pool) for pool in ("Stability", "Law", "Athletics")] == [3, 2, 0]


def test_a_time_out_refreshes_four_pools_and_the_next_waits_two_core_clues():
    game, five = table("space-opera"), ["Athletics", "Driving", "Medic", "Piloting", "Shooting"]
    game.add("Ada", dict.fromkeys(five, 0), **dict.fromkeys(five, 3))
    game.refused("time_out", who="Ada", abilities=five)
    game.refused("time_out", who="Ada", abilities=["Health"])
    game.do("time_out", "Ada", who="Ada", abilities=five[:4])
    assert [game.pool("Ada", pool) for pool in five] == [3, 3, 3, 3, 0]
    for scene in ("Dock", "Bar"):
        game.refused("time_out", who="Ada", abilities=["Shooting"])
        core_clue(game, "Ada", scene)
    game.do("time_out", who="Ada", abilities=["Shooting"])


def test_a_time_out_takes_two_hours_however_many_share_it():
    game = table("space-opera")
    for name in ("Ada", "Ben"):
        game.add(name, {"Athletics": 0}, Athletics=3)
        game.do("time_out", name, who=name, abilities=["Athletics"])
    assert (game.table.state.clock, game.pool("Ben", "Athletics")) == (120, 3)


def test_a_time_out_waits_until_nobody_is_bleeding_or_fighting():
    game = table("space-opera")
    game.add("Ada", Athletics=3, Medic=2)
    game.add("Ben", {"Health": -9})
    assert "Ben needs stabilizing" in game.refused("time_out", "Ada", who="Ada", abilities=["Athletics"])
    game.do("heal", who="Ada", target="Ben", ability="Medic", points=2)
    game.add_foe("Thug")
    game.do("start_fight")
    assert "a fight is going on" in game.refused("time_out", "Ada", who="Ada", abilities=["Athletics"])


def test_hunkering_down_gives_everyone_at_least_1_once_a_case(game):
    game.add("Ada", {"Athletics": 0}, Scrounging=2, Athletics=4)
    game.add("Ben", {"Athletics": 1}, Athletics=4)
    assert result(game.do("hunker_down", who="Ada", spend=0, dice=[3])) == (3, 3, True)
    assert (game.pool("Ada", "Athletics"), game.pool("Ben", "Athletics")) == (1, 2)
    game.refused("hunker_down", who="Ada")


def test_a_farming_spend_refreshes_scrounging(game):
    game.add("Ada", {"Scrounging": 0}, Scrounging=5, Farming=1)
    game.do("spend", who="Ada", ability="Farming", points=1)
    assert game.pool("Ada", "Scrounging") == 5
