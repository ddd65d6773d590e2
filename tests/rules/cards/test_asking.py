"""Players roll their cards' dice, and are told what is fatal or lasting before they choose."""

import pytest

from tests.rules.cards.test_known_cases import Party
from tests.rules.cards.test_timing import in_a_scene
from tests.sitting import Sitting


def prompt(game, seat="Ada"):
    return game.view(seat)["prompts"][0]


def roll(game, *dice):
    return game.do("answer", seat="Ada", who="Ada", roll=True, dice=dice, ask=True)


def hand(game, seat="Ada"):
    return game.view(seat)["sheet"]["hand"]


def at_the_toll(*cards, minor="Nicked"):
    party = Party(*cards)
    spends = {"Ada": 0, "Bo": 0, "Cy": 0}
    party.do(
        "quick_fight", objective="kill", difficulty=2, toll=1, minor=minor, spends=spends, dice=[3, 3, 3]
    )
    return prompt(party)["replies"][0]


def test_taking_a_card_instead_of_the_toll_says_what_it_does_and_that_it_would_be_final():
    reply = at_the_toll("Jarred", "Punch")
    assert reply["warnings"] == ["Nicked will be your Final card: you die."]
    assert reply["detail"].startswith("Nicked: −1 to Physical and Focus tests.")


@pytest.mark.parametrize(
    ("held", "minor", "warnings"),
    [
        (["Jarred"], "Nicked", []),
        (["Jarred", "Punch"], "Tipsy", []),
        (["Jarred"], "Crushed", ["Crushed will be your Final card: you die."]),
        ([], "Find the Antidote", ["Find the Antidote can be the end of you."]),
        ([], "Permanent Injury", ["Permanent Injury stays with you when the case ends."]),
    ],
)
def test_the_warning_follows_the_cards_weight_and_rules(held, minor, warnings):
    assert at_the_toll(*held, minor=minor).get("warnings", []) == warnings


@pytest.mark.parametrize(
    ("cards", "words", "warning"),
    [
        (["Eerie Object"], "destroyed", "This will kill you."),
        (["Shaken", "Oh Dear", "Psychic Dislocation"], "Trade", "Hackles Raised will be your Final card"),
        (["Life’s Value Ebbs"], "weapon", "This will make it a Continuity card"),
        (["Kidney Failure"], "sip", "Permanent Injury stays with you"),
    ],
)
def test_a_cards_button_carries_its_warning(cards, words, warning):
    (button,) = [each for each in hand(Party(*cards))["cards"][-1]["taps"] if words in each["label"]]
    assert warning in " ".join(button["warnings"])


def test_a_trade_does_not_count_the_card_that_leaves():
    (button,) = hand(Party("Jarred", "Monstrous Mauling"))["cards"][-1]["taps"]
    assert not button.get("warnings")


def test_an_offer_that_could_kill_says_so():
    party = in_a_scene("Lockjaw")
    party.core_clue()
    assert [reply.get("warnings", []) for reply in prompt(party)["replies"]] == [["This could kill you."], []]


@pytest.mark.parametrize(("held", "warned"), [([], False), (["Jarred"], True)])
def test_a_hazard_warns_when_its_heavier_card_would_be_final(held, warned):
    party = Party(*held)
    party.do("hazard", who="Ada", hazard="Sniper Fire")
    assert bool(prompt(party).get("warnings")) == warned
    assert "Shot" not in party.sent("Ada")


def test_a_hazards_damage_waits_for_the_players_die_only_with_ask():
    game = Sitting()
    game.add("Ada", Health=20)
    game.do("hazard", who="Ada", hazard="Strong Toxin", unavoidable=True, ask=True)
    assert (game.waiting(), game.pool("Ada", "Health")) == ([("Ada", "die")], 20)
    assert prompt(game)["replies"][0]["rolls"]
    roll(game, 5)
    assert (game.waiting(), game.pool("Ada", "Health")) == ([], 13)
    game.do("hazard", who="Ada", hazard="Strong Toxin", unavoidable=True)
    assert game.waiting() == []


