"""Every route and every command, with every kind of key. Both are read from the program, so none is missed."""

import json
import random
import re

import httpx
import pytest
from litestar.routes import HTTPRoute
from websockets.exceptions import ConnectionClosed, InvalidStatus

from coreclue.campaigns import seats, uploads
from coreclue.campaigns.library import Library
from coreclue.model.commands import COMMANDS
from coreclue.server.app import create_app
from tests.server.serving import IMOGEN, TICK, TOMASZ, Seated, encoded
from tests.sitting import Sitting
from tests.table.random_play import PLAYERS, commands, notes, ratings

TABLE = "/api/tables/{table:str}"
FOR_ANYONE = {"/", "/gm/x", "/join/x", "/host", "/health", "/static/x", "/api/openapi.json", "/api", "/api/x"}
FOR_ANYONE |= {"/wall/x"}
FOR_THE_WALL = {"/view", "/screen/changes", "/handouts/x"}
FOR_JOINING = {"/seats", "/screen/seats", "/screen/seats/request", "/screen/builder", "/screen/builder/draft"}
FOR_PLAYERS = {"/commands", "/view", "/handouts/x", "/screen/log", "/screen/boards"}
BUILDING = {"/screen/builder/draft", "/screen/builder/suggest"}
FOR_JOINING |= {"/screen/seats/take", "/screen/remote/entry", *BUILDING}
FOR_PLAYERS |= BUILDING | FOR_THE_WALL
FOR_PLAYERS |= {"/screen/known", "/screen/known/history", "/screen/story", "/screen/pictures/portrait"}
ONLY_FOR_PLAYERS = {"/screen/journal", "/screen/dossier"}
FOR_PLAYERS |= {"/screen/rules", "/screen/rules/contents", *ONLY_FOR_PLAYERS}
FOR_THE_HOST = "/api/tables$|/host/(uploads|tables)"
ONLY_AT_HOME = {("POST", f"/screen/campaigns{action}") for action in ("", "/open", "/change", "/copy")}
ONLY_AT_HOME |= {("GET", f"/screen/backups{part}") for part in ("", "/problem", "/folders")}
ONLY_AT_HOME |= {("POST", f"/screen/backups/{action}") for action in ("folder", "make", "restore")}
ONLY_AT_HOME |= {("POST", "/screen/quit"), ("GET", "/screen/fault-log"), ("POST", "/screen/fault-log")}
ONLY_AT_HOME |= {("POST", f"/screen/remote/{action}") for action in ("open", "close", "ruling")}


def routes():
    """A table's own are without its prefix, and marked as such."""
    for route in create_app(None).routes:
        for method in route.methods - {"OPTIONS"} if isinstance(route, HTTPRoute) else ():
            yield route.path.startswith(TABLE), method, re.sub(r"{.*?}", "x", route.path.removeprefix(TABLE))


class Played:
    """`coreclue play`, in the shape of a server."""

    key = None

    def __init__(self, host):
        self.origin, self._host = host.links["api"].partition("/api")[0], host

    def ask(self, path, body=None, key=None, method=None):
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        method = method or ("GET" if body is None else "POST")
        return self._host.http.request(method, self.origin + path, json=body, headers=headers)


def keys_for(table, elsewhere, names):
    """Every kind there is."""
    seated, freed = names
    keys = {"player": table.sit(seated), "freed": table.sit(freed), "old join": table.join}
    table.ask("/screen/seats/ruling", {"character": freed, "ruling": "free"}).raise_for_status()
    table.ask("/screen/invite/renew", {}).raise_for_status()
    invite = table.ask("/screen/invite").json()
    table.join = invite["links"][0]["url"].partition("#")[2]
    return keys | {
        "old wall": table.links["wall_key"],
        "wall": invite["walls"][0]["url"].partition("#")[2],
        "waiting": table.ask("/screen/seats/request", {"character": seated}, table.join).json()["key"],
        "join": table.join,
        "another GM": elsewhere,
        "host": table.server.key,
        "nearly": table.gm[:-1] + ("a" if table.gm[-1] != "a" else "b"),
        "a hash": seats.hash_of(table.gm),
        "none": None,
        # Last, since her requests change the keys.
        "gm": table.gm,
    }


