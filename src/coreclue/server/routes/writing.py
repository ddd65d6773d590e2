"""Opening and saving notes from a screen.

An address is "case", for the notes of the case in play, or the id of one of her mysteries.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

import anyio
from litestar import Response, get, post

from coreclue.campaigns import notes_text, versions
from coreclue.campaigns.mysteries import Version
from coreclue.campaigns.notes_files import NotesFiles, Stale, needs_copy
from coreclue.campaigns.notes_text import NotesFile, texts_in
from coreclue.campaigns.versions import TYPED, version_of
from coreclue.documents.photos import cleaned
from coreclue.documents.pictures import file_name
from coreclue.model.errors import BadInput, Refusal
from coreclue.model.mystery import SourceFile
from coreclue.model.value import Value
from coreclue.mystery.edit.changes import Change, changed
from coreclue.mystery.images import image_type
from coreclue.mystery.load import picture_at
from coreclue.server.requests import Asked, Caller, body, the_gm
from coreclue.table import limits
from coreclue.views.base import View

T = TypeVar("T")
CASE = "case"


class FileText(View):
    name: str
    text: str


class OpenedNotes(View):
    # The mystery's id, which stays its address when another case is loaded.
    id: str
    title: str
    version: str
    # Changes whenever the files do, so that a screen can ask cheaply.
    stamp: str
    files: list[FileText]
    # The name of her own file, or "" where Coreclue keeps the notes.
    saved_to: str
    # What she should be told once: that she is editing a copy.
    notice: str


class NotesWanted(Value):
    notes: str = CASE
    # The stamp that the screen has. If it is still the notes' own, they are not sent.
    unless: str = ""


class NotesNews(View):
    notes: OpenedNotes | None


class NotesSave(Value):
    notes: str
    version: str
    files: dict[str, str]
    # It holds what was merged from elsewhere, so the version before it is kept.
    merged: bool = False


class NotesSaved(View):
    # False if the notes were no longer at that version. Either way, `notes` is what they now hold.
    saved: bool
    notes: OpenedNotes


class VersionWanted(Value):
    notes: str
    version: str


class NewPicture(Value):
    notes: str
    content: bytes


class PictureName(View):
    name: str


class NewNotes(Value):
    text: str


class Edited(View):
    said: str
    # The version that takes it back.
    undo: VersionWanted


async def notes_at(caller: Caller, address: str) -> NotesFiles:
    campaign = caller.campaign
    if address == CASE:
        return await caller.live.read(lambda: campaign.notes.files(campaign.table))
    return NotesFiles(campaign.mysteries, await anyio.to_thread.run_sync(campaign.mysteries.get, address))


async def _changing(caller: Caller, address: str, change: Callable[[NotesFiles], T]) -> T:
    """Changes notes without the table's lock, then lets its screens know that there is something to read."""
    result = await anyio.to_thread.run_sync(change, await notes_at(caller, address))
    await caller.live.change(lambda: caller.campaign.notes.reload())
    return result


def _notice(notes: NotesFiles, files: Sequence[NotesFile]) -> str:
    uneditable = (file.path.name for file in files if notes.is_her_own and needs_copy(file))
    if original := Path(notes.record.original).name or next(uneditable, ""):
        return (
            f"Coreclue cannot change {original} itself, and leaves it as it is. Your changes go into a copy"
            " in Markdown, which the table follows from then on. You can download it."
        )
    if notes.is_her_own or notes.record.begun_here:
        return ""
    return (
        "This is your own copy of the mystery, in Markdown, and you can download it. The document that it came from"
        " is left as it is, and changes to that do not reach this copy."
    )


def _opened(notes: NotesFiles) -> OpenedNotes:
    # Taken first, so that a change in between shows as news next time.
    stamp = notes.stamp()
    texts, record = texts_in(files := notes.read()), notes.record
    return OpenedNotes(
        record.id,
        record.name or record.title,
        version_of(texts),
        stamp,
        [FileText(name, text) for name, text in texts.items()],
        Path(record.path).name if notes.is_her_own else "",
        _notice(notes, files),
    )


@post("/writing/open", status_code=200)
async def open_notes(request: Asked) -> NotesNews:
    caller, wanted = await the_gm(request), await body(request, NotesWanted)
    notes = await notes_at(caller, wanted.notes)
    return NotesNews(
        await anyio.to_thread.run_sync(lambda: None if wanted.unless == notes.stamp() else _opened(notes))
    )


@post("/writing/save", status_code=200, request_max_body_size=limits.UPLOAD)
async def save_notes(request: Asked) -> NotesSaved:
    caller, sent = await the_gm(request), await body(request, NotesSave)

    def save(notes: NotesFiles) -> NotesSaved:
        try:
            notes.save(sent.version, sent.files, "Merged with other changes" if sent.merged else TYPED)
        except Stale:
            return NotesSaved(False, _opened(notes))
        return NotesSaved(True, _opened(notes))

    return await _changing(caller, sent.notes, save)


