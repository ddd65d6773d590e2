"""What stand-ins do with a mystery, and what the report makes of it. These runs are played in this process."""

import msgspec
import pytest
from pytest import approx

from coreclue import BadInput
from coreclue.content.mysteries import bundled_mysteries
from coreclue.content.rulesets import bundled_rulesets, load_ruleset
from coreclue.model.character import Sheet
from coreclue.model.mystery import SourceFile
from coreclue.mystery.load import load_mystery, parse_mystery, rules_for
from coreclue.odds.fights.danger import danger
from coreclue.rehearsal import beats, script
from coreclue.rehearsal.plan import avoiding, fight_scenes, from_notes, from_table
from coreclue.rehearsal.report import report
from coreclue.rehearsal.run import play_runs
from coreclue.rehearsal.tally import Tally
from tests.sitting import Sitting

RULES = load_ruleset()
ADA = Sheet(
    "Ada", {"Health": 8, "Stability": 8, "Scuffling": 6, "Athletics": 4, "Law": 2}, weapons={"club": 0}
)
BO = Sheet("Bo", {"Health": 8, "Stability": 8, "Scuffling": 6, "Athletics": 1}, weapons={"club": 0})
HOUND = "### Hound\nAbilities: Health 9, Scuffling 9\nWeapon: +0 (bite)\nAttacks: 2\n"


def notes(hall="", crypt="", more=""):
    return (
        f'# Case\n\n## The Hall\nScene Type: Introduction\n\n{hall}\n\n- **Law** (Core, "The Crypt"): A deed.\n\n'
        f"{more}\n\n## The Crypt\nScene Type: Conclusion\n\n{crypt}\n"
    )


def plan_of(text, party=(ADA, BO), rules=RULES, **changes):
    return from_notes(rules, parse_mystery([SourceFile("notes.md", text)], rules), party, **changes)


def rehearsed(plan, runs=12):
    return report(plan, play_runs(plan, 0, range(runs)))


def beats_in(plan, title):
    return plan.script.beats.get(next(each.id for each in plan.state.mystery.scenes if each.title == title))


@pytest.mark.parametrize("path", bundled_mysteries().values(), ids=bundled_mysteries())
def test_a_bundled_mystery_rehearses_with_nothing_stuck_or_refused(path):
    rules = rules_for(path, None)
    plan = from_notes(rules, load_mystery(path, rules).mystery)
    tally = play_runs(plan, 0, range(9))
    assert (report(plan, tally).stuck, list(tally.not_played)) == (0, [])
    assert report(plan, tally).worst_scene


@pytest.mark.parametrize("name", bundled_rulesets())
def test_every_ruleset_rehearses_with_a_made_up_party(name):
    text = notes(
        "Everyone makes a Difficulty 5 Athletics test or takes 2 damage.", "The Hound attacks.\n\n" + HOUND
    )
    plan = plan_of(text, (), load_ruleset(name))
    tally = play_runs(plan, 0, range(3))
    answer = report(plan, tally)
    assert (answer.stuck, list(tally.not_played)) == (0, [])
    assert "made up" in answer.summary[-1]


def test_a_lone_fight_goes_as_the_danger_chart_says():
    plan = plan_of(notes(crypt=HOUND))
    chart = danger(plan.state, plan.state.party, [plan.state.mystery.foes[0].sheet]).odds
    answer = rehearsed(plan, 150)
    assert 0.3 < chart.party_wins < 0.9
    assert answer.finished == approx(chart.party_wins, abs=0.12)
    assert answer.someone_down == approx(1 - chart.clean_win, abs=0.12)
    assert (answer.worst_scene, answer.fights) == ("The Crypt", ("The Crypt: Hound",))
    assert rehearsed(plan_of(notes(crypt=HOUND), without=["bo"]), 30).finished < answer.finished - 0.2
    assert rehearsed(plan_of(notes(crypt=HOUND), more_foes=1), 30).finished < answer.finished - 0.2


def test_harm_in_one_scene_is_missing_at_the_finale():
    answer = rehearsed(plan_of(notes("Everyone makes a Difficulty 20 Athletics test or takes 3 damage.")))
    assert [each.at_finale["Health"] for each in answer.investigators] == [5, 5]
    assert (answer.worst_scene, answer.scenes[0].harm, answer.scenes[0].left["Health"]) == ("The Hall", 6, 5)
    assert "each has about 5 of 8 Health" in answer.summary[1]