def test_a_cards_die_waits_for_its_holder():
    party = in_a_scene("Cane Blow")
    party.do("give_clue", who="Bo", text="A stub", core=True, ask=True)
    assert "if it is even, discard" in prompt(party)["question"]
    roll(party, 2)
    assert party.hand == []


def test_the_end_of_the_case_waits_for_a_die_that_could_kill():
    party = Party("Sword Cane Stab")
    party.do("end_case", ask=True)
    assert prompt(party)["replies"][0]["warnings"] == ["This could kill you."]
    roll(party, 1)
    assert (party.dead, party.table.state.case.closing) == (True, False)


def poisoned(ask=True):
    game = Sitting()
    game.add("Ada", Health=20)
    game.do("give_card", who="Ada", card="Poison in the Blood")
    game.do("pass_time", hours=5, ask=ask)
    return game


def dice_rolled(game):
    return sum(line["text"].startswith("Ada rolls") for line in game.view()["log"])


def test_a_long_wait_asks_for_each_die_that_came_due():
    game = poisoned()
    assert (game.waiting(), prompt(game)["details"]) == ([("Ada", "die")], ["3 rolls are due"])
    roll(game, 6)
    assert (game.pool("Ada", "Health"), prompt(game)["details"]) == (16, ["2 rolls are due"])
    roll(game, 5, 3)
    assert (game.pool("Ada", "Health"), game.waiting()) == (12, [])


def test_the_table_rolls_them_all_if_the_player_says_so_or_for_a_script():
    game = poisoned()
    assert [reply.get("rolls", False) for reply in prompt(game)["replies"]] == [True, False]
    game.do("answer", seat="Ada", who="Ada", option=2, ask=True)
    assert [(dice_rolled(each), each.waiting()) for each in (game, poisoned(ask=False))] == [(3, [])] * 2


@pytest.mark.parametrize("hours", [2, 5], ids=["held", "expired"])
def test_no_die_is_due_after_one_that_ends_the_card(tmp_path, hours):
    (tmp_path / "mine.toml").write_text("""extends = "standard"
[afflictions.Fever]
rules = [
    { on = { hours = 1, every = true }, do = { roll = { even = "discard", odd = { damage = 1 } } } },
    { on = { hours = 3 }, do = "discard" },
]""")
    game = Sitting(tmp_path / "mine.toml")
    game.add("Ada", Health=20)
    game.do("give_card", who="Ada", card="Fever")
    game.do("pass_time", hours=hours, ask=True)
    roll(game, 2)
    assert (game.waiting(), game.pool("Ada", "Health")) == ([], 20)


def test_a_die_is_still_owed_in_hospital():
    game = poisoned()
    game.do("set_condition", who="Ada", condition="hospitalized")
    roll(game, 6, 6, 6)
    assert game.pool("Ada", "Health") == 8


@pytest.mark.parametrize("ask", [True, False])
def test_a_die_that_real_time_brings_due_waits_only_with_ask(ask):
    party = Party("Ravaged By the Elements")
    party.do("pass_time", minutes=110, table=True)
    party.now += 600
    party.table.count_table_time(ask)
    assert (party.waiting(), dice_rolled(party)) == (([("Ada", "die")], 0) if ask else ([], 1))


def test_a_die_that_a_card_rolls_before_a_test_is_asked_for_with_the_test():
    party = Party("Gash")
    party.do("test", who="Ada", ability="Athletics", difficulty=4)
    assert prompt(party)["dice"] == ["Gash", "Roll"]
    assert party.do("answer", who="Ada", spend=0, dice=[1, 6], ask=True)["rolls"][0]["total"] == 4


def test_a_lone_real_die_from_a_phone_is_the_tests_and_not_the_cards():
    party = Party("Harried")
    reply = party.do("test", seat="Ada", who="Ada", ability="Composure", spend=0, dice=[6], ask=True)
    assert reply["rolls"][0]["total"] == 6


