import pytest

from coreclue.table.table import Table
from tests.rules.standard.playing import duel, hit, needs, order, pools, result, table, turn


def test_stig_loses_to_the_creature_in_the_motel():
    game = table("occult")
    game.add("Stig", {"Scuffling": 6, "Health": 8}, Scuffling=10, Health=12, Athletics=8)
    game.add("Kacie", Medic=2)
    game.add_foe("Creature", {"Scuffling": 12, "Health": 10}, hit_threshold=4, weapons={"claws": 2})
    creature = {"who": "Creature", "target": "Stig", "spend": 2}
    assert result(hit(game, "claws", 2, 4, **creature)) == (4, 4, True)
    hit(game, "fist", 3, 5, who="Stig", target="Creature", spend=3)
    assert pools(game, "Health", "Stig", "Creature") == [2, 7]
    hit(game, "claws", 5, 2, **creature)
    assert result(game.do("answer", who="Stig", strain=0, dice=[3])) == (3, 2, True)
    assert result(hit(game, "fist", 2, who="Stig", target="Creature", spend=2)) == (4, 5, False)
    hit(game, "claws", 5, 3, **creature)
    assert result(game.do("answer", who="Stig", strain=0, dice=[6])) == (6, 7, False)
    assert pools(game, "Health", "Stig", "Creature") + pools(game, "Scuffling", "Stig", "Creature") == [
        -7,
        7,
        1,
        6,
    ]
    game.do("heal", who="Kacie", target="Stig", ability="Medic", points=2)
    for days, health in ((6, -7), (1, 6), (1, 12)):
        game.do("pass_time", days=days)
        assert game.pool("Stig", "Health") == health


@pytest.mark.parametrize(
    ("ruleset", "weapon", "fields", "die", "damage"),
    [
        ("standard", "light firearm", {"point_blank": True}, 3, 5),
        ("standard", "knife", {}, 3, 2),
        ("standard", "fist", {}, 1, 0),
        ("space-opera", "fist", {}, 3, 2),
        ("space-opera", "knife", {}, 3, 3),
        ("space-opera", "sword", {}, 3, 4),
        ("space-opera", "disruptor", {}, 3, 4),
    ],
)
def test_each_game_has_its_weapons(ruleset, weapon, fields, die, damage):
    game = duel(ruleset)
    hit(game, weapon, 6, die, **fields)
    assert game.pool("Thug", "Health") == 20 - damage


def test_light_armor_takes_2_off_a_heavy_handgun():
    game = duel()
    game.do("edit_character", who="Ada", armor="light", abilities={"Health": 6})
    hit(game, "heavy firearm", 6, 3, who="Thug", target="Ada")
    assert game.pool("Ada", "Health") == 4


def test_charging_a_ready_gun_takes_triple_damage_before_armor():
    game = duel()
    game.do("edit_character", who="Thug", armor="light")
    assert hit(game, "heavy firearm", 4, drop="charge")["rolls"] == []
    assert game.pool("Thug", "Health") == 7


@pytest.mark.parametrize(
    ("drop", "athletics", "needed"), [("charge", 7, 1), ("charge", 8, 2), ("gunpoint", 8, 1)]
)
def test_in_the_occult_game_the_drop_takes_an_easy_roll(drop, athletics, needed):
    game = duel("occult")
    game.do("edit_character", who="Thug", abilities={"Athletics": athletics})
    assert result(hit(game, "light firearm", 2, 2, drop=drop)) == (2, needed, True)
    assert game.pool("Thug", "Health") == 14


def test_whoever_wins_the_wrestle_for_a_gun_fires_it_at_point_blank():
    game = duel()
    game.do("contest", between=["Thug", "Ada"], ability="Scuffling", gun="heavy firearm")
    game.do("answer", who="Thug", spend=0, dice=[1, 3])
    assert game.pool("Thug", "Health") == 14


def test_hurt_shaken_and_surprised_add_up_against_a_hit_threshold():
    game = duel()
    game.add("Ben", {"Health": 0, "Stability": 0}, Scuffling=4, Stability=4)
    game.do("start_fight", surprised=["Ben"])
    assert result(hit(game, "fist", 6, who="Ben")) == (6, 7, False)


def test_surprise_lasts_the_first_round_or_outside_a_fight_one_test():
    game = duel()
    game.do("set_condition", who="Ada", condition="surprised")
    assert [needs(game, "Ada", "Athletics") for _ in range(2)] == [6, 4]
    game.do("start_fight", surprised=["Ada"])
    assert order(game) == ["Thug", "Ada"]
    assert [needs(game, "Ada", "Athletics") for _ in range(2)] == [6, 6]
    game.do("next_turn")
    game.do("next_turn")
    assert needs(game, "Ada", "Athletics") == 4


@pytest.mark.parametrize(
    ("switches", "expected"),
    [
        ({}, ["Ada", "Ben", "Thug", "Cy"]),
        ({"initiative": "rating"}, ["Ada", "Thug", "Ben", "Cy"]),
        ({"initiative": "pool"}, ["Thug", "Ben", "Ada", "Cy"]),
        ({"initiative": "rating", "guns_first": True}, ["Ben", "Ada", "Thug", "Cy"]),
    ],
)
def test_each_initiative_rule_has_its_order_and_the_unskilled_go_last(switches, expected):
    game = table(**switches)
    game.add("Cy")
    game.add("Ada", {"Hand-to-Hand": 1}, **{"Hand-to-Hand": 10})
    game.add("Ben", Shooting=3)
    game.add_foe("Thug")
    game.do("start_fight")
    assert order(game) == expected


def three(**switches):
    game = table(**switches)
    for name, rating in (("A", 6), ("B", 5), ("C", 4)):
        game.add(name, Scuffling=rating)
    game.do("start_fight")
    return game


