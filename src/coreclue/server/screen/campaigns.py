"""The GM's campaigns, and loading a mystery."""

from pathlib import Path

import anyio
from litestar import get, post

from coreclue.content.mysteries import bundled_mysteries
from coreclue.content.rulesets import bundled_rulesets, load_ruleset
from coreclue.model.errors import BadInput
from coreclue.model.names import find
from coreclue.model.value import Value
from coreclue.mystery.load import declared_ruleset
from coreclue.server.requests import Asked, body, the_gm
from coreclue.table.library import Campaign, Library, Listing
from coreclue.table.views.base import View

MAX_UPLOAD = 64_000_000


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


@get("/campaigns")
async def shelf(request: Asked) -> Shelf:
    library = (await the_gm(request)).house.library
    return Shelf(
        await anyio.to_thread.run_sync(library.campaigns), list(bundled_mysteries()), bundled_rulesets()
    )


@post("/campaigns", request_max_body_size=MAX_UPLOAD)
async def new_campaign(request: Asked) -> dict[str, str]:
    caller = await the_gm(request)
    choice, library, state = (
        await body(request, MysteryChoice),
        caller.house.library,
        caller.room.campaign.table.state,
    )
    if choice.ruleset and not find(choice.ruleset, bundled_rulesets()):
        raise BadInput(f'No bundled ruleset is called "{choice.ruleset}".')

    def create() -> Campaign:
        path = _notes(library, choice)
        named = choice.ruleset or declared_ruleset(path)
        # Her own version of a game stands in for the bundled one that a mystery names.
        same_game = not choice.ruleset and (not named or load_ruleset(named).game == state.ruleset.game)
        ruleset = load_ruleset(named) if named and not same_game else state.ruleset
        party = (
            [character.but(pools={}, starting_cards=()) for character in state.party]
            if choice.bring_party
            else None
        )
        return library.create(path, ruleset, party)

    return {"link": gm_link(caller.house.admit(await anyio.to_thread.run_sync(create)).campaign)}


@post("/campaigns/open")
async def open_campaign(request: Asked) -> dict[str, str]:
    house = (await the_gm(request)).house
    campaign = (await house.room((await body(request, CampaignChoice)).id)).campaign
    await anyio.to_thread.run_sync(house.library.touch, campaign.id)
    return {"link": gm_link(campaign)}


@post("/case", request_max_body_size=MAX_UPLOAD)
async def next_case(request: Asked) -> None:
    caller = await the_gm(request)
    choice = await body(request, MysteryChoice)
    await caller.room.change(lambda: caller.room.campaign.next_case(_notes(caller.house.library, choice)))


ROUTES = [shelf, new_campaign, open_campaign, next_case]
