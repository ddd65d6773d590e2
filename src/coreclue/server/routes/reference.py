"""What a screen looks up now and then: older log lines, past boards, and the palette's forms."""

from typing import Annotated

import anyio
from litestar import get, post
from litestar.params import Parameter

from coreclue.model.commands import decode
from coreclue.model.commands.made_up import WriteCard
from coreclue.model.errors import Refusal
from coreclue.server.requests import Asked, command_in, seated, the_gm
from coreclue.store.log import Line
from coreclue.views.corkboard import PastBoardView, past_board_view
from coreclue.views.deck import CardPreview, DeckView, card_preview, deck_view
from coreclue.views.forms import FormView, forms
from coreclue.views.viewers import viewer_at


@get("/log")
async def older_lines(request: Asked, skip: Annotated[int, Parameter(ge=0, le=10_000_000)] = 0) -> list[Line]:
    caller = await seated(request)
    return await caller.live.read(lambda: caller.campaign.table.older_lines(caller.seat, skip))


@get("/boards")
async def past_board(
    request: Asked, case: Annotated[int, Parameter(ge=1, le=10_000_000)] = 1
) -> PastBoardView:
    caller = await seated(request)
    state, viewer = caller.campaign.table.state, viewer_at(caller.seat)
    return await anyio.to_thread.run_sync(past_board_view, state, viewer, case)


@get("/forms")
async def command_forms(request: Asked) -> list[FormView]:
    return forms((await the_gm(request)).campaign.table.state.ruleset)


@get("/deck")
async def deck(request: Asked) -> DeckView:
    return await anyio.to_thread.run_sync(deck_view, (await the_gm(request)).campaign.table.state)


@post("/card-preview", status_code=200)
async def preview_card(request: Asked) -> CardPreview:
    state = (await the_gm(request)).campaign.table.state
    command = decode(await command_in(request))
    if not isinstance(command, WriteCard):
        raise Refusal("malformed", "Only a card that is being written has a preview.")
    return await anyio.to_thread.run_sync(card_preview, state, command)


ROUTES = [preview_card, older_lines, past_board, command_forms, deck]