def test_the_styles_spend_differently_and_a_medic_mends():
    plan = plan_of(notes("Climbing takes a Difficulty 4 Athletics test."))
    left = [play_runs(plan, 0, range(run, run + 1)).at_finale[plan.party[0], "Athletics"] for run in range(3)]
    assert left == [4, 2, 1]
    medic = BO.but(ratings=BO.ratings | {"Medic": 8})
    plan = plan_of(notes("Everyone makes a Difficulty 20 Athletics test or takes 4 damage."), (ADA, medic))
    left = [play_runs(plan, 0, range(run, run + 1)).at_finale[plan.party[0], "Health"] for run in range(3)]
    assert left == [4, 8, 8]


def test_it_says_where_they_are_stuck_and_what_nobody_finds():
    answer = rehearsed(plan_of(notes(), (BO,)))
    assert (answer.finished, answer.stuck, answer.seldom_scenes) == (0, 1, ("The Crypt",))
    assert 'most often after "The Hall"' in answer.summary[1]
    assert [(each.found, each.why) for each in answer.seldom_clues] == [(0, "nobody has Law")]


def test_the_spotlight_goes_to_those_with_the_abilities():
    answer = rehearsed(plan_of(notes()))
    assert [(each.clues, each.overlooked) for each in answer.investigators] == [(1, 0), (0, 1)]
    assert "Bo never gets the spotlight." in answer.summary


def test_a_timed_lead_is_waited_for_and_a_clue_outlives_its_finder():
    assert rehearsed(plan_of(notes().replace("(Core,", "(Core, Timed, 6 hours,")), 3).finished == 1
    deadly = notes("Climbing takes a Difficulty 20 Athletics test, or a fall for 30 damage.")
    answer = rehearsed(plan_of(deadly), 3)
    assert (answer.finished, answer.someone_down, [each.down for each in answer.investigators]) == (
        1,
        1,
        [1, 0],
    )
    assert "handed to someone else" in answer.not_played[-1]


@pytest.mark.parametrize(
    ("words", "everyone", "damage", "chancy", "tests"),
    [
        ("The lock is a Difficulty 5 Mechanics test.", False, (0, 0), False, 1),
        ("It takes a Difficulty 6 Mechanics test or a Difficulty 7 Athletics test.", False, (0, 0), False, 2),
        ("Seeing it is a 3-point Stability test.", True, (0, 0), False, 1),
        ("If they dig, it is a Difficulty 4 Athletics test or 2 damage.", False, (0, 2), True, 1),
        (
            "All make a Difficulty 4 Athletics test. Those who fail take a die of damage with a -1 modifier.",
            True,
            (1, -1),
            False,
            1,
        ),
        ("Everybody makes a Difficulty 4 Athletics test or takes 2d6+1 damage.", True, (2, 1), False, 1),
        ("It is a Difficulty 4 Athletics test. The axe does 3 damage.", False, (0, 0), False, 1),
    ],
)
def test_a_written_test_is_read_for_who_rolls_and_what_failing_costs(words, everyone, damage, chancy, tests):
    (beat,) = beats_in(plan_of(notes(words)), "The Hall")
    assert (beat.everyone, beat.damage, beat.chancy, len(beat.tests)) == (everyone, damage, chancy, tests)


def test_someone_who_is_chased_is_not_also_fought_and_a_crowd_is_named_as_skipped():
    thief = "### Thief\nAbilities: Athletics 6, Health 5, Scuffling 2\n"
    plan = plan_of(notes("Catching the Thief is an Athletics contest.", "99 Hounds wait.\n\n" + HOUND, thief))
    assert [type(beat) for beat in beats_in(plan, "The Hall")] == [script.ContestBeat]
    assert any("more than 40 foes" in line for line in rehearsed(plan, 3).not_played)


