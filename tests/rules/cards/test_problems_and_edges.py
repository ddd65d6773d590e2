"""The bundled One-2-One cards, played through."""

import pytest

from tests.sitting import Sitting

SHEET = {"Athletics": 1, "Fighting": 2, "Cool": 1, "Sense Trouble": 1, "Reassurance": 1, "Bargain": 1}


class Detective(Sitting):
    def __init__(self, *cards, pushes=4):
        super().__init__("one-2-one")
        self.do("add_character", name="Ada", abilities=SHEET)
        for _ in range(4 - pushes):
            self.act("push")
        for card in cards:
            self.act("give_card", card=card)

    def act(self, do, **fields):
        return self.do(do, who="Ada", **fields)

    def cannot(self, do, **fields):
        return self.refused(do, who="Ada", **fields)

    def face(self, ability, *dice, advance=5, hold=3, **fields):
        return outcome(
            self.act("challenge", ability=ability, advance=advance, hold=hold, dice=dice, **fields)
        )

    def spend(self, edge, *dice, **fields):
        return outcome(self.act("answer", edge=edge, dice=dice, **fields))

    @property
    def hand(self):
        return [card.title for _, card in self["Ada"].hand]

    @property
    def pushes(self):
        return self["Ada"].pushes


def outcome(reply):
    """None while the detective is being asked."""
    return reply["outcome"] and (reply["outcome"]["result"], reply["outcome"]["total"])


@pytest.mark.parametrize(
    ("dice", "expected", "card"),
    [((4, 4), ("advance", 8), "Whew"), ((3, 4), ("hold", 7), "Jumpy"), ((1, 2), ("setback", 3), "Shiner")],
)
def test_a_challenge_deals_the_card_listed_for_its_outcome(dice, expected, card):
    ada = Detective()
    gains = {"advance": "Whew", "hold": "Jumpy", "setback": "Shiner"}
    assert ada.face("Fighting", *dice, advance=8, hold=4, gains=gains) == expected
    assert ada.hand == [card]


def test_two_wrenched_backs_each_keep_their_own_stage():
    ada = Detective("Wrenched Back")
    assert ada.face("Athletics", 6) == ("hold", 4)
    ada.act("give_card", card="Wrenched Back")
    assert ada.face("Fighting", 4, 5, advance=7, hold=4) == ("hold", 6)
    assert ada.hand == ["Wrenched Back"]
    assert ada.face("Athletics", 6) == ("advance", 5)
    assert ada.hand == []


def test_a_quick_test_suffers_a_next_test_penalty_without_using_it_up():
    ada = Detective("Twisted Ankle")
    assert ada.act("test", ability="Athletics", difficulty=4, dice=[5])["rolls"][0]["total"] == 3
    assert ada.face("Athletics", 5) == ("hold", 3)
    assert ada.hand == []


def test_beaten_black_and_blue_forces_setbacks_until_rest_and_then_only_aches():
    ada = Detective("Beaten Black and Blue")
    assert ada.face("Athletics") == ("setback", 0)
    ada.act("take_time", card="Beaten Black and Blue")
    assert ada.face("Athletics", 5) == ("hold", 4)
    assert ada.face("Cool", 5) == ("advance", 5)
    assert "done all it can" in ada.cannot("take_time", card="Beaten Black and Blue")
    assert ada.hand == ["Beaten Black and Blue"]
    ada.do("end_case")
    assert ada.hand == []


def test_surly_demeanor_takes_the_next_push_from_a_detective_who_has_none():
    ada = Detective("Surly Demeanor", pushes=0)
    assert ada.hand == ["Surly Demeanor"]
    assert ada.face("Fighting", 6) == ("advance", 6)
    assert (ada.pushes, ada.hand) == (0, [])


@pytest.mark.parametrize(("luck", "hand"), [(3, ["What Comes Around"]), (4, [])])
def test_born_lucky_spent_early_can_earn_a_push_and_may_come_around(luck, hand):
    ada = Detective("Born Lucky")
    assert ada.face("Athletics", 6, luck, edge="Born Lucky") == ("advance", 6)
    assert (ada.pushes, ada.hand) == (5, hand)


def test_what_comes_around_turns_the_next_six_into_a_one():
    ada = Detective("What Comes Around")
    assert ada.face("Fighting", 6, 6) == ("advance", 7)
    assert ada.hand == []


def test_mighty_disbelief_counters_a_mythos_problem_that_taking_time_cannot():
    ada = Detective("Eros and Thanatos", "Mighty Disbelief")
    assert "only an Edge" in ada.cannot("take_time", card="Eros and Thanatos")
    ada.act("use_card", card="Mighty Disbelief")
    assert ada.hand == []


def test_vengeful_changes_no_roll_and_may_be_kept_when_an_edge_is_not():
    ada = Detective("Vengeful", "Cool Customer")
    assert ada.face("Athletics", 5) == ("advance", 5)
    assert ada.pushes == 4
    ada.do("end_case")
    assert ada.waiting() == [("Ada", "coda")]
    ada.act("answer", keep=["Vengeful"])
    assert ada.hand == ["Vengeful"]


def test_one_problem_is_countered_by_a_push_and_another_by_taking_time():
    ada = Detective("They’re Onto You")
    ada.act("counter", card="They’re Onto You", push="Reassurance")
    assert (ada.pushes, ada.hand) == (3, [])
    assert ada.face("Cool", 3, extra_problem="Facial Twitch") is None
    assert outcome(ada.act("answer", extra_problem=True, dice=[2])) == ("advance", 5)
    assert "Facial Twitch" in ada.cannot("push", ability="Bargain")
    ada.act("take_time", card="Facial Twitch")
    assert (ada.pushes, ada.hand) == (3, [])


