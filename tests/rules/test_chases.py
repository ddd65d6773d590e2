"""Chases with a Lead."""

import pytest

from coreclue.content.rulesets import load_ruleset
from coreclue.model.chase import ChaseRules
from coreclue.model.errors import BadInput
from coreclue.rules.lead import lead_after
from tests.sitting import Sitting


def chase(*runners, ruleset="standard", **fields):
    game = Sitting(ruleset)
    for name in runners:
        game.add(name, Athletics=6, Driving=3)
    game.add_foe("Hound", {"Athletics": 7})
    game.do("chase", runners=runners, pursuers=["Hound"], ability="Athletics", **fields)
    return game


def exchange(game, **rolls):
    """Each name with its spend and its die."""
    return [game.do("answer", who=who, spend=spend, dice=[die]) for who, (spend, die) in rolls.items()][-1]


def leads(game, seat=None):
    return {each["name"]: each["lead"] for each in game.view(seat)["chase"]["leads"]}


@pytest.mark.parametrize(
    ("lead", "runner", "pursuer", "after"),
    [
        (5, 0, -1, 7),
        (5, -1, 0, 3),
        (5, 2, 1, 6),
        (5, 0, 3, 4),
        (5, -1, -3, 6),
        (5, 1, 1, 6),
        (1, -1, 0, 0),
        (9, 0, -1, 10),
    ],
)
def test_the_arithmetic_of_an_exchange(lead, runner, pursuer, after):
    assert lead_after(ChaseRules(), lead, runner, pursuer) == after


def test_spends_are_sealed_and_unpaid_until_all_are_in():
    seen = []
    for spend in (0, 4):
        game = chase("Ada", "Ben")
        exchange(game, Hound=(spend, 3), Ada=(spend, 2))
        seen.append(game.sent("Ben"))
        assert game.pool("Ada", "Athletics") == 6
    assert seen[0] == seen[1]
    exchange(game, Ben=(0, 1))
    assert leads(game, "Ben") == {"Ada": 4, "Ben": 3}
    assert (game.pool("Ada", "Athletics"), game.pool("Hound", "Athletics")) == (2, 3)


def test_one_runner_is_caught_and_the_other_runs_on_and_gets_away():
    game = chase("Ada", "Ben", lead=2)
    exchange(game, Ada=(0, 6), Ben=(0, 1), Hound=(0, 4))
    assert (leads(game), game.waiting()) == ({"Ada": 3, "Ben": 0}, [("Ada", "chase"), ("Hound", "chase")])
    for _ in range(4):
        reply = exchange(game, Ada=(0, 6), Hound=(0, 1))
    assert (leads(game), reply["waiting"], reply["outcome"]) == ({"Ada": 10, "Ben": 0}, [], {"winner": "Ada"})
    game.do("undo")
    assert (leads(game)["Ada"], game.waiting()) == (9, [("Hound", "chase")])


def test_a_change_of_ability_asks_again_and_a_runner_on_foot_flees():
    game = chase("Ada")
    exchange(game, Ada=(5, 6))
    game.do("change_chase", ability="Driving", who="Ada")
    assert "has 3 Driving left" in game.refused("answer", who="Ada", spend=5)
    assert [roll["ability"] for roll in exchange(game, Ada=(1, 3), Hound=(0, 1))["rolls"]] == [
        "Driving",
        "Athletics",
    ]
    game.do("edit_character", who="Ada", abilities={"Fleeing": 9})
    game.do("change_chase", ability="Athletics")
    assert game.view("Ada")["prompts"][0]["title"] == "Fleeing"


def test_a_hazard_lasts_one_exchange_and_befalls_whoever_fails():
    game = chase("Ada", "Ben")
    game.do("change_chase", hazard="Mild Electric Shock", difficulty=6)
    exchange(game, Ada=(0, 5), Ben=(0, 6), Hound=(0, 2))
    assert [game.pool(name, "Health") for name in ("Ada", "Ben", "Hound")] == [7, 8, 5]
    assert [roll["success"] for roll in exchange(game, Ada=(0, 4), Ben=(0, 3), Hound=(0, 4))["rolls"]] == [
        True,
        False,
        True,
    ]
    assert game.pool("Ben", "Health") == 8


@pytest.mark.parametrize(
    ("upset", "left"),
    [
        ({"do": "attend", "away": True}, {}),
        ({"do": "set_condition", "condition": "dead"}, {}),
        ({"do": "remove_character"}, {}),
        ({"do": "set_condition", "condition": "unconscious"}, {"Ben": 0}),
        ({"do": "answer", "accept": False}, {"Ben": 0}),
    ],
)
def test_nobody_stalls_it(upset, left):
    game = chase("Ada", "Ben")
    exchange(game, Ada=(0, 6), Hound=(0, 1))
    game.do(who="Ben", **upset)
    assert leads(game) == {"Ada": 7} | left


def test_with_no_pursuer_left_the_runners_are_away():
    game = chase("Ada")
    game.do("damage", who="Hound", points=30)
    assert (leads(game), game.waiting()) == ({"Ada": 10}, [])


def test_a_spend_shrinks_with_its_pool():
    game = chase("Ada")
    exchange(game, Ada=(6, 1))
    game.do("adjust", who="Ada", ability="Athletics", by=-5)
    assert exchange(game, Hound=(0, 1))["rolls"][0]["total"] == 2


@pytest.mark.parametrize(("side", "other", "after"), [("runners", "pursuers", 7), ("pursuers", "runners", 3)])
def test_a_quickshock_foe_never_rolls_and_is_never_named(side, other, after):
    game = Sitting("quickshock")
    game.add("Ada", Athletics=6)
    game.do("chase", ability="Athletics", **{side: ["Ada"], other: ["Brute"]})
    assert len(exchange(game, Ada=(2, 6))["rolls"]) == 1
    assert list(leads(game, "Ada").values()) == [after]
    assert "Brute" not in game.sent("Ada")


def test_the_figures_are_the_rulesets(tmp_path):
    file = tmp_path / "short.toml"
    file.write_text('extends = "standard"\n[chase]\nlead = 2\naway = 5\nclear = 3\ndifficulty = 6\n')
    game = chase("Ada", ruleset=file)
    assert exchange(game, Ada=(0, 6), Hound=(0, 5))["outcome"] == {"winner": "Ada"}
    file.write_text('extends = "standard"\n[chase]\naway = 4\n')
    with pytest.raises(BadInput, match="in chase: lead must be"):
        load_ruleset(file)


def test_refusals():
    game = chase("Ada")
    sides = {"runners": ["Ada"], "pursuers": ["Hound"], "ability": "Athletics"}
    assert "going on already" in game.refused("chase", **sides)
    game.do("end_chase")
    assert game.waiting() == []
    assert "both run and pursue" in game.refused("chase", **sides | {"pursuers": ["Ada"]})
    assert "never rolled" in game.refused("chase", **sides | {"ability": "Law"})
    assert "smaller Lead" in game.refused("chase", **sides, lead=10)
