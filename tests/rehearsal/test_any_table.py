"""Odds and rehearsals from tables that have been played at random: an answer or a refusal, and never a crash."""

from contextlib import suppress
from itertools import islice

import pytest

from coreclue import BadInput
from coreclue.odds.fights.matchup import Matchup, can_fight
from coreclue.rehearsal.plan import from_table
from coreclue.rehearsal.report import report
from coreclue.rehearsal.run import play_runs
from tests.table.test_properties import sitting, steps


@pytest.mark.parametrize("seed", range(1, 9))
def test_any_table_can_be_rehearsed_from_where_it_stands(seed):
    game, rehearsed = sitting(seed), 0
    for step, (seat, command) in enumerate(islice(steps(game, seed), 120)):
        game.table.do(seat, command)
        state = game.table.state
        if step % 15 != 5:
            continue
        with suppress(BadInput):
            plan = from_table(state, list(state.characters), from_here=step % 4 > 0)
            answer = report(plan, play_runs(plan, seed, range(step, step + 1)))
            assert answer.finished + answer.stuck <= 1
            rehearsed += 1
        if state.ruleset.system.turn_based_fights:
            sides = [
                [each for each in side if can_fight(state.ruleset, each)]
                for side in (state.party, state.foes)
            ]
            with suppress(BadInput):
                assert not all(sides) or 0 <= Matchup(state, *sides).odds(0.01, 100).party_wins <= 1
    assert rehearsed
