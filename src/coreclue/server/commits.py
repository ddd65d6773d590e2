"""Group commit: whatever arrives while the disk is busy goes into the next transaction together."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

T = TypeVar("T")
R = TypeVar("R")


class GroupCommit(Generic[T, R]):
    def __init__(self, write: Callable[[Sequence[T]], Sequence[R]]) -> None:
        """`write` stores them all durably, and gives a result for each."""
        self._write = write
        self._waiting: list[tuple[T, asyncio.Future[R]]] = []
        self._draining: asyncio.Task[None] | None = None
        self._thread = ThreadPoolExecutor(1, "commit")

    def store(self, item: T) -> asyncio.Future[R]:
        stored: asyncio.Future[R] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, stored))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return stored

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch, self._waiting = self._waiting, []
            writing = loop.run_in_executor(self._thread, self._write, [item for item, _ in batch])
            await asyncio.wait([writing])
            for place, (_, stored) in enumerate(batch):
                if stored.cancelled():
                    continue
                if failure := writing.exception():
                    stored.set_exception(failure)
                else:
                    stored.set_result(writing.result()[place])

    async def close(self) -> None:
        if self._draining:
            await self._draining
        self._thread.shutdown()
