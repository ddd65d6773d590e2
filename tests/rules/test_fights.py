import pytest


@pytest.fixture
def game(game):
    game.add("Ada", Scuffling=6, Shooting=4, Athletics=8)
    game.add("Ben", Medic=8, Shrink=3, Stability=6)
    game.add_foe("Thug", {"Health": 20})
    return game


def shoot(game, **fields):
    return game.do(
        "attack", who="Ada", target="Thug", ability="Shooting", weapon="light firearm", spend=0, **fields
    )


def turn(game):
    fight = game.view()["fight"]
    return fight["round"], next(fighter["name"] for fighter in fight["order"] if fighter["now"])


def test_point_blank_adds_2(game):
    shoot(game, point_blank=True, dice=[3, 3])
    assert game.pool("Thug", "Health") == 15


@pytest.mark.parametrize(("cover", "needed"), [("exposed", 2), ("partial", 3), ("full", 4)])
def test_cover_counts_against_gunfire_only(game, cover, needed):
    assert shoot(game, cover=cover)["rolls"][0]["difficulty"] == needed
    assert (
        game.do("attack", who="Ada", target="Thug", weapon="fist", spend=0, cover=cover)["rolls"][0][
            "difficulty"
        ]
        == 3
    )


@pytest.mark.parametrize(
    ("armor", "weapon", "left"),
    [
        ("light", "knife", 4),
        ("light", "baton", 3),
        ("military", "light firearm", 7),
        (2, "baton", 5),
        ("light", "claws", 2),
        (9, "fist", 8),
    ],
)
def test_armor_takes_off_what_it_stops_and_never_heals(game, armor, weapon, left):
    game.do("edit_character", who="Ben", armor=armor)
    game.do("edit_character", who="Thug", weapons={"claws": 1}, abilities={"Shooting": 2})
    game.do("attack", who="Thug", target="Ben", weapon=weapon, dice=[6, 4 if "firearm" in weapon else 6])
    assert game.pool("Ben", "Health") == left


def test_athletics_8_gives_threshold_4_and_the_gms_override_stays(game):
    assert game.view("Ada")["sheet"]["hit_threshold"] == 4
    game.do("edit_character", who="Ada", hit_threshold=5)
    game.do("edit_character", who="Ada", abilities={"Athletics": 2})
    assert game.do("attack", who="Thug", target="Ada")["rolls"][0]["difficulty"] == 5


def test_anyone_may_attack_but_the_unskilled_do_2_less(game):
    game.do("attack", who="Ben", target="Thug", weapon="sword", dice=[6, 4])
    assert game.pool("Thug", "Health") == 17


def test_firearms_serves_as_the_shooting_ability(game):
    game.add("Cy", Firearms=5)
    game.do(
        "attack",
        who="Cy",
        target="Thug",
        ability="shooting",
        weapon="light firearm",
        spend=2,
        point_blank=True,
        dice=[1, 1],
    )
    assert (game.pool("Cy", "Firearms"), game.pool("Thug", "Health")) == (3, 17)


def test_a_minor_foe_drops_at_0_and_a_major_one_rolls_to_stay_up(game):
    game.add_foe("Mook", minor=True, count=2)
    assert game.do("damage", who="Mook 2", points=6)["rolls"] == []
    assert game.conditions("Mook 2") == {"unconscious"}
    assert game.do("damage", who="Thug", points=23, dice=[3])["waiting"] == []
    assert game.conditions("Thug") == {"hurt"}


def test_a_player_cannot_supply_a_foes_die(game):
    game.do("edit_character", who="Thug", hidden=False, abilities={"Health": 1})
    game.do("attack", seat="Ada", who="Ada", target="Thug", weapon="sword", spend=0, dice=[6, 4, 1])
    foes_roll = next(
        line["text"] for line in game.view()["log"] if line["text"].startswith(("Thug stays", "Thug passes"))
    )
    assert "real die" not in foes_roll


def test_consciousness_is_rolled_on_crossing_a_line_and_once_for_both(game):
    assert game.do("damage", who="Ada", points=8)["waiting"] == []
    game.do("damage", who="Ada", points=2)
    game.do("answer", who="Ada", strain=0, dice=[6])
    assert game.do("damage", who="Ada", points=2)["waiting"] == []
    game.do("damage", who="Ben", points=15)
    assert game.waiting() == [("Ben", "consciousness")]


def test_straining_into_a_serious_wound_calls_for_its_own_roll(game):
    game.do("damage", who="Ada", points=12)
    assert "7 at most" in game.refused("answer", who="Ada", strain=8)
    game.do("answer", who="Ada", strain=2, dice=[2])
    assert game.waiting() == [("Ada", "consciousness")]
    assert game.conditions("Ada") == {"hurt", "seriously_wounded"}
    assert "cannot fight" in game.refused("attack", who="Ada", target="Thug", spend=0)


