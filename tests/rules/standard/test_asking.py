"""A player is asked and told the stakes; any action ends a turn; nothing happens before the GM has ruled."""

import pytest

from tests.rules.standard.playing import cards, hit, result, table, turn


def pair(ruleset="standard", **switches):
    game = table(ruleset, **switches)
    for name in ("Ada", "Ben"):
        game.add(name, Athletics=4, Stability=4, Scuffling=6, Medic=6, Sense_Trouble=2)
    return game


def prompt(game, seat=None):
    return game.view(seat)["prompts"][0]


@pytest.mark.parametrize(
    "call",
    [
        {"do": "test", "ability": "Athletics"},
        {"do": "stability_test", "loss": 3},
        {"do": "toll_test", "ability": "Athletics"},
        {"do": "attack", "target": "Ben"},
    ],
    ids=lambda call: call["do"],
)
def test_with_an_empty_pool_a_player_rolls_their_own_die_but_only_with_ask(call):
    game = pair()
    for ability in ("Athletics", "Stability", "Scuffling"):
        game.do("adjust", who="Ada", ability=ability, by=-game.pool("Ada", ability))
    assert game.do(who="Ada", ask=True, **call)["rolls"] == []
    assert prompt(game, "Ada")["dice"]
    assert game.do("answer", "Ada", who="Ada", spend=0, dice=[2])["rolls"][0]["die"] == 2
    assert len(game.do(who="Ada", **call)["rolls"]) >= 1


def test_an_ally_can_help_someone_whose_pool_is_empty():
    game = pair()
    game.do("adjust", who="Ada", ability="Athletics", by=-4)
    game.do("test", who="Ada", ability="Athletics", ask=True)
    game.do("help", "Ben", who="Ben", target="Ada", points=3)
    assert result(game.do("answer", who="Ada", spend=0, dice=[2])) == (4, 4, True)


def test_a_toll_test_takes_a_real_die_and_then_its_toll():
    game = pair()
    game.do("toll_test", who="Ada", ability="Athletics", ask=True)
    game.refused("answer", "Ada", who="Ada", spend=1)
    game.do("answer", "Ada", who="Ada", spend=0, dice=[4])
    assert result(game.do("answer", "Ada", who="Ada", pay=True)) == (6, 6, True)


def test_a_tied_showdown_is_rolled_again_by_the_players():
    game = pair()
    game.do("showdown", ability="Athletics", spends={"Ada": 1, "Ben": 1}, dice=[3, 3], ask=True)
    game.do("answer", "Ada", who="Ada", spend=0, dice=[2], ask=True)
    reply = game.do("answer", "Ben", who="Ben", spend=0, dice=[5], ask=True)
    assert ([roll["total"] for roll in reply["rolls"]], reply["outcome"]) == ([3, 6], {"winner": "Ben"})
    assert game.pool("Ben", "Athletics") == 3


def test_straining_into_a_serious_wound_says_so_first():
    game = pair()
    game.do("damage", who="Ada", points=12)
    stakes = prompt(game, "Ada")["stakes"]
    assert list(stakes) == list("234567")
    assert stakes["3"] == "Giving up 3 leaves you Seriously wounded, and unable to fight."


def test_a_stability_test_says_what_is_at_stake_without_giving_the_loss_away():
    told = []
    for loss in (2, 7):
        game = pair()
        game.do("stability_test", who="Ada", loss=loss)
        told.append(prompt(game, "Ada")["stakes"])
    assert told[0] == told[1]
    assert list(told[0]) == ["2", "3", "4"]
    assert "losing 6 or more Stability leaves you Mentally ill" in told[0]["4"]


def test_the_prompts_difficulty_is_the_rolls():
    game = pair(show_difficulty=True)
    game.do("adjust", who="Ben", ability="Athletics", by=-4)
    game.do("set_condition", who="Ada", condition="hurt")
    game.do("test", who="Ada", ability="Athletics", piggyback=["Ben"])
    assert all("Difficulty 7" in prompt(game, seat)["details"] for seat in (None, "Ada"))
    assert result(game.do("answer", who="Ada", spend=0))[1] == 7


