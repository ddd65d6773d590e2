"""The GM's campaigns, and loading a mystery."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypedDict

import anyio
from litestar import get, post

from coreclue.campaigns import converting, uploads
from coreclue.campaigns.library import Campaign, Listing
from coreclue.campaigns.uploads import Upload
from coreclue.content.mysteries import bundled_mysteries
from coreclue.content.rulesets import bundled_rulesets, load_ruleset
from coreclue.model.errors import BadInput, Refusal
from coreclue.model.names import find, shortened
from coreclue.model.ruleset import Ruleset
from coreclue.model.value import Value
from coreclue.mystery.load import declared_ruleset
from coreclue.server.requests import Asked, Caller, body, the_gm
from coreclue.server.routes.writing import CASE, notes_at
from coreclue.table import limits
from coreclue.views.base import View


class CampaignList(View):
    campaigns: list[Listing]
    bundled: list[str]
    rulesets: list[str]


class MysteryChoice(Value):
    """One of: a bundled mystery, a path on the GM's computer, an upload that is waiting, or small files."""

    bundled: str = ""
    path: str = ""
    upload: str = ""
    files: dict[str, bytes] = {}
    # Left out: the one that the mystery names, or else the one in play now.
    ruleset: str = ""
    bring_party: bool = False


class GmLink(TypedDict):
    link: str


class CampaignChoice(Value):
    id: str


def gm_link(campaign: Campaign) -> str:
    return f"/gm/{campaign.id}#{campaign.seats.gm_key}"


def bundled_ruleset(name: str) -> Ruleset | None:
    """Never a file: a name from a request must not reach the disk."""
    if name and not find(name, bundled_rulesets()):
        raise BadInput(f'No bundled ruleset is called "{shortened(name)}".')
    return load_ruleset(name) if name else None


async def _at_home(request: Asked) -> Caller:
    """On her own computer every campaign is hers. On a host her key opens one table."""
    caller = await the_gm(request)
    if caller.open_tables.library.hosted:
        raise Refusal("forbidden", "Only the host can make or open another table.")
    return caller


@contextmanager
def _chosen(caller: Caller, choice: MysteryChoice) -> Iterator[Path | Upload]:
    """The notes that she chose: a path on her own computer, and files on a host. It may be slow."""
    library = caller.open_tables.library
    if choice.upload:
        with library.taking(caller.campaign.id, choice.upload) as notes:
            yield notes
    elif choice.path:
        if library.hosted:
            raise Refusal("forbidden", "A host does not read paths. Upload the files instead.")
        yield _path(choice.path)
    else:
        files = uploads.bundled(choice.bundled) if choice.bundled else converting.as_markdown(choice.files)
        yield files if library.hosted else library.keep(files)


def _path(typed: str) -> Path:
    try:
        # "Copy as path" on Windows adds the quotes.
        return Path(typed.strip().strip('"')).expanduser().resolve()
    except (OSError, ValueError, RuntimeError):
        raise BadInput(f'"{typed}" is not the path of a file or folder.') from None


def _rules_for(notes: Path, now: Ruleset) -> Ruleset:
    """Her own version of a game stands in for the bundled one that a mystery names."""
    if not (named := declared_ruleset(notes)):
        return now
    wanted, hers = load_ruleset(named), not find(now.name, bundled_rulesets())
    return now if wanted.name == now.name or (hers and wanted.game == now.game) else wanted


@get("/campaigns")
async def list_campaigns(request: Asked) -> CampaignList:
    library = (await the_gm(request)).open_tables.library
    campaigns = [] if library.hosted else await anyio.to_thread.run_sync(library.campaigns)
    return CampaignList(campaigns, list(bundled_mysteries()), bundled_rulesets())


@post("/campaigns", request_max_body_size=limits.UPLOAD)
async def new_campaign(request: Asked) -> GmLink:
    caller = await _at_home(request)
    choice, library, state = (
        await body(request, MysteryChoice),
        caller.open_tables.library,
        caller.campaign.table.state,
    )

    def create() -> Campaign:
        with _chosen(caller, choice) as path:
            assert isinstance(path, Path)
            ruleset = bundled_ruleset(choice.ruleset) or _rules_for(path, state.ruleset)
            return library.create(path, ruleset, earlier=state if choice.bring_party else None)

    return {"link": gm_link(caller.open_tables.add(await anyio.to_thread.run_sync(create)).campaign)}


@post("/campaigns/open")
async def open_campaign(request: Asked) -> GmLink:
    open_tables = (await _at_home(request)).open_tables
    campaign = (await open_tables.open((await body(request, CampaignChoice)).id, key=None)).campaign
    await anyio.to_thread.run_sync(open_tables.library.touch, campaign.id)
    return {"link": gm_link(campaign)}


@post("/case", request_max_body_size=limits.UPLOAD)
async def next_case(request: Asked) -> None:
    caller = await the_gm(request)
    choice, campaign = await body(request, MysteryChoice), caller.campaign

    def load() -> None:
        with _chosen(caller, choice) as notes:
            loaded = campaign.read_case(notes)
            anyio.from_thread.run(caller.live.change, lambda: campaign.next_case(notes, loaded))

    await anyio.to_thread.run_sync(load)


@post("/notes", request_max_body_size=limits.UPLOAD)
async def newer_notes(request: Asked) -> None:
    """Takes a newer version of the case's notes, and keeps what was found."""
    caller = await the_gm(request)
    choice, notes = await body(request, MysteryChoice), await notes_at(caller, CASE)

    def replace() -> None:
        with _chosen(caller, choice) as sent:
            notes.replace(sent, caller.campaign.table.state.ruleset)

    await anyio.to_thread.run_sync(replace)
    await caller.live.reload_notes(asked=True)


ROUTES = [list_campaigns, new_campaign, open_campaign, next_case, newer_notes]
