"""Making an investigator, with the join link or the GM's; or, with a seat's key, weighing changes to one's own."""

from typing import TypedDict

from litestar import get, post

from coreclue.campaigns import drafts
from coreclue.model.character import Character
from coreclue.server.requests import Asked, Caller, body, invited, invited_or_seated
from coreclue.views.builder import BuilderView, Draft, DraftView, builder_view, draft_view, suggested


class Built(TypedDict):
    character: str


def _played_by(caller: Caller) -> Character | None:
    return caller.campaign.table.state.characters.get(caller.seat)


@get("/builder")
async def builder(request: Asked) -> BuilderView:
    caller = await invited_or_seated(request)
    return builder_view(caller.campaign.table.state, _played_by(caller))


@post("/builder/draft", status_code=200)
async def weigh_draft(request: Asked) -> DraftView:
    """Also saves a newcomer's draft for the others to count. An open builder asks again and again."""
    caller = await invited_or_seated(request)
    draft, campaign, me = await body(request, Draft), caller.campaign, _played_by(caller)
    if not me and drafts.is_news(campaign, draft):
        await caller.live.change(lambda: drafts.save(campaign, draft))
    return draft_view(campaign.table.state, campaign.seats.taken, campaign.table.now, draft, me)


@post("/builder/suggest", status_code=200)
async def suggest_draft(request: Asked) -> Draft:
    caller = await invited_or_seated(request)
    draft, campaign = await body(request, Draft), caller.campaign
    if me := _played_by(caller):
        table = campaign.table
        return await caller.live.read(
            lambda: suggested(table.state, campaign.seats.taken, table.now, draft, me)
        )
    return await caller.live.change(lambda: drafts.suggest(campaign, draft))


@post("/builder", status_code=200)
async def finish_draft(request: Asked) -> Built:
    """The reply was the GM's, so only the name is passed on; the phone then takes the seat."""
    caller = await invited(request)
    draft = await body(request, Draft)
    return {"character": await caller.live.change(lambda: drafts.finish(caller.campaign, draft))}


ROUTES = [builder, weigh_draft, suggest_draft, finish_draft]
