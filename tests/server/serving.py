"""`coreclue serve` in real processes on 127.0.0.1, and its tables and screens as a client meets them."""

import base64
import json
import time
from pathlib import Path

import httpx
from websockets.sync.client import connect

from tests.server.forking import first_line, fork

_HTTP = httpx.Client(trust_env=False, timeout=30, verify=False)

IMOGEN, TOMASZ = "Imogen Vale", "Tomasz Reyl"
# It can be given any number of times, and the pool counts how many were kept.
TICK = {"do": "adjust", "who": IMOGEN, "ability": "Driving", "by": 1}


def ticks(view):
    imogen = view["characters"][IMOGEN]
    return imogen["pools"]["Driving"] - imogen["ratings"]["Driving"]


def encoded(files):
    return {
        name: base64.b64encode(content.encode() if isinstance(content, str) else content).decode()
        for name, content in files.items()
    }


def eventually(holds, within=20):
    deadline = time.monotonic() + within
    while not (found := holds()):
        assert time.monotonic() < deadline
        time.sleep(0.03)
    return found


class Server:
    def __init__(self, place, errors, *arguments, **changed):
        self.place, self.errors = place, errors
        store = ["--data" if isinstance(place, Path) else "--database", str(place)]
        command = ["serve", *store, "--host", "127.0.0.1", "--port", "0", "--json", *arguments]
        self.process, self._output = fork(command, errors, changed)

    def ready(self):
        line = first_line(self._output)
        assert line, self.errors.read_text()
        self.links = json.loads(line)
        self.origin, self.key = self.links["api"].removesuffix("/api"), self.links["host_key"]
        return self

    def kill(self):
        self.process.kill()
        self.process.join()

    def stop(self):
        self.process.terminate()
        self.process.join(30)
        stopped = self.process.exitcode
        self.kill()
        return stopped

    def ask(self, path, body=None, key=None, method=None, **options):
        headers = ({"Authorization": f"Bearer {key}"} if key else {}) | options.pop("headers", {})
        method = method or ("GET" if body is None and "content" not in options else "POST")
        return _HTTP.request(method, self.origin + path, json=body, headers=headers, **options)

    def table(self, **wanted):
        made = self.ask("/api/tables", wanted or {"bundled": "the-salt-ledger"}, self.key)
        assert made.status_code == 201, made.text
        return Seated(self, made.json())


class Seated:
    """One table, reached through one server."""

    def __init__(self, server, links):
        self.server, self.links, self.id = server, links, links["id"]
        self.gm, self.join, self.path = links["gm_key"], links["join_key"], f"/api/tables/{links['id']}"

    def through(self, server):
        return Seated(server, self.links)

    def ask(self, path, body=None, key=None, **options):
        return self.server.ask(self.path + path, body, key or self.gm, **options)

    def do(self, do, key=None, **fields):
        reply = self.ask("/commands", {"do": do} | fields, key).json()
        assert reply["ok"], reply
        return reply

    def view(self, key=None):
        return self.ask("/view", key=key).raise_for_status().json()

    def sit(self, name):
        return self.ask("/seats", {"character": name}, self.join).raise_for_status().json()["key"]

    def dial(self, **options):
        url = f"ws{self.server.origin.removeprefix('http')}{self.path}/live"
        # Uncompressed unless asked for, so that tests of limits can count bytes.
        options = {"compression": None} | options
        return connect(url, proxy=None, max_size=None, close_timeout=1, legacy=True, **options)

    def screen(self, key=None, **options):
        return Screen(self.dial(**options), key or self.gm)


def changed(old, path, value, kept=None):
    """As web/src/shared/live.ts does it."""
    if not path:
        return value if kept is None else value + old[:kept]
    new, step = old.copy(), path[0] if isinstance(old, list) else str(path[0])
    new[step] = changed(old[step], path[1:], value, kept)
    return new


class Screen:
    def __init__(self, socket, key):
        self.socket = socket
        socket.send(json.dumps({"key": key}))
        self.view = json.loads(socket.recv(20))["view"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    def hear(self):
        message = json.loads(self.socket.recv(20))
        self.view = message.get("view", self.view)
        for change in message.get("changes", []):
            self.view = changed(self.view, *change)
        return message

    def until(self, holds):
        while not holds(self.view):
            self.hear()

    def is_quiet(self):
        """The server answers this after anything that it had to say."""
        self.socket.send("{}")
        return self.hear() == {}
