"""The private eye, Public Relations, Blood Spray, Pathway Amplification, a shock's lost turns and the Subsumed."""

import pytest

from tests.rules.standard.playing import cards, pools, result, table, turn


def private_eye(**switches):
    game = table(**switches)
    abilities = {"Health": 8, "Disguise": 6, "Shadowing": 1, "Driving": 6}
    game.do("add_character", name="Ada", abilities=abilities, templates=["Private Investigator"])
    game.add_foe("Guard", {"Disguise": 4})
    return game


def test_a_private_eye_adds_1_for_every_2_points_after_the_die():
    game = private_eye()
    assert game.do("test", who="Ada", ability="Disguise", spend=1, dice=[1], ask=True)["rolls"] == []
    (prompt,) = game.view("Ada")["prompts"]
    assert [reply["answer"]["spend"] for reply in prompt["replies"]] == [0, 2, 4]
    assert "2 at a time" in game.refused("answer", "Ada", who="Ada", spend=3)
    assert "5 Disguise left" in game.refused("answer", "Ada", who="Ada", spend=6)
    assert result(game.do("answer", who="Ada", spend=4)) == (4, 4, True)
    assert game.pool("Ada", "Disguise") == 1


def test_a_private_eyes_own_roll_goes_on_to_the_gm_for_its_difficulty():
    game = private_eye()
    game.do("test", "Ada", who="Ada", ability="Disguise", spend=0, dice=[3], ask=True)
    game.do("answer", "Ada", who="Ada", spend=2)
    assert result(game.do("answer", who="Ada", difficulty=4)) == (4, 4, True)


@pytest.mark.parametrize(("shown", "asked"), [(False, True), (True, False)])
def test_being_asked_does_not_tell_them_that_they_failed(shown, asked):
    game = private_eye(show_difficulty=shown)
    game.do("test", who="Ada", ability="Disguise", spend=0, dice=[6], ask=True)
    assert bool(game.waiting()) == asked


def test_there_is_no_late_spend_without_ask_for_other_abilities_or_in_a_contest_or_fight():
    game = private_eye()
    for ability, ask in (("Disguise", False), ("Driving", True), ("Shadowing", True)):
        assert result(game.do("test", who="Ada", ability=ability, spend=0, dice=[1], ask=ask))
    game.do("contest", between=["Ada", "Guard"], ability="Disguise", ask=True)
    assert game.do("answer", who="Ada", spend=0, dice=[1], ask=True)["outcome"]["winner"] == "Guard"
    game.do("start_fight")
    assert result(game.do("test", who="Ada", ability="Disguise", spend=0, dice=[1], ask=True))


def spokesman():
    game = table("space-opera")
    game.add("Ada", Public_Relations=2, Reassurance=2, Respect=1, Law=2)
    return game, {"who": "Ada", "ability": "Public Relations"}


def test_the_gm_may_allow_reassurance_and_respect_on_a_public_relations_test():
    game, test = spokesman()
    game.do("test", **test, difficulty=5, extra={"Reassurance": 0, "Respect": 0})
    assert game.view("Ada")["prompts"][0]["extra"] == {"Reassurance": 2, "Respect": 1}
    assert "only Reassurance or Respect" in game.refused(
        "answer", "Ada", who="Ada", spend=0, extra={"Law": 1}
    )
    assert "1 Respect left" in game.refused("answer", "Ada", who="Ada", spend=0, extra={"Respect": 2})
    reply = game.do("answer", who="Ada", spend=1, extra={"Reassurance": 2, "Respect": 1}, dice=[1])
    assert result(reply) == (5, 5, True)
    assert [game.pool("Ada", name) for name in ("Public Relations", "Reassurance", "Respect")] == [1, 0, 0]


def test_such_spends_need_her_word_the_right_ability_and_no_pain():
    game, test = spokesman()
    assert "Only the GM" in game.refused("test", "Ada", **test, extra={"Respect": 1})
    assert "cannot be spent" in game.refused("test", **test, extra={"Law": 1})
    game.do("test", **test)
    assert "cannot be spent" in game.refused("answer", "Ada", who="Ada", spend=0, extra={"Respect": 1})
    game.do("damage", who="Ada", points=8)
    assert "Hurt" in game.refused("test", **test, extra={"Respect": 1})


def mutant():
    game = table()
    game.add("Ada", Blood_Spray=6, Scuffling=9)
    game.add("Ben", Stability=4, Scuffling=1)
    game.add_foe("Thug", {"Athletics": 4})
    game.do("start_fight")
    return game


