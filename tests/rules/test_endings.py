"""An evening earns improvement once, an ending says what it did, and a party is carried over whole."""

import pytest

from coreclue.content.rulesets import load_ruleset
from coreclue.model.mystery import Mystery
from coreclue.store.log import MemoryLog
from coreclue.table.table import Table, begin
from tests.sitting import Sitting

NOTES = "# A case\n\n## The Pier\n\nFog.\n\n## The Ship\n\nRust.\n"


def playing(ruleset="standard"):
    game = Sitting(ruleset, NOTES)
    game.add("Ada", Athletics=8, Stability=8, Law=1)
    game.add("Ben", Athletics=8, Stability=8)
    game.do("enter_scene", scene="The Pier")
    return game


def improvement(game):
    return [each.marks.get("improvement", 0) for each in game.table.state.party]


def step(game, what):
    if what == "next case":
        game.table.open_case(Mystery("Another"), {})
    elif what == "roll":
        game.do("test", who="Ada", ability="Athletics", difficulty=2, spend=0, dice=[4])
    elif what == "downtime":
        game.do("pass_time", days=7)
        game.do("roll_call", here=["Ada", "Ben"])
        game.add_foe("Lurker")
    else:
        game.do(what)


@pytest.mark.parametrize(
    ("steps", "sessions"),
    [
        (["end_case", "end_case"], 1),
        (["end_case", "roll", "end_case"], 1),
        (["end_session", "end_session", "end_case"], 1),
        (["end_session", "downtime", "end_session", "end_case"], 1),
        (["end_case", "end_session", "end_case", "end_session"], 1),
        (["end_case", "next case", "end_session", "end_case"], 1),
        (["end_session", "next case", "end_session", "end_case"], 1),
        (["end_session", "roll", "end_session", "end_case"], 2),
        (["end_session", "roll", "end_case"], 2),
        (["end_case", "next case", "roll", "end_case"], 2),
    ],
)
def test_an_evening_earns_improvement_once_and_only_if_it_was_played(steps, sessions):
    game = playing()
    for what in steps:
        step(game, what)
    assert improvement(game) == [2 * sessions] * 2


@pytest.mark.parametrize("ruleset", ["quickshock", "one-2-one"])
def test_the_point_for_a_case_is_given_once_and_only_to_those_who_played(ruleset):
    game = playing(ruleset)
    game.do("attend", who="Ben", away=True)
    game.do("end_case")
    game.do("end_case")
    assert improvement(game) == [1, 0]


def test_in_a_game_without_scenes_play_begins_the_next_case(game):
    game.add("Ada", Athletics=8)
    for what in ("end_case", "end_case", "roll", "end_case"):
        step(game, what)
    assert improvement(game) == [4]


@pytest.mark.parametrize(("ending", "said"), [("end_case", "closed already"), ("end_session", "Nothing has")])
def test_from_the_screens_a_second_ending_is_refused_unless_she_insists(ending, said):
    game = playing()
    game.do(ending, ask=True)
    assert said in game.refused(ending, ask=True)
    game.do(ending, ask=True, force=True)
    game.do("end_case")
    assert improvement(game) == [4, 4]


def test_a_closed_case_says_what_was_awarded_and_what_was_not_refilled():
    game = playing()
    game.add("Cy")
    game.do("set_condition", who="Cy", condition="dead")
    game.do("adjust", who="Ada", ability="Health", by=-17)
    game.do("spend", who="Ben", ability="Athletics", points=3)
    game.do("end_case")
    ada, ben, cy = game.view()["ending"]["aftermath"]
    assert (ada["earned"], ada["short"], ben["short"]) == (2, ["Health −9 of 8"], [])
    assert ("Seriously wounded" in ada["lasting"], cy["gone"], cy["earned"]) == (True, True, 0)
    assert game.view("Ben")["log"][:3] == [
        "Ben earns 2 Improvement points.",
        "Ada earns 2 Improvement points.",
        "Pools are refilled, except Ada’s Health −9 of 8.",
    ]


@pytest.mark.parametrize("ended", [True, False])
def test_loading_the_next_case_over_one_that_was_not_ended_is_warned_of(ended):
    game = playing()
    if ended:
        game.do("end_case")
    assert game.view()["ending"]["under_way"] is not ended
    step(game, "next case")
    assert any("was not ended" in line["text"] for line in game.view()["log"]) is not ended


def carried(game, ruleset):
    begin(log := MemoryLog(), load_ruleset(ruleset), Mystery("Another"), earlier=game.table.state)
    game.table = Table(log)
    return game


@pytest.mark.parametrize("ruleset", ["standard", "occult"])
def test_a_new_campaign_keeps_improvement_illness_and_wounds_and_leaves_the_dead(ruleset):
    game = playing()
    game.do("set_condition", who="Ben", condition="dead")
    game.add("Cy", Athletics=4)
    game.do("adjust", who="Cy", ability="Health", by=-17)
    game.do("stability_test", who="Ada", loss=15, spend=0, dice=[1, 1])
    game.do("end_case")
    before = {name: game[name] for name in ("Ada", "Cy")}
    assert before["Ada"].illnesses
    carried(game, ruleset)
    assert [each.name for each in game.table.state.party] == ["Ada", "Cy"]
    for name, was in before.items():
        assert game[name].but(id=was.id, spotlight=was.spotlight) == was
    game.do("improve", who="Ada", ability="Athletics")
    game.do("pass_time", minutes=30)
    assert game.pool("Cy", "Health") == -10


def test_from_a_case_under_way_they_arrive_rested_with_their_continuity_cards():
    game = playing("quickshock")
    game.do("spend", who="Ada", ability="Athletics", points=3)
    for card in ("Permanent Injury", "Tipsy"):
        game.do("give_card", who="Ada", card=card)
    carried(game, "quickshock")
    game.do("give_card", who="Ada", card="Tipsy")
    assert [card.title for _, card in game["Ada"].hand] == ["Permanent Injury", "Tipsy"]
    assert (len({effect.id for effect in game["Ada"].effects}), game.pool("Ada", "Athletics")) == (2, 8)


def test_in_another_kind_of_game_they_keep_their_improvement_and_not_their_cards():
    game = playing("quickshock")
    game.do("give_card", who="Ada", card="Permanent Injury")
    game.do("end_case")
    carried(game, "standard")
    assert (improvement(game), game["Ada"].hand, game["Ada"].pushes) == ([1, 1], [], 0)
