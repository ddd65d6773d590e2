"""Making an investigator, with the join link or the GM's."""

from typing import TypedDict

from litestar import get, post

from coreclue.model.attempt import GM
from coreclue.model.errors import Refusal
from coreclue.server.requests import Asked, body, invited
from coreclue.views.builder import BuilderView, Draft, DraftView, as_command, builder_view, draft_view


class Built(TypedDict):
    character: str


@get("/builder")
async def builder(request: Asked) -> BuilderView:
    return builder_view((await invited(request)).campaign.table.state)


@post("/builder/draft", status_code=200)
async def weigh_draft(request: Asked) -> DraftView:
    table = (await invited(request)).campaign.table
    return draft_view(table.state, await body(request, Draft))


@post("/builder", status_code=200)
async def finish_draft(request: Asked) -> Built:
    """The reply was the GM's, so only the name is passed on; `/seats` then seats the phone."""
    live = (await invited(request)).live
    table = live.campaign.table
    command = as_command(table.state, await body(request, Draft))

    def add() -> str:
        reply = table.do(GM, command)
        if not reply["ok"]:
            raise Refusal(reply["error"], reply["message"])
        return table.state.party[-1].name

    return {"character": await live.change(add)}


ROUTES = [builder, weigh_draft, finish_draft]
