"""QuickShock cards played through, against results worked out by hand from the SRD."""

import pytest

from tests.sitting import Sitting


class Party(Sitting):
    """Ada holds the cards, and Bo sits to her left."""

    def __init__(self, *cards, **pools):
        super().__init__("quickshock")
        ratings = {
            "Athletics": 6,
            "Fighting": 6,
            "Composure": 6,
            "First_Aid": 6,
            "Reassurance": 1,
            "History": 1,
        }
        self.add("Ada", pools=pools, **ratings)
        self.add("Bo", **ratings)
        self.add("Cy", **ratings)
        for card in cards:
            self.give(card)

    def give(self, card, *dice):
        return self.do("give_card", who="Ada", card=card, dice=dice)

    def roll(self, ability, *dice, who="Ada", difficulty=4, spend=0, **more):
        reply = self.do(
            "test", who=who, ability=ability, difficulty=difficulty, spend=spend, dice=dice, **more
        )
        return reply["rolls"][0]["total"]

    def treat(self, difficulty, die, spend=0):
        self.roll("First Aid", die, who="Bo", difficulty=difficulty, spend=spend, for_="Ada")

    def hazard(self, die):
        self.do(
            "hazard",
            who="Ada",
            ability="Athletics",
            difficulty=4,
            minor="Jarred",
            major="Shark Bite",
            spend=0,
            dice=die,
        )

    def enter(self, scene):
        self.do("enter_scene", scene=scene, improvise=True)

    def core_clue(self, *dice):
        return self.do("give_clue", who="Bo", text="A ticket stub", core=True, dice=dice)

    @property
    def hand(self):
        return [card.title for _, card in self["Ada"].hand]

    @property
    def burdens(self):
        return self.view("Ada")["sheet"]["hand"]["burdens"]

    @property
    def dead(self):
        return "dead" in self.conditions("Ada")


@pytest.mark.parametrize(("die", "total", "hand"), [(3, 4, []), (2, 3, ["Grazed"])])
def test_grazed_costs_one_and_goes_on_a_success(die, total, hand):
    party = Party("Grazed", Athletics=4)
    assert party.roll("Athletics", die, spend=2) == total
    assert (party.hand, party.pool("Ada", "Athletics")) == (hand, 2)


def test_shot_counts_twice_until_first_aid_trades_it():
    party = Party("Shot", Health=5)
    assert "Injuries 2 of 3" in party.burdens
    party.treat(6, die=4, spend=2)
    assert party.hand == ["On the Mend"]
    assert "Injuries 1 of 3" in party.burdens


def test_shot_kills_at_the_end_of_the_scenario_if_first_aid_failed():
    party = Party("Shot", Health=5)
    party.treat(6, die=3, spend=2)
    assert (party.hand, party.dead) == (["Shot"], False)
    party.do("end_case")
    assert party.dead


def test_tipsy_is_a_harmless_third_card_for_exactly_two_hours():
    party = Party("Jarred", "Permanent Injury", "Tipsy")
    party.do("pass_time", minutes=119)
    assert (len(party.hand), party.dead) == (3, False)
    party.do("pass_time", minutes=1)
    assert party.hand == ["Jarred", "Permanent Injury"]


def test_a_nonlethal_card_still_counts_when_another_arrives():
    party = Party("Jarred", "Breaking Point", "Tipsy")
    assert not party.dead
    party.do("remove_card", who="Ada", card="Jarred")
    party.give("Ravaged By the Elements")
    assert party.dead


def test_deadly_venom_can_be_bought_off_as_a_final_card():
    party = Party("Grazed", "Deadly Venom", Health=3)
    party.do("answer", who="Ada", option=1)
    assert (party.hand, party.pool("Ada", "Health"), party.dead) == (["Grazed", "Badly Hurt"], 0, False)


def test_deadly_venom_kills_one_who_cannot_pay():
    assert Party("Grazed", "Deadly Venom", Health=2).dead