@post("/writing/follow")
async def follow_notes(request: Asked) -> None:
    """Reloads the case with what she has typed."""
    await (await the_gm(request)).live.reload_notes(asked=True)


async def change_case_notes(caller: Caller, files: Sequence[SourceFile], changes: Iterable[Change]) -> Edited:
    """Makes changes in the notes of the case in play, and reloads it. `files` are those that the changes count in.

    If one of the changed files is no longer as `files` has it, this is refused and the case is brought up to date.
    """
    pairs = list(zip(files, changed(files, changes), strict=True))

    def save(notes: NotesFiles) -> Edited:
        before, was_her_own = texts_in(notes.read()), notes.is_her_own
        names = notes_text.markdown_names([file.name for file in files])
        touched = {name: pair for name, pair in zip(names, pairs, strict=True) if pair[0] != pair[1]}
        if any(before.get(name) != old.text for name, (old, _) in touched.items()):
            raise Stale
        notes.save(version_of(before), {name: new.text for name, (_, new) in touched.items()}, "Corrected")
        if notes.is_her_own:
            said = "Your file is changed."
        elif was_her_own:
            said = _notice(notes, ())
        else:
            said = "Your notes are changed, in the copy that Coreclue keeps."
        return Edited(said, VersionWanted(notes.record.id, version_of(before)))

    try:
        return await _changing(caller, CASE, save)
    finally:
        await caller.live.reload_notes(asked=True)


@post("/writing/versions", status_code=200)
async def list_versions(request: Asked) -> list[Version]:
    """Newest first."""
    caller, wanted = await the_gm(request), await body(request, NotesWanted)
    return list(reversed((await notes_at(caller, wanted.notes)).record.versions))


@post("/writing/version", status_code=200)
async def read_version(request: Asked) -> list[FileText]:
    caller, wanted = await the_gm(request), await body(request, VersionWanted)
    notes = await notes_at(caller, wanted.notes)

    def read() -> list[FileText]:
        with notes.mysteries.database.reading() as connection:
            texts = versions.texts_of(connection, notes.record, wanted.version)
        return [FileText(name, text) for name, text in texts.items()]

    return await anyio.to_thread.run_sync(read)


@post("/writing/restore")
async def restore_version(request: Asked) -> None:
    caller, wanted = await the_gm(request), await body(request, VersionWanted)
    await _changing(caller, wanted.notes, lambda notes: notes.restore(wanted.version))


@post("/writing/picture", request_max_body_size=limits.UPLOAD)
async def add_picture(request: Asked) -> PictureName:
    caller, sent = await the_gm(request), await body(request, NewPicture)
    content = await anyio.to_thread.run_sync(cleaned, sent.content)
    name = file_name(content)
    await _changing(caller, sent.notes, lambda notes: notes.add_picture(name, content))
    return PictureName(name)


@get("/writing/picture")
async def read_picture(request: Asked) -> Response[bytes]:
    """The picture that a `file` of the `notes` names as `written`."""
    caller, query = await the_gm(request), request.query_params
    notes, written = await notes_at(caller, query.get("notes", CASE)), query.get("written", "")
    name = re.split(r"[\\/]", written)[-1].casefold()

    def read() -> bytes | None:
        with notes.laid_out(lambda each: each.casefold().endswith(name)) as path:
            return picture_at(path, query.get("file", ""), written)

    if not (content := await anyio.to_thread.run_sync(read)):
        raise Refusal("not_found_here", "That picture is not with your notes.")
    return Response(content, media_type=image_type(content))


@post("/writing/create", request_max_body_size=limits.UPLOAD)
async def create_mystery(request: Asked) -> OpenedNotes:
    mysteries, text = (await the_gm(request)).campaign.mysteries, (await body(request, NewNotes)).text
    if not text.strip():
        raise BadInput("A mystery needs a title at least.")

    def create() -> OpenedNotes:
        notes_text.check_text({"The mystery": text})
        title = notes_text.title_in({"": text}) or "Untitled mystery"
        # With a suffix, a title such as "Con" is no name that Windows reserves.
        name = "-".join([*re.findall(r"\w+", title[:50].lower()), "notes.md"])
        return _opened(NotesFiles(mysteries, mysteries.add({name: text.encode()}, title, begun_here=True)))

    return await anyio.to_thread.run_sync(create)


ROUTES = [
    open_notes,
    save_notes,
    follow_notes,
    list_versions,
    read_version,
    restore_version,
    add_picture,
    read_picture,
    create_mystery,
]
