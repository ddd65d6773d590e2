"""Routes for a player's journal and dossier, and for posting to Discord."""

from typing import Annotated
from weakref import WeakKeyDictionary

import anyio
from litestar import Response, get, post
from msgspec import Meta

from coreclue.campaigns import discord, exports, journals
from coreclue.campaigns.discord import WEBHOOK, ForDiscord
from coreclue.campaigns.journals import Page
from coreclue.campaigns.library import Campaign
from coreclue.documents import photos
from coreclue.model.attempt import GM
from coreclue.model.errors import BadInput, Refusal
from coreclue.model.value import Value
from coreclue.server.requests import Asked, Caller, body, seated, the_gm
from coreclue.server.routes.files import attachment
from coreclue.views.base import View

_channels: WeakKeyDictionary[Campaign, discord.Channel] = WeakKeyDictionary()


class JournalView(View):
    seat: str
    session: int
    pages: dict[int, str]


class Webhook(Value):
    # Empty, to forget it.
    address: Annotated[str, Meta(max_length=2000)]


class DiscordView(View):
    linked: bool


async def _a_player(request: Asked) -> Caller:
    caller = await seated(request)
    if caller.seat == GM:
        raise Refusal("forbidden", "That is a player’s own.")
    return caller


async def _pages(caller: Caller) -> journals.Pages:
    database = caller.open_tables.library.database
    return await anyio.to_thread.run_sync(journals.read, database, caller.campaign.id, caller.seat)


@get("/journal")
async def journal(request: Asked) -> JournalView:
    caller = await _a_player(request)
    return JournalView(caller.seat, caller.campaign.table.state.session, await _pages(caller))


@post("/journal")
async def write_journal(request: Asked) -> None:
    caller, page = await _a_player(request), await body(request, Page)
    # The key may have been withdrawn while the page was on its way.
    seat, database = caller.live.holder(caller.key), caller.open_tables.library.database
    await anyio.to_thread.run_sync(journals.write, database, caller.campaign.id, seat, page)


@get("/dossier")
async def dossier(request: Asked) -> Response[bytes]:
    caller = await _a_player(request)
    table = caller.campaign.table
    state, pages = table.state, await _pages(caller)
    return attachment(
        await anyio.to_thread.run_sync(exports.dossier, state, caller.seat, pages, table.log.image)
    )


@get("/discord")
async def discord_link(request: Asked) -> DiscordView:
    campaign = (await the_gm(request)).campaign
    return DiscordView(bool(await anyio.to_thread.run_sync(campaign.setting, WEBHOOK)))


@post("/discord")
async def link_discord(request: Asked) -> DiscordView:
    campaign = (await the_gm(request)).campaign
    if address := (await body(request, Webhook)).address.strip():
        discord.endpoint(address, campaign.hosted)
    await anyio.to_thread.run_sync(campaign.remember, WEBHOOK, address or None)
    return DiscordView(bool(address))


@post("/discord/send")
async def send_to_discord(request: Asked) -> None:
    """It holds neither the table's lock nor a thread while it waits for Discord."""
    campaign = (await the_gm(request)).campaign
    chosen = discord.post_of(campaign.table.state, await body(request, ForDiscord))
    if not (address := await anyio.to_thread.run_sync(campaign.setting, WEBHOOK)):
        raise BadInput("No Discord channel is linked. Link one under Discord, in the menu.")
    # Checked again, since a data folder can be moved to a host.
    url, digest = discord.endpoint(address, campaign.hosted), chosen.picture
    picture = await anyio.to_thread.run_sync(
        lambda: photos.cleaned(campaign.table.log.image(digest) or b"", 1400) if digest else None
    )
    try:
        await _channels.setdefault(campaign, discord.Channel()).send(url, discord.messages(chosen), picture)
    except discord.Unsent as unsent:
        is_gone = isinstance(unsent, discord.WebhookGone)
        if is_gone and await anyio.to_thread.run_sync(campaign.setting, WEBHOOK) == address:
            await anyio.to_thread.run_sync(campaign.remember, WEBHOOK, None)
        raise BadInput(str(unsent)) from None


ROUTES = [journal, write_journal, discord_link, link_discord]
SLOW_ROUTES = [dossier, send_to_discord]
