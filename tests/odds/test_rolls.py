"""Everything but standard fights, each against a twin that rolls every die."""

import random
from collections import Counter
from functools import cache
from itertools import product

import pytest
from pytest import approx

from coreclue import BadInput, odds

DIE = range(1, 7)


def test_a_test_lists_each_spend_that_helps_and_that_the_pool_can_pay():
    answer = odds.test(difficulty=8, modifier=-1, spend=4, pool=5)
    assert [(row.spend, row.success * 6) for row in answer.by_spend] == [(0, 0), (3, 1), (4, 2), (5, 3)]
    assert answer.success == 2 / 6
    assert odds.test().by_spend[-1].spend == 3


@pytest.mark.parametrize(("loss", "difficulty", "pool"), list(product((2, 6, 7, 20), (4, 8), (1, 12))))
def test_the_best_stability_spend_is_the_smallest_that_loses_least(loss, difficulty, pool):
    costs = [sum(spend + loss * (die + spend < difficulty) for die in DIE) for spend in range(pool + 1)]
    answer = odds.stability(loss=loss, difficulty=difficulty, pool=pool)
    assert (answer.best_spend, answer.expected_loss) == (costs.index(min(costs)), min(costs) / 6)


def test_the_scene_cap_can_make_a_stability_spend_not_worth_it():
    assert [odds.stability(loss=8, already_lost=lost).best_spend for lost in (0, 3)] == [3, 0]


@pytest.mark.parametrize("seed", range(60))
def test_a_contest_agrees_with_trying_every_spend(seed):
    rng = random.Random(seed)
    sides = [
        {
            "pool": rng.randint(0, 7),
            "spend": rng.choice([0, 1, 3, "best", "best"]),
            "difficulty": rng.randint(low, 8),
        }
        for low in rng.sample([1, 3], 2)
    ]

    @cache
    def first_wins(turn, pools):
        who, chances = turn % 2, []
        side, pool = sides[who], pools[who]
        for spend in range(pool + 1) if side["spend"] == "best" else [min(side["spend"], pool)]:
            passes = sum(die + spend >= side["difficulty"] for die in DIE) / 6
            left = (pools[0], pool - spend) if who else (pool - spend, pools[1])
            chances.append((1 - passes) * who + passes * (first_wins(turn + 1, left) if turn < 160 else 0))
        return min(chances) if who else max(chances)

    answer = odds.contest(first=sides[0], second=sides[1])
    assert answer.first_wins == approx(first_wins(0, (sides[0]["pool"], sides[1]["pool"])), abs=1e-10)
    assert answer.first.wins + answer.second.wins == approx(1)


def test_a_contest_gives_the_rounds_and_points_to_expect():
    answer = odds.contest(first={"pool": 4, "spend": 3})
    # A sure roll, then half the time a second round with the last point.
    assert (answer.first.spends, answer.first.points_spent) == ((3, 1), 3.5)
    assert answer.rounds == approx(1 + 1 / 2 + (1 / 2 * 4 / 6 * 1 / 2) * 4 / 3)


@pytest.mark.parametrize("seed", range(20))
def test_a_quick_fight_agrees_with_rolling_every_die(seed):
    rng = random.Random(seed)
    difficulty, toll, absent = rng.randint(2, 6), rng.randint(0, 2), rng.choice([0, 0, 1])
    cards = {
        kind: {"weight": rng.randint(1, 2), "nonlethal": rng.random() < 0.3} for kind in ("minor", "major")
    }
    limits = {"spend": 4, "modifier": 1, "points": 3, "toll_modifier": 1, "minor_room": 2, "major_room": 2}
    party = [{key: rng.randint(0, most) for key, most in limits.items()} for _ in range(rng.randint(1, 4))]
    counts = Counter()
    for dice in product(DIE, repeat=len(party)):
        margins = [
            d + f["spend"] + f["modifier"] - absent - difficulty for d, f in zip(dice, party, strict=True)
        ]
        won = sum(min(margin, 3) for margin in margins) >= 0
        counts["victory"] += won
        for seat, (margin, fighter) in enumerate(zip(margins, party, strict=True)):
            counts[seat, "success"] += margin >= 0
            counts[seat, "benefit"] += won and margin >= 4
            if margin < 0 or fighter["points"] < toll + absent + fighter["toll_modifier"]:
                kind = "major" if margin < -1 else "minor"
                counts[seat, kind] += 1
                counts[seat, "end"] += (
                    not cards[kind]["nonlethal"] and cards[kind]["weight"] > fighter[f"{kind}_room"]
                )
    answer = odds.quick_fight(cards, difficulty=difficulty, toll=toll, opted_out=absent, party=party)
    found = {
        (seat, key): getattr(each, key)
        for seat, each in enumerate(answer.party)
        for key in each.__struct_fields__[1:]
    }
    found["victory"] = answer.victory
    assert found == approx({key: counts[key] / 6 ** len(party) for key in found})


