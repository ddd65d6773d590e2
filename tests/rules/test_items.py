"""Possessions and dedicated pools."""

import msgspec
import pytest

from coreclue.views.deck import deck_view
from tests.sitting import Sitting


def party(ruleset="standard"):
    game = Sitting(ruleset)
    for name in ("Ada", "Ben"):
        game.add(name, Athletics=2, Fighting=2, Scuffling=2)
    return game


def has(game, who):
    return [item["label"] for item in game.view(who)["sheet"]["possessions"]]


def test_a_player_adds_things_hands_them_over_and_uses_them_up():
    game = party()
    game.do("add_item", seat="Ada", who="Ada", name="Flare", count=3, notes="damp")
    game.do("add_item", seat="Ada", who="Ada", name="flare")
    assert "Flare" not in game.sent("Ben")
    game.do("give_item", seat="Ada", who="Ada", item="FLARE", to="Ben", count=1)
    assert (has(game, "Ada"), has(game, "Ben"), game["Ben"].items[0].notes) == (
        ["Flare ×3"],
        ["Flare"],
        "damp",
    )
    assert "has only Flare" in game.refused("use_item", who="Ben", item="Flare", count=2)
    assert "can act only for them" in game.refused("give_item", seat="Ben", who="Ada", item="Flare", to="Ben")
    game.do("use_item", seat="Ben", who="Ben", item="Flare")
    game.do("end_case")
    assert (has(game, "Ada"), has(game, "Ben")) == (["Flare ×3"], [])


def test_the_gm_can_take_from_the_dead_and_from_an_unseen_foe_without_naming_it():
    game = party()
    game.add_foe("Lurker")
    for who in ("Lurker", "Ben"):
        game.do("add_item", who=who, name="Key")
    game.do("set_condition", who="Ben", condition="dead")
    game.refused("use_item", seat="Ben", who="Ben", item="Key")
    for who in ("Lurker", "Ben"):
        game.do("give_item", who=who, item="Key", to="Ada")
    assert has(game, "Ada") == ["Key ×2"]
    assert "Lurker" not in game.sent("Ada")


def test_only_the_gm_gives_or_enlarges_a_dedicated_pool():
    game, pool = party(), {"who": "Ada", "name": "on the sands", "ability": "Athletics"}
    assert "Only the GM" in game.refused("add_item", seat="Ada", **pool)
    game.do("add_item", **pool)
    assert "Only the GM" in game.refused("edit_item", seat="Ada", who="Ada", item="on the sands", count=9)


@pytest.mark.parametrize(
    ("ruleset", "ability", "call"),
    [
        ("standard", "Athletics", {"do": "test", "who": "Ada", "ability": "Athletics"}),
        ("standard", "Athletics", {"do": "hazard", "who": "Ada", "hazard": "Minor Fire"}),
        ("standard", "Scuffling", {"do": "attack", "who": "Ada", "target": "Ben"}),
        (
            "standard",
            "Athletics",
            {"do": "showdown", "who": ["Ada"], "spends": {"Ben": 0}, "ability": "Athletics"},
        ),
        (
            "quickshock",
            "Athletics",
            {"do": "chase", "runners": "Ada", "pursuers": "Brute", "ability": "Athletics"},
        ),
        (
            "quickshock",
            "Fighting",
            {"do": "quick_fight", "who": ["Ada"], "foe": "Brute", "objective": "escape", "waive": ["Ben"]},
        ),
    ],
)
def test_a_dedicated_pool_is_offered_and_adds_to_every_kind_of_roll(ruleset, ability, call):
    game = party(ruleset)
    game.do("add_item", who="Ada", name="on the sands", ability=ability, count=3)
    game.do("add_item", who="Ada", name="at night", ability="Driving")
    game.do(**call)
    assert [pool["name"] for pool in game.view("Ada")["prompts"][0]["dedicated"]] == ["on the sands"]
    assert "cannot spend 4" in game.refused("answer", who="Ada", spend=0, draw={"on the sands": 4})
    assert "for this roll" in game.refused("answer", who="Ada", spend=0, draw={"at night": 1})
    reply = game.do("answer", seat="Ada", who="Ada", spend=1, draw={"on the sands": 2}, dice=[4])
    assert [roll["total"] for roll in reply["rolls"] if roll["who"] == "Ada"] == [7]
    assert (has(game, "Ada")[0], game.pool("Ada", ability)) == (f"1 point of {ability} (on the sands)", 1)


def test_points_pledged_to_a_roll_that_is_called_off_are_not_taken_later():
    game = party()
    game.do("add_item", who="Ada", name="on the sands", ability="Athletics", count=3)
    game.do("chase", runners="Ada", pursuers="Ben", ability="Athletics")
    game.do("answer", who="Ada", spend=0, draw={"on the sands": 3})
    game.do("end_chase")
    game.do("hazard", who="Ada", hazard="Minor Fire", spend=0, dice=[6])
    assert game["Ada"].items[0].count == 3


@pytest.mark.parametrize(
    ("ruleset", "implants", "lantern"),
    [("standard", False, True), ("mythos", False, True), ("space-opera", True, False)],
)
def test_only_this_games_gear_is_offered(ruleset, implants, lantern):
    game = party(ruleset)
    offered = [card for card in deck_view(game.table.state).cards if card.offered]
    assert (b"cybernetics" in msgspec.json.encode(offered)) == implants
    assert "Blood Spray" not in [card.name for card in offered]
    assert ("Lantern" in game.view("Ada")["sheet"]["equipment"]) == lantern
