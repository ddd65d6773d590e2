"""When a card counts, and how often it can be used."""

import pytest

from coreclue.content.rulesets import load_ruleset
from coreclue.rules.effects.text import card_text
from tests.rules.cards.test_known_cases import Party
from tests.rules.cards.test_problems_and_edges import Detective
from tests.sitting import Sitting


def tap(party, card, words="", **fields):
    (held,) = [each for each in party.view("Ada")["sheet"]["hand"]["cards"] if each["title"] == card]
    (found,) = [each for each in held["taps"] if words in each["label"]]
    return party.do(**found["command"], **fields)


def taps(party, card):
    cards = party.view("Ada")["sheet"]["hand"]["cards"]
    return [each["label"] for held in cards if held["title"] == card for each in held["taps"]]


def in_a_scene(*cards, **pools):
    party = Party(**pools)
    party.enter("First")
    for card in cards:
        party.give(card)
    return party


def test_occult_dabbler_counts_in_the_case_that_dealt_it_and_later_only_once_magic_is_used():
    party = in_a_scene("Occult Dabbler")
    assert "Shocks 1 of 3" in party.burdens
    party.do("end_case", dice=[2])
    assert (party.hand, party.burdens[1]) == (["Occult Dabbler"], "Shocks 0 of 3")
    party.enter("Next case")
    party.do("end_case", dice=[2])
    assert party.hand == []


def test_bad_place_counts_until_the_scene_is_left():
    party = in_a_scene("Bad Place")
    assert "Shocks 1 of 3" in party.burdens
    party.enter("Elsewhere")
    assert "Shocks 0 of 3" in party.burdens


def test_the_stench_is_at_its_worst_where_it_was_released():
    party = in_a_scene("Drenched in Stink")
    assert party.roll("Athletics", 5) == 2
    party.enter("Elsewhere")
    assert party.roll("Athletics", 5) == 4


@pytest.mark.parametrize(("card", "total"), [("Through the Ringer", 4), ("Breaking Point", 3)])
def test_a_tortured_friend_weighs_on_the_others_until_out_of_sight(card, total):
    party = Party(card)
    assert party.roll("Composure", 5, who="Bo") == total
    party.do("set_fact", who="Ada", card=card, holds=False)
    assert party.roll("Composure", 5, who="Bo") == 5


def test_a_fact_about_one_scene_does_not_carry_into_the_next():
    party = in_a_scene("Stunned and Saddened")
    party.do("set_fact", who="Ada", card="Stunned and Saddened")
    party.enter("Second")
    party.enter("Third")
    assert party.pool("Ada", "Composure") == 5


def test_obeying_the_shade_in_one_interval_does_not_cover_the_next():
    party = in_a_scene("Commandment from the Grave")
    tap(party, "Commandment from the Grave", "tells you")
    party.do("set_fact", who="Ada", card="Commandment from the Grave")
    for scene, health in (("Second", 8), ("Third", 7)):
        party.enter(scene)
        party.core_clue()
        assert party.pool("Ada", "Health") == health


@pytest.mark.parametrize(
    ("card", "core", "ability", "goes"),
    [
        ("Must Have Been a Hallucination", True, None, True),
        ("Must Have Been a Hallucination", False, "History", False),
        ("Awful Place", True, None, True),
        ("Overwhelmed", True, "History", True),
        ("Overwhelmed", True, None, False),
        ("Unnerved", False, "History", True),
        ("Unnerved", True, None, False),
    ],
)
def test_a_card_that_waits_for_your_clue_needs_no_tap_and_ignores_anyone_elses(card, core, ability, goes):
    party = in_a_scene(card)
    party.do("give_clue", who="Bo", text="A stub", core=core, ability=ability)
    assert party.hand == [card]
    party.do("give_clue", who="Ada", text="A key", core=core, ability=ability)
    assert party.hand == ([] if goes else [card])


