"""The GM's campaigns, and loading a mystery."""

from pathlib import Path

import anyio
from litestar import get, post

from coreclue.campaigns import uploads
from coreclue.campaigns.library import Campaign, Library, Listing
from coreclue.campaigns.uploads import Upload
from coreclue.content.mysteries import bundled_mysteries
from coreclue.content.rulesets import bundled_rulesets, load_ruleset
from coreclue.model.errors import BadInput, Refusal
from coreclue.model.names import find
from coreclue.model.ruleset import Ruleset
from coreclue.model.value import Value
from coreclue.mystery.load import declared_ruleset
from coreclue.server.requests import Asked, Caller, body, the_gm
from coreclue.table import limits
from coreclue.views.base import View


class Shelf(View):
    campaigns: list[Listing]
    bundled: list[str]
    rulesets: list[str]


class MysteryChoice(Value):
    """One of: a bundled mystery, a path on the GM's computer, or uploaded files."""

    bundled: str = ""
    path: str = ""
    files: dict[str, bytes] = {}
    # Left out: the one that the mystery names, or else the one in play now.
    ruleset: str = ""
    bring_party: bool = False


class CampaignChoice(Value):
    id: str


def gm_link(campaign: Campaign) -> str:
    return f"/gm/{campaign.id}#{campaign.seats.gm_key}"


def bundled_ruleset(name: str) -> Ruleset | None:
    """Never a file: a name from a request must not reach the disk."""
    if name and not find(name, bundled_rulesets()):
        raise BadInput(f'No bundled ruleset is called "{name[:200]}".')
    return load_ruleset(name) if name else None


async def _at_home(request: Asked) -> Caller:
    """On her own computer every campaign is hers. On a host her key opens one table."""
    caller = await the_gm(request)
    if caller.open_tables.library.hosted:
        raise Refusal("forbidden", "Only the host can make or open another table.")
    return caller


def _uploaded(choice: MysteryChoice) -> Upload:
    if choice.path:
        raise Refusal("forbidden", "A host does not read paths. Upload the files instead.")
    return uploads.bundled(choice.bundled) if choice.bundled else choice.files


def _notes(library: Library, choice: MysteryChoice) -> Path:
    if choice.bundled:
        return library.copy_of_bundled(choice.bundled)
    if choice.path:
        try:
            # "Copy as path" on Windows adds the quotes.
            return Path(choice.path.strip().strip('"')).expanduser().resolve()
        except (OSError, ValueError, RuntimeError):
            raise BadInput(f'"{choice.path}" is not the path of a file or folder.') from None
    return library.keep(choice.files)


def _rules_for(notes: Path, now: Ruleset) -> Ruleset:
    """Her own version of a game stands in for the bundled one that a mystery names."""
    if not (named := declared_ruleset(notes)):
        return now
    wanted, hers = load_ruleset(named), not find(now.name, bundled_rulesets())
    return now if wanted.name == now.name or (hers and wanted.game == now.game) else wanted


@get("/campaigns")
async def list_campaigns(request: Asked) -> Shelf:
    library = (await the_gm(request)).open_tables.library
    campaigns = [] if library.hosted else await anyio.to_thread.run_sync(library.campaigns)
    return Shelf(campaigns, list(bundled_mysteries()), bundled_rulesets())


@post("/campaigns", request_max_body_size=limits.UPLOAD)
async def new_campaign(request: Asked) -> dict[str, str]:
    caller = await _at_home(request)
    choice, library, state = (
        await body(request, MysteryChoice),
        caller.open_tables.library,
        caller.campaign.table.state,
    )

    def create() -> Campaign:
        path = _notes(library, choice)
        ruleset = bundled_ruleset(choice.ruleset) or _rules_for(path, state.ruleset)
        return library.create(path, ruleset, earlier=state if choice.bring_party else None)

    return {"link": gm_link(caller.open_tables.add(await anyio.to_thread.run_sync(create)).campaign)}


@post("/campaigns/open")
async def open_campaign(request: Asked) -> dict[str, str]:
    open_tables = (await _at_home(request)).open_tables
    campaign = (await open_tables.open((await body(request, CampaignChoice)).id, key=None)).campaign
    await anyio.to_thread.run_sync(open_tables.library.touch, campaign.id)
    return {"link": gm_link(campaign)}


@post("/case", request_max_body_size=limits.UPLOAD)
async def next_case(request: Asked) -> None:
    caller = await the_gm(request)
    choice, library = await body(request, MysteryChoice), caller.open_tables.library
    await caller.live.change(
        lambda: caller.campaign.next_case(_uploaded(choice) if library.hosted else _notes(library, choice))
    )


@post("/notes", request_max_body_size=limits.UPLOAD)
async def newer_notes(request: Asked) -> None:
    """On a host, this stands in for saving the file."""
    live = (await the_gm(request)).live
    if not live.campaign.hosted:
        raise BadInput("Save your changes in the notes’ own file, and the table will follow.")
    files = _uploaded(await body(request, MysteryChoice))
    await live.change(lambda: live.campaign.notes.replace(live.campaign.table, files))


ROUTES = [list_campaigns, new_campaign, open_campaign, next_case, newer_notes]
