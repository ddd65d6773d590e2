"""The server beside a baseline that only stores and broadcasts, as ratios in one run. Linux only.

Run as `python bench/hosting.py [PART]...`. It takes about five minutes, all of it on 127.0.0.1, and the exit
status is 1 if a figure misses its target.
"""

import argparse
import asyncio
import base64
import gc
import json
import os
import random
import re
import resource
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

import hosting_history
import httpx
from hosting_traffic import GM, MYSTERY, OPENING, PARTY, Line, Screens

from coreclue.campaigns import uploads
from coreclue.campaigns.library import Library

BUSY, STEADY = 50, 200
# A machine's speed wanders, so the two servers take many short turns.
BUSY_ROUNDS, BUSY_SECONDS = 11, 2
STEADY_ROUNDS, STEADY_SECONDS = 5, 8
missed = []


def report(name, figure, target, detail, at_least=False):
    met = figure >= target if at_least else figure <= target
    missed.extend([] if met else [name])
    aim = f"{'at least' if at_least else 'at most'} {target:g}"
    print(f"{name:<38}{figure:>8.2f}  {aim:<14}{'' if met else 'MISSED  '}{detail}", flush=True)


class Server:
    def __init__(self, *command):
        self.process = subprocess.Popen([sys.executable, *map(str, command)], stdout=subprocess.PIPE)
        self.links, self.tables = json.loads(self.process.stdout.readline()), []

    def close(self):
        self.process.terminate()
        self.process.communicate()

    def megabytes(self):
        return (
            int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1]) / 1000
        )

    async def new_table(self):
        return Screens(f"{self.links['api']}/tables/{secrets.token_hex(5)}", dict.fromkeys([GM, *PARTY], "x"))

    async def grow(self, count):
        while len(self.tables) < count:
            self.tables.append(screens := await self.new_table())
            await screens.connect()
        await asyncio.sleep(2)
        await asyncio.gather(*(screens.settle() for screens in self.tables))

        # Far enough to fill the log on the screens, and not all to the same place in the round.
        async def warm_up(screens, taps):
            for _ in range(taps):
                await screens.tap()

        await asyncio.gather(*(warm_up(each, 40 + at % 39) for at, each in enumerate(self.tables)))


class Coreclue(Server):
    async def new_table(self):
        """Each has notes of its own, so that tables share no more than they would at a convention."""
        ((name, text),) = uploads.bundled(MYSTERY).items()
        files = {name: base64.b64encode(text + f"\n{secrets.token_hex(4)}\n".encode()).decode()}
        with closing(Line(self.links["api"])) as line:
            made = json.loads(await line.post("/tables", {"files": files}, self.links["host_key"]))
        screens = Screens(made["api"], {GM: made["gm_key"]})
        for who in PARTY:
            seat = await screens.line.post("/seats", {"character": who}, made["join_key"])
            screens.keys[who] = json.loads(seat)["key"]
        for who, command in OPENING:
            await screens.line.post("/commands", command, screens.keys[who])
        return screens


async def all_at_once(tables):
    """Commands a second, with five under way at every table, until the screens have caught up."""
    began = time.perf_counter()
    taps = await asyncio.gather(*(screens.all_at_once(began + BUSY_SECONDS) for screens in tables))
    return sum(taps) / (time.perf_counter() - began)


async def one_at_a_time(tables):
    """Commands a second, with every table tapping again as soon as all its screens have changed."""
    began = time.perf_counter()

    async def keep_tapping(screens):
        taps = 0
        while time.perf_counter() - began < BUSY_SECONDS:
            await screens.tap()
            taps += 1
        return taps

    return sum(await asyncio.gather(*map(keep_tapping, tables))) / (time.perf_counter() - began)


async def once_a_second(tables, seed):
    """Milliseconds, counted from when each tap was due, at a random moment of its second."""
    began, pick, waits = time.perf_counter(), random.Random(seed), []

    async def keep_tapping(screens, moments):
        for due in moments:
            await asyncio.sleep(due - time.perf_counter())
            await screens.tap()
            waits.append((time.perf_counter() - due) * 1000)

    schedules = [[began + second + pick.random() for second in range(STEADY_SECONDS)] for _ in tables]
    await asyncio.gather(*map(keep_tapping, tables, schedules))
    return waits