def test_those_who_are_onto_you_listen_only_to_reassurance():
    ada = Detective("They’re Onto You")
    ada.act("set_fact", card="They’re Onto You")
    assert "Onto You" in ada.cannot("push", ability="Bargain")
    ada.act("push", ability="Reassurance")
    assert ada.hand == []


def test_serenity_turns_a_setback_into_an_advance_before_any_card_is_dealt():
    ada = Detective("Serenity")
    assert ada.face("Athletics", 1, gains={"advance": "Whew", "setback": "Shiner"}) is None
    assert ada.spend("Serenity") == ("advance", 1)
    assert (ada.pushes, ada.hand) == (4, ["Whew"])


def test_serenity_beats_an_automatic_setback():
    ada = Detective("Beat Down", "Serenity")
    assert ada.face("Athletics") is None
    assert ada.spend("Serenity") == ("advance", 0)


def test_serenity_is_no_help_on_a_hold_and_lasts_a_day():
    ada = Detective("Serenity")
    assert ada.face("Athletics", 3) == ("hold", 3)
    ada.do("pass_time", hours=23)
    assert ada.hand == ["Serenity"]
    ada.do("pass_time", hours=1)
    assert ada.hand == []


def test_state_of_alarm_is_worth_a_die_after_even_a_quick_sense_trouble_test():
    ada = Detective("State of Alarm")
    assert ada.face("Athletics", 3) == ("hold", 3)
    assert ada.act("test", ability="Sense Trouble", difficulty=4, dice=[3])["rolls"][0]["total"] == 4
    assert ada.face("Athletics", 3) is None
    assert ada.spend("State of Alarm", 2) == ("advance", 5)


@pytest.mark.parametrize(("ability", "dice", "total"), [("Cool", [4], 7), ("Sense Trouble", [], 5)])
def test_self_possessed_is_a_die_for_cool_and_a_bonus_for_other_mental_tests(ability, dice, total):
    ada = Detective("Self-Possessed")
    ada.face(ability, 3)
    assert ada.spend("Self-Possessed", *dice) == ("advance", total)


def test_shot_again_goes_after_a_doctor_and_one_test_each_of_athletics_and_fighting():
    ada = Detective("Shot… Again…")
    assert ada.face("Athletics", 6) == ("hold", 4)
    ada.act("take_time", card="Shot… Again…")
    assert [ada.face("Athletics", 6)[1] for _ in range(2)] == [5, 6]
    assert ada.face("Fighting", 6) == ("advance", 5)
    assert ada.hand == []


def test_an_untreated_stab_wound_eases_a_little_and_kills_when_the_case_ends():
    ada = Detective("Stabbed")
    assert [ada.face("Athletics", 6)[1] for _ in range(3)] == [3, 4, 4]
    ada.do("end_case")
    assert ada.conditions("Ada") == {"dead"}


def test_a_mortal_wound_dooms_the_detective_after_an_hour():
    ada = Detective("Mortal Wound")
    ada.act("take_time", card="Mortal Wound")
    ada.do("pass_time", hours=1)
    assert ada.conditions("Ada") == {"doomed"}


def test_head_over_heels_lowers_one_mental_challenge():
    ada = Detective("Head Over Heels")
    assert [ada.face("Cool", 6)[0] for _ in range(2)] == ["hold", "advance"]


def test_strain_your_ticker_goes_once_its_penalty_has_been_accepted_and_suffered():
    ada = Detective("Strain your Ticker")
    assert ada.face("Cool", 6) == ("advance", 6)
    ada.act("use_card", card="Strain your Ticker")
    assert ada.face("Cool", 6) == ("setback", 2)
    assert ada.hand == []


@pytest.mark.parametrize(("die", "hand"), [(3, []), (4, ["Cold-Blooded"])])
def test_cold_blooded_goes_on_an_odd_roll_and_the_push_is_spent_either_way(die, hand):
    ada = Detective("Cold-Blooded")
    ada.act("push", ability="Reassurance", dice=[die])
    assert (ada.pushes, ada.hand) == (3, hand)


def test_jaded_doubles_the_price_of_one_reassurance_push():
    assert "Jaded" in Detective("Jaded", pushes=1).cannot("push", ability="Reassurance")
    ada = Detective("Jaded", pushes=2)
    ada.act("push", ability="Reassurance")
    assert (ada.pushes, ada.hand) == (0, [])


@pytest.mark.parametrize("blocked", ["Rattled", "Facial Twitch", "Pinched"])
def test_a_throbbing_vein_is_countered_before_problems_that_hamper_the_mind_or_pushes(blocked):
    ada = Detective("Throbbing Forehead Vein", "Twisted Ankle", blocked)
    assert "Throbbing" in ada.cannot("take_time", card=blocked)
    for card in ("Twisted Ankle", "Throbbing Forehead Vein", blocked):
        ada.act("take_time", card=card)
    assert ada.hand == []


def test_a_smashed_headlight_matters_only_at_night():
    ada = Detective("Smashed Headlight", "Whew")
    ada.act("set_fact", card="Smashed Headlight")
    assert ada.face("Driving") == ("setback", 0)
    ada.act("set_fact", card="Smashed Headlight", holds=False)
    assert ada.face("Driving", 5, edge="Whew") == ("advance", 5)
