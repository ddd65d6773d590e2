import pytest

from coreclue.rules import stitches
from tests.rules.standard.playing import cards, needs, result, table, turn

CHRONAL = "Chronal Stability"


@pytest.fixture
def game():
    game = table("time-travel")
    for name in ("Ada", "Ben"):
        game.add(
            name,
            Chronal_Stability=10,
            Paradox_Prevention=2,
            Scuffling=5,
            Reality_Anchor=4,
            Tinkering=7,
            Timecraft=2,
        )
    game.add_foe("Rival", {"Health": 20, "Tempus": 12})
    return game


def hold(game, who, number):
    while stitches.held(game[who]) < number:
        game.do("stitch", who=who, use="award")


@pytest.mark.parametrize(
    ("fields", "difficulty", "loss", "fee"),
    [
        ({"incident": "Travel"}, 4, 2, 0),
        ({"incident": "Travel", "foreign_timeline": True}, 4, 2, 0),
        ({"incident": "Lesser Paradox"}, 4, 4, 0),
        ({"incident": "Paradox"}, 4, 4, 1),
        ({"incident": "Greater Paradox", "overlaps": 1, "foreign_timeline": True}, 7, 9, 1),
        ({"incident": "Severe Paradox", "generations": 2}, 6, 4, 0),
    ],
)
def test_each_paradox_has_its_difficulty_loss_and_fee(game, fields, difficulty, loss, fee):
    assert result(game.do("paradox_test", who="Ada", spend=0, dice=[3], **fields)) == (3, difficulty, False)
    assert (game.pool("Ada", CHRONAL), game.pool("Ada", "Paradox Prevention")) == (10 - loss, 2 - fee)


def test_paradox_losses_have_no_scene_cap_and_a_success_costs_nothing(game):
    for die in (1, 4, 2):
        game.do("paradox_test", who="Ada", incident="Travel", spend=0, dice=[die])
    assert game.pool("Ada", CHRONAL) == 6


def test_spending_on_a_paradox_test_stops_at_minus_11(game):
    game.refused("paradox_test", who="Ada", loss=4, spend=22)
    game.do("paradox_test", who="Ada", loss=4, spend=21)
    assert game.conditions("Ada") == {"fading", "subsumed"}


@pytest.mark.parametrize(("die", "left"), [(2, 1), (3, 0)])
def test_a_fading_spend_happens_only_if_the_roll_succeeds(game, die, left):
    game.do("adjust", who="Ada", ability=CHRONAL, by=-13)
    game.do("adjust", who="Ada", ability="Timecraft", by=-1)
    assert needs(game, "Ada", "Scuffling") == 5
    game.do("spend", who="Ada", ability="Timecraft", points=1)
    assert result(game.do("answer", who="Ada", strain=0, dice=[die]))[1] == 3
    assert game.pool("Ada", "Timecraft") == left


def test_a_boost_gives_nothing_back_from_a_spend_that_never_happened(game):
    game.do("add_modifier", who="Ada", abilities=["Timecraft"])
    game.do("adjust", who="Ada", ability=CHRONAL, by=-13)
    game.do("adjust", who="Ada", ability="Timecraft", by=-1)
    game.do("spend", who="Ada", ability="Timecraft", points=1)
    game.do("answer", who="Ada", strain=0, dice=[1])
    assert game.pool("Ada", "Timecraft") == 1


def test_an_anchor_test_wakes_the_subsumed_for_a_scene_and_restores_nothing(game):
    game.do("adjust", who="Ada", ability=CHRONAL, by=-16)
    game.do("test", who="Ben", ability="Reality Anchor", for_="Ada", spend=0, dice=[4])
    assert (game.pool("Ada", CHRONAL), game.conditions("Ada")) == (-6, {"fading", "subsumed", "lucid"})


def test_anchoring_yourself_is_at_half_the_rate_and_the_erased_are_past_help(game):
    game.do("adjust", who="Ben", ability=CHRONAL, by=-5)
    game.do("heal", who="Ben", target="Ben", ability="Reality Anchor", points=2)
    assert game.pool("Ben", CHRONAL) == 7
    game.do("adjust", who="Ada", ability=CHRONAL, by=-22)
    assert "beyond help" in game.refused("heal", who="Ben", target="Ada", ability="Reality Anchor", points=1)


def test_five_players_share_fifteen_stitches(game):
    for name in ("Cy", "Dee", "Eve"):
        game.add(name)
    party = game.table.state.party
    assert (sum(map(stitches.held, party)), stitches.in_bowl(game.table.state)) == (5, 10)


