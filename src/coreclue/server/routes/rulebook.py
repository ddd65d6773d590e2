"""The rules look-up."""

from typing import Annotated

import anyio
from litestar import get
from litestar.params import Parameter

from coreclue.server.requests import Asked, seated
from coreclue.views.rulebook.entries import RuleSection, RuleView, contents, linked_rules, search_rules
from coreclue.views.viewers import viewer_at

Words = Annotated[str, Parameter(max_length=300)]


@get("/rules")
async def rules(request: Asked, words: Words = "", id: Words = "") -> list[RuleView]:
    caller = await seated(request)
    state, viewer = caller.campaign.table.state, viewer_at(caller.seat)
    return await anyio.to_thread.run_sync(linked_rules if id else search_rules, state, viewer, id or words)


@get("/rules/contents")
async def rule_contents(request: Asked) -> list[RuleSection]:
    caller = await seated(request)
    return await anyio.to_thread.run_sync(contents, caller.campaign.table.state, viewer_at(caller.seat))


ROUTES = [rules, rule_contents]