@pytest.mark.parametrize(
    ("toll", "pays", "sixths"), [(1, True, 1), (1, False, 4), (0, False, 1), (1, None, 1)]
)
def test_an_unpaid_toll_turns_a_success_into_a_minor_card(toll, pays, sixths):
    assert (
        odds.quick_fight(difficulty=4, toll=toll, party=[{"can_pay_toll": pays}]).party[0].minor == sixths / 6
    )


@pytest.mark.parametrize(
    ("dice", "advance", "hold", "modifier"),
    [(0, 3, 1, 4), (1, 6, 4, -1), (2, 5, None, 0), (2, 9, 4, 1), (3, 13, 0, -5)],
)
def test_a_challenge_agrees_with_rolling_one_die_at_a_time(dice, advance, hold, modifier):
    answer = odds.challenge(dice=dice, advance=advance, hold=hold, modifier=modifier)
    ways = (answer.plain, answer.with_extra_problem, answer.with_edge, answer.with_both)
    for found, (edge, problem) in zip(ways, product((0, 1), repeat=2), strict=True):
        counts, most = Counter(), dice + edge + problem
        for faces in product(DIE, repeat=most):
            rolled = next((n for n in range(1, most + 1) if sum(faces[:n]) + modifier >= advance), None)
            held = most and hold is not None and sum(faces) + modifier >= hold
            counts["advance" if rolled else "hold" if held else "setback"] += 1
            counts["push"] += bool(rolled and rolled < dice + edge)
            counts["extra_problem"] += problem and rolled in (None, most)
        for key in found.__struct_fields__:
            assert getattr(found, key) == approx(counts[key] / 6**most), (key, edge, problem)


@pytest.mark.parametrize(
    ("ask", "question", "message"),
    [
        (odds.test, {"spend": 3, "pool": 2}, "A pool of 2 cannot pay a spend of 3."),
        (odds.test, {"dificulty": 3}, 'Did you mean "difficulty"?'),
        (odds.test, {"zzz": 3}, "The keys are difficulty, modifier, spend and pool."),
        (odds.test, {1: 3}, "The question"),
        (odds.stability, {}, 'missing "loss"'),
        (odds.contest, {"first": {"difficulty": 1}, "second": {"modifier": 3}}, "would never end"),
        (odds.contest, {"second": {"pol": 1}}, 'second has an unknown key, "pol". Did you mean "pool"?'),
        (odds.contest, {side: {"pool": 1000, "spend": "best"} for side in ("first", "second")}, "too large"),
        (
            odds.quick_fight,
            {"difficulty": 4, "party": [{"points": 1, "can_pay_toll": True}]},
            "Give one of them",
        ),
        (odds.challenge, {"dice": 2, "advance": 4, "hold": 4}, "must be lower than the Advance"),
        (odds.challenge, {"dice": 2.5, "advance": 4}, "dice: expected a whole number, got a decimal"),
    ],
)
def test_an_impossible_question_is_refused_with_the_cause(ask, question, message):
    with pytest.raises(BadInput) as refused:
        ask(question)
    assert message in str(refused.value)
