"""The odds of a chase, against chases played through the rules."""

import random
from collections import Counter

import pytest
from pytest import approx

from coreclue import BadInput, odds
from coreclue.model.commands import decode
from coreclue.odds import chases
from coreclue.views.chances import chances
from tests.odds.test_random_sheets import Replay, assert_agree
from tests.sitting import Sitting


def test_an_even_chase_with_no_tie_break_is_even():
    answer = odds.chase(runner={"pool": 4, "spend": 2}, pursuers=[{"pool": 4, "spend": 2}], ties="nobody")
    assert (answer.escapes, answer.caught) == approx((0.5, 0.5))
    assert odds.chase().escapes > 0.5 > odds.chase(pursuers=[{}] * 3).escapes


def test_one_exchange_from_either_end_is_a_count_of_the_36_rolls():
    answer = odds.chase(lead=1, away=2, runner={"modifier": 1})
    assert (answer.escapes, answer.exchanges) == approx((26 / 36, 1))


def test_a_lead_that_is_away_already_is_refused():
    with pytest.raises(BadInput, match="gets away at 10"):
        odds.chase(lead=10)


@pytest.mark.parametrize("seed", range(4))
def test_the_odds_of_a_random_chase_are_what_the_rules_play(seed):
    rng, game = random.Random(seed), Sitting("quickshock" if seed > 1 else "standard")
    for name in ("Ada", "Bo"):
        game.add(name, Athletics=rng.randint(1, 5), Fleeing=rng.randint(1, 5))
    foes = ["Dogs"] if seed > 1 else ["Thug", "Brute"]
    if seed <= 1:
        game.do("damage", who="Bo", points=8)
        for name in foes:
            game.add_foe(name, {"Athletics": rng.randint(1, 5)})
    sides = (foes, ["Ada", "Bo"]) if seed % 2 else (["Ada", "Bo"], foes)
    command = {"runners": sides[0], "pursuers": sides[1], "ability": "Athletics", "lead": 7 - 4 * (seed % 2)}
    shown = chances(game.table.state, decode({"do": "chase"} | command))
    game.do("chase", **command)
    state, escaped, played = game.table.state, Counter(), 80
    found = chases.at_table(state, 1, 2)
    assert (shown.heads, shown.rows[1].chances) == (sides[0], [each.escapes for each in found.values()])
    for _ in range(played):
        replay = Replay(state, rng)
        while prompt := next(iter(replay.state.prompts.values()), None):
            me = replay.state.characters[prompt.who]
            pool = me.pools[replay.state.chase.entrants[me.id].ability]
            replay.do("answer", who=me.name, spend=min(1 + me.foe, pool))
        escaped.update(who for who, lead in replay.state.chase.leads.items() if lead)
    for who, answer in found.items():
        assert_agree(answer.escapes, escaped[who], played)
