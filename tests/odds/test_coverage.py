"""Everything on a sheet or in the ruleset is counted in a fight's odds, named as left out, or has no bearing."""

import pytest

from coreclue.model.character import Character, Sheet
from coreclue.model.item import Item
from coreclue.model.ruleset import Condition, Weapon
from coreclue.model.switches import Switches
from coreclue.odds.fights.danger import danger
from coreclue.odds.fights.limits import FIELDS_LEFT_OUT, SWITCHES_LEFT_OUT
from coreclue.odds.fights.matchup import Matchup
from tests.sitting import Sitting

ADA = Sheet("Ada", {"Health": 6, "Scuffling": 4, "Shooting": 3}, weapons={"sword": 0})
BO = Sheet("Bo", {"Health": 4, "Scuffling": 1, "Shooting": 6}, weapons={"pistol": 0})
FOE = Sheet("Ghoul", {"Health": 12, "Scuffling": 5, "Athletics": 9}, weapons={"claws": 1})

# Each with a value that must change the odds.
SHEET_COUNTED = {
    "ratings": {"Health": 20, "Scuffling": 5},
    "pools": {"Scuffling": 0},
    "hit_threshold": 5,
    "armor": 1,
    "armor_against": {"blade": 2},
    "weapons": {"claws": 4},
    "weapon_abilities": {"claws": "Athletics"},
    "minor": True,
    "starting_cards": ("Revolted",),
    "pattern": (0,),
    "attack_bonus": 1,
    "attacks": 2,
}
SWITCHES_COUNTED = {"initiative": "rating", "guns_first": True, "consciousness_every_wound": True}

# These reach the odds through the rules, which set the fight up and work out each attack.
THROUGH_THE_RULES = {
    Character: "templates effects marks defenses",
    Weapon: "damage harm stun disrupts drops_frail ability fells revolts",
    Condition: "difficulty forbids final threshold until absent",
    Switches: "shots",
}
NO_BEARING = {
    Character: """name description specialities drive id foe hidden spotlight pushes ticks potential failed
        illnesses cured scene left_behind vanished counters lost""",
    Weapon: "",
    Condition: "label lasting rating_loss ends_above rating_loss_after hides takes_gear moves_points",
    Switches: """test_unrated show_difficulty stability_scene_cap pushes pushes_each_session forgiving
        lowest_spend_first absentees_raise_difficulty challenge_table drop_needs_roll lucky_shots time_outs
        hospital_hours interval_scenes improvement_each_session regular_players investigative_points
        general_points builds_locked""",
}
TRIED = {
    Character: [*SHEET_COUNTED, *FIELDS_LEFT_OUT, "items"],
    Switches: [*SWITCHES_COUNTED, *SWITCHES_LEFT_OUT],
}


@pytest.mark.parametrize("kind", NO_BEARING, ids=lambda kind: kind.__name__)
def test_every_field_is_accounted_for(kind):
    known = [*TRIED.get(kind, ()), *THROUGH_THE_RULES.get(kind, "").split(), *NO_BEARING[kind].split()]
    assert sorted(known) == sorted(kind.__struct_fields__), (
        "Count the field in odds/fights/matchup.py, name it in odds/fights/limits.py, or list it in NO_BEARING."
    )


def weigh(foe=FOE, **switches):
    game = Sitting()
    for switch, value in switches.items():
        game.do("set_switch", switch=switch, value=value)
    return danger(game.table.state, [ADA, BO], [foe]).odds


PLAIN = weigh()


def differs(odds):
    beyond_error = not odds.interval or not odds.interval.low <= PLAIN.party_wins <= odds.interval.high
    return beyond_error and abs(odds.party_wins - PLAIN.party_wins) > 1e-4


@pytest.mark.parametrize("field", SHEET_COUNTED)
def test_a_counted_field_changes_the_odds(field):
    assert differs(weigh(FOE.but(**{field: SHEET_COUNTED[field]})))


@pytest.mark.parametrize("switch", SWITCHES_COUNTED)
def test_a_counted_switch_changes_the_odds(switch):
    assert differs(weigh(**{switch: SWITCHES_COUNTED[switch]}))


def test_what_is_left_out_is_named_only_when_it_is_there():
    examples = {"notes": "It regenerates.", "alertness": 1, "stealth": 1, "lists": {"Allies": ("Rats",)}}
    for field, words in FIELDS_LEFT_OUT.items():
        named = words.format(name=FOE.name)
        assert named in weigh(FOE.but(**{field: examples[field]})).left_out and named not in PLAIN.left_out
    for switch, words in SWITCHES_LEFT_OUT.items():
        assert (
            words in weigh(**{switch: type(getattr(Switches(), switch))(1)}).left_out
            and words not in PLAIN.left_out
        )
    pool = Item("in the dark", 2, ability="Scuffling")
    assert f"Ghoul’s {pool.label}" in weigh(FOE.but(items=(pool,))).left_out
    assert "choosing to use Martial Arts" in weigh(FOE.but(starting_cards=("Martial Arts",))).left_out


def test_a_foe_with_only_a_stunner_uses_it_and_the_fight_is_played_out():
    state = Sitting("time-travel").table.state
    agent = Sheet("Agent", {"Health": 8, "Shooting": 8}, weapons={"PaciFist": 0})
    answer = danger(state, [ADA], [agent])
    assert answer.simulated_for == "Agent’s PaciFist"
    assert answer.odds.party[0].down > 0.3 and answer.odds.party[0].hurt == 0


def test_a_fight_under_way_keeps_its_turn_order(game):
    game.add("Ada", Scuffling=8)
    game.add_foe("Thug")
    game.do("start_fight", first="Thug")
    state = game.table.state
    assert not danger(state, state.party, state.foes).party_leads


def test_counted_shots_are_beyond_the_solvers(game):
    game.do("set_switch", switch="shots", value=2)
    assert Matchup(game.table.state, [ADA, BO], [FOE]).unsolvable == ["reloading"]


def test_a_foe_who_fights_with_words_routs_the_party_unless_they_have_grit():
    state = Sitting("swords").table.state
    hero = Sheet("Hero", {"Health": 9, "Morale": 2, "Warfare": 3}, weapons={"sword": 0})
    orator = Sheet("Orator", {"Health": 9, "Morale": 9, "Sway": 12})
    plain, gritty = (Matchup(state, [each], [orator]) for each in (hero, hero.but(defenses={"Grit": 4})))
    assert plain.unsolvable == ["Orator’s words"]
    assert plain.odds(0.1, 60).foes_win > 0.7 > 0.4 > gritty.odds(0.1, 60).foes_win
