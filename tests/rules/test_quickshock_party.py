"""Who is in a QuickShock fight, its plan and its objective, and the party's kits and Pushes."""

import pytest

from coreclue.content.rulesets import load_ruleset
from tests.rules.cards.test_known_cases import Party
from tests.sitting import Sitting

EVERYONE = {"Ada": 0, "Bo": 0, "Cy": 0}


def test_someone_who_is_away_or_dead_is_neither_asked_to_fight_nor_missed():
    party = Party()
    party.do("attend", who="Bo", away=True)
    party.do("set_condition", who="Cy", condition="dead")
    party.do("quick_fight", objective="kill", difficulty=4, toll=0, who=list(EVERYONE))
    assert party.waiting() == [("Ada", "fight")]
    assert party.do("answer", who="Ada", spend=0, dice=[4])["rolls"][0]["total"] == 4


def test_the_gm_can_put_someone_who_is_away_in_a_fight():
    party = Party()
    party.do("attend", who="Bo", away=True)
    party.do("quick_fight", objective="kill", difficulty=4, who=["Bo"], waive=["Ada", "Cy"], force=True)
    assert party.do("answer", who="Bo", spend=1, dice=[4])["rolls"][0]["total"] == 5


def test_a_hazard_passes_over_whoever_is_away():
    party = Party()
    party.do("attend", who="Bo", away=True)
    party.do("hazard", hazard="Sniper Fire", who=list(EVERYONE))
    assert party.waiting() == [("Ada", "hazard"), ("Cy", "hazard")]


def test_one_who_stays_out_is_shown_so_and_the_others_see_the_penalty():
    party = Party()
    party.do("quick_fight", objective="kill", difficulty=4)
    assert "−1 to Fighting" in party.view("Bo")["prompts"][0]["replies"][0]["detail"]
    party.do("answer", seat="Bo", who="Bo", accept=False)
    view = party.view("Ada")
    assert view["prompts"][0]["details"] == ["short-handed −1"]
    assert [turn["name"] for turn in view["quick_fight"]["turns"]] == ["Ada", "Cy"]
    assert view["quick_fight"]["staying_out"] == ["Bo"]


def test_a_fight_warns_one_whom_it_could_kill():
    party = Party("Jarred", "Punch")
    party.do("quick_fight", objective="kill", foe="Brute")
    assert [bool(party.view(who)["prompts"][0].get("warnings")) for who in ("Ada", "Bo")] == [True, False]


def planned(**fields):
    party = Party()
    party.add("Di", Insurgency=4, Counterinsurgency=1, Fighting=2)
    return party, party.do("plan_fight", who="Di", spend=0, **fields)["rolls"][0]


def fight_totals(party):
    reply = party.do("quick_fight", objective="kill", difficulty=2, spends=EVERYONE | {"Di": 0}, dice=[2] * 4)
    return {roll["total"] for roll in reply["rolls"]}


@pytest.mark.parametrize(
    ("fields", "difficulty", "bonus"),
    [
        ({"dice": [3]}, 4, 0),
        ({"dice": [6]}, 4, 1),
        ({"site": "ultra-secure", "dice": [6]}, 6, 1),
        ({"defending": True, "dice": [5]}, 6, 0),
        ({"defending": True, "push": True, "dice": [5]}, 6, 2),
    ],
)
def test_insurgency_gives_everyone_a_bonus_for_one_fight(fields, difficulty, bonus):
    party, roll = planned(**fields)
    assert (roll["difficulty"], party["Di"].pushes) == (difficulty, 2 - fields.get("push", 0))
    assert [fight_totals(party), fight_totals(party)] == [{2 + bonus}, {2}]


def test_a_push_does_not_help_to_plan_an_attack():
    party, _ = planned()
    assert "only with a defence" in party.refused("plan_fight", who="Di", push=True)


def test_winners_can_change_to_an_objective_that_was_no_harder():
    party = Party()
    party.do("quick_fight", objective="drive away", foe="Students", spends=EVERYONE, dice=[1, 1, 1])
    assert "has been won" in party.refused("change_objective", objective="escape")
    party.do("quick_fight", objective="drive away", foe="Dogs", spends=EVERYONE, dice=[4, 4, 4])
    assert "harder" in party.refused("change_objective", objective="kill")
    party.do("change_objective", objective="escape")
    party.do("change_objective", objective="gain an item")
    assert party.view("Ada")["quick_fight"]["objective"] == "gain an item"


def test_an_adjustment_for_one_objective_counts_in_a_change():
    party = Party()
    unprepared = {"the investigators have not learned the one way to destroy it": 1}
    fight = {"foe": "Vampire, Legendary", "adjustments": unprepared, "spends": dict.fromkeys(EVERYONE, 3)}
    party.do("quick_fight", objective="block", dice=[5, 5, 5], **fight)
    others = party.view()["quick_fight"]["other_objectives"]
    assert ("topple" in others, "render helpless" in others) == (True, False)


def test_the_kits_hold_every_investigative_ability_once():
    ruleset = load_ruleset("quickshock")
    held = [name for kit in ruleset.templates.values() for name in kit.minimums]
    assert sorted(held) == sorted(name for name in ruleset.abilities if ruleset.ability(name).investigative)


def test_a_kit_is_one_living_investigators_and_so_are_its_abilities():
    game = Sitting("quickshock")
    game.do("add_character", name="Ada", abilities={"History": 1, "Law": 1}, templates=["Scholar"])
    newcomer = {"name": "Bo", "abilities": {"Health": 4}}
    assert "Ada has that kit" in game.refused("add_character", templates=["scholar"], **newcomer)
    game.do("add_character", **newcomer)
    for scene in ("One", "Two"):
        game.do("enter_scene", scene=scene, improvise=True)
        game.do("end_case", force=True)
    assert "History is Ada’s" in game.refused("improve", who="Bo", ability="History")
    game.do("improve", who="Bo", ability="Law")
    game.do("set_condition", who="Ada", condition="dead")
    game.do("add_character", name="Cy", abilities={"History": 1}, templates=["Scholar"], replaces="Ada")


def test_the_gm_gives_and_takes_pushes():
    party = Party()
    party.do("give_push", who="Ada")
    party.do("give_push", who="Bo", by=-5)
    assert (party["Ada"].pushes, party["Bo"].pushes) == (3, 0)
    assert "no Pushes left" in party.refused("give_push", who="Bo", by=-1)
    assert "Only the GM" in party.refused("give_push", seat="Ada", who="Ada")
