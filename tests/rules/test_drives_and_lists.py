"""Calling on a Drive, and the lists on a sheet."""

import pytest

from tests.sitting import Sitting

PILLARS, SOURCES = "Pillars of Sanity", "Sources of Stability"


def ada(ruleset="mythos", **more):
    game = Sitting(ruleset)
    ratings = {"Health": 8, "Stability": 6, "Sanity": 6, "Athletics": 6, "Morale": 6}
    pools = {"Stability": 3, "Athletics": 2, "Morale": 3}
    game.do("add_character", name="Ada", abilities=ratings, pools=pools, drive="Curiosity", **more)
    return game


@pytest.mark.parametrize(
    ("ruleset", "strength", "follows", "pool", "left"),
    [
        ("mythos", "soft", True, "Stability", 4),
        ("mythos", "soft", False, "Stability", 1),
        ("mythos", "hard", True, "Stability", 5),
        ("mythos", "hard", False, "Stability", -1),
        ("spy", "hard", True, "Athletics", 4),
        ("spy", "hard", True, "Stability", 3),
        ("swords", None, False, "Morale", 1),
        ("quickshock", None, False, "Stability", 1),
    ],
)
def test_following_is_rewarded_and_resisting_costs(ruleset, strength, follows, pool, left):
    game = ada(ruleset)
    game.do("call_drive", who="Ada", strength=strength)
    game.do("answer", "Ada", who="Ada", accept=follows)
    assert (game.pool("Ada", pool), game.waiting()) == (left, [])


def test_the_player_is_told_the_stakes_and_asked_only_once():
    game = ada()
    game.do("adjust", who="Ada", ability="Stability", by=-6)
    for _ in range(2):
        game.do("call_drive", who="Ada", strength="hard", text="Open it.")
    [prompt] = game.view("Ada")["prompts"]
    assert (prompt["title"], prompt["question"]) == ("Curiosity", "Open it.")
    assert [reply["detail"] for reply in prompt["replies"]] == ["Regain 2 Stability.", "Lose 4 Stability."]
    assert "Mentally ill" in prompt["replies"][1]["warnings"][0]
    game.do("call_drive", who="Ada", strength="hard", follows=False)
    assert (game.waiting(), len(game["Ada"].illnesses)) == ([], 1)


def test_nobody_who_is_away_is_called_on():
    game = ada()
    assert "soft or hard" in game.refused("call_drive", who="Ada", strength="firm")
    game.do("call_drive", who="Ada")
    game.do("attend", who="Ada", away=True)
    assert game.waiting() == []
    assert "not here tonight" in game.refused("call_drive", who="Ada")
    game.do("attend", who="Ada", away=False)
    game.do("set_condition", who="Ada", condition="dead")
    assert game.refused("call_drive", who="Ada") == "Ada is Dead and cannot act."


def test_a_player_fills_a_list_as_far_as_her_rating_allows_and_only_the_gm_takes_from_it():
    game = ada(lists={"pillars of sanity": ["Progress"]})
    game.do("edit_list", "Ada", who="Ada", list=PILLARS, entry="England")
    assert "Sanity allows 2" in game.refused("edit_list", "Ada", who="Ada", list=PILLARS, entry="God")
    game.refused("edit_list", "Ada", who="Ada", list=PILLARS, entry="England", action="lose")
    game.do("edit_list", who="Ada", list=PILLARS, entry="england", action="lose")
    assert (game.pool("Ada", "Sanity"), game.pool("Ada", "Stability")) == (4, -1)
    game.refused("edit_list", "Ada", who="Ada", list=PILLARS, entry="England", action="erase")
    game.refused("edit_list", who="Ada", list=PILLARS, entry="England", action="lose")
    assert "faithless" not in game.conditions("Ada")
    game.do("edit_list", who="Ada", list=PILLARS, entry="Progress", action="lose")
    assert "faithless" in game.conditions("Ada")


