"""Every route that touches a game, with every kind of key. The routes are read from the app, so none is missed."""

import json

import pytest
from litestar.routes import HTTPRoute
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from coreclue.server.app import create_app

PREFIX = "/api/tables/{table:str}"
FOR_JOINING = {"/seats", "/screen/seats", "/screen/seats/request", "/screen/builder", "/screen/builder/draft"}
FOR_PLAYERS = {"/commands", "/view", "/handouts/x", "/screen/log"}


def routes():
    for route in create_app(None).routes:
        if isinstance(route, HTTPRoute) and route.path.startswith(PREFIX):
            for method in route.methods - {"OPTIONS"}:
                yield method, route.path.removeprefix(PREFIX).replace("{digest:str}", "x")


def test_each_key_opens_its_own_routes_and_no_others(host):
    player = host.start().sit("Imogen Vale")
    waiting = host.ask("/screen/seats/request", {"character": "Imogen Vale"}, host.links["join_key"]).json()[
        "key"
    ]
    elsewhere = host.ask("/screen/campaigns", {"bundled": "the-salt-ledger"}).json()["link"].partition("#")[2]
    keys = {
        "player": player,
        "join": host.links["join_key"],
        "waiting": waiting,
        "elsewhere": elsewhere,
        "guess": "x" * 24,
        "none": None,
    }
    opened = {kind: set() for kind in keys}
    for method, path in routes():
        for kind, key in keys.items():
            headers = {"Authorization": f"Bearer {key}"} if key else {}
            if host.http.request(method, host.links["api"] + path, headers=headers).status_code not in (
                401,
                403,
            ):
                opened[kind].add(path)
    assert opened == {kind: set() for kind in keys} | {"player": FOR_PLAYERS, "join": FOR_JOINING}

    for hello in [
        *(json.dumps({"key": key}) for kind, key in keys.items() if kind != "player"),
        "{",
        b"\xff",
    ]:
        with connect(host.links["api"].replace("http", "ws") + "/live", proxy=None) as line:
            line.send(hello)
            with pytest.raises(ConnectionClosed):
                line.recv(10)
    assert not any(key in host.errors.read_text() for key in keys.values() if key)


def test_the_pages_allow_no_outside_code_and_send_no_referrer(host):
    page = host.start().http.get(host.links["gm_url"])
    assert "script-src 'self';" in page.headers["content-security-policy"]
    assert page.headers["referrer-policy"] == "no-referrer"
    described = host.http.get(host.links["api"].partition("/tables")[0] + "/openapi.json").json()
    assert "/api/tables/{table}/commands" in described["paths"]
