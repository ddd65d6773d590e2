"""cloudflared's process, from start to end, with a stand-in."""

import asyncio
import os
import signal
import subprocess
from pathlib import Path

import pytest

from coreclue.server.remote import tunnel as running
from tests.server.serving import eventually


@pytest.mark.parametrize(
    ("line", "address"),
    [
        (
            "2026-01-01T20:00:00Z INF |  https://a-b-c.trycloudflare.com    |",
            "https://a-b-c.trycloudflare.com",
        ),
        (
            '{"level":"info","message":"|  https://api-b.trycloudflare.com  |"}',
            "https://api-b.trycloudflare.com",
        ),
        ('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": EOF', None),
        ("INF Thank you… Terms of Use (https://www.cloudflare.com/website-terms/), and", None),
        ("INF Requesting new quick Tunnel on trycloudflare.com...", None),
    ],
)
def test_the_address_is_told_from_the_others_in_the_log(line, address):
    assert running.address_in(line) == address


def has_ended(pid):
    """An orphan that has ended may stay listed, as a zombie."""
    listed = subprocess.run(
        ["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, env={"PATH": os.defpath}, check=False
    )
    return listed.stdout.strip()[:1] in (b"", b"Z")


def test_it_is_reopened_after_a_failure_an_exit_and_a_connection_that_stays_down(tunnel, monkeypatch):
    monkeypatch.setattr(running, "FIRST_WAIT", 0.01)
    monkeypatch.setenv("TUNNEL_NAME", "hers")
    (tunnel.folder / "offline").touch()

    async def watch():
        told = asyncio.Queue()

        async def next_status(stage):
            while (status := await asyncio.wait_for(told.get(), 20)).stage != stage:
                pass
            return status

        command = running.command_for(tunnel.install(), tunnel.folder / "kept", 1)
        keeping = asyncio.create_task(running.keep_open(command, told.put_nowait))
        assert "no such host" in (await next_status("down")).problem
        (tunnel.folder / "offline").unlink()
        first = await next_status("open")

        tunnel.signal(signal.SIGUSR1)
        assert "connection with edge closed" in (await next_status("down")).problem
        tunnel.signal(signal.SIGUSR2)
        assert await next_status("open") == first

        tunnel.signal(signal.SIGKILL)
        assert (await next_status("down")).problem == "cloudflared stopped."
        await next_status("open")
        assert len(tunnel.runs()) == 2

        monkeypatch.setattr(running, "PATIENCE", 0.05)
        tunnel.signal(signal.SIGUSR1)
        await next_status("down")
        monkeypatch.setattr(running, "PATIENCE", 60)
        await next_status("open")
        assert [has_ended(run["pid"]) for run in tunnel.runs()] == [True, True, False]
        keeping.cancel()
        await asyncio.wait([keeping])

    asyncio.run(watch())
    last = tunnel.runs()[-1]
    assert has_ended(last["pid"])
    assert (last["settings"], "--no-autoupdate" in last["arguments"]) == ([], True)
    assert Path(last["arguments"][last["arguments"].index("--config") + 1]).read_text() == "{}\n"


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_it_ends_with_coreclue_which_never_calls_the_public_address(host, tunnel, ending):
    tunnel.install()
    host.start("--remote")
    assert host.links["remote_url"].startswith("https://127.0.0.1:")
    assert host.links["remote_url"].partition("/join/")[2] == host.links["join_url"].partition("/join/")[2]
    assert host.view()["room"]["remote"]["url"] == host.links["remote_url"]
    [run] = tunnel.runs()
    assert not has_ended(run["pid"])
    host.process.send_signal(ending)
    host.process.communicate(timeout=20)
    eventually(lambda: has_ended(run["pid"]), within=5)
    assert not (tunnel.folder / "visited").exists()
    said = host.errors.read_text()
    assert (said.count("passes through Cloudflare"), host.links["join_key"] in said) == (1, False)


def test_with_no_program_the_table_opens_and_nothing_is_fetched_unasked(host, tunnel):
    tunnel.releases.publish(tunnel.script())
    host.start("--remote")
    assert host.links["remote_url"] is None
    assert "no cloudflared on PATH" in host.errors.read_text()
    host.ask("/screen/remote/open", {"may_fetch": False}).raise_for_status()
    assert (host.view()["room"]["remote"]["stage"], tunnel.releases.asked) == ("needs_program", [])