@pytest.mark.parametrize("accept", [True, False])
def test_a_lucky_shot_needs_everyones_consent_and_a_veto_does_not_use_it_up(accept):
    game = pair(lucky_shots=True)
    game.add("Cy")
    game.add("Dee")
    game.do("attend", who="Dee", away=True)
    game.do("test", "Ada", who="Ada", ability="Driving", lucky=True, ask=True)
    game.refused("test", "Ben", who="Ben", ability="Driving", lucky=True, ask=True)
    game.do("answer", "Ben", who="Ben", accept=True, ask=True)
    assert game.waiting() == [("Cy", "consent")]
    game.do("answer", "Cy", who="Cy", accept=accept, ask=True)
    assert game.waiting() == [("Ada", "test")] * accept
    if accept:
        game.do("answer", "Ada", who="Ada", spend=2)
    assert game.view("Ben")["sheet"]["moves"]["lucky"] != accept


def fight():
    game = pair()
    game.add_foe("Thug", {"Health": 30, "Scuffling": 2})
    game.do("damage", who="Ben", points=3)
    game.do("start_fight")
    return game


@pytest.mark.parametrize(
    "action",
    [
        {"do": "heal", "target": "Ben", "ability": "Medic", "points": 1},
        {"do": "spend", "ability": "Medic", "points": 1, "for": "Ben"},
        {"do": "test", "ability": "Athletics", "spend": 0},
        {"do": "toll_test", "ability": "Athletics", "dice": [6]},
    ],
    ids=lambda action: action["do"],
)
def test_any_action_ends_a_turn(action):
    game = fight()
    game.do(seat="Ada", who="Ada", **action)
    assert turn(game) == (1, "Ben")


@pytest.mark.parametrize(
    "call",
    [
        {"do": "stability_test", "who": "Ada", "loss": 1},
        {"do": "test", "who": "Ada", "ability": "Sense Trouble"},
        {"do": "test", "who": ["Ada", "Ben"], "ability": "Athletics"},
        {"do": "test", "who": "Ben", "ability": "Athletics"},
    ],
)
def test_a_test_that_only_befalls_someone_costs_no_turn(call):
    game = fight()
    game.do(spend=0, **call)
    assert game.table.state.fight.acted == ()


def test_attacking_out_of_turn_gives_nobody_a_second_turn():
    game = fight()
    hit(game, "fist", 1, who="Ben")
    hit(game, "fist", 1)
    assert turn(game) == (1, "Thug")


def test_waking_a_patient_follows_the_retry_rule():
    game = pair()
    game.do("set_condition", who="Ben", condition="unconscious")
    game.do("test", who="Ada", ability="Medic", for_="Ben", spend=1, dice=[1])
    assert "at least 2" in game.refused("test", who="Ada", ability="Medic", for_="Ben", spend=1, dice=[6])
    game.do("test", who="Ada", ability="Medic", for_="Ben", spend=2, dice=[6])
    assert game.conditions("Ben") == set()


def test_an_unasked_roll_sheds_no_card_until_the_gm_has_ruled():
    game = pair("quickshock")
    game.do("give_card", who="Ada", card="Nicked")
    game.do("test", "Ada", who="Ada", ability="Athletics", spend=0)
    game.do("cancel_prompt", prompt=prompt(game)["id"])
    game.do("test", "Ada", who="Ada", ability="Athletics", spend=0)
    assert cards(game, "Ada") == ["Nicked"]
    game.do("answer", who="Ada", difficulty=4)
    assert cards(game, "Ada") == []


def test_a_capped_stability_loss_says_why():
    game = pair()
    for loss in (2, 3):
        game.do("stability_test", who="Ada", loss=loss, spend=0, dice=[1])
    assert game.pool("Ada", "Stability") == 1
    assert any(
        "already lost 2 Stability in this scene" in line and "only 1 more" in line
        for line in game.view("Ada")["log"]
    )
