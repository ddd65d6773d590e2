"""The danger of a fight. It rests on foes' secret numbers, so only the GM may ask."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated

import msgspec
from litestar import post

from coreclue.model.character import Sheet
from coreclue.model.commands import decode
from coreclue.model.commands.fights import StartFight
from coreclue.model.errors import BadInput, Refusal
from coreclue.model.state import State
from coreclue.model.value import Value
from coreclue.odds.fights.danger import Danger, danger
from coreclue.odds.fights.values import MOST_A_SIDE
from coreclue.server.requests import Asked, body, command_in, the_gm
from coreclue.views.base import View
from coreclue.views.chances import Chances, Weighed, chances

# A thread of its own: questions queue behind each other, and never take one that a command needs.
_WORKER = ThreadPoolExecutor(1, "odds")


class Matchup(Value):
    """By id: stat blocks with how many of each, foes in play, and the investigators (by default, all)."""

    written: dict[str, Annotated[int, msgspec.Meta(ge=0, le=MOST_A_SIDE)]] = {}
    cast: frozenset[str] = frozenset()
    party: frozenset[str] | None = None
    # As in `start_fight`.
    surprised: tuple[str, ...] = ()
    first: str | None = None
    ability: str | None = None


class DangerView(View):
    danger: Danger | None
    # Why there is none, when that is worth saying.
    problem: str


@post("/danger", status_code=200)
async def weigh(request: Asked) -> DangerView:
    state = (await the_gm(request)).campaign.table.state
    matchup = await body(request, Matchup)
    return await asyncio.wrap_future(_WORKER.submit(_weigh, state, matchup))


def _weigh(state: State, matchup: Matchup) -> DangerView:
    """An id that has gone since the screen asked is passed over: it will ask again."""
    party = [c for c in state.party if matchup.party is None or c.id in matchup.party]
    foes: list[Sheet] = [c for c in state.characters.values() if c.foe and c.id in matchup.cast]
    for block in state.mystery.foes:
        foes += [block.sheet] * matchup.written.get(block.id, 0)
    opening = StartFight(surprised=matchup.surprised, first=matchup.first, ability=matchup.ability)
    try:
        return DangerView(danger(state, party, foes, opening), "")
    except BadInput as problem:
        return DangerView(None, str(problem))


@post("/chances", status_code=200)
async def weigh_roll(request: Asked) -> Chances:
    state = (await the_gm(request)).campaign.table.state
    command = decode(await command_in(request))
    if not isinstance(command, Weighed):
        raise Refusal("malformed", "Only a QuickShock fight, a Challenge or a chase has chances to work out.")
    return await asyncio.wrap_future(_WORKER.submit(chances, state, command))


ROUTES = [weigh, weigh_roll]
