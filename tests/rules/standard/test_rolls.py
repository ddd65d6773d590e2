import pytest

from coreclue.rules import clues
from tests.rules.standard.playing import needs, pools, result, table
from tests.sitting import Sitting

NOTES = """# Case

## Darkroom
Scene Type: Introduction

- **Photography** (Core): The print is a fake.
- **Photography**, 1-point spend: The forger is left-handed.
- **Forensic Psychology** (Inconspicuous): He keeps washing his hands.
"""


def test_a_core_clue_is_free_a_benefit_costs_and_the_fuller_pool_notices():
    game = Sitting(notes=NOTES)
    game.add("Stig", Photography=3, Forensic_Psychology=2)
    game.add("Mitchell", Forensic_Psychology=3)
    game.do("enter_scene", scene="Darkroom")
    game.do("give_clue", who="Stig", clue=game.clue("fake"))
    assert game.pool("Stig", "Photography") == 3
    game.do("give_clue", who="Stig", clue=game.clue("forger"))
    assert game.pool("Stig", "Photography") == 2
    state = game.table.state
    assert [
        each.name
        for each in clues.qualified(
            state.ruleset, state.party, state.mystery.clue_by_id[game.clue("washing")]
        )
    ] == ["Mitchell"]


def test_a_spend_adds_to_the_die(game):
    game.add("Stig", Athletics=8)
    reply = game.do("test", who="Stig", ability="Athletics", difficulty=3, spend=4, dice=[5])
    assert (result(reply), game.pool("Stig", "Athletics")) == ((9, 3, True), 4)


def test_a_retry_must_spend_more_than_the_failure_did(game):
    game.add("Mitchell", Mechanics=6)
    test = {"who": "Mitchell", "ability": "Mechanics", "difficulty": 5}
    game.do("test", **test, spend=2, dice=[1])
    assert "at least 3" in game.refused("test", **test, spend=2, retry=True)
    assert result(game.do("test", **test, spend=3, retry=True, dice=[6])) == (9, 5, True)
    assert game.pool("Mitchell", "Mechanics") == 1


def test_one_follower_who_cannot_pay_sinks_the_group(game):
    party = {"Lauren": 8, "Stig": 2, "Mitchell": 0, "Yoriko": 4}
    for name, rating in party.items():
        game.add(name, Infiltration=rating)
    reply = game.do(
        "test", who="Lauren", ability="Infiltration", spend=3, piggyback=list(party)[1:], dice=[1]
    )
    assert (result(reply), pools(game, "Infiltration", *party)) == ((4, 6, False), [5, 1, 0, 3])


def test_an_assistant_adds_one_less_than_they_pay(game):
    game.add("Stig", Mechanics=3)
    game.add("Mitchell", Mechanics=2)
    reply = game.do(
        "test", who="Stig", ability="Mechanics", difficulty=6, spend=3, assist={"Mitchell": 2}, dice=[3]
    )
    assert (result(reply), pools(game, "Mechanics", "Stig", "Mitchell")) == ((7, 6, True), [0, 0])


def test_the_first_to_fail_loses_a_chase(game):
    game.add("Stig", Athletics=6)
    game.add_foe("Cultist", {"Athletics": 7})
    game.do("contest", between=["Stig", "Cultist"], ability="Athletics")
    for who, die in (("Stig", 4), ("Cultist", 3), ("Stig", 2)):
        reply = game.do("answer", who=who, spend=1, dice=[die])
    assert (reply["outcome"], pools(game, "Athletics", "Stig", "Cultist")) == ({"winner": "Cultist"}, [4, 6])


def test_the_favoured_side_of_a_contest_needs_less(game):
    game.add("Stig", Athletics=6)
    game.add_foe("Native", {"Athletics": 7})
    game.do("contest", between=["Stig", "Native"], ability="Athletics", difficulty={"Native": 3})
    rolls = [result(game.do("answer", who=who, spend=0, dice=[4])) for who in ("Stig", "Native")]
    assert rolls == [(4, 4, True), (4, 3, True)]


def test_a_continuing_challenge_counts_the_whole_of_each_success(game):
    game.add("Ada", Athletics=4)
    done = []
    for spend, die in ((0, 5), (0, 3), (1, 6)):
        game.do("test", who="Ada", ability="Athletics", task="Door", total=12, spend=spend, dice=[die])
        done.append(game.table.state.case.tasks["Door"].done)
    assert done == [5, 5, 12]


def test_failing_forward_gets_through_at_a_price(game):
    game.add("Ada", Athletics=4)
    reply = game.do("test", who="Ada", ability="Athletics", fail_forward=True, spend=0, dice=[1])
    assert result(reply) == (1, 4, False)
    assert "at a price" in game.sent("Ada")


@pytest.mark.parametrize(
    ("pool", "pay", "left", "passed"), [(5, True, 1, True), (5, False, 5, False), (3, None, 3, False)]
)
def test_a_toll_is_paid_in_full_after_the_roll_or_not_at_all(game, pool, pay, left, passed):
    game.add("Ada", Athletics=pool)
    reply = game.do("toll_test", who="Ada", ability="Athletics", dice=[2])
    if pay is not None:
        reply = game.do("answer", "Ada", who="Ada", pay=pay)
    assert (result(reply)[1:], game.pool("Ada", "Athletics"), game.waiting()) == ((6, passed), left, [])


@pytest.fixture
def rivals(game):
    game.add("Ada", Athletics=6)
    game.add("Ben", Athletics=5)
    return game


