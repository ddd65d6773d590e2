"""Starting and quitting with no terminal: a second start, a busy port, and failures told in words."""

import json
import shlex
import socket
import subprocess
import sys
from contextlib import closing
from threading import Timer

import pytest
import typer
from litestar.testing import TestClient

from coreclue.campaigns import running_table
from coreclue.campaigns.library import Library
from coreclue.campaigns.resuming import resume
from coreclue.cli import starting
from coreclue.model.errors import BadInput
from coreclue.server import addresses, fault_log
from coreclue.server.app import create_app
from coreclue.server.live_table import LiveTable
from coreclue.server.open_tables import OpenTables
from tests.hosting import COMMAND


def test_a_second_start_opens_the_campaign_on_show_and_a_restart_steps_past_a_busy_port(
    host, tmp_path, monkeypatch
):
    origin = host.start().links["api"].partition("/api")[0]
    second = host.ask("/screen/campaigns", {"bundled": "the-late-edition"}).json()["link"]
    (browser := tmp_path / "browser").write_text(
        f'#!/bin/sh\necho "$1" > {shlex.quote(str(tmp_path))}/opened'
    )
    browser.chmod(0o700)
    monkeypatch.setenv("BROWSER", str(browser))
    again = [*COMMAND, "play", "--data", host.data, "--host", "127.0.0.1"]
    assert "running already" in subprocess.run(again, capture_output=True, text=True, check=True).stdout
    assert (tmp_path / "opened").read_text().strip() == origin + second

    host.ask("/screen/fault-log", {"error": f"TypeError at {host.links['gm_url']}"}).raise_for_status()
    log = host.ask("/screen/fault-log").text
    assert ("Coreclue 0." in log, "TypeError at" in log, host.links["gm_key"] in log) == (True, True, False)

    host.ask("/screen/quit", {}).raise_for_status()
    host.process.communicate(timeout=20)
    assert (host.process.returncode, running_table.gm_url(host.data)) == (0, None)

    port = int(origin.rpartition(":")[2])
    with socket.create_server(("127.0.0.1", port)):
        assert host.start().view()["notes"]["title"] == "The Late Edition"
    assert not host.links["api"].startswith(origin + "/")
    assert f"Port {port} is in use, so the table is on" in host.errors.read_text()


def test_a_start_waits_for_one_that_is_still_starting_or_is_stopping(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(starting.webbrowser, "open", opened.append)
    first = Library(tmp_path)
    campaign = resume(first, None, None)
    running_table.announce(tmp_path, "http://127.0.0.1:1")  # as a crash leaves it
    with running_table.unannounced(tmp_path):
        Timer(0.3, running_table.announce, [tmp_path, "http://127.0.0.1:2"]).start()
        with pytest.raises(typer.Exit):
            starting.open_library(tmp_path, or_show_the_running=True)
    assert opened == [f"http://127.0.0.1:2/gm/{campaign.id}#{campaign.seats.gm_key}"]
    Timer(0.3, first.close).start()
    with closing(starting.open_library(tmp_path, or_show_the_running=True)) as second:
        assert second.has(campaign.id)


def test_any_free_port_is_taken_when_the_nearby_ones_are_busy(monkeypatch):
    monkeypatch.setattr(addresses, "_NEARBY", 0)
    with socket.create_server(("127.0.0.1", 0)) as other:
        busy = other.getsockname()[1]
        with addresses.listen_near("127.0.0.1", busy) as ours:
            assert ours.getsockname()[1] != busy


def test_a_fault_that_ends_the_program_is_told_in_words_and_logged(tmp_path, capsys):
    with pytest.raises(SystemExit, match="1"), starting.failures_logged(tmp_path):
        json.loads("{")
    said = capsys.readouterr().err
    assert (str(tmp_path / "coreclue.log") in said, "is saved" in said, "Traceback" in said) == (
        True,
        True,
        False,
    )
    with pytest.raises(BadInput), starting.failures_logged(tmp_path):
        raise BadInput("The disk is full.")
    log = fault_log.to_send(tmp_path).decode()
    assert ("Traceback" in log, "The disk is full." in log, sys.version.split()[0] in log) == (True,) * 3

    with pytest.raises(SystemExit), starting.failures_logged(tmp_path / "nowhere"):
        json.loads("{")
    assert "Traceback" in capsys.readouterr().err


def test_a_fault_in_a_request_is_told_in_words(tmp_path, monkeypatch):
    monkeypatch.setattr(LiveTable, "view", None)
    with closing(Library(tmp_path)) as library:
        campaign = resume(library, None, None)
        client = TestClient(create_app(OpenTables(library, addresses.Address("127.0.0.1", 1))))
        key = {"Authorization": f"Bearer {campaign.seats.gm_key}"}
        reply = client.get(f"/api/tables/{campaign.id}/view", headers=key)
    assert (reply.status_code, reply.json()["error"]) == (500, "fault")
    assert "Report a problem" in reply.json()["message"]
