"""Who goes first, where the players sit, and how far and how often a gun fires."""

import pytest

from coreclue.table.table import Table
from tests.rules.standard.playing import duel, hit, order, table


def party(*names, **switches):
    game = table(**switches)
    for name in names:
        game.add(name, Athletics=4, Scuffling=4)
    return game


def opener(game, *between):
    game.do("contest", between=between, ability="Athletics", at_once=True)
    (prompt,) = game.view()["prompts"]
    game.do("cancel_prompt", prompt=prompt["id"])
    return prompt["who"]


def test_a_contest_begun_at_once_opens_with_the_lower_rating_then_the_foe_then_the_last_to_arrive():
    game = party("Ada", "Ben")
    game.add_foe("Dog", {"Athletics": 5})
    game.add_foe("Thug", {"Athletics": 4})
    assert [opener(game, "Dog", "Ada"), opener(game, "Ada", "Thug")] == ["Ada", "Thug"]
    assert opener(game, "Ada", "Ben") == "Ben"
    game.do("roll_call", here=["Ben"])
    game.do("attend", "Ada", who="Ada")
    assert opener(game, "Ben", "Ada") == "Ada"
    game.do("end_session")
    assert opener(game, "Ada", "Ben") == "Ben"


@pytest.mark.parametrize(("die", "expected"), [(3, ["Ada", "Ben"]), (4, ["Ben", "Ada"])])
def test_a_die_parts_two_investigators_whose_ratings_and_pools_tie(die, expected):
    game = party("Ada", "Ben")
    game.do("start_fight", who=["Ben", "Ada"], dice=[die])
    assert order(game) == expected


@pytest.mark.parametrize("edge", [{"first": "Ada"}, {"surprised": ["Ben"]}, {}])
def test_no_die_is_rolled_when_anything_else_parts_them(edge):
    game = party("Ada", "Ben")
    if not edge:
        game.do("adjust", who="Ben", ability="Scuffling", by=-1)
    game.do("start_fight", dice=[4], **edge)
    assert order(game) == ["Ada", "Ben"]


def test_investigators_act_by_seat_which_is_kept_and_can_be_undone():
    game = party("Ada", "Ben", "Cy")
    game.add_foe("Thug", {"Scuffling": 1})
    game.do("seat", order=["Cy", "Ada"])
    assert [each.name for each in Table(game.log).state.party] == ["Cy", "Ada", "Ben"]
    game.do("start_fight", who=["Ada", "Ben", "Cy", "Thug"])
    assert order(game) == ["Cy", "Ada", "Ben", "Thug"]
    game.do("undo")
    game.do("undo")
    assert [each["sheet"]["name"] for each in game.view()["party"]] == ["Ada", "Ben", "Cy"]
    assert "investigators" in game.refused("seat", order=["Thug"])


@pytest.mark.parametrize(("moved", "foes"), [(False, ["Mook 2", "Mook 1"]), (True, ["Mook 1", "Mook 2"])])
def test_foes_act_by_their_targets_seats_unless_the_gm_has_placed_them(moved, foes):
    game = party("Ada", "Ben")
    game.add_foe("Mook", {"Scuffling": 1}, count=2)
    game.do("start_fight")
    if moved:
        game.do("move_turn", who="Mook 1", position=3)
    game.do("next_turn")
    game.do("next_turn")
    hit(game, "fist", 1, who="Mook 1", target="Ben")
    hit(game, "fist", 1, who="Mook 2", target="Ada")
    assert order(game) == ["Ada", "Ben", *foes]


@pytest.mark.parametrize(
    ("gun", "reach"), [("light firearm", 50), ("Sawn-off shotgun", 50), ("light rifle", 100), ("M16", 100)]
)
def test_a_shot_beyond_a_guns_range_is_refused(gun, reach):
    game = duel()
    game.do("edit_character", who="Ada", weapons={gun: 0})
    hit(game, gun, 1, metres=reach)
    assert f"{reach} metres" in game.refused("attack", who="Ada", target="Thug", weapon=gun, metres=reach + 1)
    hit(game, gun, 1, metres=reach + 1, force=True)


def shoot(game):
    return game.send("attack", who="Ada", target="Thug", weapon="light firearm", spend=0, dice=[1])["ok"]


def test_shots_are_counted_only_with_the_switch_and_only_in_a_fight():
    game = duel()
    game.do("start_fight")
    assert all(shoot(game) for _ in range(7))
    game.do("set_switch", switch="shots", value=2)
    assert [shoot(game) for _ in range(3)] == [True, True, False]
    hit(game, "fist", 1)
    game.do("reload", who="Ada", spend=0, dice=[3])
    assert game.view("Ada")["sheet"]["moves"]["shots_left"] == 2
    assert [shoot(game) for _ in range(3)] == [True, True, False]
    game.do("end_fight")
    assert all(shoot(game) for _ in range(3))


def test_the_gm_can_empty_a_gun_and_a_fumbled_reload_costs_only_that_round():
    game = duel()
    game.do("start_fight")
    game.do("set_condition", who="Ada", condition="Needs to reload")
    assert not shoot(game)
    game.do("reload", who="Ada", spend=0, dice=[2])
    assert not shoot(game)
    game.do("next_turn")
    game.do("next_turn")
    assert shoot(game)
