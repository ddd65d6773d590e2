"""What a player is told: the tips, what hangs on a roll, and what a spend buys."""

import pytest

from coreclue.content.rulesets import bundled_rulesets
from tests.sitting import Sitting

NOTES = "## Dock\n\n- **Law** (Core): The lease. {#lease}\n- **Law** (Restricted): The judge. {#judge}\n"


def table(ruleset="standard"):
    game = Sitting(ruleset, NOTES)
    for name in ("Ada", "Ben"):
        game.add(name, Athletics=4, Stability=6, Law=2, Fighting=2)
    game.do("enter_scene", scene="Dock")
    return game


def prompt(game):
    return game.view("Ada")["prompts"][0]


def test_each_thing_is_met_by_the_player_whom_it_happens_to():
    game = table()
    game.do("give_clue", clue="judge", who="Ada")
    game.do("damage", who="Ben", points=1)
    game.do("adjust", who="Ben", ability="Stability", by=-1)
    assert [game.view(name)["guide"]["met"] for name in ("Ada", "Ben")] == [["clue"], ["wound", "shock"]]


@pytest.mark.parametrize("ruleset", bundled_rulesets())
def test_a_tip_is_one_or_two_sentences_and_everything_met_has_one(ruleset):
    game = table(ruleset)
    game.do("adjust", who="Ada", ability="Health", by=-1)
    guide = game.view("Ada")["guide"]
    assert {"clue", "spend", "test", "card", *guide["met"]} <= guide["tips"].keys()
    assert [tip for tip in guide["tips"].values() if tip.count(".") > 2] == []


def test_tips_and_abilities_follow_the_tables_own_rules():
    game = table("quickshock")
    assert "Holding 3 Injuries" in game.view("Ada")["guide"]["tips"]["card"]
    game.do("set_switch", switch="forgiving", value=True)
    guide = game.view("Ada")["guide"]
    assert ("Holding 4 Injuries" in guide["tips"]["card"], "wound" in guide["tips"]) == (True, False)
    abilities = table().view("Ada")["guide"]["abilities"]
    assert ("a day after" in abilities["Athletics"], "case ends" in abilities["Law"]) == (True, True)


def test_a_secret_difficulty_gives_only_the_totals():
    game = table()
    game.do("stability_test", who="Ada", loss=5, difficulty=7)
    assert prompt(game)["buys"]["2"] == "Your total will be 3 to 8."
    assert prompt(game)["at_stake"] == "If you fail, you lose Stability, on top of what you spend."


@pytest.mark.parametrize(("face", "success"), [(3, False), (4, True)])
def test_the_face_that_a_prompt_names_is_the_least_that_succeeds(face, success):
    game = table()
    game.do("set_switch", switch="show_difficulty", value=True)
    game.do("adjust", who="Ada", ability="Health", by=-8)
    game.do("test", who="Ada", ability="Athletics", difficulty=7)
    game.do("help", "Ben", who="Ben", target="Ada", points=3)
    assert prompt(game)["buys"]["2"] == "You need a 4 or more on the die."
    assert game.do("answer", who="Ada", spend=2, dice=[face])["rolls"][0]["success"] is success


def test_a_quickshock_fight_says_what_falling_short_costs():
    game = table("quickshock")
    game.do("quick_fight", objective="escape", foe="Superior")
    assert "you take a card" in prompt(game)["at_stake"]
    assert prompt(game)["buys"]["2"] == "Your total will be 3 to 8."
