"""The routes of the whole server: its health, and on a host the making of tables."""

import secrets

import anyio
import msgspec
from litestar import Response, get, post

from coreclue.campaigns import archive, converting, imports, uploads
from coreclue.campaigns.library import Campaign, Listing
from coreclue.campaigns.managing import Relisting
from coreclue.campaigns.seats import hash_of
from coreclue.content.mysteries import bundled_mysteries
from coreclue.content.rulesets import bundled_rulesets, suited_games
from coreclue.model.errors import BadInput, Refusal
from coreclue.model.value import Value
from coreclue.server.open_tables import OpenTables
from coreclue.server.requests import Asked, bearer, body
from coreclue.server.routes.campaigns import bundled_ruleset, gm_link
from coreclue.server.routes.seating import join_url, wall_url
from coreclue.table import limits
from coreclue.views.base import View
from coreclue.views.bundled import BundledMystery, bundled_list

# The owner of an upload that is made on the host's page.
HOST = "host"


class TableWanted(Value):
    """A bundled mystery's name; or files, in base64, which are notes or one Coreclue archive."""

    bundled: str = ""
    files: dict[str, bytes] = {}
    # A bundled one. Left out: the one that the mystery names.
    ruleset: str = ""


class UploadWanted(Value):
    upload: str
    ruleset: str = ""


class TableLinks(View):
    id: str
    gm_url: str
    join_url: str
    api: str
    gm_key: str
    join_key: str
    wall_url: str
    wall_key: str


class HostedTable(View):
    id: str
    title: str
    opened: int
    gm_url: str


class TableList(View):
    tables: list[HostedTable]
    bundled: list[str]
    rulesets: list[str]


class HostPage(View):
    tables: list[HostedTable]
    deleted: list[Listing]
    bundled: list[BundledMystery]
    rulesets: list[str]
    suits: dict[str, list[str]] = msgspec.field(default_factory=suited_games)


def table_links(campaign: Campaign, for_the_gm: str, for_phones: str) -> TableLinks:
    id, seats = campaign.id, campaign.seats
    join, api = join_url(for_phones, id, seats.join_key), f"{for_the_gm}/api/tables/{id}"
    gm, wall = for_the_gm + gm_link(campaign), wall_url(for_phones, campaign)
    return TableLinks(id, gm, join, api, seats.gm_key, seats.join_key, wall, seats.wall_key)


def the_host(request: Asked) -> OpenTables:
    open_tables: OpenTables = request.app.state.open_tables
    if open_tables.host_key is None or not secrets.compare_digest(
        hash_of(bearer(request)), hash_of(open_tables.host_key)
    ):
        raise Refusal("wrong_key", "That needs the host’s key.")
    return open_tables


@get("/health")
async def health(request: Asked) -> Response[dict[str, object]]:
    """200 while this process can read its store, and 503 when it cannot. It needs no key."""
    open_tables: OpenTables = request.app.state.open_tables
    ok = await open_tables.problem() is None
    return Response({"ok": ok, "open_tables": len(open_tables.by_id)}, status_code=200 if ok else 503)


def _tables(open_tables: OpenTables) -> list[HostedTable]:
    library, origin = open_tables.library, open_tables.address.for_phones()[0]
    listings, keys = library.campaigns(), library.gm_keys()
    return [HostedTable(t.id, t.title, t.opened, f"{origin}/gm/{t.id}#{keys[t.id]}") for t in listings]


@get("/api/tables")
async def list_tables(request: Asked) -> TableList:
    """With the host's key: every table that has not been deleted, newest first."""
    tables = await anyio.to_thread.run_sync(_tables, the_host(request))
    return TableList(tables, list(bundled_mysteries()), bundled_rulesets())


@get("/tables")
async def host_page(request: Asked) -> HostPage:
    open_tables = the_host(request)
    tables = await anyio.to_thread.run_sync(_tables, open_tables)
    deleted = await anyio.to_thread.run_sync(lambda: open_tables.library.campaigns(deleted=True))
    return HostPage(tables, deleted, bundled_list(), bundled_rulesets())


@post("/tables/change")
async def change_table(request: Asked) -> None:
    await the_host(request).relist(await body(request, Relisting))


@post("/api/tables", request_max_body_size=limits.UPLOAD)
async def make_table(request: Asked) -> TableLinks:
    """With the host's key: makes a table, and gives its links and keys."""
    open_tables = the_host(request)
    wanted, origin = await body(request, TableWanted), open_tables.address.for_phones()[0]
    if bool(wanted.bundled) == bool(wanted.files):
        raise BadInput('A table needs either "bundled", the name of a mystery, or "files".')

    def make() -> Campaign:
        if whole := imports.lone_archive(wanted.files):
            return archive.restore(open_tables.library, whole)
        return open_tables.library.create(
            converting.as_markdown(wanted.files) if wanted.files else uploads.bundled(wanted.bundled),
            bundled_ruleset(wanted.ruleset),
        )

    return table_links(await anyio.to_thread.run_sync(make), origin, origin)


@post("/uploads/table")
async def table_from_upload(request: Asked) -> TableLinks:
    open_tables, wanted = the_host(request), await body(request, UploadWanted)
    library, origin = open_tables.library, open_tables.address.for_phones()[0]

    def make() -> Campaign:
        with library.taking(HOST, wanted.upload) as files:
            return library.create(files, bundled_ruleset(wanted.ruleset))

    return table_links(await anyio.to_thread.run_sync(make), origin, origin)


ROUTES = [health, list_tables, make_table]
PAGE_ROUTES = [host_page, change_table, table_from_upload]