def test_blood_spray_fells_its_target_until_they_spend_a_turn_passing_the_same_test():
    game = mutant()
    reply = game.do("attack", who="Ada", target="Thug", weapon="blood spray", spend=2, dice=[1, 5, 4, 3])
    assert [
        (roll["who"], roll["ability"], roll["difficulty"], roll["success"]) for roll in reply["rolls"]
    ] == [
        ("Ada", "Blood Spray", 3, True),
        ("Thug", "Athletics", 6, False),
        ("Ben", "Stability", 4, True),
        ("Thug", "Stability", 4, False),
    ]
    assert (pools(game, "Health", "Ada", "Thug"), game.waiting()) == ([5, 6], [])
    assert [cards(game, name) for name in ("Ben", "Thug")] == [
        ["Revolted"],
        ["Slipping in Blood", "Revolted"],
    ]
    game.do("next_turn")
    game.refused("attack", who="Thug", target="Ada")
    assert result(game.do("use_card", who="Thug", card="Slipping in Blood", dice=[5])) == (5, 6, False)
    assert turn(game) == (2, "Ada")
    game.do("use_card", who="Thug", card="Slipping in Blood", dice=[6])
    assert result(game.do("attack", who="Thug", target="Ben", dice=[1]))[1] == 3 - 1 + 1


def test_a_miss_revolts_too_but_only_once_and_only_a_mutant_has_the_weapon():
    game = mutant()
    spray = {"target": "Thug", "weapon": "blood spray", "spend": 0, "dice": [1], "ask": True}
    game.do("attack", who="Ada", **spray)
    game.do("attack", who="Ada", **spray)
    assert (game.waiting(), cards(game, "Thug")) == ([("Ben", "hazard")], ["Revolted"])
    assert "no weapon" in game.refused("attack", who="Ben", **spray)


def amplifier():
    game = table("space-opera")
    game.add("Ada", Pathway_Amplification=3, Law=1)
    game.add("Ben", Law=1, Trivia=2, Athletics=4)
    game.add("Cy", Law=1)
    return game


def test_pathway_amplification_lends_its_rating_once_until_the_case_ends():
    game = amplifier()
    game.do("use_card", "Ada", who="Ada", card="Pathway Amplification", ask=True)
    for offered, option in ((["Ben", "Cy"], 1), (["Law", "Trivia"], 2)):
        assert [reply["label"] for reply in game.view("Ada")["prompts"][0]["replies"]] == offered
        game.do("answer", "Ada", who="Ada", option=option)
    assert (game.pool("Ben", "Trivia"), game["Ben"].ratings["Trivia"]) == (5, 2)
    game.refused("use_card", who="Ada", card="Pathway Amplification", ask=True)
    game.do("end_case")
    assert game.pool("Ben", "Trivia") == 2


def test_pathway_amplification_opens_no_prompt_without_ask():
    assert amplifier().do("use_card", who="Ada", card="Pathway Amplification")["waiting"] == []


def test_a_shock_takes_every_kind_of_action_but_not_the_tests_that_others_force():
    game = table()
    game.add("Ada", Scuffling=9, Athletics=4, Shooting=2, Medic=4, Stability=4)
    game.add_foe("Thug")
    game.do("start_fight")
    game.do("hazard", who="Ada", hazard="Moderate Electric Shock", unavoidable=True)
    for do, fields in {
        "flee": {},
        "reload": {},
        "heal": {"target": "Ada", "ability": "Medic", "points": 1},
        "test": {"ability": "Athletics"},
        "toll_test": {"ability": "Athletics"},
    }.items():
        assert "Jolted" in game.refused(do, who="Ada", **fields)
    game.do("stability_test", who="Ada", loss=2, spend=0)
    game.do("next_turn")
    game.do("test", who="Ada", ability="Athletics", spend=0)


def subsumed():
    game = table("time-travel")
    game.add("Ada", {"Trivia": 0}, Chronal_Stability=6, Research=5, Trivia=1)
    game.do("adjust", who="Ada", ability="Chronal Stability", by=-12)
    return game


def test_the_subsumed_lose_their_gear_until_they_are_above_0():
    game = subsumed()
    game.do("adjust", who="Ada", ability="Chronal Stability", by=6)
    assert cards(game, "Ada") == []
    game.do("adjust", who="Ada", ability="Chronal Stability", by=1)
    assert cards(game, "Ada") == ["Medkit"]


def test_once_restored_they_may_move_five_investigative_points():
    game, move = subsumed(), {"who": "Ada", "from": "Research", "to": "Taunt"}
    assert "no points to move" in game.refused("move_point", "Ada", **move)
    game.do("adjust", who="Ada", ability="Chronal Stability", by=7)
    assert "investigative" in game.refused("move_point", "Ada", **move | {"to": "Health"})
    game.do("move_point", "Ada", **move | {"from": "Trivia"})
    for _ in range(4):
        game.do("move_point", "Ada", **move)
    ada = game["Ada"]
    assert [(ada.pools[name], ada.ratings[name]) for name in ("Research", "Taunt")] == [(1, 1), (4, 5)]
    assert "no points to move" in game.refused("move_point", "Ada", **move)


def test_a_counterinsurgency_spend_adds_4_to_the_next_plan_only():
    game = table()
    game.add("Ada", Insurgency=2, Counterinsurgency=1)
    game.do("use_card", "Ada", who="Ada", card="Battle Plan")
    totals = [
        result(game.do("test", who="Ada", ability="Insurgency", spend=0, dice=[1]))[0] for _ in range(2)
    ]
    assert (totals, game.pool("Ada", "Counterinsurgency")) == ([5, 1], 0)
