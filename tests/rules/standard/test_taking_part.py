"""Who takes part in tests, hazards, fights and awards."""

import pytest

from coreclue.odds.fights.danger import danger
from tests.rules.standard.playing import order, pools, result, table, turn
from tests.sitting import Sitting

NOTES = """# The Yard Job

## The Yard
Scene Type: Introduction

Two Thugs wait by the gate.

## The Attic
Scene Type: Conclusion

### Butler
Abilities: Health 6, Scuffling 6
Hit Threshold: 3

### Thug
Abilities: Health 6, Scuffling 6
Hit Threshold: 3
"""
PARTY = ["Ada", "Ben", "Cy"]


def party(game=None):
    game = game or table()
    for name in PARTY:
        game.add(name, Athletics=4, Stability=6, Scuffling=4, Medic=4)
    return game


@pytest.fixture(
    params=[("attend", {"away": True}), ("set_condition", {"condition": "dead"})], ids=["away", "dead"]
)
def without_ben(request):
    game = party()
    game.do(request.param[0], who="Ben", **request.param[1])
    return game


def test_the_absent_neither_pay_for_a_piggyback_nor_make_it_harder(without_ben):
    reply = without_ben.do("test", who="Ada", ability="Athletics", piggyback=["Ben", "Cy"], spend=0, dice=[4])
    assert result(reply) == (4, 4, True)
    assert pools(without_ben, "Athletics", *PARTY) == [4, 4, 3]
    assert "Ben takes no part." in without_ben.view("Ada")["log"]


@pytest.mark.parametrize(
    "call",
    [
        {"do": "test", "ability": "Athletics"},
        {"do": "stability_test", "loss": 3},
        {"do": "hazard", "hazard": "Suffocation"},
        {"do": "showdown", "ability": "Athletics"},
    ],
    ids=lambda call: call["do"],
)
def test_a_call_on_everyone_leaves_the_absent_out(without_ben, call):
    without_ben.do(who=PARTY, ask=True, **call)
    assert [who for who, _ in without_ben.waiting()] == ["Ada", "Cy"]


def test_the_absent_are_in_no_fight_and_no_chart_and_are_nobodys_patient(without_ben):
    game = without_ben
    game.do("adjust", who="Ben", ability="Health", by=-2)
    game.add_foe("Thug")
    game.do("start_fight")
    assert sorted(order(game)) == ["Ada", "Cy", "Thug"]
    sheet = game.view("Ada")["sheet"]
    assert (sheet["allies"], sheet["treatments"]) == (["Cy"], [])
    state, thug = game.table.state, [game["Thug"]]
    assert danger(state, state.party, thug) == danger(state, [game["Ada"], game["Cy"]], thug)


def test_the_gm_can_call_on_someone_who_is_away_by_her_ruling():
    game = party()
    game.do("attend", who="Ben", away=True)
    assert game.refused("test", who="Ben", ability="Athletics") == "Ben is not here tonight."
    game.do("test", who=["Ada", "Ben"], ability="Athletics", force=True)
    assert game.waiting() == [("Ada", "test"), ("Ben", "test")]
    assert result(game.do("answer", who="Ben", spend=1, dice=[3])) == (4, 4, True)


def test_the_gm_can_put_someone_who_is_away_through_a_hazard():
    game = party()
    game.do("attend", who="Ben", away=True)
    game.do("hazard", who=["Ada", "Ben"], hazard="Minor Fire", force=True)
    assert [who for who, _ in game.waiting()] == ["Ada", "Ben"]


def test_an_unconscious_follower_is_left_out_and_the_rest_go_on():
    game = party()
    game.do("set_condition", who="Ben", condition="unconscious")
    assert result(
        game.do("test", who="Ada", ability="Athletics", piggyback=["Ben", "Cy"], spend=0, dice=[4])
    )[2]
    assert pools(game, "Athletics", *PARTY) == [4, 4, 3]


def test_a_test_goes_on_without_a_follower_who_leaves_while_it_waits_for_them():
    game = party()
    game.do("test", "Ada", who="Ada", ability="Athletics", piggyback=["Ben"], spend=1, dice=[5])
    assert game.waiting() == [("Ben", "piggyback")]
    assert game.do("attend", who="Ben", away=True)["rolls"][0]["total"] == 6


def test_the_turn_passes_over_someone_who_leaves():
    game = party()
    game.do("start_fight")
    game.do("attend", who="Ada", away=True)
    assert turn(game) == (1, "Ben")