def test_cudgel_blow_rolls_once_for_each_scene_with_a_core_clue():
    party = Party("Cudgel Blow")
    party.enter("Docks")
    party.core_clue(3)
    assert party.roll("Mechanics", 4) == 3
    assert party.core_clue()["rolls"] == []
    assert party.hand == ["Cudgel Blow"]
    party.enter("Station")
    party.core_clue(4)
    assert party.hand == []


def test_broken_fingers_eases_with_first_aid_and_goes_next_session():
    party = Party("Broken Fingers")
    assert party.roll("Athletics", 4) == 2
    party.treat(4, die=5)
    assert [party.roll(ability, 4) for ability in ("Athletics", "Mechanics", "Composure")] == [3, 3, 4]
    party.do("end_session")
    assert party.hand == []


def test_ravaged_by_the_elements_counts_table_time_only():
    party = Party("Ravaged By the Elements", Health=6)
    assert party.pool("Ada", "Health") == 0
    party.do("pass_time", hours=3)
    assert party.hand == ["Ravaged By the Elements"]
    party.do("pass_time", hours=2, table=True, dice=[5])
    assert party.hand == ["Badly Hurt"]


def test_choked_raises_tolls_after_it_has_gone_until_the_scenario_ends():
    party = Party("Choked", Health=5)
    party.enter("Docks")
    party.core_clue()
    assert (party.hand, party.pool("Ada", "Health")) == ([], 3)
    for toll in (2, 1):
        before = party.pool("Ada", "Athletics")
        party.do(
            "quick_fight",
            objective="kill",
            difficulty=4,
            toll=1,
            spends={"Ada": 0},
            waive=["Bo", "Cy"],
            dice=[6],
        )
        party.do("answer", who="Ada", pay={"Athletics": toll})
        assert (party.pool("Ada", "Athletics"), party.waiting()) == (before - toll, [])
        party.do("end_case")


@pytest.mark.parametrize(("health", "left"), [(4, 0), (8, 3)])
def test_shark_bite_adds_the_miss_to_its_die(health, left):
    party = Party(Health=health)
    party.hazard([2, 3])
    assert (party.hand, party.pool("Ada", "Health"), party.dead) == (["Shark Bite"], left, False)


@pytest.mark.parametrize(("dice", "hand"), [([3], []), ([2, 1], ["Worse Than It Looks", "Shark Bite"])])
def test_worse_than_it_looks_saves_only_a_miss_by_one(dice, hand):
    party = Party("Worse Than It Looks")
    party.hazard(dice)
    assert party.hand == hand


@pytest.mark.parametrize(("die", "hand"), [(5, []), (3, ["Powder Burn"]), (6, ["Powder Burn"])])
def test_powder_burn_goes_only_when_it_caused_the_failure(die, hand):
    party = Party("Powder Burn")
    assert (party.roll("Mechanics", die), party.hand) == (die - 2, hand)


@pytest.mark.parametrize(
    ("spend", "dice", "hand", "health"), [(0, [2, 1], ["Savage Mauling"], 3), (2, [6], [], 5)]
)
def test_precarious_recovery_relapses_or_clears(spend, dice, hand, health):
    party = Party("Savage Mauling", Health=7)
    party.treat(5, die=5)
    assert party.hand == ["Precarious Recovery"]
    party.roll("Athletics", *dice, spend=spend)
    assert (party.hand, party.pool("Ada", "Health")) == (hand, health)


def test_heat_drain_takes_nothing_from_one_who_cannot_pay_and_worsens():
    party = Party("Heat Drain", Athletics=1, Fighting=1, Health=0)
    assert [party.pool("Ada", pool) for pool in ("Athletics", "Fighting", "Health")] == [1, 1, 0]
    assert party.hand == ["Massive Injuries"]
    assert "Injuries 2 of 3" in party.burdens