def test_a_card_that_any_push_cures_is_one_control():
    (cure,) = hand(Party("Witness to Carnage"), "Bo")["cures"]
    assert (cure["label"], cure["abilities"]) == ("Make a Push", ["Reassurance", "History"])


def test_a_phone_shows_what_a_second_treatment_takes():
    party = Party("Gunshot Wound")
    party.treat(6, 1, spend=1)
    assert hand(party, "Bo")["cures"][0]["least"] == 2
    party.treat(6, 1, spend=3)
    assert "takes 4 First Aid" in hand(party, "Bo")["cures"][0]["objection"]


def test_an_unasked_roll_sheds_no_card_until_the_gm_rules():
    party = Party("Nicked")
    party.do("test", seat="Ada", who="Ada", ability="Athletics", spend=0)
    party.do("cancel_prompt", prompt=party.view()["prompts"][0]["id"])
    assert party.hand == ["Nicked"]
    party.do("test", seat="Ada", who="Ada", ability="Athletics", spend=0)
    party.do("answer", who="Ada", difficulty=4)
    assert party.hand == []


@pytest.mark.parametrize(("face", "pushes"), [(2, 2), (3, 1)])
def test_a_push_waits_for_the_die_that_could_stop_it(face, pushes):
    party = Party("Abrasion")
    party.do("push", seat="Ada", who="Ada", ability="Reassurance", ask=True)
    assert (prompt(party)["title"], hand(party)["pushes"]) == ("Abrasion", 2)
    roll(party, face)
    assert (party.view()["prompts"], hand(party)["pushes"]) == ([], pushes)


def test_a_push_that_can_no_longer_be_made_is_called_off():
    party = Party("Abrasion")
    party.do("push", seat="Ada", who="Ada", ability="Reassurance", ask=True)
    party.do("give_push", who="Ada", by=-2)
    roll(party, 6)
    assert (party.view()["prompts"], "called off" in party.sent("Ada")) == ([], True)


def test_a_fight_waits_for_each_card_die_of_a_player_with_a_real_die():
    party = Party("Gash", "Hideous Laughter")
    party.do("quick_fight", objective="kill", difficulty=2, toll=0, who=["Ada", "Bo"], waive=["Cy"], ask=True)
    party.do("answer", seat="Ada", who="Ada", spend=0, dice=[6], ask=True)
    party.do("answer", seat="Bo", who="Bo", spend=0, dice=[5], ask=True)
    assert (prompt(party)["title"], party.view("Bo")["prompts"]) == ("Hideous Laughter", [])
    roll(party, 1)
    assert prompt(party)["title"] == "Gash"
    assert [each["total"] for each in roll(party, 3)["rolls"]] == [6 - 1 - 2, 5]


@pytest.mark.parametrize(("face", "kept"), [(1, True), (2, False)])
def test_a_discard_waits_for_the_die_that_could_stop_it(face, kept):
    party = Party("Under a Microscope")
    party.do("write_card", title="Gloom", deck="shock", text="Discard when the sun comes out.")
    party.give("Gloom")
    party.do("use_card", seat="Ada", who="Ada", card="Gloom", ask=True)
    assert "Gloom" in party.hand
    roll(party, face)
    assert ("Gloom" in party.hand, party.view()["prompts"]) == (kept, [])


def test_a_phone_knows_which_cards_roll_before_an_unprompted_test():
    assert hand(Party("Harried"))["dice_first"] == {"Composure": ["Harried"]}


@pytest.mark.parametrize("card", ["Bereft", "Rudderless"])
def test_a_roll_for_leave_to_spend_is_made_once_a_scene(card):
    party = in_a_scene(card)
    party.do("use_card", who="Ada", card=card, dice=[1])
    assert "offers nothing" in party.refused("use_card", who="Ada", card=card, dice=[2])
    party.do("enter_scene", scene="Later", improvise=True)
    party.do("use_card", who="Ada", card=card, dice=[2])
