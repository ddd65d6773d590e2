"""A rehearsal beside its baselines, as ratios in one run. The exit status is 1 if a figure misses its target.

Run as `python bench/rehearsal.py [RUNS]`, on a machine with two cores or more and nothing else to do.
"""

import sys
import time
from typing import Any
from unittest.mock import patch

import msgspec

from coreclue import Game
from coreclue.content.mysteries import bundled_mysteries
from coreclue.model.commands import Command
from coreclue.model.state import State
from coreclue.mystery.load import load_mystery, rules_for
from coreclue.odds.scratch import Scratch
from coreclue.rehearsal.plan import Plan, from_notes
from coreclue.rehearsal.run import play_runs
from coreclue.rehearsal.workers import rehearse

MOST_COST, LEAST_SPEEDUP = 2.0, 1.6
COMPARED_RUNS = 12


def plan_of(name: str) -> Plan:
    path = bundled_mysteries()[name]
    rules = rules_for(path, None)
    return from_notes(rules, load_mystery(path, rules).mystery)


def commands_of(plan: Plan) -> list[tuple[State, dict[str, Any]]]:
    """Each command that the stand-ins play, with the state that it is played in. Attacks that are only tried are not."""
    played, do = [], Scratch.do

    def recording(game: Scratch, command: Command) -> None:
        before = game.state
        do(game, command)
        if not command.force:
            played.append((before, msgspec.to_builtins(command)))

    with patch.object(Scratch, "do", recording):
        play_runs(plan, 0, range(COMPARED_RUNS))
    return played


def cost_ratio(name: str) -> float:
    """The whole of a rehearsal's CPU time, over that of `Game.do` on the same commands in the same states."""
    plan = plan_of(name)
    commands, game = commands_of(plan), Game(mystery=bundled_mysteries()[name], seed=0)
    began = time.process_time()
    play_runs(plan, 0, range(COMPARED_RUNS))
    ours, began = time.process_time() - began, time.process_time()
    for state, command in commands:
        game._table.history.state = state
        assert game.do(command)["ok"], command
    theirs = time.process_time() - began
    each = 1e6 / len(commands)
    print(
        f"{name:20}{len(commands) / COMPARED_RUNS:10.0f}{theirs * each:9.0f} µs{ours * each:9.0f} µs{ours / theirs:8.2f}"
    )
    return ours / theirs


def speedup(runs: int) -> float:
    """By the clock, starting the workers included."""
    plan, seconds, answers = plan_of("the-salt-ledger"), [], []
    for cores in (1, 2):
        began, first = time.perf_counter(), 0.0
        for answer in rehearse(plan, runs, cores=cores):
            first = first or time.perf_counter() - began
            last = answer
        seconds.append(time.perf_counter() - began)
        answers.append(last)
        print(f"{runs} runs on {cores}: {seconds[-1]:.1f} s, with a first answer after {first:.1f} s")
    assert answers[0] == answers[1]
    print(f"two cores are {seconds[0] / seconds[1]:.2f} times as fast, target {LEAST_SPEEDUP}")
    return seconds[0] / seconds[1]


if __name__ == "__main__":
    print(f"{'Each command':20}{'in a run':>10}{'Game.do':>12}{'rehearsal':>12}{'ratio':>8}")
    cost = max(cost_ratio(name) for name in bundled_mysteries())
    print(f"worst {cost:.2f}, limit {MOST_COST}\n")
    faster = speedup(int(sys.argv[1]) if sys.argv[1:] else 300)
    sys.exit(0 if cost <= MOST_COST and faster >= LEAST_SPEEDUP else 1)
