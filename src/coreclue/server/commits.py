"""Group commit: whatever arrives while the disk is busy goes into the next transaction together."""

import asyncio
import threading
from collections import deque
from collections.abc import Callable, Sequence
from queue import SimpleQueue
from typing import Generic, TypeVar

T = TypeVar("T")
R = TypeVar("R")

_TURNS_GIVEN = 3
# This many items are worth a transaction. So many in one turn of the loop begin a rush, and a lone one ends it.
HANDFUL = 16


class GroupCommit(Generic[T, R]):
    """Its thread takes the next batch by itself, so the disk works while the event loop does."""

    def __init__(self, write: Callable[[Sequence[T]], Sequence[R]], tidy: Callable[[], None]) -> None:
        """`write` stores them all durably, and gives a result for each. `tidy` follows if no more are waiting."""
        self._write, self._tidy = write, tidy
        # Waking the thread costs the loop time, so one turn's items go to it together.
        self._gathered: list[tuple[T, asyncio.Future[R]]] = []
        # None is the end.
        self._waiting: SimpleQueue[list[tuple[T, asyncio.Future[R]]] | None] = SimpleQueue()
        self._in_this_turn, self._rush = 0, False
        self._thread: threading.Thread | None = None
        self._written: deque[tuple[list[asyncio.Future[R]], Sequence[R] | Exception]] = deque()
        # Batches that are settled, but whose callers have yet to run.
        self._waking = 0

    async def give_way(self) -> None:
        """Lets those whose items are stored finish before more is begun, which shortens the longest waits."""
        if self._rush:
            await self.keep_in_step()
            return
        for _ in range(_TURNS_GIVEN):
            self._settle()
            if not self._waking:
                return
            await asyncio.sleep(0)

    async def keep_in_step(self) -> None:
        """In a rush, every caller takes one step before any takes the next: code just run is quicker to run."""
        if self._rush:
            await asyncio.sleep(0)

    def store(self, item: T) -> asyncio.Future[R]:
        loop = asyncio.get_running_loop()
        if self._thread is None:
            self._thread = threading.Thread(target=self._drain, args=[loop], name="commit", daemon=True)
            self._thread.start()
        stored: asyncio.Future[R] = loop.create_future()
        if not self._in_this_turn:
            loop.call_soon(self._end_turn)
        self._in_this_turn += 1
        self._gathered.append((item, stored))
        if len(self._gathered) >= HANDFUL:
            self._hand_over()
        return stored

    def _end_turn(self) -> None:
        self._rush = self._in_this_turn >= (2 if self._rush else HANDFUL)
        self._in_this_turn = 0
        self._hand_over()

    def _hand_over(self) -> None:
        if self._gathered:
            self._waiting.put(self._gathered)
            self._gathered = []

    def _drain(self, loop: asyncio.AbstractEventLoop) -> None:
        taken: list[list[tuple[T, asyncio.Future[R]]] | None] = []
        while None not in taken:
            taken = [self._waiting.get()]
            taken += [self._waiting.get() for _ in range(self._waiting.qsize())]
            if batch := [each for some in taken for each in some or ()]:
                try:
                    outcome: Sequence[R] | Exception = self._write([item for item, _ in batch])
                except Exception as failure:
                    outcome = failure
                self._written.append(([stored for _, stored in batch], outcome))
                loop.call_soon_threadsafe(self._settle)
                if self._waiting.empty():
                    self._tidy()

    async def close(self) -> None:
        if self._thread:
            self._hand_over()
            self._waiting.put(None)
            await asyncio.to_thread(self._thread.join)
            self._thread = None

    def _settle(self) -> None:
        while self._written:
            futures, outcome = self._written.popleft()
            for place, stored in enumerate(futures):
                if stored.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    stored.set_exception(outcome)
                else:
                    stored.set_result(outcome[place])
            self._waking += 1
            asyncio.get_running_loop().call_soon(self._woken)

    def _woken(self) -> None:
        self._waking -= 1
