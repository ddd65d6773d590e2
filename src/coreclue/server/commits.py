"""Group commit: whatever arrives while the disk is busy goes into the next transaction together."""

import asyncio
import threading
from collections.abc import Callable, Sequence
from queue import SimpleQueue
from typing import Generic, TypeVar

T = TypeVar("T")
R = TypeVar("R")


class GroupCommit(Generic[T, R]):
    """Its thread takes the next batch by itself, so the disk works while the event loop does."""

    def __init__(self, write: Callable[[Sequence[T]], Sequence[R]], tidy: Callable[[], None]) -> None:
        """`write` stores them all durably, and gives a result for each. `tidy` follows if no more are waiting."""
        self._write, self._tidy = write, tidy
        # None is the end.
        self._waiting: SimpleQueue[tuple[T, asyncio.Future[R]] | None] = SimpleQueue()
        self._thread: threading.Thread | None = None

    def store(self, item: T) -> asyncio.Future[R]:
        loop = asyncio.get_running_loop()
        if self._thread is None:
            self._thread = threading.Thread(target=self._drain, args=[loop], name="commit", daemon=True)
            self._thread.start()
        stored: asyncio.Future[R] = loop.create_future()
        self._waiting.put((item, stored))
        return stored

    def _drain(self, loop: asyncio.AbstractEventLoop) -> None:
        taken: list[tuple[T, asyncio.Future[R]] | None] = []
        while None not in taken:
            taken = [self._waiting.get()]
            taken += [self._waiting.get() for _ in range(self._waiting.qsize())]
            if batch := [each for each in taken if each]:
                try:
                    outcome: Sequence[R] | Exception = self._write([item for item, _ in batch])
                except Exception as failure:
                    outcome = failure
                loop.call_soon_threadsafe(_settle, [stored for _, stored in batch], outcome)
                if self._waiting.empty():
                    self._tidy()

    async def close(self) -> None:
        if self._thread:
            self._waiting.put(None)
            await asyncio.to_thread(self._thread.join)
            self._thread = None


def _settle(futures: list[asyncio.Future[R]], outcome: Sequence[R] | Exception) -> None:
    for place, stored in enumerate(futures):
        if stored.cancelled():
            continue
        if isinstance(outcome, Exception):
            stored.set_exception(outcome)
        else:
            stored.set_result(outcome[place])
