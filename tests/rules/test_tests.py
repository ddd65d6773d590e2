import pytest


@pytest.fixture
def game(game):
    game.add("Ada", Athletics=6, Stability=8, Law=2)
    game.add("Ben", Athletics=3, Stability=6)
    game.add("Cy", Stability=6)
    return game


def test_the_gms_difficulty_is_4_unless_she_says(game):
    assert game.do("test", who="ada", ability=" ATHLETICS ", spend=0, dice=[4])["rolls"] == [
        {"who": "Ada", "ability": "Athletics", "die": 4, "total": 4, "difficulty": 4, "success": True}
    ]


def test_a_choice_with_one_option_opens_no_prompt(game):
    game.do("adjust", who="Ben", ability="Athletics", by=-3)
    reply = game.do("test", who="Ben", ability="Athletics", dice=[2])
    assert (reply["waiting"], reply["rolls"][0]["total"]) == ([], 2)


def test_calling_on_everyone_passes_over_those_who_cannot_roll_and_is_one_action(game):
    game.do("test", who=["Ada", "Ben", "Cy"], ability="Athletics")
    assert game.waiting() == [("Ada", "test"), ("Ben", "test")]
    assert "Cy cannot roll Athletics." in game.view("Cy")["log"]
    game.do("undo")
    assert game.waiting() == []


def test_an_open_prompt_blocks_nobody(game):
    game.do("test", who="Ada", ability="Athletics")
    game.do("spend", seat="Ada", who="Ada", ability="Law", points=1)
    assert game.do("test", who="Ben", ability="Athletics", spend=1, dice=[3])["rolls"][0]["success"]
    assert game.waiting() == [("Ada", "test")]


def test_resuming_checks_the_pool_again(game):
    game.do("test", who="Ada", ability="Athletics")
    game.do("adjust", who="Ada", ability="Athletics", by=-4)
    assert game.refused("answer", who="Ada", spend=3) == "Ada has 2 Athletics left and cannot spend 3."


def test_resuming_counts_a_condition_gained_while_waiting(game):
    game.do("test", who="Ada", ability="Athletics")
    game.do("damage", who="Ada", points=8)
    assert game.do("answer", who="Ada", spend=0)["rolls"][0]["difficulty"] == 5


def test_a_late_answer_never_lands_on_a_newer_prompt(game):
    old = game.do("test", who="Ada", ability="Athletics")["waiting"][0]["id"]
    game.do("undo")
    game.do("stability_test", who="Ada", loss=3)
    assert "answered or called off" in game.refused("answer", seat="Ada", who="Ada", prompt=old, spend=1)


def test_an_answer_must_give_the_choice_that_was_asked_for(game):
    game.do("test", who="Ada", ability="Athletics")
    assert "Answer with points spent" in game.refused("answer", who="Ada", strain=1)


def test_the_gm_gives_a_difficulty_after_a_player_has_rolled(game):
    reply = game.do("test", seat="Ada", who="Ada", ability="Athletics", spend=2, dice=[3])
    assert reply["rolls"] == [{"who": "Ada", "ability": "Athletics", "die": 3, "total": 5, "success": None}]
    game.refused("answer", seat="Ada", who="Ada", difficulty=2)
    assert game.do("answer", who="Ada", difficulty=6)["rolls"][0]["success"] is False
    assert game.view("Ada")["log"][0] == "Ada fails Athletics: 3 on a real die + 2 spent = 5."
    assert game.pool("Ada", "Athletics") == 4


def test_spending_someone_elses_points_asks_them_first(game):
    game.do("test", seat="Ada", who="Ada", ability="Athletics", spend=1, assist={"Ben": 3})
    assert (game.waiting(), game.pool("Ben", "Athletics"), game.pool("Ada", "Athletics")) == (
        [("Ben", "assist")],
        3,
        6,
    )
    roll = game.do("answer", seat="Ben", who="Ben", spend=2)["rolls"][0]
    assert (roll["total"] - roll["die"], game.pool("Ben", "Athletics")) == (2, 1)


def test_a_follower_who_stays_behind_pays_nothing_and_one_who_cannot_pay_adds_2(game):
    game.do("test", seat="Ada", who="Ada", ability="Athletics", spend=0, piggyback=["Ben", "Cy"])
    game.do("answer", seat="Ben", who="Ben", accept=False)
    game.do("answer", seat="Cy", who="Cy", accept=True)
    assert game.do("answer", who="Ada", difficulty=4)["rolls"][0]["difficulty"] == 6
    assert game.pool("Ben", "Athletics") == 3


