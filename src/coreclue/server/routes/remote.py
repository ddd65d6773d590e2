"""Remote play: the GM opens and closes it, and lets in the newcomers who ask through it."""

from typing import TYPE_CHECKING

from litestar import post

from coreclue.model.commands.base import Name
from coreclue.model.errors import Refusal
from coreclue.model.value import Value
from coreclue.server.remote.gate import Answer, gate_of
from coreclue.server.requests import Asked, Caller, body, the_gm, with_the_link
from coreclue.views.base import View

if TYPE_CHECKING:
    from coreclue.server.remote.remote_play import RemotePlay


class RemoteOpening(Value):
    # She has agreed to the download of cloudflared.
    may_fetch: bool


class NewcomerRuling(Value):
    number: int
    let_in: bool


class EntryRequest(Value):
    # A secret of the page's, by which it is known when it asks again.
    ticket: Name
    # Left out: they want to make an investigator.
    character: Name | None = None
    withdrawn: bool = False


class EntryAnswer(View):
    answer: Answer
    number: int
    key: str


def _remote_play(caller: Caller) -> "RemotePlay":
    if caller.open_tables.remote is None:
        raise Refusal("forbidden", "On a host, everyone uses the same link, wherever they are.")
    return caller.open_tables.remote


@post("/remote/open")
async def open_remote(request: Asked) -> None:
    remote = _remote_play(await the_gm(request))
    remote.open((await body(request, RemoteOpening)).may_fetch)


@post("/remote/close")
async def close_remote(request: Asked) -> None:
    await _remote_play(await the_gm(request)).close()


@post("/remote/ruling")
async def rule_on_newcomer(request: Asked) -> None:
    caller = await the_gm(request)
    gate, said = _remote_play(caller).gate, await body(request, NewcomerRuling)
    await caller.live.change(lambda: gate.settle(caller.campaign, said.number, said.let_in))


@post("/remote/entry", status_code=200)
async def ask_to_enter(request: Asked) -> EntryAnswer | None:
    """A newcomer's page asks again and again, until the GM has answered."""
    caller, asked = await with_the_link(request), await body(request, EntryRequest)
    if (gate := gate_of(request)) is None:
        raise Refusal("no_request", "Nobody has to be let in at this address. Pick an investigator.")

    def ask() -> EntryAnswer | None:
        if asked.withdrawn:
            gate.withdraw(asked.ticket)
            return None
        newcomer = gate.ask(caller.campaign, asked.ticket, asked.character or "")
        return EntryAnswer(newcomer.answer, newcomer.number, newcomer.key)

    return await caller.live.change(ask)


ROUTES = [open_remote, close_remote, rule_on_newcomer, ask_to_enter]
