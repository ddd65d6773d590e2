"""The more intricate bundled Shock cards, played through."""

import pytest

from tests.sitting import Sitting


def holding(*cards, dice=(), pools=None):
    table = Sitting("quickshock")
    for name in ("Ada", "Bo"):
        ratings = dict.fromkeys(("Composure", "Fighting", "Athletics", "Sense_Trouble", "Morale"), 8)
        table.add(
            name,
            pools=pools if name == "Ada" else None,
            First_Aid=4,
            Intimidation=1,
            Reassurance=1,
            **ratings,
        )
    for card in cards:
        table.do("give_card", who="Ada", card=card, **({"dice": list(dice)} if dice else {}))
    return table


def hand(table, who="Ada"):
    return [card.title for _, card in table[who].hand]


def roll(table, ability, *dice, difficulty=4, who="Ada"):
    table.do("test", who=who, ability=ability, difficulty=difficulty, spend=0, dice=list(dice))


def passes(table, ability, die, difficulty):
    """Bo's Cause for Concern goes exactly when Ada succeeds."""
    if "Cause for Concern" not in hand(table, "Bo"):
        table.do("give_card", who="Bo", card="Cause for Concern")
    roll(table, ability, die, difficulty=difficulty)
    return "Cause for Concern" not in hand(table, "Bo")


def interval(table, times=1):
    for _ in range(times):
        table.do("enter_scene", scene=f"Scene {len(table.table.state.case.intervals)}", improvise=True)
        table.do("give_clue", who="Bo", text="A lead.", core=True)


def tap(table, card, option=1, **fields):
    table.do("use_card", who="Ada", card=card, option=option, **fields)


@pytest.mark.parametrize(("die", "total"), [(1, -1), (2, 4), (3, 1), (4, 6), (5, 3), (6, 8)])
def test_more_things_adds_two_to_an_even_die_and_takes_two_from_an_odd_one(die, total):
    card = "More Things In Heaven and Earth"
    table = holding(card)
    table.do("set_fact", who="Ada", card=card)
    roll(table, "Composure", die, difficulty=total + 1)
    assert hand(table) == [card]
    roll(table, "Composure", die, difficulty=total)
    assert hand(table) == []


def test_dead_eyed_stare_buys_one_intimidation_push_a_session_even_with_none_in_hand():
    table = holding("Dead-Eyed Stare")
    while table["Ada"].pushes:
        table.do("push", who="Ada", ability="Reassurance")
    tap(table, "Dead-Eyed Stare")
    assert "Ada makes a free Push with Intimidation." in table.view("Bo")["log"]
    assert (table["Ada"].pushes, table.pool("Ada", "Composure"), table.pool("Bo", "Composure")) == (0, 6, 6)
    table.refused("use_card", who="Ada", card="Dead-Eyed Stare", option=2)


def test_violent_impulse_sets_the_victim_a_test_against_the_blow():
    table = holding("Violent Impulse")
    interval(table, 2)
    tap(table, "Violent Impulse")
    table.do("answer", who="Ada", spend=0, dice=[3, 1])
    table.do("answer", who="Bo", spend=0, dice=[4])
    table.do("answer", who="Bo", option=4)
    assert (table.pool("Ada", "Fighting"), hand(table, "Bo")) == (6, ["Roughed Up"])


@pytest.mark.parametrize(("die", "left"), [(1, ["Shaken", "Alarming Vision"]), (2, ["Shaken"])])
def test_alarming_vision_goes_on_a_roll_that_meets_the_size_of_the_hand(die, left):
    table = holding("Shaken", "Alarming Vision")
    tap(table, "Alarming Vision", dice=[die])
    assert hand(table) == left


def test_a_sticky_wicket_leaves_you_unnerved_on_an_odd_roll():
    table = holding("Bit of a Sticky Wicket")
    tap(table, "Bit of a Sticky Wicket", dice=[3])
    assert hand(table) == ["Unnerved"]


def test_time_to_panic_needs_three_successes_running():
    table = holding("Time to Panic")
    for die in (6, 6, 1, 6, 6):
        roll(table, "Athletics", die, who="Bo")
    assert hand(table) == ["Time to Panic"]
    roll(table, "Athletics", 6, who="Bo")
    assert hand(table) == []


def test_reality_drift_spoils_a_success_by_two_and_is_traded_for_it():
    table = holding("Reality Drift")
    assert not passes(table, "Athletics", 6, 4)
    assert hand(table) == ["Unease"]


def test_wracked_by_remorse_fails_even_a_six():
    table = holding("Wracked by Remorse")
    assert not passes(table, "Composure", 6, 2)
    assert hand(table) == []


def test_the_telltale_fins_go_on_the_second_focus_failure_ashore():
    table = holding("Those Telltale Fins")
    tap(table, "Those Telltale Fins", dice=[1])
    roll(table, "First Aid", 1)
    assert hand(table) == ["Those Telltale Fins"]
    roll(table, "First Aid", 1)
    assert hand(table) == []


def test_lily_livered_gives_its_morale_back_on_a_fighting_success():
    table = holding("Lily-Livered")
    assert table.pool("Ada", "Morale") == 6
    roll(table, "Fighting", 6)
    assert (table.pool("Ada", "Morale"), hand(table)) == (8, [])


def test_lifes_value_ebbs_sells_one_bonus_for_continuity():
    table = holding("Life’s Value Ebbs")
    tap(table, "Life’s Value Ebbs")
    assert [passes(table, "Fighting", 3, 4) for _ in range(2)] == [True, False]
    table.do("end_case")
    assert hand(table) == ["Life’s Value Ebbs"]


