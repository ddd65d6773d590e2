"""The public routes of one table."""

from typing import Any, TypedDict

from litestar import MediaType, Response, get, post

from coreclue.campaigns.seats import investigator
from coreclue.model.commands.base import Name
from coreclue.model.errors import Refusal
from coreclue.model.value import Value
from coreclue.mystery.images import image_type
from coreclue.server.requests import Asked, body, command_in, invited, seated, status_of, watching
from coreclue.views.pictures import may_see
from coreclue.views.viewers import viewer_at


class SeatWanted(Value):
    character: Name


class SeatKey(TypedDict):
    key: str


@post("/seats", status_code=200)
async def take_seat(request: Asked) -> SeatKey:
    """With the join key: takes an investigator's seat, and returns its key."""
    caller = await invited(request)
    wanted, campaign = await body(request, SeatWanted), caller.campaign
    key = await caller.live.change(
        lambda: campaign.take_seat(investigator(campaign.table.state, wanted.character))
    )
    return {"key": key}


@post("/commands")
async def command(request: Asked) -> Response[dict[str, Any]]:
    """Plays one command. The reply holds only what this seat may see."""
    caller = await seated(request, fresh=False)
    reply = await caller.live.command(caller.key, await command_in(request))
    return Response(reply, status_code=200 if reply["ok"] else status_of(reply["error"]))


@get("/view")
async def view(request: Asked) -> Response[dict[str, Any]]:
    """This seat's whole view, or the wall's."""
    caller = await watching(request)
    encoded: Any = await caller.live.view(caller.key)
    return Response(encoded, media_type=MediaType.JSON)


@get("/handouts/{digest:str}")
async def handout(request: Asked) -> Response[bytes]:
    """A picture. A player gets one only while it is on their case board, in their who's who, or a portrait."""
    caller, digest = await watching(request), request.path_params["digest"]
    table = caller.campaign.table
    allowed = may_see(table.state, viewer_at(caller.seat), digest)
    image = await caller.live.read(lambda: table.log.image(digest)) if allowed else None
    if image is None:
        raise Refusal("not_found_here", "There is no such handout.")
    return Response(image, media_type=image_type(image) or "application/octet-stream")