def test_a_stitch_is_awarded_to_someone_else_up_to_the_limit(game):
    game.refused("stitch", "Ada", who="Ada", use="award")
    for _ in range(2):
        game.do("stitch", "Ben", who="Ben", use="award", target="Ada")
    assert "all the Stitches" in game.refused("stitch", who="Ada", use="award")


def test_three_stitches_refresh_a_pool_of_5_to_5_and_never_a_track(game):
    hold(game, "Ada", 3)
    for pool in ("Scuffling", "Health", "Timecraft"):
        game.do("adjust", who="Ada", ability=pool, by=-5)
    for pool in ("Health", "Timecraft"):
        game.refused("stitch", "Ada", who="Ada", use="refresh", ability=pool)
    for _ in range(3):
        game.do("stitch", "Ada", who="Ada", use="refresh", ability="Scuffling")
    assert (game.pool("Ada", "Scuffling"), stitches.held(game["Ada"])) == (5, 0)


@pytest.mark.parametrize(("armor", "damage"), [(0, 7), (6, 1), (9, 0)])
def test_three_stitches_add_3_damage_before_armor(game, armor, damage):
    hold(game, "Ada", 3)
    game.do("edit_character", who="Rival", armor=armor)
    game.do("attack", who="Ada", target="Rival", weapon="baton", spend=0, dice=[6, 5])
    for _ in range(3):
        game.do("stitch", "Ada", who="Ada", use="more damage")
    assert game.pool("Rival", "Health") == 20 - damage


def test_three_stitches_take_3_off_the_damage_and_call_off_the_consciousness_roll(game):
    hold(game, "Ada", 3)
    game.do("edit_character", who="Rival", weapons={"maul": 4})
    game.do("attack", who="Rival", target="Ada", dice=[6, 6])
    game.refused("stitch", "Ben", who="Ben", use="less damage")
    for _ in range(3):
        game.do("stitch", "Ada", who="Ada", use="less damage")
    assert (game.pool("Ada", "Health"), game.waiting(), game.conditions("Ada")) == (1, [], set())


def test_two_stitches_give_an_ally_1(game):
    hold(game, "Ben", 2)
    game.do("test", who="Ada", ability="Scuffling")
    game.do("stitch", "Ben", who="Ben", use="teamwork", target="Ada")
    assert result(game.do("answer", who="Ada", spend=0, dice=[3])) == (4, 4, True)


def test_a_stitch_skips_a_travel_test_and_no_other(game):
    game.do("paradox_test", who="Ada", incident="Travel")
    game.do("paradox_test", who="Ben", incident="Lesser Paradox")
    game.do("stitch", "Ada", who="Ada", use="skip travel")
    game.refused("stitch", "Ben", who="Ben", use="skip travel")
    assert game.waiting() == [("Ben", "stability")]


def use(game, power, **fields):
    game.do("give_card", who="Rival", card=power)
    game.do("use_card", who="Rival", card=power, **fields)


def test_a_power_costs_tempus_and_the_players_hear_nothing_of_it(game):
    before = game.sent("Ada")
    use(game, "Flashback")
    game.do("use_card", who="Rival", card="Flashback")
    assert "cannot pay" in game.refused("use_card", who="Rival", card="Flashback")
    assert (game.pool("Rival", "Tempus"), game.sent("Ada")) == (2, before)


def test_destabilize_forces_a_paradox_test_that_can_feed_the_foe(game):
    game.do("give_card", who="Rival", card="Embrace Instability")
    use(game, "Destabilize", option=1)
    game.do("answer", who="Rival", option=2)
    game.do("answer", "Ben", who="Ben", spend=0, dice=[3])
    assert (game.pool("Ben", CHRONAL), game.pool("Rival", "Tempus")) == (6, 11)


def test_a_foe_can_seize_the_initiative_and_act_twice(game):
    game.do("start_fight", first="Ada")
    use(game, "Seize Initiative")
    use(game, "Extra Action")
    turns = []
    for _ in range(3):
        turns.append(turn(game)[1])
        game.do("attack", who="Rival", target="Ada", dice=[1])
    assert turns == ["Rival", "Rival", "Ada"]


