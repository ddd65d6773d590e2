"""Shares the runs among processes, one for each core, so that no table waits on a rehearsal."""

import multiprocessing
import os
import pickle
import signal
from collections.abc import Generator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import lru_cache
from multiprocessing.connection import Connection
from threading import Event, Thread

from coreclue.model.errors import BadInput
from coreclue.rehearsal.plan import Plan
from coreclue.rehearsal.report import Rehearsal, report
from coreclue.rehearsal.run import play_runs
from coreclue.rehearsal.tally import Tally

USUAL_RUNS, MOST_RUNS, FIRST_ANSWER = 300, 3000, 20
_BATCH = 5
# Windows can wait on no more.
_MOST_WORKERS = 61


def check_runs(runs: int) -> None:
    if not 1 <= runs <= MOST_RUNS:
        raise BadInput(
            f"A rehearsal is from 1 to {MOST_RUNS:,} runs, not {runs:,}. {USUAL_RUNS} is enough to be within about 6 in 100."
        )


def rehearse(
    plan: Plan, runs: int = USUAL_RUNS, seed: int = 0, cancel: Event | None = None, cores: int | None = None
) -> Generator[Rehearsal, None, None]:
    """Yields an answer after every 20 runs, and after the last. Setting `cancel`, or closing this, stops the work."""
    check_runs(runs)
    batches = [range(first, min(first + _BATCH, runs)) for first in range(0, runs, _BATCH)]
    # Forking a process that has threads is unsafe, and Windows cannot.
    context = multiprocessing.get_context("spawn")
    listening, lifeline = context.Pipe(duplex=False)
    workers = min(cores or os.cpu_count() or 1, len(batches), _MOST_WORKERS)
    pool = ProcessPoolExecutor(workers, context, _begin_work, (listening,))
    try:
        # With each batch and not at start-up, where a large plan would make each worker wait for the one before.
        packed, tally = pickle.dumps(plan), Tally()
        for batch, future in [(each, pool.submit(_play, packed, seed, each)) for each in batches]:
            if not _is_done(future, cancel or Event()):
                return
            tally.add(future.result())
            if batch.stop % FIRST_ANSWER == 0 or batch.stop == runs:
                yield report(plan, tally)
        pool.shutdown()
    except BrokenProcessPool:
        raise BadInput(
            "The rehearsal was stopped from outside, perhaps for lack of memory. Try again."
        ) from None
    finally:
        lifeline.close()
        pool.shutdown()
        listening.close()


def _is_done(future: Future[Tally], cancel: Event) -> bool:
    """Waits for it. False if cancelled first."""
    while not cancel.is_set():
        if wait([future], timeout=0.1).done:
            return True
    return False


def _begin_work(listening: Connection) -> None:
    """Ends this worker as soon as the other end of the pipe closes, which it does however its owner dies."""

    def end_with_the_pipe() -> None:
        with suppress(EOFError, OSError):
            listening.recv_bytes()
        os._exit(0)

    # Ctrl-C reaches every process of the terminal, and is for the first to deal with.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=end_with_the_pipe, daemon=True).start()


@lru_cache(maxsize=1)
def _unpacked(packed: bytes) -> Plan:
    plan: Plan = pickle.loads(packed)
    return plan


def _play(packed: bytes, seed: int, numbers: range) -> Tally:
    return play_runs(_unpacked(packed), seed, numbers)