def test_a_source_steadies_her_once_a_session_and_with_none_left_she_does_not_recover():
    game = ada(lists={SOURCES: ["Aunt May"]})
    may = {"who": "Ada", "list": SOURCES, "entry": "Aunt May"}
    game.do("edit_list", "Ada", **may, action="use")
    assert "already" in game.refused("edit_list", "Ada", **may, action="use")
    assert game.pool("Ada", "Stability") == 5
    game.do("end_session")
    game.do("edit_list", "Ada", **may, action="use")
    game.do("edit_list", **may, action="lose")
    game.do("end_case")
    assert (game.pool("Ada", "Stability"), game.pool("Ada", "Athletics")) == (3, 6)
    game.do("edit_list", **may, action="restore")
    game.do("end_case")
    assert game.pool("Ada", "Stability") == 6


def test_a_loss_can_cost_rating():
    game = ada("spy", lists={SOURCES: ["Lisbon"]})
    game.do("edit_list", who="Ada", list=SOURCES, entry="Lisbon", action="lose")
    assert (game["Ada"].ratings["Stability"], game.pool("Ada", "Stability")) == (5, 3)


@pytest.mark.parametrize(
    ("ruleset", "pool", "left", "words", "owed"),
    [
        ("quickshock", "Stability", 0, "Lose 0 Stability (none left to lose).", "2 Stability"),
        ("quickshock", "Stability", 1, "Lose 1 Stability (all that is left).", "1 Stability"),
        ("quickshock", "Stability", 2, "Lose 2 Stability.", None),
        ("space-opera", "Athletics", 0, "Lose 0 Athletics (none left to lose).", "2 Athletics"),
        ("standard", "Stability", 0, "Lose 2 Stability.", None),
        ("standard", "Athletics", 0, "", "2 Stability"),
    ],
)
def test_a_cost_that_cannot_be_paid_is_worded_truly_and_the_gm_is_told(ruleset, pool, left, words, owed):
    game = Sitting(ruleset)
    game.do("add_character", name="Ada", abilities={pool: 6}, pools={pool: left})
    game.do("call_drive", who="Ada")
    assert game.view("Ada")["prompts"][0]["replies"][1]["detail"] == words
    game.do("answer", "Ada", who="Ada", accept=False)
    debts = [line["text"].partition(",")[0] for line in game.view()["log"] if "owes" in line["text"]]
    assert debts == ([f"Ada owes {owed}"] if owed else [])
    assert "owes" not in game.sent("Ada")


def test_with_no_push_left_resisting_says_so():
    game = ada("one-2-one")
    for _ in range(game["Ada"].pushes):
        assert game.do("call_drive", who="Ada", follows=False)["warnings"] == []
    assert game.view("Ada")["sheet"]["ties"]["calls"][0]["resist"] == "Lose 0 Pushes (none left to lose)."
    assert game.do("call_drive", who="Ada", follows=False)["warnings"] == [
        "Ada owes 1 Push, with none left to lose. Name another cost, or let it go."
    ]


def test_a_reward_is_no_more_than_the_pool_has_room_for():
    game = ada()
    game.do("adjust", who="Ada", ability="Stability", by=2)
    assert [call["follow"] for call in game.view("Ada")["sheet"]["ties"]["calls"]] == [
        "Regain 1 Stability.",
        "Regain 1 Stability (the most possible now).",
    ]


def test_the_gm_is_told_when_a_rating_or_a_counter_has_nothing_left_to_lose():
    game = ada("spy", lists={SOURCES: ["Lisbon"]})
    game.do("edit_character", who="Ada", abilities={"Health": 8, "Stability": 0})
    [warning] = game.do("edit_list", who="Ada", list=SOURCES, entry="Lisbon", action="lose")["warnings"]
    assert warning.startswith("Ada owes 1 off the Stability rating")
    game = ada("space-opera")
    for counter in ("Funds", "Reputation"):
        game.do("set_counter", counter=counter, to=0)
    game.do("test_counter", counter="Reputation", who="Ada", ability="Athletics")
    game.do("answer", "Ada", who="Ada", spend=0, dice=[1])
    assert game.view()["log"][0]["text"] == "Funds can go no lower."