def test_the_unfeeling_are_never_hurt_or_stunned(game):
    game.do("give_card", who="Rival", card="Unfeeling")
    assert game.do("damage", who="Rival", points=25)["rolls"] == []
    game.do("attack", who="Ada", target="Rival", weapon="PaciFist by touch", spend=0, dice=[6, 1])
    assert game.conditions("Rival") == set()


def test_a_mook_drops_when_its_tempus_is_gone(game):
    game.do("edit_character", who="Rival", minor=True)
    game.do("paradox_test", who="Rival", loss=12, dice=[1])
    assert game.conditions("Rival") == {"unconscious"}


def test_a_field_agents_kit_stops_1_damage_and_outlasts_the_case(game):
    game.do("add_character", name="Cy", abilities={"Health": 8}, templates=["Field Agent"])
    game.do("end_case")
    game.do("attack", who="Rival", target="Cy", weapon="machete", dice=[6, 3])
    assert (game.pool("Cy", "Health"), len(cards(game, "Cy"))) == (6, 8)


def test_the_mesh_adds_3_until_attention_is_drawn_and_again_next_scene(game):
    game.do("edit_character", who="Ada", abilities={"Unobtrusiveness": 1})
    game.do("give_card", who="Ada", card="Impersonator Mesh")
    game.do("enter_scene", scene="Court", improvise=True)
    totals = []
    for then in (
        {"do": "use_card", "who": "Ada", "card": "Impersonator Mesh"},
        {"do": "enter_scene", "scene": "Yard", "improvise": True},
        {"do": "end_session"},
    ):
        totals.append(result(game.do("test", who="Ada", ability="Unobtrusiveness", spend=0, dice=[1]))[0])
        game.do(**then)
    assert totals == [4, 1, 4]


def test_a_hit_breaks_a_charging_autochron_and_6_tinkering_mends_it(game):
    game.do("give_card", who="Ada", card="Autochron")
    game.do("use_card", who="Ada", card="Autochron", label="This happened: you are hit while it charges")
    assert result(game.do("answer", who="Ada", spend=0, dice=[5])) == (5, 6, False)
    game.do("use_card", who="Ada", card="Broken Autochron")
    assert (game.pool("Ada", CHRONAL), game.pool("Ada", "Tinkering"), cards(game, "Ada")) == (
        4,
        1,
        ["Medkit", "Autochron"],
    )


@pytest.mark.parametrize(("die", "left"), [(1, "Burnt-Out PaciFist"), (2, "PaciFist")])
def test_an_overcharged_pacifist_has_one_shot_and_burns_out_on_a_1(game, die, left):
    game.do("edit_character", who="Ada", abilities={"Shooting": 2})
    game.do("give_card", who="Ada", card="PaciFist")
    game.do("use_card", who="Ada", card="PaciFist")
    game.do("answer", who="Ada", spend=0, dice=[4])
    game.do("attack", who="Ada", target="Rival", weapon="overcharged PaciFist", spend=0, dice=[die])
    assert cards(game, "Ada") == ["Medkit", left]


def test_a_tagged_agent_comes_back_whole_and_stunned(game):
    game.do("edit_character", who="Ada", abilities={"Bureaucracy": 2})
    game.do("give_card", who="Ada", card="MEM-Tags")
    game.do("adjust", who="Ben", ability="Health", by=-15)
    game.do("use_card", who="Ada", card="MEM-Tags")
    assert (game.pool("Ben", "Health"), game.conditions("Ben"), game.pool("Ada", "Bureaucracy")) == (
        8,
        {"unconscious"},
        0,
    )


def test_a_medic_who_has_lost_their_kit_heals_half_as_much(game):
    game.add("Cy", Medic=4)
    game.do("damage", who="Ada", points=7)
    game.do("heal", who="Cy", target="Ada", ability="Medic", points=1)
    game.do("remove_card", who="Cy", card="Medkit")
    game.do("heal", who="Cy", target="Ada", ability="Medic", points=3)
    assert game.pool("Ada", "Health") == 6


def test_teamwork_adds_only_1_once_the_die_is_down():
    game = table("time-travel")
    for name in ("Ada", "Ben", "Cy"):
        game.add(name, Athletics=4)
        game.do("stitch", who=name, use="award")
    game.do("test", "Ada", who="Ada", ability="Athletics", spend=0, dice=[2])
    game.do("stitch", who="Ben", use="teamwork", target="Ada")
    game.refused("stitch", who="Cy", use="teamwork", target="Ada")
    assert game.do("answer", who="Ada", difficulty=3)["rolls"][0]["total"] == 3
