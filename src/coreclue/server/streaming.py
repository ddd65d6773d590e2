"""Answers a request with lines of JSON, each sent as soon as a job in another thread has it."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from threading import Event

import anyio
import msgspec
from litestar.response import Stream

Tell = Callable[[msgspec.Struct], None]


def streamed(
    work: Callable[[Tell, Event], None],
    in_thread: Callable[[Callable[[], None]], Awaitable[None]] = anyio.to_thread.run_sync,
) -> Stream:
    """`work` is given a function that sends a line, and an event that is set when the connection closes."""
    cancel, loop = Event(), asyncio.get_running_loop()
    news: asyncio.Queue[msgspec.Struct | None] = asyncio.Queue()

    def tell(line: msgspec.Struct) -> None:
        if not cancel.is_set():
            loop.call_soon_threadsafe(news.put_nowait, line)

    async def lines() -> AsyncIterator[bytes]:
        job = asyncio.ensure_future(in_thread(lambda: work(tell, cancel)))
        job.add_done_callback(lambda _: news.put_nowait(None))
        try:
            while (line := await news.get()) is not None:
                yield msgspec.json.encode(line) + b"\n"
            await job
        finally:
            cancel.set()

    # The header stops nginx from holding the lines back.
    return Stream(lines(), media_type="application/x-ndjson", headers={"X-Accel-Buffering": "no"})