def test_moving_someone_first_makes_them_act_next():
    game = three()
    game.do("move_turn", who="C", position=1)
    assert turn(game) == (1, "C")


def test_jumping_in_during_round_2_survives_a_restart():
    game = three()
    for _ in range(4):
        game.do("next_turn")
    game.do("move_turn", who="C")
    game.do("next_turn")
    game.table = Table(game.log)
    assert (order(game), turn(game)) == (["A", "C", "B"], (2, "B"))


def test_where_each_names_the_next_only_whoever_acts_may_do_so():
    game = three(initiative="nominate")
    game.refused("move_turn", "B", who="B")
    game.do("move_turn", "A", who="C")
    game.do("next_turn")
    assert turn(game) == (1, "C")


def test_newcomers_act_last_in_their_own_order():
    game = three()
    game.add_foe("Slow", {"Scuffling": 2})
    game.add_foe("Quick", {"Scuffling": 9})
    game.do("join_fight", who=["Slow", "Quick"])
    assert order(game)[3:] == ["Quick", "Slow"]


def test_a_foe_with_two_attacks_keeps_the_turn_for_both():
    game = duel()
    game.do("edit_character", who="Thug", attacks=2)
    game.do("start_fight", first="Thug")
    turns = []
    for _ in range(2):
        hit(game, "fist", 1, who="Thug", target="Ada")
        turns.append(turn(game)[1])
    assert turns == ["Thug", "Ada"]


def test_a_fixed_bonus_spends_no_pool():
    game = duel()
    game.do("edit_character", who="Thug", attack_bonus=2)
    assert result(game.do("attack", who="Thug", target="Ada", dice=[3, 1]))[0] == 5
    assert game.pool("Thug", "Scuffling") == 6


def test_an_attack_pattern_spends_more_after_a_miss_until_the_pool_is_empty():
    game = duel()
    game.do("edit_character", who="Thug", pattern=[1, 2])
    totals = [result(game.do("attack", who="Thug", target="Ada", dice=[1, 1]))[0] for _ in range(4)]
    assert totals == [2, 4, 3, 1]


def test_a_group_of_mooks_attacks_at_once_and_the_helpless_are_hit_without_a_roll():
    game = duel()
    game.add_foe("Mook", count=2, minor=True)
    game.do("set_condition", who="Ada", condition="unconscious")
    reply = game.do("attack", who=["Mook 1", "Mook 2"], target="Ada", weapon="machete", dice=[2, 3])
    assert (reply["rolls"], game.pool("Ada", "Health")) == ([], 3)


def test_an_unskilled_shot_that_comes_up_1_hits_the_shooter():
    game = duel()
    game.add("Ben")
    hit(game, "light firearm", 1, 5, who="Ben")
    assert pools(game, "Health", "Ben", "Thug") == [5, 20]


@pytest.mark.parametrize(
    ("spot", "weapon", "close", "needed", "damage"),
    [
        ("torso", "light firearm", False, 4, 3),
        ("head", "light firearm", True, 5, 5),
        ("heart", "light firearm", True, 6, 6),
        ("eye", "fist", False, 7, 4),
        ("head", "fist", False, 5, 1),
    ],
)
def test_a_called_shot_is_harder_and_only_its_largest_bonus_counts(spot, weapon, close, needed, damage):
    game = duel(called_shots=True)
    assert result(hit(game, weapon, 6, 3, called=spot, point_blank=close, spend=1))[1] == needed
    assert game.pool("Thug", "Health") == 20 - damage


def test_six_more_points_finish_a_victim_whom_a_called_shot_has_hurt():
    assert "switched off" in duel().refused("attack", who="Ada", target="Thug", called="head")
    game = duel(foe_health=5, called_shots=True)
    hit(game, "light firearm", 6, 3, called="head", finish=True)
    assert (game.pool("Thug", "Health"), game.pool("Ada", "Shooting")) == (-6, 2)


def test_a_failed_reload_stops_shooting_for_the_round():
    game = duel()
    game.do("start_fight")
    assert result(game.do("reload", "Ada", who="Ada", spend=0, dice=[2])) == (2, 3, False)
    assert "cannot shoot" in game.refused("attack", who="Ada", target="Thug", weapon="light firearm")
    game.do("next_turn")
    game.do("next_turn")
    hit(game, "light firearm", 1)


@pytest.mark.parametrize(("foes", "needed"), [(1, 4), (2, 5), (4, 7)])
def test_running_away_is_3_plus_the_foes_and_makes_them_open_the_chase(game, foes, needed):
    game.add("Ada", Athletics=2, Fleeing=9)
    game.add_foe("Thug", {"Athletics": 3}, count=foes)
    game.do("start_fight")
    assert result(game.do("flee", "Ada", who="Ada", spend=1, dice=[6])) == (7, needed, True)
    assert game.pool("Ada", "Fleeing") == 8
    assert [(who[:4], kind) for who, kind in game.waiting()] == [("Thug", "contest")]


def test_a_failed_escape_takes_the_hardest_blow_and_opens_the_chase():
    game = duel()
    game.add_foe("Brute", weapons={"fist": -2, "maul": 2})
    game.do("flee", who="Ada", foes=["Thug", "Brute"], spend=0, dice=[1, 1])
    assert (game.pool("Ada", "Health"), game.waiting()) == (5, [("Ada", "contest")])


def test_a_foe_may_pay_3_to_bar_the_way_instead():
    game = duel()
    game.do("start_fight")
    game.do("flee", who="Ada", blocker="Thug", spend=0, dice=[1])
    assert (game.pool("Ada", "Health"), game.pool("Thug", "Athletics"), "Ada" in order(game)) == (8, 1, True)