def test_a_finale_says_that_it_is_fought_out_and_its_fight_can_be_left_out():
    plan = plan_of(notes(crypt="It is a 3-point Stability test. Nine Hounds attack.\n\n" + HOUND))
    fought, fled = rehearsed(plan, 3), rehearsed(avoiding(plan, ["the crypt"]), 12)
    assert [(each.finished, each.someone_down) for each in (fought, fled)] == [(0, 1), (1, 0)]
    assert 'fight it out in "The Crypt"' in fought.summary[1]
    assert "finale in 100% of the runs, and in 0% of those" in fought.summary[2]
    assert 'get past "The Crypt" with no fight' in fled.summary[1]
    assert (fled.fights, fled.worst_scene) == (("The Crypt: 9 × Hound, left out",), "The Crypt")
    with pytest.raises(BadInput, match=r'"The Hall" has a fight.*fights in "The Crypt"'):
        avoiding(plan, ["The Hall"])


@pytest.mark.parametrize("path", bundled_mysteries().values(), ids=bundled_mysteries())
def test_a_fight_can_be_left_out_in_each_game(path, monkeypatch):
    rules, played = rules_for(path, None), []
    plan = from_notes(rules, load_mystery(path, rules).mystery)
    monkeypatch.setattr(beats, "play_beat", lambda stage, beat: played.append(beat) or True)
    for each, fights in ((plan, True), (avoiding(plan, fight_scenes(plan)), False)):
        played.clear()
        rehearsed(each, 2)
        assert any(map(script.is_fight, played)) is fights


def test_foes_who_wait_in_an_open_finale_are_not_fought_if_its_fight_is_left_out():
    game = Sitting(notes=notes(crypt="Nine Hounds attack.\n\n" + HOUND))
    game.add("Ada", Law=1, Scuffling=1)
    game.do("enter_scene", scene="The Crypt")
    game.do("add_foe", name="Hound", count=9)
    plan = from_table(game.table.state, [game["Ada"].id], from_here=True)
    assert [rehearsed(each, 1).finished for each in (plan, avoiding(plan, ["The Crypt"]))] == [0, 1]


def test_runs_add_up_the_same_however_they_are_shared_out():
    plan, pieces = plan_of(notes("It is a 3-point Stability test.", HOUND)), Tally()
    for numbers in (range(7, 12), range(7)):
        pieces.add(play_runs(plan, 4, numbers))
    assert report(plan, pieces) == report(plan, play_runs(plan, 4, range(12))) != rehearsed(plan)


def test_from_the_table_it_takes_the_party_as_they_stand_or_fresh_and_changes_nothing():
    game = Sitting(notes=notes(crypt=HOUND))
    game.add("Ada", Law=1, Scuffling=6, Stability=6)
    game.add("Bo", Scuffling=6, Stability=6)
    game.do("enter_scene", scene="The Hall")
    game.do("damage", who="Ada", points=5)
    game.do("test", who="Bo", ability="Scuffling")
    state, ids = game.table.state, [each.id for each in game.table.state.party]
    stored = msgspec.json.encode(state, enc_hook=lambda document: document.digest)
    here, fresh = (rehearsed(from_table(state, ids, from_here), 6) for from_here in (True, False))
    assert [each.investigators[0].at_finale["Health"] for each in (here, fresh)] == [3, 8]
    assert [each.name for each in rehearsed(from_table(state, ids[:1], True), 3).investigators] == ["Ada"]
    assert msgspec.json.encode(game.table.state, enc_hook=lambda document: document.digest) == stored


def test_a_fight_under_way_in_the_finale_is_finished_and_not_begun_again():
    game = Sitting(notes=notes(crypt=HOUND.replace("Health 9", "Health 90")))
    game.add("Ada", Scuffling=9)
    game.do("enter_scene", scene="The Crypt")
    game.do("add_foe", name="Hound", pools={"Health": 1}, minor=True, weapons={"bite": -6})
    game.do("start_fight")
    assert rehearsed(from_table(game.table.state, [game["Ada"].id], True), 6).finished == 1


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"without": ["Adda"]}, 'Did you mean "Ada"'),
        ({"without": ["Ada", "Bo"]}, "at least one investigator"),
        ({"more_foes": 99}, "at most 5 foes"),
        ({"party": [ADA] * 13}, "at most 12 investigators"),
    ],
)
def test_an_impossible_rehearsal_is_refused_with_the_cause(changes, message):
    with pytest.raises(BadInput, match=message):
        plan_of(notes(), **changes)
