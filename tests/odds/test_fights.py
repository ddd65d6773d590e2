import random
import subprocess
import sys
import tracemalloc

import pytest
from msgspec.structs import astuple
from pytest import approx

from bench.odds import ADA, BEAST, BRAWL, plain_loop, with_icepool
from coreclue import BadInput, odds
from coreclue.odds.fights.solve import NOT_PERFECT, read_fight, wilson, work_out
from tests.odds.brute import FATES, Brute, small_fight

DUEL = {"party": [ADA], "foes": [BEAST]}
STATUE = {"health": 3, "armor": 20}


@pytest.mark.parametrize(
    ("party", "wins"),
    [
        ([ADA], 0.266389214458112),
        ([ADA | {"spend": "best"}], 0.273765170137296),
        ([ADA, ADA], 0.999198545022985),
    ],
)
def test_the_known_duels_come_out_exactly(party, wins):
    answer = odds.fight(DUEL, party=party)
    assert (answer.party_wins, answer.exact, answer.interval) == (approx(wins, abs=1e-12), True, None)


@pytest.mark.parametrize("seed", range(1, 17))
def test_it_agrees_with_icepool_on_small_fights(seed):
    fight = small_fight(random.Random(seed))
    assert odds.fight(fight).party_wins == approx(with_icepool(fight), abs=1e-12)


def figures(answer):
    everyone = enumerate(answer.party + answer.foes)
    fates = {(who, fate): getattr(each, fate) for who, each in everyone for fate in FATES}
    return fates | {"wins": answer.party_wins, "clean": answer.clean_win, "rounds": answer.rounds}


@pytest.mark.parametrize("seed", range(102, 114))
def test_every_figure_agrees_with_brute_force(seed):
    fight = small_fight(random.Random(seed), ((1, 1), (2, 1), (1, 2)))
    found, expected = figures(odds.fight(fight)), Brute(fight).figures()
    assert found == approx({key: expected[key] for key in found}, abs=1e-9)


@pytest.mark.parametrize(("seed", "perfect"), list(enumerate([[0], [0], [-1], [0, -1], [0, 1], [1]])))
def test_perfect_spending_agrees_with_trying_every_spend(seed, perfect):
    fight = small_fight(random.Random(seed), ((1, 1), (2, 1), (1, 2)))
    everyone = fight["party"] + fight["foes"]
    for each in everyone:
        each.update(damage=max(each["damage"], 3), hit_threshold=min(each["hit_threshold"], 4))
    for who in perfect:
        everyone[who].update(spend="best", pool=3)
    assert odds.fight(fight).party_wins == approx(Brute(fight).best_chance(rounds=35), abs=1e-9)


def test_a_perfect_spender_with_one_choice_worth_making_has_a_steady_spenders_figures():
    foes = [BEAST | {"hit_threshold": 7, "health": 2, "damage": 0}]
    perfect, steady = (
        odds.fight(party=[ADA | {"pool": 1, "spend": spend, "health": 1}], foes=foes) for spend in ("best", 1)
    )
    assert figures(perfect) == approx(figures(steady), abs=1e-9)
    assert perfect.party[0].best_spend == 1


def test_a_perfect_spender_does_not_wait_for_ever_on_a_foe_who_cannot_hurt_her():
    foe = {"health": 1, "minor": True, "hit_threshold": 8, "damage": -6}
    answer = odds.fight(party=[{"health": 5, "pool": 4, "spend": "best"}], foes=[foe])
    assert (answer.party_wins, answer.stalemate) == approx((0.5, 0.5))


@pytest.mark.parametrize("seed", range(200, 212))
def test_a_simulation_agrees_with_the_exact_figures(seed):
    rng = random.Random(seed)
    fight = small_fight(rng, ((2, 3), (3, 2), (4, 4))) | {"first": rng.choice(["party", "foes"])}
    fight["foes"][0] |= {"modifier": 1, "harm": "blade"}
    fight["party"][-1] |= {"armor": {"blade": 2}}
    exact, played = figures(odds.fight(fight)), figures(odds.fight(fight, simulate=True, trials=40_000))
    assert played == approx(exact, abs=0.012, rel=0.02)


@pytest.mark.parametrize("seed", range(300, 306))
def test_several_attacks_and_a_first_round_modifier_are_the_same_by_every_method(seed):
    rng = random.Random(seed)
    fight = small_fight(rng)
    for each in fight["party"] + fight["foes"]:
        each |= {"attacks": rng.randint(1, 3), "first_round": rng.choice([0, -2, 1]), "damage": 1}
    exact, played = odds.fight(fight), odds.fight(fight, simulate=True, trials=40_000)
    assert exact.exact and figures(played) == approx(figures(exact), abs=0.012, rel=0.02)
    fight["party"][0] |= {"spend": "best"}
    assert odds.fight(fight).party_wins >= exact.party_wins - 1e-9


def test_the_benchmarks_plain_loop_fights_the_same_fight():
    assert plain_loop(BRAWL, 4000) == approx(odds.fight(BRAWL).party_wins, abs=0.03)


def test_a_simulation_is_labelled_and_repeats_from_its_seed():
    one, again, other = (odds.fight(DUEL, simulate=True, trials=2000, seed=seed) for seed in (1, 1, 2))
    assert one == again != other
    assert (one.exact, one.trials, one.interval) == (False, 2000, wilson(one.party_wins, 2000))


