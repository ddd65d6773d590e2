"""The more intricate of the bundled Injury cards, played through."""

import pytest

from coreclue.model.attempt import Attempt, Simple
from coreclue.rules.effects.active_rules import burden, modifiers
from tests.sitting import Sitting


class Ward(Sitting):
    """Ada holds the card, and Bea looks after her."""

    def __init__(self, card, *dice, **pools):
        super().__init__("quickshock")
        self.add("Ada", pools=pools, Athletics=6, Fighting=6, Composure=6, Mechanics=4, Reassurance=1)
        self.add("Bea", First_Aid=12, Morale=6, Composure=6, Reassurance=1)
        self.scenes = 0
        self.do("give_card", who="Ada", card=card, dice=dice)

    def hand(self, name="Ada"):
        return [card.title for _, card in self[name].hand]

    def roll(self, ability, *dice, difficulty=4, spend=0):
        self.do("test", who="Ada", ability=ability, difficulty=difficulty, spend=spend, dice=dice)

    def treat(self, *dice, spend=0, **fields):
        self.do("test", who="Bea", ability="First Aid", for_="Ada", spend=spend, dice=dice, **fields)

    def tend(self, ability, points):
        self.do("spend", who="Bea", ability=ability, points=points, for_="Ada")

    def tap(self, card, *dice, **fields):
        self.do("use_card", who="Ada", card=card, dice=dice, **fields)

    def interval(self, *dice):
        self.scenes += 1
        self.do("enter_scene", scene=f"Scene {self.scenes}", improvise=True)
        self.do("give_clue", who="Bea", text=f"Lead {self.scenes}", core=True, dice=dice)

    def penalty(self, ability):
        attempt = Attempt(self["Ada"].id, ability, Simple())
        return sum(modifier.amount for modifier in modifiers(self.table.state, attempt))


def test_patched_up_improves_on_a_physical_success_and_a_new_injury_undoes_that():
    ward = Ward("Patched Up")
    ward.roll("Athletics", 4)
    assert ward.hand() == ["Patched Up"]
    ward.roll("Athletics", 5)
    assert ward.hand() == ["Recovering"]
    ward.do("give_card", who="Ada", card="Punch")
    assert sorted(ward.hand()) == ["Patched Up", "Punch"]


def test_impaled_takes_three_then_two_and_can_then_be_bought_off():
    card = "Impaled and Partially Exsanguinated"
    ward = Ward(card)
    assert (ward.penalty("Athletics"), ward.penalty("Mechanics")) == (-3, 0)
    ward.roll("Athletics", 3)
    assert (ward.penalty("Athletics"), ward.penalty("Mechanics")) == (-2, -2)
    ward.refused("use_card", who="Ada", card=card, option=1)
    ward.roll("Mechanics", 3)
    ward.tap(card, option=2)
    assert (ward.hand(), ward.pool("Ada", "Health")) == (["Dazed"], 4)


@pytest.mark.parametrize(("points", "left"), [(1, "Skull Fracture"), (2, "Patched Up"), (4, "Dazed")])
def test_a_skull_fracture_mends_as_far_as_the_spend_pays_for(points, left):
    ward = Ward("Skull Fracture")
    ward.tap("Skull Fracture", option=1)
    ward.tap("Skull Fracture")
    ward.tend("First Aid", points)
    assert ward.hand() == [left]


@pytest.mark.parametrize("step", [1, -1])
def test_ultra_beatdown_needs_both_spends_in_either_order(step):
    ward = Ward("Ultra-Beatdown")
    first, second = [("First Aid", 3), ("Morale", 2)][::step]
    ward.tend(*first)
    ward.tend(*first)
    assert ward.hand() == ["Ultra-Beatdown"]
    ward.tend(*second)
    assert ward.hand() == ["Patched Up"]


def test_waking_as_a_captive_with_no_lead_discards_a_shock():
    ward = Ward("Knocked Out")
    ward.do("give_card", who="Ada", card="Rattled")
    ward.do("pass_time", minutes=30)
    assert ward.hand() == ["Rattled"]
    ward.tap("Knocked Out")
    assert ward.hand() == []
    ward.do("give_card", who="Ada", card="Rattled")
    ward.refused("use_card", who="Ada", card="Knocked Out")


def test_precancerous_spares_its_first_scenario_and_then_wears_health_down():
    ward = Ward("Precancerous")
    ward.do("end_case")
    assert ward["Ada"].ratings["Health"] == 8
    ward.do("end_case", dice=[2])
    assert ward["Ada"].ratings["Health"] == 7
    assert "Precancerous" in ward.refused("improve", who="Ada", ability="Health")
    ward.do("end_case", dice=[3])
    assert ward["Ada"].has("dead")


def test_razor_hand_strike_allows_one_treatment_in_each_hour_of_play():
    ward = Ward("Razor Hand Strike")
    for die, left in ((4, "Razor Hand Strike"), (5, "Shattering Hand Strike")):
        ward.treat(6, difficulty=5)
        assert ward.hand() == ["Razor Hand Strike"]
        ward.do("pass_time", hours=1, table=True)
        ward.do("answer", who="Ada", accept=True)
        ward.do("answer", who="Ada", option=2)
        ward.treat(die)
        assert ward.hand() == [left]


def test_throat_squeeze_is_easier_to_treat_each_interval():
    ward = Ward("Throat Squeeze")
    ward.treat(5)
    assert ward.hand() == ["Throat Squeeze"]
    ward.interval()
    ward.treat(5)
    assert ward.hand() == []


