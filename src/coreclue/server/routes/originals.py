"""Merging what she has changed in her own file into the copy that took its place. The screen does the merge."""

from pathlib import Path

import anyio
from litestar import post

from coreclue.campaigns import originals
from coreclue.campaigns.notes_text import pictures_in, read_notes, texts_in
from coreclue.model.errors import BadInput
from coreclue.model.value import Value
from coreclue.server.requests import Asked, body, the_gm
from coreclue.server.routes.writing import NotesWanted, notes_at
from coreclue.table import limits
from coreclue.views.base import View


class OriginalNews(View):
    stamp: str
    # Each file's text as the copy last took it in, and as it is now.
    before: dict[str, str]
    now: dict[str, str]


class OriginalTaken(Value):
    notes: str
    # Left out, she is not asked about that file again.
    stamp: str = ""
    texts: dict[str, str] = {}


@post("/writing/original", status_code=200)
async def read_original(request: Asked) -> OriginalNews:
    """It also gives the copy any pictures that the original has gained."""
    caller, wanted = await the_gm(request), await body(request, NotesWanted)
    notes = await notes_at(caller, wanted.notes)

    def read() -> OriginalNews:
        if not notes.record.original:
            raise BadInput("These notes are not a copy of a file on this computer.")
        stamp = originals.stamp_of(path := Path(notes.record.original))
        texts = texts_in(files := read_notes(path))
        for name, content in pictures_in(path, files, texts).items():
            notes.add_picture(name, content)
        with notes.mysteries.database.reading() as connection:
            return OriginalNews(stamp, originals.last_taken_in(connection, notes.record), texts)

    return await anyio.to_thread.run_sync(read)


@post("/writing/original/taken", request_max_body_size=limits.UPLOAD)
async def take_original(request: Asked) -> None:
    caller, taken = await the_gm(request), await body(request, OriginalTaken)
    notes = await notes_at(caller, taken.notes)
    if notes.record.original:
        await anyio.to_thread.run_sync(
            notes.mysteries.update,
            notes.record.id,
            lambda record, connection: originals.taken_in(connection, record, taken.stamp, taken.texts),
        )
    await caller.live.reload_notes(asked=True)


ROUTES = [read_original, take_original]
