"""Rehearsing the case in play. It works on a copy, in other processes, and only the GM may ask."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from threading import Event

from litestar import post
from litestar.response import Stream

from coreclue.model.errors import BadInput
from coreclue.model.state import State
from coreclue.model.value import Value
from coreclue.rehearsal import workers
from coreclue.rehearsal.plan import avoiding, fight_scenes, from_table
from coreclue.rehearsal.report import Rehearsal
from coreclue.server.requests import Asked, body, the_gm
from coreclue.server.streaming import streamed

# Each rehearsal uses every core, so on a host they take turns.
_QUEUE = ThreadPoolExecutor(1, "rehearsal")


class RehearsalWanted(Value):
    # The ids of the investigators who play.
    party: frozenset[str]
    from_here: bool = False
    more_foes: int = 0
    # The titles of the scenes whose fights are left out.
    avoided: frozenset[str] = frozenset()
    runs: int = workers.USUAL_RUNS
    seed: int = 0


class RehearsalNews(Value):
    """One line of the answer: the result so far, or why there will be no more."""

    result: Rehearsal | None = None
    problem: str = ""


@post("/rehearsal", status_code=200)
async def rehearse(request: Asked) -> Stream:
    """Answers with lines of `RehearsalNews`. Closing the connection cancels the work."""
    state = (await the_gm(request)).campaign.table.state
    wanted = await body(request, RehearsalWanted)
    workers.check_runs(wanted.runs)
    return streamed(partial(_rehearse, state, wanted), lambda job: asyncio.wrap_future(_QUEUE.submit(job)))


def _rehearse(
    state: State, wanted: RehearsalWanted, tell: Callable[[RehearsalNews], None], cancel: Event
) -> None:
    if cancel.is_set():
        return
    try:
        plan = from_table(state, wanted.party, wanted.from_here, wanted.more_foes)
        # Her page lists the last rehearsal's fights, and some may have been played or rewritten since.
        plan = avoiding(plan, wanted.avoided.intersection(fight_scenes(plan)))
        with closing(workers.rehearse(plan, wanted.runs, wanted.seed, cancel)) as answers:
            for answer in answers:
                tell(RehearsalNews(answer))
    except BadInput as problem:
        tell(RehearsalNews(problem=str(problem)))


ROUTES = [rehearse]