def test_every_breath_you_take_turns_composure_into_sense_trouble_and_insists_on_one_point():
    table = holding("Every Breath You Take")
    for _ in range(2):
        tap(table, "Every Breath You Take")
    assert passes(table, "Sense Trouble", 2, 4)
    assert table.pool("Ada", "Composure") == 6
    assert [passes(table, "Sense Trouble", die, 4) for die in (2, 3)] == [False, True]
    assert table.pool("Ada", "Composure") == 4


def test_primal_outrage_adds_each_point_paid_to_one_fighting_test():
    table = holding("Primal Outrage")
    for _ in range(2):
        tap(table, "Primal Outrage")
        table.do("answer", who="Ada", pay={"Health": 1})
    assert [passes(table, "Fighting", die, 4) for die in (2, 3)] == [True, False]


@pytest.mark.parametrize(("objective", "left"), [("kill", []), ("escape", ["Primal Bloodlust"])])
def test_primal_bloodlust_goes_only_with_a_fight_to_the_death(objective, left):
    table = holding("Primal Bloodlust")
    table.do("set_fact", who="Ada", card="Primal Bloodlust")
    foe = {"difficulty": 2, "toll": 0, "minor": "Shaken", "major": "Shaken"}
    table.do("quick_fight", objective=objective, spends={"Ada": 1, "Bo": 1}, dice=[6, 6], **foe)
    assert hand(table) == left


def test_close_call_needs_a_whole_interval_without_a_composure_test():
    table = holding("Close Call")
    interval(table)
    roll(table, "Composure", 6)
    interval(table)
    assert hand(table) == ["Close Call"]
    interval(table)
    assert hand(table) == []


def test_tenuous_reality_can_go_in_place_of_another_shock():
    table = holding("Tenuous Reality", "Oh Dear")
    tap(table, "Oh Dear")
    table.do("answer", who="Ada", accept=True)
    assert hand(table) == ["Oh Dear"]


@pytest.mark.parametrize(("composure", "after", "kept"), [(3, 0, False), (2, 2, True)])
def test_coulda_been_killed_charges_three_composure_for_a_discard(composure, after, kept):
    table = holding("Coulda Been Killed", "Oh Dear", pools={"Composure": composure})
    tap(table, "Oh Dear")
    assert (table.pool("Ada", "Composure"), "Oh Dear" in hand(table)) == (after, kept)


def test_weird_insight_lifts_a_shock_from_someone_else():
    table = holding("Weird Insight")
    table.do("give_card", who="Bo", card="Shaken")
    tap(table, "Weird Insight", dice=[1])
    assert (hand(table, "Bo"), table.pool("Ada", "Composure")) == ([], 5)
    assert table["Ada"].hand[0][1].continuity


def test_a_cursed_item_passes_to_whoever_takes_it():
    table = holding("Cursed Item")
    tap(table, "Cursed Item", option=2, dice=[2])
    table.do("answer", who="Bo", spend=0, dice=[4])
    assert (hand(table), hand(table, "Bo")) == ([], ["Eerie Object"])


def test_unforgivable_comes_back_with_sobriety():
    table = holding("Unforgivable")
    tap(table, "Unforgivable")
    assert hand(table) == []
    tap(table, "Unforgivable")
    assert [card.title for _, card in table["Ada"].cards] == ["Unforgivable"]


def test_a_jellied_visage_punches_the_healer():
    table = holding("Its Jellied Visage")
    table.do("test", who="Bo", ability="First Aid", difficulty=4, spend=0, dice=[6], for_="Ada")
    table.do("answer", who="Ada", spend=0, dice=[1])
    tap(table, "Its Jellied Visage")
    assert (hand(table), hand(table, "Bo")) == ([], ["Punched"])


def test_the_yips_take_as_much_morale_as_they_cost_composure():
    table = holding("The Yips", dice=[2])
    assert table.pool("Ada", "Composure") == 5
    table.do("spend", who="Bo", ability="Morale", points=2, for_="Ada")
    assert hand(table) == ["The Yips"]
    table.do("spend", who="Bo", ability="Morale", points=3, for_="Ada")
    assert hand(table) == []


def test_sick_with_worry_empties_the_higher_pool():
    table = holding("Sick with Worry", pools={"Composure": 5})
    table.do("push", who="Ada", ability="Reassurance")
    assert (table.pool("Ada", "Health"), table.pool("Ada", "Composure")) == (0, 5)


@pytest.mark.parametrize(("die", "left"), [(6, []), (5, ["I Should Have Prevented This"])])
def test_the_test_at_the_end_of_the_scenario_decides_whether_guilt_lasts(die, left):
    table = holding("I Should Have Prevented This")
    table.do("end_case")
    table.do("answer", who="Ada", spend=0, dice=[die])
    assert hand(table) == left


def test_rueful_deepens_if_the_scenario_ends_with_no_composure():
    table = holding("Rueful", pools={"Composure": 0})
    table.do("end_case")
    assert hand(table) == ["Self-Reproachful"]


@pytest.mark.parametrize("heard", [True, False])
def test_the_song_goes_with_a_solved_case_only_if_it_was_heard_again(heard):
    card = "This Note’s for Grue"
    table = holding(card)
    table.do("set_fact", who="Ada", card=card)
    if heard:
        tap(table, card)
    table.do("end_case")
    assert hand(table) == ([] if heard else [card])


def test_an_unearthly_journey_carried_over_weighs_two_shocks():
    table = holding("Unearthly Journey")
    table.do("end_case")
    table.do("give_card", who="Ada", card="Shaken")
    assert table["Ada"].has("insane")


def test_a_vampire_may_enthrall_the_victim_of_a_final_death_strike():
    table = holding("Punched", "Vampiric Death Strike")
    table.do("answer", who="Ada", option=1)
    assert hand(table) == ["Punched", "Enrapturing Bite"]