def test_nightmare_zone_offers_its_test_only_for_your_own_core_clue():
    party = in_a_scene("Nightmare Zone")
    party.core_clue()
    assert party.waiting() == []
    party.do("give_clue", who="Ada", text="A key", core=True)
    assert party.waiting() == [("Ada", "offer")]


def test_neuropathic_disequilibrium_fixes_no_other_shock_once_the_next_has_gone():
    party = Party("Neuropathic Disequilibrium", "Shaken", "Oh Dear")
    party.do("remove_card", who="Ada", card="Shaken")
    party.do("answer", who="Ada", spend=0, dice=[1])
    party.do("end_session")
    assert [card.continuity for _, card in party["Ada"].hand] == [False, False]


@pytest.mark.parametrize(
    ("card", "words"),
    [("Unearthly Sounds", "noises"), ("Auditory Hallucination", "noises"), ("Defiled", "behind bars")],
)
def test_something_that_happens_once_earns_one_roll(card, words):
    party = Party(card)
    tap(party, card, words, dice=[1])
    assert party.hand == [card]
    assert not [label for label in taps(party, card) if words in label]


def test_place_of_sorrow_deepens_once_a_scene():
    party = in_a_scene("Place of Sorrow")
    tap(party, "Place of Sorrow")
    assert taps(party, "Place of Sorrow") == []
    party.enter("Second")
    assert len(taps(party, "Place of Sorrow")) == 1


def test_bruised_rolls_for_the_next_push_only():
    party = Party("Bruised")
    party.do("push", who="Ada", ability="Reassurance", dice=[1])
    party.do("push", who="Ada", ability="Reassurance", dice=[1])
    assert party["Ada"].pushes == 1


@pytest.mark.parametrize("card", ["Music of the Night", "Point of No Return"])
def test_a_penalty_until_the_end_of_the_scenario_outlasts_its_card(card):
    party = Party(card)
    tap(party, card, dice=[1])
    party.do("remove_card", who="Ada", card=card)
    assert party.roll("Fighting", 5) == 4
    party.do("end_case")
    assert party.roll("Fighting", 5) == 5


def test_unforgivable_comes_back_even_in_a_later_case():
    party = Party("Unforgivable")
    tap(party, "Unforgivable")
    party.do("end_case")
    tap(party, "Unforgivable")
    assert party.hand == ["Unforgivable"]


def test_tentacled_doom_counts_again_in_sight_of_the_ocean():
    party = in_a_scene("Tentacled Doom")
    party.do("end_case")
    party.enter("Next case")
    assert "Shocks 0 of 3" in party.burdens
    party.do("set_fact", who="Ada", card="Tentacled Doom", fact="you can see the ocean")
    assert "Shocks 1 of 3" in party.burdens


def test_bereft_hinders_restoring_composure_and_no_other_use_of_morale():
    party = Party()
    party.add("Di", Morale=6)
    party.do("adjust", who="Bo", ability="Composure", by=-2)
    party.do("give_card", who="Di", card="Bereft")
    assert party.roll("Morale", 3, who="Di", spend=2) == 5
    assert "Bereft" in party.refused("heal", who="Di", target="Bo", ability="Morale", points=1)


@pytest.mark.parametrize(("card", "hand"), [("Shot", ["Shot"]), ("Grazed", ["Black and Blue", "Grazed"])])
def test_black_and_blue_goes_for_a_major_injury_that_the_gm_deals_by_hand(card, hand):
    party = Party()
    party.do("set_switch", switch="forgiving", value=True)
    party.give("Black and Blue")
    party.give(card)
    assert party.hand == hand


def test_a_marked_man_who_solves_the_case_is_not_shot_during_the_next():
    ada = Detective("Marked Man")
    ada.do("end_case")
    ada.do("pass_time", days=4)
    assert (ada.hand, ada.conditions("Ada")) == ([], set())


