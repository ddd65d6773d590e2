"""The listener that the tunnel leads to, reached as cloudflared reaches it."""

import json
import re
from types import SimpleNamespace

import httpx
import pytest
from litestar import Router, get
from websockets.exceptions import ConnectionClosed

from coreclue.server.remote.allow_list import players_only
from coreclue.server.requests import Asked, seated, the_gm
from coreclue.table import limits
from tests.server.serving import IMOGEN, TOMASZ, Seated, eventually
from tests.server.test_keys import FOR_JOINING, FOR_PLAYERS, FOR_THE_WALL, routes


def test_a_new_route_is_left_out_unless_it_checks_a_players_key():
    @get("/hers")
    async def hers(request: Asked) -> None:
        await the_gm(request)

    @get("/unchecked")
    async def unchecked() -> None:
        pass

    @get("/theirs")
    async def theirs(request: Asked) -> None:
        await seated(request)

    kept = players_only(Router("", route_handlers=[hers, unchecked, theirs]))
    assert [route.path for route in kept.routes] == ["/theirs"]


@pytest.fixture
def far(host, tunnel):
    """The table, through the tunnel's listener."""
    tunnel.install()
    host.start("--remote")
    origin = tunnel.runs()[0]["url"]

    def ask(path, body=None, key=None, method=None, visitor="192.0.2.1"):
        headers = {"CF-Connecting-IP": visitor} | ({"Authorization": f"Bearer {key}"} if key else {})
        return host.http.request(
            method or ("POST" if body else "GET"), origin + path, json=body, headers=headers
        )

    return Seated(SimpleNamespace(origin=origin, ask=ask), host.links)


def enter(table, ticket, **asked):
    return table.ask("/screen/remote/entry", {"ticket": ticket} | asked, table.join).json()


def rule(host, entry, let_in=True):
    return host.ask("/screen/remote/ruling", {"number": entry["number"], "let_in": let_in})


def test_only_players_routes_exist_there_and_her_key_opens_none(host, far, tunnel):
    players, pages = FOR_PLAYERS | FOR_JOINING | FOR_THE_WALL, {"/", "/join/x", "/wall/x"}
    keys = {"player": host.sit(IMOGEN), "wall": host.links["wall_key"], "join": far.join}
    opened = {kind: set() for kind in keys}
    for own, method, path in routes():
        whole = far.path * own + path
        hers = far.server.ask(whole, None, far.gm, method)
        if own and path in players:
            assert (hers.status_code in (401, 429), hers.json()["error"]) == (True, "wrong_key"), path
            for kind, key in keys.items():
                if far.server.ask(whole, None, key, method).status_code not in (401, 403, 429):
                    opened[kind].add(path)
        else:
            assert hers.status_code in ((200,) if path in pages else (404, 405)), (method, path)
    assert opened == {
        "player": FOR_PLAYERS | {"/screen/builder"},
        "wall": FOR_THE_WALL,
        "join": {"/screen/seats", "/screen/remote/entry"},
    }
    page = far.server.ask("/join/x")
    assert page.headers["referrer-policy"] == "no-referrer"
    assert far.server.ask(re.search(r'src="(/static/.*?)"', page.text)[1]).status_code == 200

    with far.dial() as line:
        line.send(json.dumps({"key": far.gm}))
        with pytest.raises(ConnectionClosed, match="4401"):
            line.recv(10)
    with far.screen(keys["wall"]) as wall:
        assert wall.view == host.view(keys["wall"])

    # Nor does the key of another of her campaigns.
    link = host.ask("/screen/campaigns", {"bundled": "the-salt-ledger"}).json()["link"]
    id, key = link.removeprefix("/gm/").split("#")
    assert far.server.ask(f"/api/tables/{id}/view", key=key).json()["error"] == "wrong_key"

    host.ask("/screen/remote/close", {}).raise_for_status()
    with pytest.raises(httpx.TransportError):
        far.server.ask("/")

    # Each opening sets up an app and a server, which must leave her log of faults as it was.
    for _ in range(2):
        host.ask("/screen/remote/open", {"may_fetch": False}).raise_for_status()
    eventually(lambda: host.view()["room"]["remote"]["url"])
    host.ask("/screen/fault-log", {"error": "A made-up fault"})
    assert (len(tunnel.runs()), host.ask("/screen/fault-log").text.count("A made-up fault")) == (2, 1)


def test_a_run_of_wrong_keys_gets_429_and_locks_nobody_out(host, far):
    seat = host.sit(IMOGEN)

    def status(key, visitor):
        return far.ask("/view", key=key, visitor=visitor).status_code

    # An IPv6 visitor can have a new address for each request; and the header might not come at all.
    for address in ("192.0.2.7", "2001:db8::{}", ""):
        run = [status(f"wrong-{n}", address.format(n + 1)) for n in range(limits.WRONG_KEYS + 5)]
        assert (run[: limits.WRONG_KEYS], run[-3:].count(429) > 1) == ([401] * limits.WRONG_KEYS, True)
        assert status(seat, address.format(1)) == 200
    assert status("wrong", "192.0.2.8") == 401
    assert host.ask("/view", key="wrong").status_code == 401
    with far.screen(seat) as phone:
        assert phone.view["sheet"]["name"] == IMOGEN


def test_she_lets_each_newcomer_in(host, far):
    def waiting():
        return [each["character"] for each in host.view()["room"]["remote"]["newcomers"]]

    assert far.ask("/seats", {"character": IMOGEN}, far.join).status_code == 403
    friend, stranger = enter(far, "friend", character=IMOGEN), enter(far, "stranger", character=IMOGEN)
    assert (friend["key"], friend["number"] != stranger["number"], waiting()) == ("", True, [IMOGEN] * 2)
    assert [rule(host, friend).is_success, rule(host, friend).is_success] == [True, False]
    rule(host, stranger, let_in=False)
    assert enter(far, "stranger", character=IMOGEN) == stranger | {"answer": "turned_away"}
    seat = enter(far, "friend", character=IMOGEN)["key"]
    assert (far.view(seat)["sheet"]["name"], waiting()) == (IMOGEN, [])

    # Being let in to one seat is not being let in to another, or to the same once she has freed it.
    host.ask("/screen/seats/ruling", {"character": IMOGEN, "ruling": "free"})
    assert [enter(far, "friend", character=name)["key"] for name in (IMOGEN, TOMASZ)] == ["", ""]
    assert waiting() == [TOMASZ]
    enter(far, "friend", withdrawn=True)

    rule(host, enter(far, "builder"))
    key = enter(far, "builder")["key"]
    assert far.ask("/screen/builder", key=key).status_code == 200
    crowd = [enter(far, f"crowd-{n}") for n in range(limits.NEWCOMERS + 1)]
    assert (len(waiting()), crowd[-1]["error"]) == (limits.NEWCOMERS, "table_full")
    host.ask("/screen/invite/renew", {})
    assert (far.ask("/screen/builder", key=key).json()["error"], waiting()) == ("wrong_key", [])