@pytest.mark.parametrize(
    ("kind", "spends", "dice", "winner"),
    [
        ("showdown", (0, 0), [2, 5], "Ben"),
        ("showdown", (1, 2), [4, 3], "Ben"),
        ("showdown", (1, 1), [3, 3, 1, 2], "Ben"),
        ("competitive", (0, 1), [4, 3], "Ada"),
        ("competitive", (2, 0), [2, 4], "Ben"),
        ("competitive", (1, 0), [3, 4], "Ada"),
    ],
)
def test_each_kind_of_one_roll_contest_breaks_its_ties(rivals, kind, spends, dice, winner):
    spent = dict(zip(("Ada", "Ben"), spends, strict=True))
    reply = rivals.do("showdown", ability="Athletics", kind=kind, spends=spent, dice=dice)
    assert reply["outcome"] == {"winner": winner}
    assert pools(rivals, "Athletics", "Ada", "Ben") == [6 - spends[0], 5 - spends[1]]


def test_nobody_wins_a_competitive_test_short_of_its_difficulty(rivals):
    spends = {"Ada": 0, "Ben": 0}
    reply = rivals.do(
        "showdown", ability="Athletics", kind="competitive", difficulty=5, spends=spends, dice=[4, 2]
    )
    assert reply["outcome"] is None


def test_a_sealed_spend_shows_nowhere_until_all_are_in():
    seen = []
    for spend in (0, 3):
        game = table()
        game.add("Ada", Athletics=6)
        game.add("Ben", Athletics=5)
        game.do("showdown", ability="Athletics", kind="prize", who=["Ada", "Ben"], cap=3)
        assert "capped at 3" in game.refused("answer", "Ada", who="Ada", spend=4)
        game.do("answer", "Ada", who="Ada", spend=spend)
        seen.append(game.sent("Ben"))
    assert seen[0] == seen[1]


def test_a_zero_sum_tie_takes_one_more_bid_and_the_lower_takes_the_harm(rivals):
    rivals.do("showdown", ability="Athletics", kind="harm", spends={"Ada": 0, "Ben": 0}, dice=[3, 3])
    rivals.do("answer", "Ada", who="Ada", spend=1)
    rivals.do("answer", "Ben", who="Ben", spend=2)
    assert pools(rivals, "Athletics", "Ada", "Ben") == [5, 3]
    assert "It falls on Ada" in rivals.sent("Ben")


def test_the_group_has_one_lucky_shot_a_case_of_up_to_4_borrowed_points():
    game = table("space-opera")
    game.add("Ada", Athletics=6, Shooting=2)
    lucky = {"who": "Ada", "ability": "Piloting", "lucky": True}
    assert "4 at most" in game.refused("test", **lucky, spend=5)
    assert result(game.do("test", **lucky, spend=4, dice=[1])) == (5, 4, True)
    assert [game.pool("Ada", pool) for pool in ("Athletics", "Health")] == [2, 8]
    assert "has had its lucky shot" in game.refused("test", **lucky, spend=0)
    game.do("end_case")
    game.do("test", **lucky, spend=0)


def test_a_forgiving_game_lets_anyone_try_all_but_a_species_own_abilities():
    game = table("space-opera")
    game.add("Ada")
    assert needs(game, "Ada", "Piloting") == 4
    assert "rated 0" in game.refused("test", who="Ada", ability="Pathway Amplification")


def test_a_situational_modifier_counts_while_it_is_on_and_is_itemised(game):
    game.add("Ada", Athletics=4)
    game.do("add_modifier", "Ada", who="Ada", when="flying", by=1)
    test = {"who": "Ada", "ability": "Athletics", "spend": 1, "dice": [2]}
    assert result(game.do("test", **test))[0] == 3
    game.do("set_fact", "Ada", who="Ada", card="Flying")
    assert result(game.do("test", **test))[0] == 4
    assert "1 Flying" in game.sent("Ada")


def test_a_boost_adds_1_to_a_test_and_gives_1_back_from_a_spend(game):
    game.add("Ada", Athletics=4, Law=3)
    game.do("add_modifier", who="Ada", abilities=["Athletics", "Law"])
    game.do("spend", who="Ada", ability="Law", points=2)
    assert game.pool("Ada", "Law") == 2
    assert result(game.do("test", who="Ada", ability="Athletics", spend=0, dice=[2]))[0] == 3


def test_a_foes_alertness_and_stealth_make_sneaking_and_spotting_harder(game):
    game.add("Ada", Infiltration=2, Sense_Trouble=2)
    game.add_foe("Guard", alertness=2, stealth=-1)
    rolls = (
        game.do("test", who="Ada", ability=a, against="Guard", spend=0) for a in ("Stealth", "Sense Trouble")
    )
    assert [result(reply)[1] for reply in rolls] == [6, 3]


@pytest.mark.parametrize(
    ("shown", "ability", "seen"),
    [(False, "Athletics", False), (True, "Athletics", True), (True, "Sense Trouble", False)],
)
def test_difficulties_may_be_shown_but_never_that_of_sensing_trouble(shown, ability, seen):
    game = table(show_difficulty=shown)
    game.add("Ada", Athletics=2, Sense_Trouble=2)
    game.do("test", who="Ada", ability=ability, difficulty=5)
    assert ("difficulty" in game.do("answer", "Ada", who="Ada", spend=0)["rolls"][0]) == seen


def test_pushes_can_replace_investigative_spends():
    game = table(pushes=2)
    game.add("Ada", {"Scrounging": 0}, Hunting=1, Scrounging=4)
    assert "Pushes" in game.refused("spend", who="Ada", ability="Hunting", points=1)
    game.do("push", "Ada", who="Ada", ability="Hunting")
    assert (game["Ada"].pushes, game.pool("Ada", "Scrounging")) == (1, 4)
