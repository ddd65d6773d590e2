"""Importing, exporting and printing from the GM screen."""

from urllib.parse import quote

import anyio
from litestar import Response, get, post

from coreclue.campaigns import archive, exports, imports
from coreclue.campaigns.import_columns import Treatment, with_columns
from coreclue.campaigns.imports import ImportPreview, Role
from coreclue.exchange.reading import MAX_FILE, MAX_FILES, read_files
from coreclue.model.commands.base import Name
from coreclue.model.errors import BadInput
from coreclue.model.value import Value
from coreclue.server.requests import Asked, Caller, body, the_gm
from coreclue.server.routes.campaigns import gm_link
from coreclue.store.sql_log import SqlLog
from coreclue.table.table import Table
from coreclue.views.base import View

# Base64 is a third longer.
MAX_UPLOAD = MAX_FILE * 4 // 3 + 1_000_000


class ImportChoice(Value):
    files: dict[str, bytes] = {}
    pasted: str = ""
    roles: dict[str, Role] = {}
    columns: dict[Name, Treatment] = {}


class Imported(View):
    summary: str
    # To the new campaign that an archive made.
    link: str | None


async def _chosen(request: Asked) -> tuple[dict[str, bytes], ImportChoice]:
    choice = await body(request, ImportChoice)
    if len(choice.files) > MAX_FILES:
        raise BadInput(f"That is more than {MAX_FILES:,} files. Import fewer at once.")
    return choice.files | ({"Pasted text": choice.pasted.encode()} if choice.pasted else {}), choice


@post("/import/preview", request_max_body_size=MAX_UPLOAD, status_code=200)
async def preview(request: Asked) -> ImportPreview:
    state = (await the_gm(request)).campaign.table.state
    files, choice = await _chosen(request)

    def look() -> ImportPreview:
        if whole := imports.lone_archive(files):
            return imports.archive_preview(whole)
        return imports.preview(read_files(files, state.ruleset), state, choice.columns)

    return await anyio.to_thread.run_sync(look)


@post("/import", request_max_body_size=MAX_UPLOAD)
async def bring_in(request: Asked) -> Imported:
    caller = await the_gm(request)
    (files, choice), table = await _chosen(request), caller.campaign.table
    if whole := await anyio.to_thread.run_sync(imports.lone_archive, files):
        campaign = await anyio.to_thread.run_sync(archive.restore, caller.open_tables.library, whole)
        return Imported(whole.title, gm_link(caller.open_tables.add(campaign).campaign))
    read = await anyio.to_thread.run_sync(read_files, files, table.state.ruleset)
    result = imports.with_roles(with_columns(read, choice.columns), choice.roles)
    await caller.live.change(lambda: imports.bring_in(table, result))
    return Imported(imports.summary(result), None)


def _own_copy(caller: Caller) -> exports.Stored:
    """Read afresh from the store, so that play goes on while a long export is made."""
    database, id = caller.open_tables.library.database, caller.campaign.id
    return exports.Stored(database, id, Table(SqlLog(database, id)))


def attachment(download: exports.Download) -> Response[bytes]:
    headers = {"Content-Disposition": f'attachment; filename="{download.name}"'}
    if download.warnings:
        # A header must be short, and ASCII.
        headers["Coreclue-Warnings"] = quote("\n".join(download.warnings)[:1500])
    kind = "application/pdf" if download.name.endswith(".pdf") else "application/octet-stream"
    return Response(download.content, media_type=kind, headers=headers)


@get("/export/{kind:str}")
async def export(request: Asked) -> Response[bytes]:
    caller, kind = await the_gm(request), request.path_params["kind"]
    csv, vault = "csv" in request.query_params, "vault" in request.query_params
    player = request.query_params.get("for")
    return attachment(
        await anyio.to_thread.run_sync(lambda: exports.export(_own_copy(caller), kind, csv, player, vault))
    )


@get("/print")
async def paper_kinds(request: Asked) -> dict[str, str]:
    await the_gm(request)
    return exports.paper_kinds()


@get("/print/{kind:str}/{size:str}")
async def print_(request: Asked) -> Response[bytes]:
    caller, kind, size = await the_gm(request), request.path_params["kind"], request.path_params["size"]
    return attachment(
        await anyio.to_thread.run_sync(lambda: exports.printed(_own_copy(caller).table, kind, size))
    )


ROUTES = [preview, bring_in, export, paper_kinds, print_]
