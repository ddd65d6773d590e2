"""Reading and changing the text in the editor, and correcting the notes in mid-play.

The editor's routes keep nothing: each request brings the text with it.
"""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, NamedTuple

import anyio
from litestar import get, post
from litestar.params import FromQuery
from msgspec import Meta

from coreclue.campaigns.own_rulesets import OwnRulesets
from coreclue.content.rulesets import bundled_rulesets, load_ruleset
from coreclue.model.character import Sheet
from coreclue.model.errors import BadInput
from coreclue.model.mystery import SourceFile, with_sources
from coreclue.model.ruleset import Ruleset
from coreclue.model.value import Value
from coreclue.mystery.edit.asking import AnyAsking
from coreclue.mystery.edit.changes import Change
from coreclue.mystery.edit.skeleton import Skeleton, written_skeleton
from coreclue.mystery.game_named import declared_in, own_declared_in, suggested_by
from coreclue.mystery.load import parse_mystery
from coreclue.server.requests import Asked, Caller, body, the_gm
from coreclue.server.routes.writing import Edited, change_case_notes
from coreclue.table import limits
from coreclue.views.base import View
from coreclue.views.editor import GameTerms, NotesReading, game_terms, notes_reading
from coreclue.views.story import party_sheets


class NotesDraft(Value):
    files: Annotated[tuple[SourceFile, ...], Meta(min_length=1)]
    # They are the running case's, and so are read by its rules whatever they say.
    running: bool


class DraftAsking(Value):
    draft: NotesDraft
    asking: AnyAsking


class Correction(Value):
    # The notes that her screen was showing, as `RoomView.notes_version` names them.
    version: str
    asking: AnyAsking


class WrittenSkeleton(View):
    title: str
    text: str


class _Game(NamedTuple):
    # A bundled ruleset's name or one of hers, or nothing for the campaign's own.
    name: str
    ruleset: Ruleset
    party: Sequence[Sheet]


def _hers(caller: Caller) -> OwnRulesets:
    return OwnRulesets(caller.open_tables.library, caller.campaign.id)


def _game(caller: Caller, name: str) -> _Game:
    """The campaign's party counts only in the campaign's game."""
    state = caller.campaign.table.state
    if name in ("", state.ruleset.name):
        return _Game("", state.ruleset, party_sheets(state))
    if ruleset := load_ruleset(name) if name in bundled_rulesets() else _hers(caller).load(name):
        return _Game(name, ruleset, ())
    raise BadInput("Those rules are not on your list. Choose others.")


def _game_of(caller: Caller, draft: NotesDraft) -> _Game:
    if draft.running:
        return _game(caller, "")
    texts = [file.text for file in draft.files]
    named = own_declared_in(texts, _hers(caller).names()) or declared_in(texts)
    return _game(caller, named or suggested_by("\n".join(texts)) or "")


@post("/editor/reading", status_code=200, request_max_body_size=limits.UPLOAD)
async def read_draft(request: Asked) -> NotesReading:
    caller = await the_gm(request)
    state = caller.campaign.table.state
    draft = await body(request, NotesDraft)

    def read() -> NotesReading:
        name, ruleset, party = _game_of(caller, draft)
        mystery = with_sources(parse_mystery(draft.files, ruleset), () if name else state.sources)
        return notes_reading(mystery, ruleset, party, name)

    return await anyio.to_thread.run_sync(read)


@post("/editor/changes", status_code=200, request_max_body_size=limits.UPLOAD)
async def change_draft(request: Asked) -> list[Change]:
    caller, asked = await the_gm(request), await body(request, DraftAsking)

    def work_out() -> list[Change]:
        read = partial(parse_mystery, ruleset=_game_of(caller, asked.draft).ruleset)
        return asked.asking.changes(read(asked.draft.files), read)

    return await anyio.to_thread.run_sync(work_out)


@post("/editor/correction", status_code=200)
async def correct_notes(request: Asked) -> Edited:
    caller, asked = await the_gm(request), await body(request, Correction)
    state = caller.campaign.table.state
    if asked.version != state.notes.digest or not state.mystery.files:
        raise BadInput("Your notes have just changed. Look at them again, and then say what you mean.")
    read = partial(parse_mystery, ruleset=state.ruleset)
    changes = await anyio.to_thread.run_sync(asked.asking.changes, state.mystery, read)
    return await change_case_notes(caller, state.mystery.files, changes)


@post("/editor/skeleton", status_code=200)
async def write_skeleton(request: Asked) -> WrittenSkeleton:
    caller, plan = await the_gm(request), await body(request, Skeleton)

    def write() -> WrittenSkeleton:
        ruleset = _game(caller, plan.ruleset).ruleset
        on_her_list = ruleset.name in (*bundled_rulesets(), *_hers(caller).names())
        name = plan.ruleset or (ruleset.name if on_her_list else "")
        return WrittenSkeleton(*written_skeleton(plan.but(ruleset=name), ruleset))

    return await anyio.to_thread.run_sync(write)


@get("/editor/terms")
async def terms(request: Asked, ruleset: FromQuery[str] = "") -> GameTerms:
    caller = await the_gm(request)
    return await anyio.to_thread.run_sync(lambda: game_terms(*_game(caller, ruleset)[1:]))


ROUTES = [read_draft, change_draft, correct_notes, write_skeleton, terms]