@pytest.mark.parametrize(("die", "hand"), [(4, ["Lung Damage"]), (5, [])])
def test_lung_damage_outlasts_the_scenario_on_a_failed_test(die, hand):
    party = Party("Lung Damage", Health=2)
    party.do("end_case")
    party.do("answer", who="Ada", spend=2, dice=[die])
    assert (party.hand, party.waiting()) == (hand, [])


def test_heart_murmur_turns_a_four_into_a_one():
    assert Party("Heart Murmur").roll("Composure", 4, spend=1) == 2


def test_breaking_point_shakes_onlookers_and_can_end_in_a_final_shock():
    party = Party("Unnerved", "Oh Dear", "Breaking Point")
    party.do("set_fact", who="Ada", card="Breaking Point")
    assert party.roll("Composure", 5, who="Bo") == 3
    party.do("pass_time", hours=6)
    assert party.hand == ["Unnerved", "Oh Dear", "Black and Blue", "They Broke You"]
    assert party.conditions("Ada") == {"insane"}


def test_haunted_counts_shocks_and_goes_once_the_story_is_confirmed():
    party = Party("Shaken", "Haunted")
    assert party.roll("Athletics", 5, spend=1) == 4
    assert party.hand == ["Shaken", "Haunted"]
    party.do("use_card", who="Ada", card="Haunted")
    assert party.hand == ["Shaken"]


def test_jinx_falls_on_the_player_to_the_left():
    party = Party("Jinx")
    assert [party.roll("Driving", 4, who=who) for who in ("Ada", "Cy", "Bo")] == [4, 4, 3]
    assert party.hand == []


def test_ill_omened_loses_a_narrow_fight_and_goes():
    party = Party("Ill-Omened")
    spends = {"Ada": 0, "Bo": 0, "Cy": 0}
    reply = party.do("quick_fight", objective="kill", difficulty=4, toll=0, spends=spends, dice=[5, 4, 4])
    assert (reply["outcome"], party.hand) == ({"victory": False, "total": -1}, [])


def test_time_to_panic_needs_three_successes_in_a_row_from_the_others():
    party = Party("Time to Panic")
    for die in (6, 6, 1, 6, 6, 6):
        assert party.hand == ["Time to Panic"]
        party.roll("Driving", die, who="Bo")
    assert party.hand == []


def test_tremors_doubles_the_price_of_an_interpersonal_push():
    party = Party("Tremors")
    party.do("push", who="Ada", ability="Reassurance")
    assert (party["Ada"].pushes, party.hand) == (0, [])


def test_tremors_leaves_other_pushes_alone_and_refuses_one_who_cannot_pay():
    party = Party("Tremors")
    party.do("push", who="Ada", ability="History")
    assert (party["Ada"].pushes, party.hand) == (1, ["Tremors"])
    assert "Tremors" in party.refused("push", who="Ada", ability="Reassurance")


def test_the_shudders_gives_back_what_it_took():
    party = Party(Composure=5)
    party.give("The Shudders", 3)
    assert party.pool("Ada", "Composure") == 2
    party.do("use_card", who="Ada", card="The Shudders", dice=[2])
    assert (party.hand, party.pool("Ada", "Composure")) == ([], 5)


def test_the_shudders_worsens_with_no_composure_to_take():
    assert Party("The Shudders", Composure=0).hand == ["An Image Seared in the Mind"]


def test_magical_thinking_allows_only_even_spends_after_an_odd_roll():
    party = Party(Athletics=5)
    party.give("Magical Thinking", 3)
    assert "Magical Thinking" in party.refused("test", who="Ada", ability="Athletics", difficulty=4, spend=1)
    assert party.roll("Athletics", 3, spend=2) == 5


@pytest.mark.parametrize(("die", "kept"), [(3, ["Butterflies"]), (4, [])])
def test_under_a_microscope_keeps_a_shock_on_an_odd_roll(die, kept):
    party = Party()
    party.enter("Docks")
    party.give("Under a Microscope")
    party.give("Butterflies")
    party.do("enter_scene", scene="Station", improvise=True, dice=[die])
    assert party.hand == ["Under a Microscope", *kept]