def test_the_breastbone_punch_never_adds_its_two_penalties_together():
    ward = Ward("Breastbone-Piercing Punch")
    assert [ward.penalty(ability) for ability in ("Athletics", "Composure", "Mechanics")] == [-2, -2, -1]


@pytest.mark.parametrize(("die", "pool", "full"), [(2, "Health", 8), (3, "Athletics", 6)])
@pytest.mark.parametrize("spend", [0, 1])
def test_superhuman_blow_refreshes_the_pool_it_emptied_on_a_margin_of_three(die, pool, full, spend):
    ward = Ward("Superhuman Blow", die)
    ward.treat(6, spend=spend)
    assert (ward.hand(), ward.pool("Ada", pool)) == ([], full * spend)


def test_neuropathic_disequilibrium_makes_the_next_shock_last():
    ward = Ward("Neuropathic Disequilibrium")
    ward.do("give_card", who="Ada", card="Hackles Raised")
    ward.do("end_session")
    assert [card.title for _, card in ward["Ada"].hand if card.continuity] == ["Hackles Raised"]


def test_a_witness_to_a_throat_slash_who_fails_composure_is_rattled():
    ward = Ward("Surprise Throat Slash")
    ward.tap("Surprise Throat Slash")
    ward.do("answer", who="Bea", spend=0, dice=[4])
    assert ward.hand("Bea") == ["Rattled"]


def test_a_heart_murmur_turns_a_four_into_a_one():
    ward = Ward("Heart Murmur")
    ward.do("give_card", who="Ada", card="Corpse Bite")
    ward.roll("Mechanics", 4, difficulty=2)
    assert ward.hand() == ["Heart Murmur", "Corpse Bite"]
    ward.roll("Mechanics", 3, difficulty=2)
    assert ward.hand() == ["Heart Murmur"]


def test_a_pseudo_canine_bite_grows_harder_to_treat_and_then_needs_a_failure():
    ward = Ward("Pseudo-Canine Bite")
    ward.interval()
    for die, left in ((4, ["Pseudo-Canine Bite"]), (5, [])):
        ward.treat(4, spend=die - 4)
        ward.roll("Mechanics", 1)
        assert ward.hand() == left


def test_a_saw_cut_costs_three_health_in_all():
    ward = Ward("Saw Cut")
    for _ in range(3):
        ward.interval()
    assert (ward.hand(), ward.pool("Ada", "Health")) == ([], 5)


def test_static_energy_bolt_leaves_you_still_hurting_on_an_odd_die():
    ward = Ward("Static Energy Bolt")
    ward.interval()
    ward.interval(3)
    assert ward.hand() == ["Still Hurting"]


@pytest.mark.parametrize(("health", "dead"), [(3, False), (2, True)])
def test_a_jenkin_bite_is_final_only_for_someone_low_on_health(health, dead):
    ward = Ward("Ghoul Frenzy", Health=health)
    ward.do("give_card", who="Ada", card="Jenkin Bite")
    assert ward["Ada"].has("dead") is dead


def test_a_snaring_tendril_hinders_you_once_even_after_it_has_gone():
    ward = Ward("Snaring Tendril", 3)
    assert (ward.penalty("Athletics"), ward.pool("Ada", "Health")) == (-1, 5)
    ward.interval()
    assert (ward.hand(), ward.penalty("Athletics")) == ([], -1)
    ward.do("end_case")
    assert ward.penalty("Athletics") == 0


def test_failed_first_aid_turns_a_ghoul_claw_into_a_frenzy():
    ward = Ward("Ghoul Claw")
    ward.treat(3)
    assert ward.hand() == ["Ghoul Frenzy"]
    ward.treat(5)
    assert ward.hand() == ["Ghoul Claw"]


def test_a_massive_bite_treated_on_an_odd_die_takes_twelve_more_hours():
    ward = Ward("Massive Bite")
    ward.do("pass_time", hours=12)
    ward.treat(6, 1)
    ward.do("pass_time", hours=11)
    assert ward.hand() == ["Massive Bite"]
    ward.do("pass_time", hours=1)
    assert ward.hand() == ["On the Mend"]


def test_a_clown_bite_goes_only_after_a_whole_interval_without_a_laugh():
    ward = Ward("Clown Bite")
    ward.interval()
    ward.tap("Clown Bite")
    assert burden(ward.table.state, ward["Ada"], "shock") == 1
    ward.interval()
    assert (ward.hand(), burden(ward.table.state, ward["Ada"], "shock")) == (["Clown Bite"], 0)
    ward.interval()
    assert ward.hand() == []


def test_a_spectral_bite_drains_composure_hourly_until_a_strong_health_test():
    ward = Ward("Spectral Bite")
    ward.do("pass_time", hours=2)
    assert ward.pool("Ada", "Composure") == 1
    ward.interval()
    ward.do("answer", who="Ada", spend=2, dice=[6])
    assert (ward.hand(), ward.pool("Ada", "Composure")) == ([], 6)


@pytest.mark.parametrize("who", ["Ada", "Bea"])
def test_the_eggs_come_out_with_surgery_and_anyones_push(who):
    ward = Ward("Egg-Laden")
    ward.do("set_fact", who="Ada", card="Egg-Laden")
    ward.do("push", who=who, ability="Reassurance", for_="Ada")
    assert ward.hand() == []


def test_an_energy_drain_that_cannot_be_paid_becomes_massive_injuries():
    assert Ward("Energy Drain", Health=2, Athletics=1, Fighting=1).hand() == ["Massive Injuries"]