def test_an_absence_lasts_one_night_and_each_night_asks_again():
    game = party()
    assert game.view()["attendance"]["roll_call_due"]
    game.do("roll_call", here=["Ada", "Cy"])
    assert (game["Ben"].away, game.view()["attendance"]["roll_call_due"]) == (True, False)
    game.do("enter_scene", scene="First", improvise=True)
    game.do("end_session")
    assert (game["Ben"].away, game.view()["attendance"]["roll_call_due"]) == (False, True)
    game.do("enter_scene", scene="Second", improvise=True)
    game.do("end_case")
    assert [game[name].marks["improvement"] for name in PARTY] == [4, 2, 4]


def test_a_player_can_come_back_but_cannot_mark_anyone_away():
    game = party()
    game.do("attend", who="Ben", away=True)
    game.refused("attend", "Ada", who="Ben")
    game.refused("attend", "Ada", who="Ada", away=True)
    [action] = game.view("Ben")["sheet"]["moves"]["taps"]
    game.do(seat="Ben", **action["command"])
    assert not game["Ben"].away


def test_a_foe_kept_for_the_finale_is_not_announced_in_another_fight():
    game = party(Sitting(notes=NOTES))
    game.do("enter_scene", scene="The Yard")
    game.do("add_foe", name="Butler")
    game.do("add_foe", name="Thug", count=2)
    game.do("start_fight")
    assert sorted(order(game)) == [*PARTY, "Thug 1", "Thug 2"]
    assert "Butler" not in game.sent("Ada")


def test_no_unseen_foe_is_ticked_when_one_of_them_might_be_for_later():
    game = party()
    game.add_foe("Murderer")
    game.add_foe("Thug")
    assert game.view()["attendance"]["fighters"] == [game[name].id for name in PARTY]


def test_last_scenes_foe_is_no_target_until_the_gm_brings_it_back():
    game = party(Sitting(notes=NOTES))
    game.do("enter_scene", scene="The Yard")
    game.do("add_foe", name="Thug")
    game.do("start_fight")
    game.do("end_fight")
    game.do("enter_scene", scene="The Attic")
    assert game.view("Ada")["foes"] == []
    game.refused("attack", "Ada", who="Ada", target="Thug")
    game.do("start_fight")
    assert "Thug" not in order(game)
    game.do("join_fight", who="Thug")
    assert [foe["name"] for foe in game.view("Ada")["foes"]] == ["Thug"]


@pytest.mark.parametrize(
    "engage", [{"do": "start_fight"}, {"do": "contest", "between": ["Ada", "Thug"], "ability": "Scuffling"}]
)
def test_a_foe_in_a_fight_or_a_chase_follows_into_the_next_scene(engage):
    game = party(Sitting(notes=NOTES))
    game.do("enter_scene", scene="The Yard")
    game.do("add_foe", name="Thug")
    game.do(**engage)
    game.do("enter_scene", scene="The Attic")
    assert not game["Thug"].hidden


def test_someone_whom_the_gm_rules_into_a_showdown_or_a_fight_gets_their_go():
    game = party()
    game.do("attend", who="Ben", away=True)
    game.do("showdown", ability="Athletics", who=["Ada", "Ben"], force=True)
    game.do("answer", who="Ada", spend=0, dice=[1])
    assert game.do("answer", who="Ben", spend=1, dice=[1])["outcome"] == {"winner": "Ben"}
    game.do("start_fight", who=["Ben", "Ada"], force=True)
    assert turn(game) == (1, "Ben")


def test_a_coda_does_not_wait_for_someone_who_has_left():
    game = table("one-2-one")
    game.add("Dex", Cool=2)
    for card in ("Broke", "Sourpuss"):
        game.do("give_card", who="Dex", card=card)
    game.do("end_case")
    assert game.waiting() == [("Dex", "coda")]
    game.do("attend", who="Dex", away=True)
    assert (game.waiting(), game.table.state.case.closing) == ([], False)


def test_a_ready_made_investigator_counts_as_played_once_they_have_done_something():
    sheets = "".join(f"### {name}\nAbilities: Health 8, Athletics 4\n\n" for name in PARTY)
    game = party(Sitting(notes=f"{NOTES}\n## Investigators\n\n{sheets}"))
    game.do("spend", who="Ada", ability="Athletics", points=1)
    game.do("give_clue", who="Ben", text="A footprint")
    assert game.view()["attendance"]["ready_made"] == [game["Cy"].id]
