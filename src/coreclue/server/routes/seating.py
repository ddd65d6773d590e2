"""Inviting, picking a character, and re-seating a phone."""

from functools import lru_cache
from typing import Literal

import anyio
import segno
from litestar import get, post

from coreclue.campaigns.library import Campaign
from coreclue.campaigns.seats import investigator, playable
from coreclue.model.commands.base import Name
from coreclue.model.value import Value
from coreclue.server.requests import Asked, Caller, body, invited, the_gm, with_the_link
from coreclue.server.routes.api import SeatKey, SeatWanted
from coreclue.views.base import View


class OpenSeat(View):
    name: str
    description: str
    taken: bool


class Link(View):
    url: str
    qr: str


class Invite(View):
    links: list[Link]
    # The wall's, at the same addresses.
    walls: list[Link]
    this_computer_only: bool
    # The origins, among those of the links, that another device has reached. Their links come first.
    reached: list[str]


class SeatRuling(Value):
    character: Name
    ruling: Literal["free", "grant", "deny"]


class SeatClaim(Value):
    character: Name
    # A secret of the phone's, which makes the request safe to repeat.
    ticket: Name
    # The key of the seat that they had before they made this investigator.
    former_key: str = ""


def join_url(origin: str, campaign: str, key: str) -> str:
    return f"{origin}/join/{campaign}#{key}"


def wall_url(origin: str, campaign: Campaign) -> str:
    return f"{origin}/wall/{campaign.id}#{campaign.seats.wall_key}"


@get("/seats")
async def seats(request: Asked) -> list[OpenSeat]:
    caller = await with_the_link(request)
    caller.open_tables.note_arrival(request.scope, caller.seat)
    campaign = caller.campaign
    return [
        OpenSeat(c.name, c.description, c.id in campaign.seats.taken) for c in playable(campaign.table.state)
    ]


@post("/seats/take", status_code=200)
async def claim_seat(request: Asked) -> SeatKey:
    live = (await invited(request)).live
    claim, campaign = await body(request, SeatClaim), live.campaign
    return {
        "key": await live.change(
            lambda: campaign.take_seat(
                investigator(campaign.table.state, claim.character), claim.ticket, claim.former_key
            )
        )
    }


@post("/seats/request", status_code=200)
async def request_seat(request: Asked) -> SeatKey:
    live = (await invited(request)).live
    wanted, campaign = await body(request, SeatWanted), live.campaign
    return {
        "key": await live.change(
            lambda: campaign.seats.request(investigator(campaign.table.state, wanted.character))
        )
    }


@post("/seats/ruling")
async def rule_on_seat(request: Asked) -> None:
    live = (await the_gm(request)).live
    said, campaign = await body(request, SeatRuling), live.campaign

    def rule() -> None:
        id = investigator(campaign.table.state, said.character)
        if said.ruling == "free":
            campaign.seats.free(id)
        else:
            campaign.seats.settle_request(id, granted=said.ruling == "grant")

    await live.change(rule)


@lru_cache(maxsize=256)
def _link(url: str) -> Link:
    """The open dialog asks every second, and a code takes longer to draw than ten commands do to play."""
    return Link(url, segno.make(url, error="m").svg_data_uri(scale=8, border=3, light="#fff"))


def _invite(caller: Caller) -> Invite:
    address, campaign = caller.open_tables.address, caller.campaign
    origins = sorted(address.for_phones(), key=lambda origin: origin not in caller.open_tables.reached)
    links = [_link(join_url(origin, campaign.id, campaign.seats.join_key)) for origin in origins]
    walls = [_link(wall_url(origin, campaign)) for origin in origins]
    reached = [origin for origin in origins if origin in caller.open_tables.reached]
    return Invite(links, walls, address.this_computer_only, reached)


@get("/invite")
async def invite(request: Asked) -> Invite:
    return await anyio.to_thread.run_sync(_invite, await the_gm(request))


@post("/invite/renew")
async def renew_invite(request: Asked) -> None:
    live = (await the_gm(request)).live
    await live.change(live.campaign.seats.renew_join_key)


ROUTES = [seats, claim_seat, request_seat, rule_on_seat, invite, renew_invite]
