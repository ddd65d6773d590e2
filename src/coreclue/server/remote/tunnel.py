"""Keeps `cloudflared` running, and reads from its log where the tunnel is and whether it is up.

The log is the only source: the public address is never called from here.
"""

import asyncio
import os
import re
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Literal, NamedTuple

from coreclue.model.names import shortened
from coreclue.server.remote.child import child

# Seconds for which cloudflared may have no connection before it is started afresh, at a new address.
PATIENCE = 60.0
# Seconds between starts. The wait doubles while they keep failing.
FIRST_WAIT, LONGEST_WAIT = 1.0, 60.0

# The address is logged alone in a box. Other lines name Cloudflare's own pages, and api.trycloudflare.com.
_ADDRESS = re.compile(r"https://(?:[a-z0-9.-]+(?::\d+)?(?= +\|)|(?!api\.)[a-z0-9-]+\.trycloudflare\.com)")
_UP, _DOWN = "Registered tunnel connection", "Retrying connection in"
_TIME_AND_LEVEL = re.compile(r"^\S+ ([A-Z]{3}) ")

Stage = Literal["off", "needs_program", "fetching", "opening", "open", "down"]


class Status(NamedTuple):
    stage: Stage
    # The public origin, while it is open.
    origin: str = ""
    problem: str = ""


def address_in(line: str) -> str | None:
    found = _ADDRESS.search(line)
    return found[0] if found else None


def command_for(program: Path, folder: Path, port: int) -> list[str]:
    # Without a file of ours it reads her own, whose rules could lead the tunnel to some other port.
    config = folder / "config.yml"
    folder.mkdir(exist_ok=True)
    config.write_text("{}\n", encoding="utf-8")
    return [
        *(str(program), "tunnel", "--config", str(config)),
        # An update would start another process.
        "--no-autoupdate",
        # Left to itself a quick tunnel uses only QUIC, and many networks block UDP.
        *("--protocol", "http2"),
        *("--url", f"http://127.0.0.1:{port}"),
    ]


def _environment() -> dict[str, str]:
    """Ours, less cloudflared's own settings, and less a frozen app's libraries, which can break the system's shell."""
    unwanted = ("TUNNEL_", "LD_LIBRARY_PATH") if getattr(sys, "frozen", False) else ("TUNNEL_",)
    return {name: value for name, value in os.environ.items() if not name.startswith(unwanted)}


async def keep_open(command: list[str], tell: Callable[[Status], None]) -> None:
    """Runs the tunnel, and runs it again whenever it ends, until cancelled."""
    wait = FIRST_WAIT
    while True:
        began = time.monotonic()
        try:
            with child(command, _environment()) as log:
                problem = await _follow(_lines(log), tell)
        except OSError as error:
            problem = f"cloudflared could not be started: {error.strerror}."
        tell(Status("down", problem=problem))
        if time.monotonic() - began > LONGEST_WAIT:
            wait = FIRST_WAIT
        await asyncio.sleep(wait)
        wait = min(2 * wait, LONGEST_WAIT)


def _lines(log: IO[bytes]) -> asyncio.Queue[str | None]:
    """Each line, and then None. A thread reads them, since Windows' selector loop cannot read a pipe."""
    lines: asyncio.Queue[str | None] = asyncio.Queue()
    loop = asyncio.get_running_loop()

    def read() -> None:
        # RuntimeError: the loop has closed.
        with log, suppress(RuntimeError):
            for line in log:
                loop.call_soon_threadsafe(lines.put_nowait, line.decode(errors="replace").strip())
            loop.call_soon_threadsafe(lines.put_nowait, None)

    threading.Thread(target=read, daemon=True).start()
    return lines


async def _follow(lines: asyncio.Queue[str | None], tell: Callable[[Status], None]) -> str:
    """Reports on one run, and returns why it is over. It can lose its connection for good without exiting."""
    origin, complaint, now = "", "", asyncio.get_running_loop().time
    try:
        async with asyncio.timeout(PATIENCE) as deadline:
            while (line := await lines.get()) is not None:
                if (origin and _UP in line) or (not origin and (origin := address_in(line) or "")):
                    complaint = ""
                    deadline.reschedule(None)
                    tell(Status("open", origin))
                elif _DOWN in line and deadline.when() is None:
                    deadline.reschedule(now() + PATIENCE)
                    tell(Status("down", problem=_because("The connection dropped.", complaint)))
                elif line and not ((level := _TIME_AND_LEVEL.match(line)) and level[1] in ("INF", "WRN")):
                    complaint = _TIME_AND_LEVEL.sub("", line)
    except TimeoutError:
        return _because("cloudflared got no connection.", complaint)
    return _because("cloudflared stopped.", complaint)


def _because(what: str, complaint: str) -> str:
    return f"{what} It said: {shortened(complaint, 200)}" if complaint else what
