"""The GM's own ruleset files: listing, keeping and removing them."""

import anyio
from litestar import get, post

from coreclue.campaigns.own_rulesets import OwnRulesets
from coreclue.model.value import Value
from coreclue.server.requests import Asked, body, the_gm
from coreclue.table import limits


class RulesetFile(Value):
    name: str
    content: bytes


class RulesetName(Value):
    name: str


async def _hers(request: Asked) -> OwnRulesets:
    caller = await the_gm(request)
    return OwnRulesets(caller.open_tables.library, caller.campaign.id)


@get("/rulesets")
async def own_rulesets(request: Asked) -> list[str]:
    return await anyio.to_thread.run_sync((await _hers(request)).names)


@post("/rulesets", request_max_body_size=limits.UPLOAD)
async def keep_ruleset(request: Asked) -> RulesetName:
    hers, file = await _hers(request), await body(request, RulesetFile)
    return RulesetName(await anyio.to_thread.run_sync(hers.keep, file.name, file.content))


@post("/rulesets/remove")
async def remove_ruleset(request: Asked) -> None:
    hers, wanted = await _hers(request), await body(request, RulesetName)
    await anyio.to_thread.run_sync(hers.remove, wanted.name)


ROUTES = [own_rulesets, keep_ruleset, remove_ruleset]