def test_help_offered_to_a_waiting_test_is_paid_only_if_it_is_rolled(game):
    prompt = game.do("test", who="Ada", ability="Athletics")["waiting"][0]["id"]
    assert game.view("Ben")["sheet"]["can_help"] == [{"leader": "Ada", "ability": "Athletics", "most": 3}]
    game.do("help", seat="Ben", who="Ben", target="Ada", points=3)
    game.do("cancel_prompt", prompt=prompt)
    assert game.pool("Ben", "Athletics") == 3
    game.do("undo")
    assert game.do("answer", seat="Ada", who="Ada", spend=1, dice=[1])["rolls"][0]["total"] == 4
    assert game.pool("Ben", "Athletics") == 0


def test_a_forced_test_of_an_unrated_ability_is_logged_as_a_ruling(game):
    assert game.send("test", who="Cy", ability="Driving", spend=0)["forceable"]
    game.do("test", who="Cy", ability="Driving", spend=0, force=True)
    assert game.view()["log"][1]["text"].startswith("Your ruling")


def test_sides_of_a_contest_may_use_different_abilities_and_difficulties(game):
    game.add_foe("Hound", {"Fleeing": 4})
    abilities = {"Hound": "Fleeing", "Ada": "Athletics"}
    game.do("contest", between=["Hound", "Ada"], ability=abilities, difficulty={"Hound": 3})
    assert game.do("answer", who="Hound", spend=1, dice=[2])["rolls"][0]["success"]
    assert game.do("answer", seat="Ada", who="Ada", spend=1, dice=[2])["outcome"] == {"winner": "Hound"}


def test_a_contest_that_nobody_can_lose_is_refused(game):
    assert "never end" in game.refused("contest", between=["Ada", "Ben"], ability="Athletics", difficulty=1)


def test_a_contest_can_outlast_the_stack(game):
    game.add_foe("Hound")
    game.add_foe("Hare")
    reply = game.do("contest", between=["Hare", "Hound"], ability="Athletics", dice=[6] * 999 + [1])
    assert (len(reply["rolls"]), reply["outcome"]) == (1000, {"winner": "Hare"})


def test_removing_a_rival_calls_off_the_contest(game):
    game.do("contest", between=["Ada", "Ben"], ability="Athletics")
    game.do("remove_character", who="Ben")
    assert game.waiting() == []


def test_losses_in_one_scene_are_capped_at_its_worst_and_count_afresh_in_the_next(game):
    for loss, left in ((3, 5), (4, 4), (2, 4)):
        game.do("stability_test", who="Ada", loss=loss, spend=0, dice=[1])
        assert game.pool("Ada", "Stability") == left
    game.do("enter_scene", scene="Next", improvise=True)
    game.do("stability_test", who="Ada", loss=4, spend=0, dice=[1])
    assert game.conditions("Ada") == {"shaken"}


def test_a_spend_that_reaches_0_does_not_make_its_own_test_harder(game):
    assert game.do("stability_test", who="Ben", loss=2, spend=6, dice=[1])["rolls"][0]["difficulty"] == 4


def test_hurt_and_shaken_add_up(game):
    game.do("adjust", who="Ada", ability="Stability", by=-8)
    game.do("damage", who="Ada", points=8)
    assert game.do("test", who="Ada", ability="Athletics", spend=0)["rolls"][0]["difficulty"] == 6


def test_mental_illness_lasts_and_costs_one_point_of_rating(game):
    game.do("stability_test", who="Ben", loss=12, spend=0, dice=[1])
    game.do("end_case")
    assert (game.conditions("Ben"), game["Ben"].ratings["Stability"], game.pool("Ben", "Stability")) == (
        {"mentally_ill"},
        5,
        5,
    )


def test_a_shaken_spend_stands_whatever_the_roll(game):
    game.do("adjust", who="Ada", ability="Stability", by=-11)
    game.do("spend", who="Ada", ability="Law", points=1)
    roll = game.do("answer", who="Ada", strain=1, dice=[1])["rolls"][0]
    assert (roll["difficulty"], roll["success"], game.pool("Ada", "Law"), game.pool("Ada", "Stability")) == (
        3,
        False,
        1,
        -4,
    )
