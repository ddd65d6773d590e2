"""When perks, gear and powers count, and how often they can be used."""

import pytest

from tests.rules.standard.playing import cards, duel, result, table, turn


def scene(game, title):
    game.do("enter_scene", scene=title, improvise=True)


def roll(game, ability, die=1, who="Ada"):
    return result(game.do("test", who=who, ability=ability, spend=0, dice=[die]))[0]


def use(game, card, die, option=1, spend=0):
    game.do("use_card", who="Ada", card=card, option=option)
    game.do("answer", who="Ada", spend=spend, dice=[die])


def agent(*held):
    game = table("time-travel")
    ratings = {"Shooting": 4, "Tinkering": 4, "Unobtrusiveness": 1, "Preparedness": 1, "Chronal Stability": 9}
    game.add("Ada", **ratings)
    game.add_foe("Rival", {"Health": 40, "Tempus": 20})
    scene(game, "Court")
    for card in held:
        game.do("give_card", who="Ada", card=card)
    return game


def rival(power):
    game = agent()
    game.do("give_card", who="Rival", card=power)
    game.do("start_fight", who=["Rival", "Ada"], first="Rival")
    return game


@pytest.mark.parametrize("die", [1, 6])
def test_grabbing_at_a_mook_is_that_turns_attack(die):
    game = duel("spy")
    game.do("start_fight")
    use(game, "Mook Shield", die)
    assert turn(game) == (1, "Thug")


def test_beating_out_flames_on_their_own_turn_uses_it():
    game = duel()
    game.do("start_fight", first="Ada")
    game.do("give_card", who="Ada", card="Clothes on Fire")
    use(game, "Clothes on Fire", 6, option=2)
    assert (turn(game), cards(game, "Ada")) == ((1, "Thug"), [])


@pytest.mark.parametrize(("rating", "pools"), [(3, [6, 6]), (2, [2, 2])])
def test_a_second_trance_lends_no_more_shrink(rating, pools):
    game = table()
    game.add("Ada", Hypnosis=2, Shrink=rating)
    for pool in pools:
        use(game, "Hypnosis", 6)
        assert game.pool("Ada", "Shrink") == pool


def planned(*dice):
    game = duel()
    game.add("Ben", Insurgency=2)
    scene(game, "Ridge")
    game.do("set_fact", who="Ben", card="Battle Plan")
    for die in dice:
        game.do("test", who="Ben", ability="Insurgency", difficulty=3, spend=0, dice=[die])
    return game


def test_two_battle_plans_do_not_add_up():
    assert roll(planned(3, 6), "Shooting") == 3


def test_a_battle_plan_is_for_one_case_and_a_later_test_is_no_plan():
    game = planned(6)
    scene(game, "Fort")
    assert roll(game, "Shooting") == 3
    game.do("end_case")
    roll(game, "Insurgency", 6, "Ben")
    assert roll(game, "Shooting") == 1


@pytest.mark.parametrize(
    ("ruleset", "card", "ability"),
    [
        ("standard", "Hypnosis", "Hypnosis"),
        ("spy", "Planned for This", "Preparedness"),
        ("time-travel", "PaciFist", "Tinkering"),
        ("time-travel", "Burnt-Out PaciFist", "Tinkering"),
    ],
)
def test_a_failed_test_is_not_free_to_try_again(ruleset, card, ability):
    game = table(ruleset)
    game.add("Ada", {ability: 0}, **{ability: 1})
    if card not in cards(game, "Ada"):
        game.do("give_card", who="Ada", card=card)
    game.do("use_card", who="Ada", card=card, option=1, dice=[1])
    assert "Trying again" in game.refused("use_card", who="Ada", card=card, option=1)


def test_another_gun_neither_spends_nor_burns_out_an_overcharge():
    game = agent("PaciFist")
    use(game, "PaciFist", 6)
    game.do("attack", who="Ada", target="Rival", weapon="light firearm", spend=0, dice=[1])
    roll(game, "Shooting")
    assert "Overcharged PaciFist" in cards(game, "Ada")


def test_the_mesh_does_not_fool_a_machine():
    game = agent("Impersonator Mesh")
    game.do("set_fact", who="Ada", card="Impersonator Mesh")
    assert roll(game, "Unobtrusiveness") == 1
    scene(game, "Yard")
    assert roll(game, "Unobtrusiveness") == 4


def test_an_autochrons_help_does_not_outlast_the_scene():
    game = agent("Autochron")
    game.do("set_fact", who="Ada", card="Autochron", fact="you are replacing standard kit")
    assert roll(game, "Preparedness") == 2
    scene(game, "Yard")
    assert roll(game, "Preparedness") == 1


def test_an_extra_action_is_bought_once_a_round():
    game = rival("Extra Action")
    game.do("use_card", who="Rival", card="Extra Action")
    game.refused("use_card", who="Rival", card="Extra Action")
    game.do("next_turn")
    game.do("next_turn")
    game.do("use_card", who="Rival", card="Extra Action")
    assert game.pool("Rival", "Tempus") == 16


def test_only_the_stronger_distortion_counts():
    game = rival("Distortion")
    for _ in range(2):
        game.do("use_card", who="Rival", card="Distortion", option=1)
    shot = game.do("attack", who="Ada", target="Rival", weapon="light firearm", spend=0, dice=[1])
    assert (result(shot)[1], game.pool("Rival", "Tempus")) == (6, 15)


def test_only_an_agents_paradox_feeds_a_foe():
    game = rival("Embrace Instability")
    game.add_foe("Ally", {"Tempus": 5})
    game.do("adjust", who="Rival", ability="Tempus", by=-5)
    for who, tempus in (("Ally", 15), ("Ada", 16)):
        game.do("paradox_test", who=who, loss=2, spend=0, dice=[6])
        assert game.pool("Rival", "Tempus") == tempus