def test_the_dead_are_asked_nothing_and_the_gm_can_bring_them_back(game):
    game.do("test", who="Ada", ability="Athletics")
    assert game.do("damage", who="Ada", points=20)["waiting"] == []
    game.do("adjust", who="Ada", ability="Health", by=15)
    game.do("pass_time", hours=5)
    assert (game.conditions("Ada"), game.pool("Ada", "Health")) == (set(), 3)


@pytest.mark.parametrize(
    "command",
    [
        {"do": "enter_scene", "scene": "Later", "improvise": True},
        {"do": "heal", "who": "Ben", "target": "Ada", "ability": "First Aid", "points": 2},
        {"do": "test", "who": "Ben", "ability": "Medic", "spend": 3, "for": "Ada"},
    ],
)
def test_the_unconscious_come_round(game, command):
    game.do("damage", who="Ada", points=11)
    game.do("answer", who="Ada", strain=0, dice=[1])
    assert "Unconscious" in game.refused("spend", who="Ada", ability="Athletics", points=1)
    game.do(**command)
    assert "unconscious" not in game.conditions("Ada")


def test_a_medic_mends_only_the_latest_incident_and_themself_at_half_the_rate(game):
    game.do("damage", who="Ben", points=2)
    game.do("pass_time", minutes=10)
    game.do("damage", who="Ben", points=2)
    game.do("damage", who="Ben", points=1)
    game.do("heal", who="Ben", target="Ben", ability="Medic", points=2)
    assert game.pool("Ben", "Health") == 5
    game.do("heal", who="Ben", target="Ben", ability="Medic", points=4)
    assert game.pool("Ben", "Health") == 6
    assert "need rest" in game.refused("heal", who="Ben", target="Ben", ability="Medic", points=1)


def test_triage_is_for_others_only(game):
    game.add("Cy", Stability=8, pools={"Stability": 1})
    game.do("heal", who="Ben", target="Cy", ability="Shrink", points=2)
    assert game.pool("Cy", "Stability") == 5
    assert "someone else" in game.refused("heal", who="Ben", target="Ben", ability="Shrink", points=1)


def test_stabilizing_stops_the_bleeding_and_hospital_takes_a_day_a_point(game):
    game.do("damage", who="Ada", points=14)
    game.do("answer", who="Ada", strain=0, dice=[1])
    game.do("pass_time", minutes=45)
    game.do("heal", who="Ben", target="Ada", ability="Medic", points=5)
    assert game.pool("Ben", "Medic") == 6
    game.do("end_case")
    for days, health in ((6, -7), (1, 4), (1, 8)):
        game.do("pass_time", days=days)
        assert game.pool("Ada", "Health") == health
    assert game.conditions("Ada") == set()


def test_rest_heals_2_a_day_and_a_hard_day_heals_nothing(game):
    game.do("damage", who="Ada", points=7)
    game.do("pass_time", days=3, strenuous=True)
    assert game.pool("Ada", "Health") == 1
    game.do("pass_time", days=2)
    assert game.pool("Ada", "Health") == 5


def test_each_spend_restarts_a_pools_24_hours(game):
    for _ in range(2):
        game.do("spend", who="Ada", ability="Athletics", points=2)
        game.do("pass_time", hours=20)
    assert game.pool("Ada", "Athletics") == 4
    game.do("pass_time", hours=4)
    assert game.pool("Ada", "Athletics") == 8


@pytest.mark.parametrize(("ability", "first"), [("Scuffling", "Cy"), ("Shooting", "Rival")])
def test_a_tied_duel_goes_to_the_investigator_except_with_guns(game, ability, first):
    game.add("Cy", **{ability: 8})
    game.add_foe("Rival", {ability: 8})
    game.do("start_fight", who=["Cy", "Rival"])
    assert turn(game) == (1, first)


def test_turns_pass_with_each_attack_and_skip_the_fallen(game):
    game.do("start_fight")
    assert turn(game) == (1, "Ada")
    shoot(game, dice=[1])
    game.do("set_condition", who="Ben", condition="Unconscious")
    assert turn(game) == (1, "Thug")
    game.do("next_turn")
    assert turn(game) == (2, "Ada")


def test_jumping_in_lets_nobody_act_twice(game):
    game.do("start_fight")
    game.do("next_turn")
    game.do("move_turn", who="Thug", position=2)
    order = []
    for _ in range(3):
        order.append(turn(game))
        game.do("next_turn")
    assert order == [(1, "Thug"), (1, "Ben"), (2, "Ada")]


def test_a_foe_kept_for_later_stays_out_of_the_fight_until_it_joins(game):
    shoot(game, dice=[1])
    game.add_foe("Lurker")
    game.do("start_fight")
    assert "Lurker" not in game.sent("Ada")
    game.do("join_fight", who="Lurker")
    assert game.view("Ada")["fight"]["order"][-1]["name"] == "Lurker"
