"""Commands that arrive while the disk is busy share its next transaction."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from coreclue.server.commits import HANDFUL, GroupCommit
from coreclue.store.log import StoreFailure


def stored_behind_a_slow_write(items):
    """What the disk was asked to do, and each item's outcome. It is closed with all of them in hand."""
    asked, busy, free = [], threading.Event(), threading.Event()

    def write(batch):
        asked.append(batch)
        busy.set()
        assert free.wait(20)
        if "bad" in batch:
            raise StoreFailure("No room.")
        return [item.upper() for item in batch]

    async def store():
        commits = GroupCommit(write, lambda: asked.append("tidy"))
        waiting = [commits.store(items[0])]
        await asyncio.sleep(0)
        assert busy.wait(20)
        waiting += map(commits.store, items[1:])
        free.set()
        await commits.close()
        assert all(each.done() for each in waiting)
        return [str(each.exception() or each.result()) for each in waiting]

    # The browser tests leave an event loop running in the main thread.
    with ThreadPoolExecutor(1) as thread:
        return asked, thread.submit(asyncio.run, store()).result()


@pytest.mark.parametrize(
    ("items", "outcomes"),
    [
        (["a", "b", "c"], ["A", "B", "C"]),
        (["bad", "b", "c"], ["No room.", "B", "C"]),
        (["a", "b", "bad"], ["A", "No room.", "No room."]),
    ],
)
def test_those_that_wait_go_together_and_share_only_their_own_failure_and_no_tidying_delays_them(
    items, outcomes
):
    asked, answered = stored_behind_a_slow_write(items)
    assert (asked[:2], answered) == ([items[:1], items[1:]], outcomes)


def test_what_is_stored_is_finished_before_a_newcomer_begins():
    order, written = [], threading.Event()

    async def play():
        commits = GroupCommit(list, written.set)

        async def first():
            await commits.store("a")
            order.append("finished")

        under_way = asyncio.create_task(first())
        for _ in range(2):
            await asyncio.sleep(0)
        # The loop is held up until the write has ended.
        assert written.wait(20)
        await commits.give_way()
        order.append("begun")
        await under_way
        await commits.close()

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, play()).result()
    assert order == ["finished", "begun"]


def test_a_handful_goes_to_the_disk_before_the_loop_has_ended_its_turn():
    asked, busy = [], threading.Event()

    def write(batch):
        asked.append(batch)
        busy.set()
        return batch

    async def play():
        commits = GroupCommit(write, lambda: None)
        waiting = list(map(commits.store, range(HANDFUL + 2)))
        assert busy.wait(20)
        stored = await asyncio.gather(*waiting)
        await commits.close()
        return stored

    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(asyncio.run, play()).result() == list(range(HANDFUL + 2))
    assert asked == [list(range(HANDFUL)), [HANDFUL, HANDFUL + 1]]


def test_callers_keep_in_step_from_the_start_of_a_rush_until_one_comes_alone():
    async def play():
        commits, orders = GroupCommit(list, lambda: None), []

        async def two_steps(name):
            orders[-1] += name
            await commits.keep_in_step()
            orders[-1] += name

        for count in (2, HANDFUL, 2, 1):
            await asyncio.gather(*map(commits.store, range(count)))
            orders.append("")
            await asyncio.gather(two_steps("a"), two_steps("b"))
        await commits.close()
        return orders

    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(asyncio.run, play()).result() == ["aabb", "abab", "abab", "aabb"]
