"""Checking, mapping and mending the notes of the case in play."""

import anyio
from litestar import get, post

from coreclue.model.mystery import Edit, SourceFile, with_sources
from coreclue.model.value import Value
from coreclue.mystery.annotate import Reading, readings
from coreclue.mystery.check.report import Report, check
from coreclue.mystery.edit.changes import change_for
from coreclue.mystery.map.diagram import Layout, layout
from coreclue.server.requests import Asked, body, the_gm
from coreclue.server.routes.writing import Edited, change_case_notes
from coreclue.views.base import View
from coreclue.views.story import mapped_mystery, party_sheets


class Source(View):
    files: tuple[SourceFile, ...]
    readings: tuple[Reading, ...]


class MatchRuling(Value):
    old: str
    same: bool


@get("/check")
async def report(request: Asked) -> Report:
    state = (await the_gm(request)).campaign.table.state
    mystery = with_sources(state.mystery, state.sources)
    return await anyio.to_thread.run_sync(check, mystery, state.ruleset, party_sheets(state) or None)


@get("/map")
async def scene_map(request: Asked) -> Layout:
    state = (await the_gm(request)).campaign.table.state
    return await anyio.to_thread.run_sync(layout, mapped_mystery(state))


@get("/source")
async def source(request: Asked) -> Source:
    mystery = (await the_gm(request)).campaign.table.state.mystery
    return Source(mystery.files, await anyio.to_thread.run_sync(readings, mystery))


@post("/edits")
async def accept_suggestion(request: Asked) -> Edited:
    caller = await the_gm(request)
    edit, files = await body(request, Edit), caller.campaign.table.state.mystery.files
    return await change_case_notes(caller, files, [change_for(files, edit)])


@post("/matches")
async def confirm_match(request: Asked) -> None:
    live = (await the_gm(request)).live
    said = await body(request, MatchRuling)
    await live.change(lambda: live.campaign.notes.confirm(live.campaign.table, said.old, said.same))


ROUTES = [report, scene_map, source, accept_suggestion, confirm_match]