async def throughput(ours, base):
    for server in (ours, base):
        await server.grow(BUSY)
    for load in (one_at_a_time, all_at_once):
        rounds = [[await load(server.tables) for server in (ours, base)] for _ in range(BUSY_ROUNDS)]
        ratios, rates = [a / b for a, b in rounds], map(statistics.median, zip(*rounds, strict=True))
        detail = "{:.0f} and {:.0f} a second; rounds {:.2f} to {:.2f}".format(
            *rates, min(ratios), max(ratios)
        )
        name = f"{BUSY} tables, {load.__name__.replace('_', ' ')}"
        report(name, statistics.median(ratios), 0.4, detail, at_least=True)
        await asyncio.gather(*(screens.finish_round() for screens in ours.tables))
    sizes = [size for screens in ours.tables for size in screens.phone_updates]
    report("median update to a phone, KB", statistics.median(sizes) / 1000, 2, f"largest {max(sizes)} bytes")
    report("a phone's first load, KB", await first_load(ours.tables[0]) / 1000, 150, "with its first view")


async def first_load(screens):
    """The page, all that it and its styles name, and the first message on its socket."""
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


async def latency(ours, base):
    for server in (ours, base):
        await server.grow(STEADY)
    grown, waits = ours.megabytes() - ours.at_start, ([], [])
    report("memory for each open table, MB", grown / STEADY, 2, f"{ours.at_start:.0f} MB with none")
    gc.collect()
    # A pause in this process would be counted against whichever server it fell on.
    gc.disable()
    for seed in range(STEADY_ROUNDS):
        for server, taken in zip((ours, base), waits, strict=True):
            taken += await once_a_second(server.tables, seed)
    gc.enable()
    (our_p50, our_p99), (base_p50, base_p99) = (statistics.quantiles(each, n=100)[49::49] for each in waits)
    detail = f"{our_p99:.1f} and {base_p99:.1f} ms; medians {our_p50:.1f} and {base_p50:.1f}"
    report(f"p99 to six screens, {STEADY} tables", our_p99 / base_p99, 3, detail)


async def under_load(folder, database, parts):
    with ExitStack() as stack:
        store = ["--database", database] if database else ["--data", folder / "ours"]
        command = ["-m", "coreclue", "serve", *store, "--host", "127.0.0.1", "--port", 0, "--json"]
        ours = stack.enter_context(closing(Coreclue(*command)))
        baseline = Path(__file__).with_name("hosting_baseline.py")
        base = stack.enter_context(closing(Server(baseline, database or folder / "baseline.sqlite")))
        ours.at_start = ours.megabytes()
        for part in parts:
            await part(ours, base)
        await asyncio.gather(*(screens.close() for screens in ours.tables + base.tables))


def history(folder, database):
    with ExitStack() as stack:
        short, long = (
            stack.enter_context(closing(Library(database or folder / name, hosted=True))) for name in "ab"
        )
        for step, (early, late) in hosting_history.costs(short, long).items():
            detail = f"{late * 1000:.2f} ms, and {early * 1000:.2f} at {hosting_history.SHORT:,}"
            report(f"{step} at {hosting_history.LONG:,} events", late / early, 2, detail)


def main():
    parser, names = argparse.ArgumentParser(description=__doc__), ["throughput", "latency", "history"]
    parser.add_argument("parts", nargs="*", default=names, help=", ".join(names))
    parser.add_argument("--database", help="the URL of a PostgreSQL database that may be filled with games")
    options = parser.parse_args()
    if set(options.parts) - set(names):
        parser.error(f"the parts are {', '.join(names)}")
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    print(f"{os.cpu_count()} cores; load average {os.getloadavg()[0]:.2f} at the start")
    with tempfile.TemporaryDirectory() as folder:
        if parts := [part for part in (throughput, latency) if part.__name__ in options.parts]:
            asyncio.run(under_load(Path(folder), options.database, parts))
        if "history" in options.parts:
            history(Path(folder), options.database)
    sys.exit(1 if missed else 0)


if __name__ == "__main__":
    main()
