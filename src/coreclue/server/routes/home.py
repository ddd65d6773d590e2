"""The home page: listing, naming, copying and deleting campaigns and mysteries."""

from typing import TypedDict

import anyio
import msgspec
from litestar import get, post

from coreclue.campaigns import finding, managing
from coreclue.campaigns.library import Campaign, Library, Listing
from coreclue.campaigns.managing import Relisting
from coreclue.campaigns.mysteries import Record
from coreclue.campaigns.notes_files import NotesFiles
from coreclue.content.rulesets import bundled_rulesets, suited_games
from coreclue.model.errors import BadInput
from coreclue.server.requests import Asked, body, the_gm
from coreclue.server.routes.campaigns import at_home, gm_link
from coreclue.server.routes.writing import notes_at
from coreclue.views.base import View
from coreclue.views.bundled import BundledMystery, bundled_list


class ListedMystery(View):
    id: str
    title: str
    changed: int
    # Her own file or folder, or "" where Coreclue keeps the notes.
    path: str
    missing: bool
    deleted: bool
    # The ids of the campaigns that have played it.
    campaigns: list[str]


class HomeView(View):
    campaigns: list[Listing]
    deleted_campaigns: list[Listing]
    mysteries: list[ListedMystery]
    # The id of the mystery that the case in play is joined to.
    in_play: str | None
    bundled: list[BundledMystery]
    rulesets: list[str]
    suits: dict[str, list[str]] = msgspec.field(default_factory=suited_games)


class NextLink(TypedDict):
    # Where her screen must go, if she has deleted the campaign that it shows.
    link: str | None


def _home(library: Library, campaign: Campaign) -> HomeView:
    """On a host it has this table's mysteries, and nothing of any other table."""
    mysteries = campaign.mysteries
    records, current = mysteries.all(), mysteries.of_case(campaign.id, campaign.table.state.case.id)
    campaigns, deleted = (
        ([], []) if library.hosted else (library.campaigns(), library.campaigns(deleted=True))
    )
    played = {each.id: {record.id for record in mysteries.played_in(each.id)} for each in campaigns}

    def listed(record: Record) -> ListedMystery:
        files = NotesFiles(mysteries, record)
        return ListedMystery(
            record.id,
            record.name or record.title,
            record.changed,
            record.path if files.is_her_own else "",
            files.is_missing,
            record.deleted,
            [id for id, ids in played.items() if record.id in ids],
        )

    in_play = current.id if current else None
    return HomeView(campaigns, deleted, [*map(listed, records)], in_play, bundled_list(), bundled_rulesets())


@get("/campaigns")
async def home(request: Asked) -> HomeView:
    caller = await the_gm(request)
    return await anyio.to_thread.run_sync(_home, caller.open_tables.library, caller.campaign)


@post("/campaigns/change")
async def change_campaign(request: Asked) -> NextLink:
    caller, change = await at_home(request), await body(request, Relisting)
    open_tables, link = caller.open_tables, None
    if change.deleted and change.id == caller.campaign.id:
        listings = await anyio.to_thread.run_sync(open_tables.library.campaigns)
        if not (others := [each.id for each in listings if each.id != change.id]):
            raise BadInput("This is your only campaign. Start another, and then delete this one.")
        link = gm_link((await open_tables.open(others[0], key=None)).campaign)
    await open_tables.relist(change)
    return {"link": link}


@post("/campaigns/copy")
async def copy_campaign(request: Asked) -> None:
    library, wanted = (await at_home(request)).open_tables.library, await body(request, Relisting)
    await anyio.to_thread.run_sync(managing.copy, library.database, wanted.id)


@post("/mysteries/change")
async def change_mystery(request: Asked) -> None:
    """Deleting one only takes it off the list: no file is touched, and its cases go on following it."""
    mysteries, change = (await the_gm(request)).campaign.mysteries, await body(request, Relisting)
    fields: dict[str, object] = {} if change.deleted is None else {"deleted": change.deleted}
    if change.name is not None:
        fields["name"] = managing.tidy_name(change.name)
    await anyio.to_thread.run_sync(lambda: mysteries.set(change.id, **fields))


@post("/mysteries/copy")
async def copy_mystery(request: Asked) -> None:
    caller, wanted = await the_gm(request), await body(request, Relisting)
    notes = await notes_at(caller, wanted.id)

    def copy() -> None:
        record = notes.record
        made = notes.mysteries.add(notes.pack(with_pdf=True), record.title, begun_here=True)
        notes.mysteries.set(made.id, name=managing.name_of_copy(record.name or record.title))

    await anyio.to_thread.run_sync(copy)


@get("/notes/nearby")
async def notes_nearby(request: Asked) -> list[str]:
    """The paths that the case's lost notes may have been renamed to."""
    caller = await the_gm(request)
    path, mystery = (
        await caller.live.read(lambda: caller.campaign.notes.path),
        caller.campaign.table.state.mystery,
    )
    if path is None:
        return []
    found = await anyio.to_thread.run_sync(
        lambda: [] if path.exists() else finding.versions_near(mystery, path)
    )
    return [str(each) for each in found]


ROUTES = [home, change_campaign, copy_campaign, change_mystery, copy_mystery, notes_nearby]
