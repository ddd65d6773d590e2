"""The screens in WebKitGTK, the nearest thing here to Safari, and in Firefox, driven by WebDriver."""

import base64
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

from tests.browser.chromium import INSECURE_HOST
from tests.browser.relay import Relay
from tests.browser.screens import LAPTOP, PHONE
from tests.other_systems.evening import Program, did
from tests.server.serving import IMOGEN, eventually

# The innermost open dialog is all that can be tapped. Any key ends a double tap.
FIND_BUTTON = """
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Shift" }));
    const within = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
    const named = (button) => (button.getAttribute("aria-label") ?? button.textContent).trim().startsWith(arguments[0]);
    const found = [...within.querySelectorAll("button")].find(named);
    found?.scrollIntoView({ block: "center" });
    return found ?? null;
"""


class Page:
    """The one window of a WebDriver session."""

    def __init__(self, http, name, hostname):
        self.http, self.name, self.hostname = http, name, hostname

    def ask(self, path, body=None):
        reply = self.http.get(path) if body is None else self.http.post(path, json=body)
        assert reply.is_success, reply.text
        return reply.json()["value"]

    def run(self, script, *arguments):
        return self.ask("execute/sync", {"script": script, "args": arguments})

    def open(self, url, size):
        self.ask("window/rect", {"width": size[0], "height": size[1] + 100})
        self.ask("url", {"url": url.replace("127.0.0.1", self.hostname)})

    def shows(self, words):
        eventually(lambda: words in self.run("return document.body.textContent"), 60)

    def tap(self, *names):
        for name in names:
            [element] = eventually(lambda name=name: self.run(FIND_BUTTON, name), 60).values()
            # The screens take a quicker tap for a slip of the finger.
            time.sleep(0.6)
            self.ask(f"element/{element}/click", {})

    def look(self, name):
        assert self.run("return document.documentElement.scrollWidth <= innerWidth"), name
        if folder := os.environ.get("CORECLUE_SCREENSHOTS"):
            Path(folder, f"{self.name}-{name}.png").write_bytes(base64.b64decode(self.ask("screenshot")))


@contextmanager
def browser(name, driver, capabilities, hostname):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["xvfb-run", "-a", "-s", "-screen 0 1600x1000x24", driver, "--host=127.0.0.1", f"--port={port}"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with (
        subprocess.Popen(command, start_new_session=True, **quiet) as process,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=180) as http,
    ):
        try:
            eventually(lambda: is_up(http), 60)
            page = Page(http, name, hostname)
            session = page.ask("session", {"capabilities": {"alwaysMatch": capabilities}})
            http.base_url = http.base_url.join(f"/session/{session['sessionId']}")
            did(f"{name} {session['capabilities']['browserVersion']}")
            yield page
            http.delete(str(http.base_url).rstrip("/"))
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def is_up(http):
    with suppress(httpx.TransportError):
        return http.get("status").is_success
    return False


def play(page, table):
    page.open(table.links["join_url"], PHONE)
    page.tap(IMOGEN)
    page.shows("● connected")
    page.look("sheet")
    page.tap("Pathology", "Spend 1")
    eventually(lambda: table.view()["characters"][IMOGEN]["pools"]["Pathology"] == 3)
    table.do("test", who=IMOGEN, ability="Athletics", difficulty=4)
    page.shows("I rolled a real die")
    page.tap("2")
    page.look("prompt")
    page.tap("Spend 2 and roll")
    eventually(
        lambda: (
            (imogen := table.view()["characters"][IMOGEN])["pools"]["Athletics"]
            == imogen["ratings"]["Athletics"] - 2
        )
    )
    table.do("share", text="The tide was out.")
    page.ask("refresh", {})
    page.tap("Case", "Corkboard")
    eventually(lambda: page.run("return document.querySelectorAll('.cork-card').length") == 1, 60)
    page.look("corkboard")
    # Screens that fall back to plain HTTP would pass all of the above too.
    table.do("share", text="The gate was open.")
    page.shows("The gate was open.")
    polls = "return performance.getEntries().filter((each) => /changes[?]seen=./.test(each.name)).length"
    before = page.run(polls)
    table.do("share", text="The dog was quiet.")
    page.shows("The dog was quiet.")
    assert page.run(polls) == before
    did("  a phone joined, spent, rolled and read the board, by WebSocket")

    with Relay(table.links["api"]) as relay:
        relay.sockets = False
        page.open(relay.to(table.links["wall_url"]), LAPTOP)
        page.shows("The tide was out.")
        table.do("share", text="The lamp was lit.")
        page.shows("The lamp was lit.")
        page.look("wall")
    did("  the wall followed with WebSockets blocked")

    before_beginning = table.view()["undo"]
    page.open(table.links["gm_url"], LAPTOP)
    page.tap("Begin")
    page.shows("Undo: ")
    eventually(lambda: table.view()["undo"] != before_beginning)
    page.look("gm")
    page.tap("Write")
    eventually(lambda: page.run("return document.querySelector('.cm-content')?.textContent"), 60)
    page.look("write")
    page.tap("Menu", "Quit Coreclue", "Quit")
    page.shows("The table is closed")
    did("  the GM began a scene, opened the editor and quit")


def play_in_each(work, folder):
    gecko = work / "geckodriver/bin/geckodriver"
    if not gecko.exists():
        subprocess.run(
            ["micromamba", "create", "-qy", "-p", gecko.parents[1], "-c", "conda-forge", "geckodriver"],
            check=True,
        )
    firefox = {
        "binary": "/usr/lib/firefox-esr/firefox-esr",
        "prefs": {"network.dns.localDomains": INSECURE_HOST},
    }
    for name, *rest in (
        ("WebKitGTK", "WebKitWebDriver", {}, "127.0.0.1"),
        ("Firefox", gecko, {"moz:firefoxOptions": firefox}, INSECURE_HOST),
    ):
        (folder / name).mkdir()
        program = Program([sys.executable, "-m", "coreclue", "play"], folder / name)
        with program.running("--port", "0") as table, browser(name, *rest) as page:
            play(page, table)
