"""How long a tap takes to reach six screens: beside the first release, in a long game, and among 200 tables.

Run as `python bench/hosting.py` in a git checkout whose screens are built. It takes a few minutes, all of
it on 127.0.0.1, and the exit status is 1 if a figure misses its target. Linux only.
"""

import argparse
import asyncio
import base64
import itertools
import json
import os
import random
import re
import resource
import secrets
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack, aclosing, closing
from pathlib import Path

import httpx
from hosting_traffic import CROWDING, GM, MYSTERY, OPENING, PARTY, ROUND, Line, Screens, play

ROOT = Path(__file__).resolve().parents[1]
RELEASE = "ee8e7db"
SHORT, LONG = 1_000, 20_000
TABLES, ACTS_EVERY = 200, 5
# Seconds between timed taps, on average: each finds the server as a tap at a real table would.
PAUSE = 0.03
missed = []


def report(name, figure, most, detail):
    missed.extend([name] * (figure > most))
    print(f"{name:<42}{figure:>7.2f}  at most {most:<6g}{'MISSED  ' * (figure > most)}{detail}", flush=True)


def compare(name, waits, others, most):
    ours, theirs = statistics.median(waits), statistics.median(others)
    report(name, ours / theirs, most, f"medians {ours:.1f} and {theirs:.1f} ms, of {len(waits)} taps each")


def released_source(folder):
    """Unpacks the release, and lends it today's screens, without which it will not start."""
    packed = folder / "release.zip"
    subprocess.run(["git", "archive", "--output", packed, RELEASE, "src"], cwd=ROOT, check=True)
    shutil.unpack_archive(packed, folder)
    shutil.copytree(ROOT / "src/coreclue/server/static", folder / "src/coreclue/server/static")
    return folder / "src"


