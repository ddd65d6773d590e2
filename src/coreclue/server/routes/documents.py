"""Uploading a document and converting it. None of this takes a table's lock, so no table waits."""

from collections.abc import Callable
from contextlib import AsyncExitStack
from pathlib import Path
from threading import Event
from typing import TypeVar
from urllib.parse import unquote

import anyio
import msgspec
from litestar import Response, get, post
from litestar.response import Stream
from multipart import MultipartError, MultipartSegment, PushMultipartParser

from coreclue.campaigns import converting, exports, uploads
from coreclue.campaigns.converting import Summary
from coreclue.campaigns.library import Library
from coreclue.campaigns.notes_files import NotesFiles
from coreclue.campaigns.notes_text import files_in_play
from coreclue.campaigns.own_rulesets import OwnRulesets
from coreclue.content.rulesets import bundled_rulesets, suited_games
from coreclue.documents import formats
from coreclue.documents.converted import Contents
from coreclue.model.errors import BadInput, Refusal
from coreclue.model.mystery import Mystery
from coreclue.model.value import Value
from coreclue.server.requests import Asked, body, the_gm
from coreclue.server.routes.files import attachment
from coreclue.server.routes.host import HOST, the_host
from coreclue.server.routes.writing import CASE, notes_at
from coreclue.server.streaming import Tell, streamed
from coreclue.store.log import StoreFailure
from coreclue.table import limits
from coreclue.views.base import View

T = TypeVar("T")

# A PDF with more pages than this may hold several scenarios, so she is asked which to read.
_ONE_SCENARIO = 16


class UploadTerms(View):
    most_bytes: int
    rulesets: list[str]
    # Where the Markdown will be saved. None on a host.
    folder: str | None
    suits: dict[str, list[str]] = msgspec.field(default_factory=suited_games)


class UploadId(Value):
    upload: str


class Conversion(Value):
    upload: str
    # Such as "12-40", or "" for all. Left out: all, unless it is a book whose chapters she must see first.
    pages: str | None = None


class ConversionNews(Value):
    """One line of the answer. It ends after a summary or a problem, or after contents that need her choice."""

    progress: tuple[int, int] | None = None
    contents: Contents | None = None
    summary: Summary | None = None
    problem: str = ""


class PageCount(View):
    pages: int


async def _sender(request: Asked) -> tuple[Library, str]:
    """The library, and who owns the upload: a table, or the host."""
    if "table" not in request.path_params:
        return the_host(request).library, HOST
    caller = await the_gm(request)
    return caller.open_tables.library, caller.campaign.id


def _most_bytes(library: Library) -> int:
    return limits.UPLOAD if library.hosted else formats.MAX_DOCUMENT


@get("/uploads")
async def upload_terms(request: Asked) -> UploadTerms:
    library, _ = await _sender(request)
    return UploadTerms(
        _most_bytes(library), bundled_rulesets(), None if library.hosted else str(library.notes_folder)
    )


@post("/uploads", request_max_body_size=None)
async def upload(request: Asked) -> UploadId:
    """Takes a multipart form, in which each part's name is its file's path, percent-encoded."""
    library, owner = await _sender(request)
    id = await anyio.to_thread.run_sync(library.incoming.begin, owner)
    try:
        with uploads.unnamed(library.incoming.folder(owner, id)) as folder, uploads.saving(folder):
            await _receive(request, folder, _most_bytes(library))
        await anyio.to_thread.run_sync(library.incoming.publish, owner, id)
    except Exception:
        await anyio.to_thread.run_sync(library.incoming.discard, owner, id)
        raise
    return UploadId(id)


async def _receive(request: Asked, folder: Path, most: int) -> None:
    """Writes each file as it arrives. Litestar's own forms would hold many small files in memory."""
    size = count = 0
    try:
        with PushMultipartParser(request.content_type[1].get("boundary", "")) as parser:
            async with AsyncExitStack() as writing:
                async for chunk in request.stream():
                    for part in parser.parse(chunk):
                        if isinstance(part, MultipartSegment):
                            place = uploads.place_for(unquote(part.name or ""), folder, count := count + 1)
                            file = await writing.enter_async_context(await anyio.open_file(place, "wb"))
                        elif part is None:
                            await writing.aclose()
                        elif (size := size + len(part)) > most:
                            raise BadInput(f"That is larger than the limit of {most // 1_000_000} MB.")
                        else:
                            await file.write(part)
    except MultipartError as error:
        raise Refusal("malformed", f"The upload cannot be read: {error}.") from None
    await anyio.to_thread.run_sync(uploads.notes_in, folder)


