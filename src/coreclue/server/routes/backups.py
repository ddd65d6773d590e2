"""Her backups: listing them, choosing their folder, making one and restoring one. A host has none of this."""

from pathlib import Path
from typing import TypedDict

import anyio
from litestar import get, post
from litestar.params import FromQuery

from coreclue.campaigns.backups.folders import FolderView, folder_view
from coreclue.campaigns.backups.keeping import Backups
from coreclue.campaigns.backups.restoring import restore, unpacked
from coreclue.model.errors import Refusal
from coreclue.model.value import Value
from coreclue.server.open_tables import OpenTables
from coreclue.server.requests import Asked, bearer, body, the_gm
from coreclue.server.routes.campaigns import typed_path
from coreclue.store.backup_folder import HeldCampaign
from coreclue.views.base import View


class ListedBackup(View):
    name: str
    at: int
    why: str
    campaigns: list[HeldCampaign]
    mysteries: int
    # All its large files are there.
    complete: bool


class BackupsView(View):
    folder: str
    # She has chosen it. Otherwise it is in her data folder.
    chosen: bool
    problem: str | None
    backups: list[ListedBackup]
    unreadable: list[str]


class FolderChoice(Value):
    # Empty for her data folder.
    path: str


class BackupChoice(Value):
    name: str
    campaigns: frozenset[str]
    mysteries: bool


class BackupMade(TypedDict):
    made: bool


class BackupProblem(TypedDict):
    problem: str | None


async def _her_tables(request: Asked) -> OpenTables:
    open_tables = (await the_gm(request)).open_tables
    if open_tables.library.hosted:
        raise Refusal(
            "forbidden", "The host makes the backups here. For a copy of your own, export an archive."
        )
    return open_tables


async def _her_backups(request: Asked) -> Backups:
    """The routes that use this also serve the page that is shown in place of a damaged store."""
    if rescue := request.app.state.get("rescue"):
        backups: Backups = await anyio.to_thread.run_sync(rescue.admit, bearer(request))
        return backups
    return (await _her_tables(request)).library.backups


def _view(backups: Backups) -> BackupsView:
    (found, unreadable), (folder, *fallback) = backups.listed(), backups.folders
    listed = [
        ListedBackup(
            each.path.name,
            each.about.at,
            each.about.why,
            [campaign for campaign in each.about.campaigns if not campaign.deleted],
            each.about.mysteries,
            each.is_complete,
        )
        for each in found
    ]
    problem = backups.problem or backups.missing_folder()
    return BackupsView(str(folder.path), bool(fallback), problem, listed, unreadable)


@get("/backups")
async def list_backups(request: Asked) -> BackupsView:
    return await anyio.to_thread.run_sync(_view, await _her_backups(request))


@get("/backups/problem")
async def backup_problem(request: Asked) -> BackupProblem:
    """Answers once any backup that is due has been made."""
    open_tables = await _her_tables(request)
    await open_tables.backing_up.settled()
    return {"problem": open_tables.library.backups.problem}


@get("/backups/folders")
async def list_folders(request: Asked, path: FromQuery[str] = "") -> FolderView:
    await _her_backups(request)
    return await anyio.to_thread.run_sync(lambda: folder_view(typed_path(path or str(Path.home()))))


@post("/backups/folder")
async def choose_folder(request: Asked) -> None:
    backups, path = await _her_backups(request), (await body(request, FolderChoice)).path
    await anyio.to_thread.run_sync(lambda: backups.choose(typed_path(path) if path else None))


@post("/backups/make")
async def make_backup(request: Asked) -> BackupMade:
    library = (await _her_tables(request)).library
    return {
        "made": await anyio.to_thread.run_sync(library.backups.make, library.database, "You asked for it")
    }


@post("/backups/restore")
async def restore_backup(request: Asked) -> None:
    open_tables, choice = await _her_tables(request), await body(request, BackupChoice)
    backups, database = open_tables.library.backups, open_tables.library.database

    def work() -> None:
        with backups.lock, unpacked(backups, choice.name) as source, open_tables.closed():
            restore(backups, database, source, choice.campaigns, choice.mysteries)

    await anyio.to_thread.run_sync(work)


WITHOUT_A_TABLE = [list_backups, list_folders, choose_folder]
ROUTES = [*WITHOUT_A_TABLE, backup_problem, make_backup, restore_backup]