@pytest.mark.parametrize("program", ["play", "serve"])
def test_each_key_opens_its_own_routes_and_no_others(program, host, serve):
    if program == "play":
        server, errors = Played(host.start()), host.errors
        table = Seated(server, host.links)
        made = table.ask("/screen/campaigns", {"bundled": "the-salt-ledger"}).json()["link"]
        keys = keys_for(table, made.partition("#")[2], (IMOGEN, TOMASZ))
    else:
        server = serve()
        table, other, errors = server.table(), server.table(), server.errors
        theirs = {"another player": other.sit(IMOGEN), "another join": other.join}
        keys = theirs | keys_for(table, other.gm, (IMOGEN, TOMASZ))

    hellos = [json.dumps({"key": key}) for kind, key in keys.items() if kind not in ("player", "wall", "gm")]
    for hello in [*hellos, "{", b"\xff", '{"key": "\\ud800"}']:
        with table.dial() as line:
            line.send(hello)
            with pytest.raises(ConnectionClosed, match="4401"):
                line.recv(10)

    # Quitting comes last, since it stops the program.
    every = sorted(routes(), key=lambda route: route[2] == "/screen/quit")
    hers = {(method, path) for own, method, path in every if own}
    anyone = {(method, path) for own, method, path in every if not own and path in FOR_ANYONE}
    expected = {
        "gm": {route for route in hers if route[1] not in ONLY_FOR_PLAYERS}
        - (ONLY_AT_HOME if server.key else set()),
        "player": {route for route in hers if route[1] in FOR_PLAYERS} | {("GET", "/screen/builder")},
        "wall": {route for route in hers if route[1] in FOR_THE_WALL},
        "join": {route for route in hers if route[1] in FOR_JOINING},
        "host": {
            (m, path) for own, m, path in every if server.key and not own and re.match(FOR_THE_HOST, path)
        },
    }
    for kind, key in keys.items():
        answers = {(m, path): server.ask(table.path * own + path, None, key, m) for own, m, path in every}
        opened = {route for route, answer in answers.items() if answer.status_code not in (401, 403)}
        assert opened == anyone | expected.get(kind, set()), kind
        for route, answer in answers.items():
            assert answer.status_code not in (429, 500), route
            assert answer.headers["referrer-policy"] == "no-referrer"
            assert answer.headers["content-security-policy"].startswith("default-src 'none';")
            assert kind in ("gm", "host") or table.gm not in answer.text
    assert not any(key in errors.read_text() for key in keys.values() if key)


def test_each_command_is_taken_only_from_those_who_may_give_it(serve):
    server, model = serve(), Sitting(notes=notes("butler"))
    table = server.table(files=encoded({"notes.md": notes("butler")}))
    for name in PLAYERS:
        model.add(name, **ratings(model.table.state.ruleset))
        table.do("add_character", name=name, abilities=model[name].ratings)
    keys, before = keys_for(table, server.table().gm, PLAYERS[:2]), table.view()
    samples = [{"do": do} | fields for do, fields in commands(random.Random(0), model.table.state).items()]
    assert {command["do"] for command in samples} == COMMANDS.keys()

    def status(command, kind):
        return server.ask(f"{table.path}/commands", command, keys[kind]).status_code

    for command in samples:
        assert {status(command, kind) for kind in keys.keys() - {"gm", "player", "wall"}} == {401}, command
        assert status(command, "wall") == 403, command
        assert status(command | {"force": True}, "player") == 403, command
        if not COMMANDS[command["do"]].players:
            assert status(command, "player") == 403, command
        elif "who" in COMMANDS[command["do"]].__struct_fields__:
            assert status(command | {"who": PLAYERS[2]}, "player") in (403, 409), command
    assert table.view() == before
    assert status({"do": "write_note", "who": PLAYERS[0], "text": "Mine"}, "player") == 200
    assert {200} < {status(command, "gm") for command in samples} <= {200, 400, 409}


def test_a_table_that_does_not_exist_answers_like_one_that_the_key_does_not_open(serve, place):
    table = serve(place).table()
    for id in ("0123456789", "x" * 500, "%00", "é"):
        missing = table.server.ask(f"/api/tables/{id}/view", key=table.gm)
        assert (missing.status_code, missing.json()) == (401, table.ask("/view", key="x").json())


def test_a_key_is_long_and_is_compared_with_every_other_in_constant_time(tmp_path, monkeypatch):
    library, compared = Library(tmp_path), []
    campaign = library.create(uploads.bundled("the-salt-ledger"), None)
    keys = [campaign.seats.gm_key, campaign.seats.join_key, campaign.take_seat("pc-1")]
    library.close()
    # 144 bits each.
    assert {len(key) for key in keys} == {24}
    assert keys[2].encode() not in (tmp_path / "coreclue.sqlite").read_bytes()
    monkeypatch.setattr(
        seats.secrets, "compare_digest", lambda a, b: compared.append((len(a), len(b))) or a == b
    )
    assert [campaign.seats.holder(key) for key in [*keys, "x"]] == ["gm", "join", "pc-1", None]
    assert compared == [(64, 64)] * 16


def test_a_socket_from_another_sites_page_is_refused_even_with_the_key(serve):
    table = serve().table()
    for origin in ("https://elsewhere.example", "null", table.server.origin + "0", "http://127.0.0.1"):
        with pytest.raises(InvalidStatus, match="403"):
            table.dial(origin=origin)
    with table.screen(origin=table.server.origin) as screen:
        table.do(**TICK)
        assert screen.hear()["changes"]


def test_the_pages_allow_no_outside_or_inline_code(serve):
    server = serve()
    for path in ("/gm/x", "/join/x", "/wall/x", "/host"):
        page = server.ask(path)
        policy = dict(rule.split(" ", 1) for rule in page.headers["content-security-policy"].split("; "))
        assert (policy["script-src"], policy["frame-ancestors"]) == ("'self'", "'none'")
        # The editor's own stylesheet needs a nonce, which is new for each page.
        assert re.fullmatch(r"'self' 'nonce-[\w-]{22}'", policy["style-src"])
        assert policy["style-src"] not in server.ask(path).headers["content-security-policy"]
        assert all(
            httpx.URL(url).scheme in ("", "data") for url in re.findall(r'(?:src|href)="(.*?)"', page.text)
        )
    assert {"/api/tables", "/api/tables/{table}/commands"} <= server.ask("/api/openapi.json").json()[
        "paths"
    ].keys()
