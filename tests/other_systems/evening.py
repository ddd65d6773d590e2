"""One short evening, which touches whatever differs between systems: sockets, files, processes and libraries."""

import json
import os
import re
import signal
import socket
import struct
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread, Timer

import httpx

from tests.hosting import Host
from tests.server.serving import IMOGEN, TICK, Screen, Seated, Server, encoded, eventually, ticks
from tests.server.test_documents import convert, upload

ROOT = Path(__file__).parents[2]
NOTES = ROOT / "tests/fixtures/notes"
# Seconds. A first start installs everything.
PATIENCE = 1800


class Played(Server):
    """A running `coreclue play`, in the shape of a server."""

    def __init__(self, links):
        self.origin = links["api"].partition("/api")[0]

    def ask(self, *arguments, **options):
        return super().ask(*arguments, timeout=300, **options)


class Program(Host):
    """Some way of starting `coreclue play`."""

    def __init__(self, command, folder, environment=os.environ):
        super().__init__(folder / "data")
        self.command, self.folder, self.double_click = command, folder, None
        self.environment = dict(environment) | {"BROWSER": str(self.stand_in_browser())}
        self.http = httpx.Client(trust_env=False, timeout=300)

    def stand_in_browser(self):
        """It writes the link that it is given into "opened"."""
        browser = self.folder / "browser"
        browser.write_text('#!/bin/sh\necho "$1" > opened\n')
        browser.chmod(0o700)
        return browser

    def popen(self, command):
        # Pipes, since Python under Wine takes no files for its streams.
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = subprocess.Popen(
            command, cwd=self.folder, env=self.environment, start_new_session=True, **pipes
        )
        process.stdin.close()
        self.errors.touch()
        Thread(target=self._keep_errors, args=[process], daemon=True).start()
        return process

    def _keep_errors(self, process):
        with self.errors.open("ab", buffering=0) as errors:
            errors.writelines(process.stderr)

    def line(self, *arguments):
        return [*self.command, "--data", self.data, "--host", "127.0.0.1", *arguments]

    def save(self, notes, text):
        notes.write_bytes(text.encode("cp1252"))

    @contextmanager
    def running(self, *arguments):
        """The table is then quit as from the GM's screen."""
        self.process = self.popen(self.line("--no-browser", "--json", *arguments))
        deadline = Timer(PATIENCE, self.kill)
        deadline.start()
        self.links = None
        try:
            self.links = json.loads(self.process.stdout.readline())
            yield Seated(Played(self.links), self.links)
        except Exception:
            print(self.errors.read_text(errors="replace"))
            raise
        finally:
            deadline.cancel()
            with suppress(httpx.TransportError):
                if self.links:
                    self.ask("/screen/quit", {})
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(60)
            status = self.process.poll()
            self.kill()
        assert status == 0, status
        assert "Traceback" not in (logged := self.errors.read_text(errors="replace")), logged

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)


def did(what):
    print(f"  {what}", flush=True)


def play_an_evening(program):
    notes = program.folder / "L’étang.md"
    text = (ROOT / "src/coreclue/content/cases/the-salt-ledger.md").read_text(encoding="utf-8")
    text = text.encode("cp1252", errors="replace").decode("cp1252")
    notes.write_bytes(text.encode("cp1252"))
    with program.running("--port", "0", notes.name) as table:
        port = httpx.URL(table.server.origin).port
        serve_the_pages(table)
        survive_resets(table, port)
        key = play_a_scene(table)
        program.save(notes, text.replace("The Salt Ledger", "The Café Ledger", 1))
        eventually(lambda: table.view()["notes"]["title"] == "The Café Ledger", 60)
        did("read a save to her notes")
        use_the_libraries(table)
        start_again(program, table)
    with socket.create_server(("127.0.0.1", port)), program.running() as table:
        assert httpx.URL(table.server.origin).port != port
        assert ticks(table.view(key)) == 1
    did("quit, and resumed past a busy port")


def serve_the_pages(table):
    for page in ("gm", "join", "wall"):
        files = re.findall(r'"(/static/[^"]+)"', table.server.ask(f"/{page}/{table.id}").text)
        kinds = [table.server.ask(file).headers["content-type"].partition(";")[0] for file in files]
        assert kinds == ["text/css", "text/javascript"], kinds
    assert "paths" in table.server.ask("/api/openapi.json").json()
    assert table.ask("/screen/invite").json()["links"][0]["qr"].startswith("data:image/svg")
    did("served the pages")


def survive_resets(table, port):
    for _ in range(30):
        with socket.create_connection(("127.0.0.1", port)) as phone:
            phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    assert httpx.get(f"{table.server.origin}/health", trust_env=False, timeout=60).json()["ok"]
    did("went on listening after 30 connections were reset")


def play_a_scene(table):
    key = table.sit(IMOGEN)
    with Screen(table.dial(compression="deflate"), key) as phone:
        table.do("enter_scene", scene="The Causeway")
        table.do("share", text="Zoë saw the tide go out.")
        phone.until(lambda view: "Zoë saw" in json.dumps(view, ensure_ascii=False))
        table.do("test", who=IMOGEN, ability="Athletics", difficulty=4)
        assert table.do("answer", key, who=IMOGEN, spend=1, dice=[4])["rolls"][0]["total"] == 5
        table.do("undo")
        table.do("answer", key, who=IMOGEN, spend=0)
        table.do(**TICK)
        phone.until(lambda view: ticks(view) == 1)
    assert ticks(table.ask("/screen/changes", key=key).json()["view"]) == 1
    did("played a scene, by WebSocket and by plain HTTP")
    return key


def use_the_libraries(table):
    documents = {file.name: file.read_bytes() for file in (NOTES / "harbour.pdf", min(NOTES.glob("*.docx")))}
    for name, content in (documents | {"page.html": b"<h1>The Dock</h1><p>It is dark."}).items():
        news = convert(table, upload(table, {name: content}))
        assert news.get("summary") and not news.get("problem"), news
    did("converted a PDF, a Word file and a web page")
    assert table.ask("/screen/print/sheets/a4").content.startswith(b"%PDF")
    roster = table.ask("/screen/export/roster").raise_for_status().content
    assert IMOGEN in table.ask("/screen/import/preview", {"files": encoded({"party.xlsx": roster})}).text
    did("printed the sheets, and read back a workbook")
    assert IMOGEN in table.ask("/screen/export/dossier", params={"for": IMOGEN}).raise_for_status().text
    assert table.ask("/screen/rules/contents").raise_for_status().json()
    did("made a dossier, and opened the rules")
    wanted = {"party": [each["id"] for each in table.view()["party"]], "runs": 10}
    lines = table.ask("/screen/rehearsal", wanted).raise_for_status().text.splitlines()
    assert json.loads(lines[-1])["result"]["runs"] == 10, lines[-1]
    did("rehearsed in worker processes")
    table.ask("/screen/backups/make", {}).raise_for_status()
    assert table.ask("/screen/backups").json()["backups"]
    did("made a backup")


def start_again(program, table):
    second = program.popen(program.double_click or program.line())
    assert second.wait(300) == 0
    assert (program.folder / "opened").read_text().strip() == table.links["gm_url"]
    did("opened the running table at a second start")