@post("/uploads/discard")
async def discard_upload(request: Asked) -> None:
    library, owner = await _sender(request)
    await anyio.to_thread.run_sync(library.incoming.discard, owner, (await body(request, UploadId)).upload)


@post("/uploads/convert", status_code=200)
async def convert_upload(request: Asked) -> Stream:
    """Answers with lines of `ConversionNews`. Closing the connection cancels the work."""
    library, owner = await _sender(request)
    wanted = await body(request, Conversion)
    in_play = None if owner == HOST else (await the_gm(request)).campaign.table.state.mystery

    def work(tell: Tell, cancel: Event) -> None:
        try:
            _convert(library, owner, wanted, in_play, tell, cancel)
        except (BadInput, StoreFailure) as problem:
            tell(ConversionNews(problem=str(problem)))

    return streamed(work)


def _convert(
    library: Library,
    owner: str,
    wanted: Conversion,
    in_play: Mystery | None,
    tell: Callable[[ConversionNews], None],
    cancel: Event,
) -> None:
    def progress(done: int, total: int) -> None:
        tell(ConversionNews(progress=(done, total)))

    with library.incoming.opened(owner, wanted.upload) as folder:
        if wanted.pages is None and converting.is_pdf(source := uploads.notes_in(folder)):
            contents = Contents(formats.page_count(source))
            if contents.pages > _ONE_SCENARIO:
                contents = formats.contents(source, progress, cancel)
            tell(ConversionNews(contents=contents))
            if len(contents.chapters) > 1:
                return
        warnings = converting.convert_upload(folder, wanted.pages, progress, cancel)
        summary = converting.summary_of(
            uploads.notes_in(folder), warnings, in_play, OwnRulesets(library, owner)
        )
        library.incoming.publish(owner, wanted.upload)
    tell(ConversionNews(summary=summary))


async def _notes_asked_for(request: Asked) -> NotesFiles | None:
    """Those that the query's `notes` names, or else the case's. None if the case has no files."""
    caller, address = await the_gm(request), request.query_params.get("notes", CASE)
    if address == CASE:
        return await caller.live.read(lambda: caller.campaign.notes.joined())
    return await notes_at(caller, address)


async def _from_pdf(request: Asked, read: Callable[[Path], T]) -> T:
    notes = await _notes_asked_for(request)

    def look() -> T:
        if notes is None:
            raise BadInput(
                "The PDF is not with this case. Bring it in again, as a newer version of its notes."
            )
        with notes.printed() as pdf:
            return read(pdf)

    return await anyio.to_thread.run_sync(look)


@get("/printed")
async def printed_pages(request: Asked) -> PageCount:
    return PageCount(await _from_pdf(request, formats.page_count))


@get("/printed/{page:str}")
async def printed_page(request: Asked) -> Response[bytes]:
    """A page of the PDF that the notes were made from. It holds every secret, so only the GM gets it."""
    await the_gm(request)
    page = request.path_params["page"]
    if not (page.isascii() and page.isdecimal() and len(page) < 7):
        raise Refusal("not_found_here", "There is no such page.")
    picture = await _from_pdf(request, lambda pdf: formats.page_picture(pdf, int(page)))
    return Response(picture, media_type="image/jpeg")


@get("/markdown")
async def download_notes(request: Asked) -> Response[bytes]:
    """A case whose files are gone gives the notes that are in play."""
    table, notes = (await the_gm(request)).campaign.table, await _notes_asked_for(request)

    def pack() -> exports.Download:
        if notes and (not notes.is_missing or request.query_params.get("notes", CASE) != CASE):
            return exports.markdown(notes.record.name or notes.record.title, notes.pack())
        return exports.markdown(table.state.mystery.title, files_in_play(table.state, table.log.image))

    return attachment(await anyio.to_thread.run_sync(pack))


UPLOAD_ROUTES = [upload_terms, upload, discard_upload, convert_upload]
ROUTES = [*UPLOAD_ROUTES, printed_pages, printed_page, download_notes]
