"""Rehearsals in worker processes: from the command line, and behind the table's route."""

import json
import multiprocessing
import subprocess
import sys
from threading import Event

import httpx
import msgspec
import pytest

from coreclue import BadInput
from coreclue.content.mysteries import bundled_mysteries
from coreclue.mystery.load import load_mystery, rules_for
from coreclue.rehearsal.plan import from_notes
from coreclue.rehearsal.report import report
from coreclue.rehearsal.run import play_runs
from coreclue.rehearsal.workers import rehearse
from tests.hosting import coreclue

CASE = bundled_mysteries()["the-late-edition"]
RULES = rules_for(CASE, None)
PLAN = from_notes(RULES, load_mystery(CASE, RULES).mystery)


def test_the_command_gives_what_one_process_does_with_the_same_seed():
    printed = json.loads(coreclue("rehearse", str(CASE), "--runs", "23", "--seed", "7", "--json").stdout)
    assert printed == json.loads(msgspec.json.encode(report(PLAN, play_runs(PLAN, 7, range(23)))))
    assert printed["runs"] == 23 and {"finished", "someone_down"} < printed.keys()


def test_too_many_runs_are_refused():
    with pytest.raises(BadInput, match="from 1 to 3,000 runs"):
        next(rehearse(PLAN, 1_000_000))


def test_the_first_answer_comes_after_20_runs_and_cancelling_ends_the_workers():
    before, cancel = set(multiprocessing.active_children()), Event()
    answers = rehearse(PLAN, 3000, cancel=cancel, cores=1)
    assert next(answers).runs == 20
    assert set(multiprocessing.active_children()) - before
    cancel.set()
    assert list(answers) == []
    assert set(multiprocessing.active_children()) <= before


def test_workers_end_when_their_owner_dies_without_a_word():
    script = f"""
import os
from pathlib import Path
from coreclue.mystery.load import load_mystery, rules_for
from coreclue.rehearsal.plan import from_notes
from coreclue.rehearsal.workers import rehearse
path = Path({str(CASE)!r})
rules = rules_for(path, None)
answers = rehearse(from_notes(rules, load_mystery(path, rules).mystery), 3000, cores=1)
print(next(answers).runs, flush=True)
os._exit(0)
"""
    # The workers share its output, so that ends only once the last of them has.
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60).stdout.strip()
        == b"20"
    )


def test_only_the_gm_may_rehearse_and_the_game_is_untouched(host):
    host.start(CASE)
    before = host.view()
    wanted = {"party": [before["party"][0]["id"]], "runs": 25}
    lines = [json.loads(line) for line in host.ask("/screen/rehearsal", wanted).iter_lines()]
    assert [line["result"]["runs"] for line in lines] == [20, 25]
    assert host.view() == before
    assert "at least one investigator" in host.ask("/screen/rehearsal", {"party": []}).json()["problem"]
    assert host.ask("/screen/rehearsal", wanted | {"runs": 0}).status_code == httpx.codes.BAD_REQUEST
    assert host.ask("/screen/rehearsal", wanted, host.sit("Nora Quade")).status_code == httpx.codes.FORBIDDEN
