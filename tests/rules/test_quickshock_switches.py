import pytest

from coreclue.model.effect import Rule
from tests.rules.standard.playing import cards, result, table


def party(**switches):
    game = table("quickshock", **switches)
    for name in ("Ada", "Ben"):
        game.add(name, Fighting=6, Athletics=4, Law=1)
    return game


def fight(game, spends, foe="Evenly Matched"):
    return game.do("quick_fight", foe=foe, objective="kill", spends=spends, dice=[6, 6])


@pytest.mark.parametrize(("lowest", "first"), [(False, "Ben"), (True, "Ada")])
def test_fighters_act_from_the_highest_spend_or_the_lowest(lowest, first):
    assert fight(party(lowest_spend_first=lowest), {"Ada": 1, "Ben": 2})["rolls"][0]["who"] == first


@pytest.mark.parametrize(("raised", "roll"), [(False, (5, 5, True)), (True, (6, 6, True))])
def test_an_absentee_lowers_the_roll_or_raises_the_difficulty(raised, roll):
    assert result(fight(party(absentees_raise_difficulty=raised), {"Ada": 0})) == roll


@pytest.mark.parametrize(("name", "kill"), [("Ex-Insurgents", 5), ("Hardened Soldiers", 4)])
def test_the_challenge_table_gives_a_class_its_figures(name, kill):
    assert result(fight(party(challenge_table=name), {"Ada": 0, "Ben": 0}))[1] == kill


@pytest.mark.parametrize(("each_session", "left"), [(False, 1), (True, 2)])
def test_pushes_may_come_back_each_session(each_session, left):
    game = party(pushes_each_session=each_session)
    game.do("push", who="Ada", ability="Law")
    game.do("end_session")
    assert game["Ada"].pushes == left


@pytest.mark.parametrize("forgiving", [False, True])
def test_a_third_injury_is_final_unless_the_game_is_forgiving(forgiving):
    game = party(forgiving=forgiving)
    for _ in range(3):
        game.do("give_card", who="Ada", card="Grazed")
    assert ("dead" in game.conditions("Ada")) != forgiving


@pytest.mark.parametrize(("die", "card"), [(3, "Grazed"), (2, "Tipsy")])
def test_a_miss_by_1_deals_the_minor_card_and_by_2_the_major(die, card):
    game = party()
    game.do("hazard", who="Ada", ability="Athletics", minor="Grazed", major="Tipsy", spend=0, dice=[die])
    assert cards(game, "Ada") == [card]


def test_a_card_with_minus_1_to_tests_lowers_the_next_roll():
    game = party()
    title = next(c.title for c in game.table.state.deck.cards.values() if c.rules[:1] == (Rule(modify=-1),))
    game.do("give_card", who="Ada", card=title)
    assert result(game.do("test", who="Ada", ability="Athletics", spend=0, dice=[4])) == (3, 4, False)
