"""Runs PDF work in a process of its own, so that no table waits and a crash in PDFium harms nothing.

This is a plain subprocess because `multiprocessing` would run the caller's main script a second time.
"""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import IO, Literal, TypeVar

import msgspec

from coreclue.documents.converted import Cancelled, Progress
from coreclue.model.errors import BadInput
from coreclue.model.value import Value

T = TypeVar("T")

WORKER_FLAG = "--pdf-worker"
# Seconds without word from the worker after which it is taken to have hung.
PATIENCE = 60.0


class Job(Value):
    do: Literal["convert", "contents", "count", "picture"]
    # As `os.fsencode` gives it, since a file's name need not be valid Unicode.
    path: bytes
    pages: str | None = None


class Report(Value):
    """One message from the worker: progress, or the refusal or result that ends the job."""

    progress: tuple[int, int] | None = None
    refusal: str = ""
    result: bytes = b""


def send(stream: IO[bytes], message: Job | Report) -> None:
    content = msgspec.msgpack.encode(message)
    stream.write(len(content).to_bytes(4))
    stream.write(content)
    stream.flush()


def receive(stream: IO[bytes], kind: type[T]) -> T | None:
    """The next message, or None if the other side has gone."""
    try:
        return msgspec.msgpack.decode(stream.read(int.from_bytes(stream.read(4))), type=kind)
    except msgspec.DecodeError:
        return None


def work_if_asked() -> None:
    """Becomes the worker if started as one. A frozen app has no other program to start, so it calls this first."""
    if sys.argv[1:] == [WORKER_FLAG]:
        from coreclue.documents.pdf.worker import main

        main()


def worker_command() -> list[str]:
    if getattr(sys, "frozen", False):
        return [sys.executable, WORKER_FLAG]
    # -P keeps Python files in the GM's folder from being imported.
    return [sys.executable, "-P", "-m", "coreclue.documents.pdf.worker"]


def run(job: Job, kind: type[T], progress: Progress | None = None, cancel: Event | None = None) -> T:
    name = Path(os.fsdecode(job.path)).name
    reports: SimpleQueue[Report | None] = SimpleQueue()
    with subprocess.Popen(
        worker_command(),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    ) as worker:
        listener = Thread(target=_talk, args=(worker, job, reports), daemon=True)
        listener.start()
        try:
            while (report := _next_report(reports, name, cancel)).progress:
                if progress:
                    progress(*report.progress)
        finally:
            worker.kill()
            listener.join()
    if report.refusal:
        raise BadInput(report.refusal)
    return msgspec.msgpack.decode(report.result, type=kind)


def _talk(worker: "subprocess.Popen[bytes]", job: Job, reports: SimpleQueue[Report | None]) -> None:
    assert worker.stdin and worker.stdout
    try:
        send(worker.stdin, job)
        while report := receive(worker.stdout, Report):
            reports.put(report)
    except OSError:
        # Closing now discards the unsent job, which would fail again when the worker is cleaned up.
        with suppress(OSError):
            worker.stdin.close()
    reports.put(None)


def _next_report(reports: SimpleQueue[Report | None], name: str, cancel: Event | None) -> Report:
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        if cancel and cancel.is_set():
            raise Cancelled(f"Reading {name} was cancelled.")
        with suppress(Empty):
            if report := reports.get(timeout=0.05):
                return report
            raise BadInput(f"{name} crashed the PDF reader, and may be damaged. Download it again.")
    raise BadInput(f"Reading {name} got stuck, so it may be damaged. Download it again, or pick other pages.")
