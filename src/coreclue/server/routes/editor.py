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

from coreclue.content.rulesets import bundled_rulesets, load_ruleset
from coreclue.model.character import Sheet
from coreclue.model.errors import BadInput
from coreclue.model.mystery import SourceFile, with_sources
from coreclue.model.ruleset import Ruleset
from coreclue.model.state import State
from coreclue.model.value import Value
from coreclue.mystery.edit.asking import AnyAsking
from coreclue.mystery.edit.changes import Change
from coreclue.mystery.edit.skeleton import Skeleton, written_skeleton
from coreclue.mystery.game_named import declared_in, suggested_by
from coreclue.mystery.load import parse_mystery
from coreclue.server.requests import Asked, body, the_gm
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
    # The bundled ruleset's name, or nothing for the campaign's own.
    name: str
    ruleset: Ruleset
    party: Sequence[Sheet]


def _game(state: State, name: str) -> _Game:
    """The campaign's party counts only in the campaign's game."""
    if name in ("", state.ruleset.name):
        return _Game("", state.ruleset, party_sheets(state))
    if name not in bundled_rulesets():
        raise BadInput("Choose one of the games that come with Coreclue.")
    return _Game(name, load_ruleset(name), ())


def _game_of(state: State, draft: NotesDraft) -> _Game:
    texts = [file.text for file in draft.files]
    return _game(state, "" if draft.running else declared_in(texts) or suggested_by("\n".join(texts)) or "")


@post("/editor/reading", status_code=200, request_max_body_size=limits.UPLOAD)
async def read_draft(request: Asked) -> NotesReading:
    state = (await the_gm(request)).campaign.table.state
    draft = await body(request, NotesDraft)

    def read() -> NotesReading:
        name, ruleset, party = _game_of(state, draft)
        mystery = with_sources(parse_mystery(draft.files, ruleset), () if name else state.sources)
        return notes_reading(mystery, ruleset, party, name)

    return await anyio.to_thread.run_sync(read)


@post("/editor/changes", status_code=200, request_max_body_size=limits.UPLOAD)
async def change_draft(request: Asked) -> list[Change]:
    state = (await the_gm(request)).campaign.table.state
    asked = await body(request, DraftAsking)

    def work_out() -> list[Change]:
        read = partial(parse_mystery, ruleset=_game_of(state, asked.draft).ruleset)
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
    state = (await the_gm(request)).campaign.table.state
    plan = await body(request, Skeleton)
    written = await anyio.to_thread.run_sync(
        lambda: written_skeleton(plan, _game(state, plan.ruleset).ruleset)
    )
    return WrittenSkeleton(*written)


@get("/editor/terms")
async def terms(request: Asked, ruleset: FromQuery[str] = "") -> GameTerms:
    state = (await the_gm(request)).campaign.table.state
    return await anyio.to_thread.run_sync(lambda: game_terms(*_game(state, ruleset)[1:]))


ROUTES = [read_draft, change_draft, correct_notes, write_skeleton, terms]