class Server:
    """`coreclue serve`, from this source and on this data folder."""

    def __init__(self, source, data):
        self.data, self.tables = data, []
        command = ["-m", "coreclue", "serve", "--data", data, "--host", "127.0.0.1", "--port", "0", "--json"]
        environment = os.environ | {"PYTHONPATH": str(source)}
        self.process = subprocess.Popen([sys.executable, *command], stdout=subprocess.PIPE, env=environment)
        self.links = json.loads(self.process.stdout.readline())

    async def aclose(self):
        await asyncio.gather(*(screens.close() for screens in self.tables))
        self.process.terminate()
        self.process.communicate()

    def megabytes(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1000

    def events(self, id):
        with closing(sqlite3.connect(self.data / "coreclue.sqlite")) as store:
            bodies = store.execute("SELECT body FROM entries WHERE campaign = ?", [id])
            return sum(len(json.loads(body).get("events", ())) for (body,) in bodies)

    async def new_table(self, opening):
        """Gives its id and keys. Its notes are its own, so tables share no more than at a convention."""
        text = (ROOT / f"src/coreclue/content/cases/{MYSTERY}.md").read_bytes()
        files = {"notes.md": base64.b64encode(text + f"\n{secrets.token_hex(4)}\n".encode()).decode()}
        with closing(Line(self.links["api"])) as line:
            made = json.loads(await line.post("/tables", {"files": files}, self.links["host_key"]))
            path, keys = f"/tables/{made['id']}", {GM: made["gm_key"]}
            for who in PARTY:
                seat = await line.post(f"{path}/seats", {"character": who}, made["join_key"])
                keys[who] = json.loads(seat)["key"]
            for who, command in opening:
                await line.post(f"{path}/commands", command, keys[who])
        return made["id"], keys

    async def watch(self, id, keys):
        self.tables.append(screens := Screens(f"{self.links['api']}/tables/{id}", keys))
        await screens.connect()
        await screens.settle()
        return screens

    async def played_game(self, events):
        id, keys = await self.new_table(OPENING + CROWDING)
        commands = play()
        with closing(Line(f"{self.links['api']}/tables/{id}")) as line:
            while self.events(id) < events:
                # No faster than the GM's key is allowed.
                allowed = time.monotonic() + ROUND / 150
                for who, command in itertools.islice(commands, ROUND):
                    await line.post("/commands", command, keys[who])
                await asyncio.sleep(allowed - time.monotonic())
        return id, keys


async def timed_round(screens, pick):
    """Milliseconds for each command of one round of play."""
    waits = []
    for _ in range(ROUND):
        await asyncio.sleep(pick.uniform(0, 2 * PAUSE))
        began = time.perf_counter()
        await screens.tap()
        waits.append((time.perf_counter() - began) * 1000)
    return waits


async def in_turn(rounds, *measures):
    """Each measure's waits. A machine's speed wanders, so they take many short turns after one to warm up."""
    taken = [[await measure() for measure in measures] for _ in range(rounds + 1)][1:]
    return [[wait for waits in each for wait in waits] for each in zip(*taken, strict=True)]


async def among(others, screens, pick):
    """A timed round, while each of the other tables acts every few seconds."""
    done = asyncio.Event()

    async def keep_acting(other, due):
        while True:
            try:
                async with asyncio.timeout_at(due):
                    return await done.wait()
            except TimeoutError:
                await other.tap()
                due += ACTS_EVERY

    now = asyncio.get_running_loop().time()
    async with asyncio.TaskGroup() as tasks:
        for other in others:
            tasks.create_task(keep_acting(other, now + pick.uniform(0, ACTS_EVERY)))
        waits = await timed_round(screens, pick)
        done.set()
    return waits


def first_load(screens):
    """Bytes of a phone's page, all that it and its styles name, and its first view."""
    origin, _, id = screens.api.partition("/api/tables/")
    with httpx.Client(base_url=origin, trust_env=False, headers={"Accept-Encoding": "gzip"}) as http:
        answers = [http.get(f"/join/{id}")]
        for answer in answers:
            if answer.headers["content-type"].startswith(("text/html", "text/css")):
                names = set(re.findall(r"[\w-]+\.(?:css|js|woff2)\b", answer.text))
                answers += [http.get(f"/static/{name}").raise_for_status() for name in names]
        key = {"Authorization": f"Bearer {screens.keys[next(iter(PARTY))]}"}
        view = http.get(f"{screens.api}/view", headers=key).raise_for_status()
    return sum(answer.num_bytes_downloaded for answer in answers) + len(view.content)


async def many_tables(ours, long, rounds, pick):
    before = ours.megabytes()
    others = [await ours.watch(*await ours.new_table(OPENING)) for _ in range(TABLES - 1)]
    for place, other in enumerate(others):
        for _ in range(place % 7):
            await other.tap()
    busy, quiet = await in_turn(rounds, lambda: among(others, long, pick), lambda: timed_round(long, pick))
    compare(f"among {TABLES} tables, to alone", busy, quiet, 2)
    report("memory for each open table, MB", (ours.megabytes() - before) / len(others), 2, "")
    report("a phone's first load, KB", first_load(others[0]) / 1000, 200, "with its first view")


async def measure(folder, rounds, crowd):
    source, pick = released_source(folder), random.Random(0)
    # The release plays both games, so that each side opens the very same store.
    async with aclosing(Server(source, folder / "released")) as writer:
        games = [await writer.played_game(events) for events in (LONG, SHORT)]
    shutil.copytree(folder / "released", folder / "ours")
    async with AsyncExitStack() as stack:
        released = await stack.enter_async_context(aclosing(Server(source, folder / "released")))
        ours = await stack.enter_async_context(aclosing(Server(ROOT / "src", folder / "ours")))
        tables = [await ours.watch(*games[0]), await released.watch(*games[0]), await ours.watch(*games[1])]
        long, old, short = await in_turn(
            rounds, *(lambda each=each: timed_round(each, pick) for each in tables)
        )
        compare(f"tap to six screens, to {RELEASE}", long, old, 2.5)
        compare(f"at {LONG:,} events, to {SHORT:,}", long, short, 1.2)
        sizes = tables[0].phone_updates
        report(
            "median update to a phone, KB", statistics.median(sizes) / 1000, 2, f"largest {max(sizes)} bytes"
        )
        if crowd:
            await many_tables(ours, tables[0], rounds, pick)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=8, help=f"of {ROUND} taps, for each side of a figure")
    parser.add_argument("--one-table", action="store_true", help=f"leave out the {TABLES} tables")
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    print(f"{os.cpu_count()} cores; load average {os.getloadavg()[0]:.2f} at the start", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(Path(folder), options.rounds, crowd=not options.one_table))
    sys.exit(1 if missed else 0)


if __name__ == "__main__":
    main()