def test_the_interval_is_wilsons_and_has_width_when_every_fight_is_won():
    assert astuple(wilson(0.5, 100)) == approx((0.4038, 0.5962), abs=1e-4)
    assert astuple(wilson(1, 100)) == approx((0.9630, 1), abs=1e-4)


def test_when_the_foes_go_first_it_is_the_same_fight_seen_from_the_other_side():
    ambush, mirror = odds.fight(DUEL, first="foes"), odds.fight(party=[BEAST], foes=[ADA])
    assert (ambush.party_wins, ambush.party[0].dead) == (mirror.foes_win, mirror.foes[0].dead)
    assert ambush.party_wins < odds.fight(DUEL).party_wins


def test_a_count_makes_numbered_copies():
    counted = odds.fight(DUEL, party=[ADA | {"name": "Ada", "count": 2}])
    assert [each.name for each in counted.party] == ["Ada 1", "Ada 2"]
    assert counted.party_wins == odds.fight(DUEL, party=[ADA, ADA]).party_wins


def test_the_advised_spend_is_the_steady_one_that_wins_most():
    fight = {"party": [ADA | {"spend": 0}], "foes": [BEAST | {"hit_threshold": 5}]}
    wins = [odds.fight(fight, party=[ADA | {"spend": spend}]).party_wins for spend in range(11)]
    assert odds.fight(fight, advise=True).party[0].best_spend == wins.index(max(wins)) > 0
    assert odds.fight(fight).party[0].best_spend is None


@pytest.mark.parametrize("how", [{}, {"simulate": True, "trials": 1000}])
def test_a_fight_that_nobody_can_win_is_a_stalemate(how):
    answer = odds.fight(party=[STATUE], foes=[STATUE], **how)
    assert (answer.party_wins, answer.foes_win, answer.stalemate, answer.rounds) == (0, 0, 1, None)


def test_a_fight_can_stick_once_the_points_run_out():
    foe = {"health": 1, "minor": True, "hit_threshold": 7, "damage": -6}
    fight = {"party": [{"health": 3, "pool": 2, "spend": 1}], "foes": [foe]}
    assert odds.fight(fight).stalemate == approx(25 / 36)
    assert odds.fight(fight, simulate=True, trials=20_000).stalemate == approx(25 / 36, abs=0.015)


def test_a_fight_of_thousands_of_rounds_is_solved_and_not_played():
    answer = odds.fight(
        party=[STATUE | {"damage": -5}], foes=[{"health": 200, "minor": True, "hit_threshold": 6}]
    )
    assert (answer.exact, answer.party_wins, answer.rounds) == (True, approx(1), approx(200 * 36))


def test_too_many_perfect_spenders_are_simulated_and_it_says_so():
    answer = odds.fight(party=[ADA | {"spend": "best"}] * 6, foes=[BEAST] * 5, trials=20_000)
    assert (answer.exact, answer.left_out[0]) == (False, NOT_PERFECT)
    assert answer.party_wins == approx(odds.fight(party=[ADA] * 6, foes=[BEAST] * 5).party_wins, abs=0.015)


def test_a_battle_is_simulated_in_little_memory_and_cut_short_by_its_budget():
    asked, heard = read_fight({"party": [ADA | {"count": 60}], "foes": [BEAST | {"count": 60}]}, {}), []
    odds.fight(DUEL, simulate=True, trials=100)  # Loading the code is not the fight's memory.
    tracemalloc.start()
    answer = work_out(asked, seconds=0.4, progress=heard.append)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (answer.exact, peak < 20e6) == (False, True)
    assert 500 < answer.trials < asked.trials
    assert heard == sorted(heard) and heard[-1] > 0.7


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"party": [ADA | {"pool": -1}]}, "party 1, pool: expected at least 0"),
        (
            {"foes": [BEAST, BEAST | {"helth": 1}]},
            'foes 2 has an unknown key, "helth". Did you mean "health"?',
        ),
        ({"fose": []}, 'Did you mean "foes"?'),
        ({"party": [ADA | {"spend": "most"}]}, 'Give a number of points, or "best"'),
        ({"party": [ADA | {"health": True}]}, "expected a whole number, got true or false"),
        ({"party": [ADA | {"health": 10**30}]}, "party 1, health"),
        ({"party": [{"pool": 1}]}, 'party 1: missing "health"'),
        ({"foes": [BEAST | {"pattern": [1]}]}, 'both "spend" and "pattern"'),
        ({"foes": []}, "foes: expected a list of at least 1"),
        ({"party": [ADA | {"health": -6, "name": "Ada"}]}, "Ada is out of the fight already"),
        ({"foes": [BEAST | {"count": 1000}] * 2}, "1000 fighters at most, not 2000"),
        ({side: [ADA | {"health": 1000, "count": 1000}] for side in DUEL}, "would take too long"),
    ],
)
def test_an_impossible_fight_is_refused_with_the_cause(change, message):
    with pytest.raises(BadInput) as refused:
        odds.fight(DUEL | change)
    assert message in str(refused.value)


def test_a_question_must_be_a_mapping():
    with pytest.raises(BadInput, match="not list"):
        odds.fight([DUEL])


def test_numpy_loads_only_for_a_standard_fight():
    script = """
import sys, coreclue.cli.main, coreclue.server.app, coreclue.mystery.check.danger
from coreclue import odds
odds.test(), odds.contest(), odds.challenge(dice=1, advance=4), odds.quick_fight(difficulty=4, party=[{}])
print("numpy" in sys.modules)
odds.fight(party=[{"health": 1}], foes=[{"health": 1}])
print("numpy" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"False", b"True"]