@pytest.mark.parametrize(
    "card", ["Strain your Ticker", "Sourpuss", "Worn Out", "They’re Onto You", "Stretched Thin"]
)
def test_a_problem_with_a_counter_of_its_own_is_not_ended_by_taking_time(card):
    ada = Detective(card)
    assert "says how" in ada.cannot("take_time", card=card)
    ada.act("take_time", card=card, force=True)
    assert ada.hand == []


def test_a_failed_treatment_is_tried_again_only_with_a_bigger_spend():
    party = in_a_scene("Gunshot Wound")
    party.treat(6, 1, spend=1)
    again = {"who": "Bo", "ability": "First Aid", "for_": "Ada", "dice": [1]}
    assert "at least 2" in party.refused("test", spend=1, **again)
    party.do("test", spend=0, **again | {"who": "Cy"})
    party.do("test", spend=3, **again)
    assert "takes 4 First Aid, and Bo has 2" in party.refused("test", **again)
    party.enter("Later")
    party.treat(6, 6)
    assert party.hand == ["On the Mend"]


def test_each_healer_has_one_try_at_a_weird_bite():
    party = in_a_scene("Weird Bite")
    party.treat(3, 1)
    party.enter("Later")
    assert "one try" in party.refused("test", who="Bo", ability="First Aid", for_="Ada", spend=3)
    party.roll("First Aid", 3, who="Cy", difficulty=3, for_="Ada")
    assert party.hand == []


def test_picking_out_glass_shards_follows_the_retry_rule():
    party = Party("Glass Shards", Health=1)
    party.roll("Athletics", 4)
    tap(party, "Glass Shards")
    party.do("answer", who="Ada", spend=0, dice=[1])
    tap(party, "Glass Shards", dice=[1])
    assert party.pool("Ada", "Health") == 0
    assert "takes 2 Health" in party.refused("use_card", who="Ada", card="Glass Shards")


def test_flames_can_be_beaten_at_once_a_round():
    game = Sitting()
    game.add("Ada")
    game.do("give_card", who="Ada", card="Limb on Fire")
    tap(game, "Limb on Fire", "Athletics", dice=[1])
    assert not [label for label in taps(game, "Limb on Fire") if "Athletics" in label]
    tap(game, "Limb on Fire", "few seconds", dice=[1])
    assert [label for label in taps(game, "Limb on Fire") if "Athletics" in label]


def test_a_minute_without_air_takes_health_once_athletics_is_gone():
    game = Sitting()
    game.add("Ada", Athletics=4)
    game.do("hazard", who="Ada", hazard="Suffocation", unavoidable=True)
    game.do("pass_time", minutes=3)
    assert (game.pool("Ada", "Athletics"), game.pool("Ada", "Health")) == (0, 4)


def test_the_cards_of_someone_who_is_away_wait_for_them():
    party = Party("Weird Bite", "Black Tears")
    party.do("attend", who="Ada", away=True)
    party.do("pass_time", hours=1)
    assert (party.dead, party.roll("Athletics", 4, who="Bo")) == (False, 4)
    party.do("attend", who="Ada", away=False)
    party.do("pass_time", minutes=15)
    assert party.dead


@pytest.mark.parametrize("card", ["Martial Arts", "Mook Shield"])
def test_cards_use_the_games_own_name_for_an_ability(card):
    text = card_text(load_ruleset("spy").deck.card(card))
    assert "Hand-to-Hand" in text
    assert "Scuffling" not in text


def test_every_hazard_with_key_words_is_called_by_them():
    party = Party()
    keyed = [hazard for hazard in party.table.state.deck.hazards.values() if hazard.keywords]
    assert len(keyed) == 22
    for hazard in keyed:
        party.do("hazard", who="Ada", hazard=" and then ".join(hazard.keywords).title(), spend=0, dice=[1])
        assert party.table.state.deck.card(hazard.major, "shock").title in party.hand
        party.do("undo")
