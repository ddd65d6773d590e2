"""Real processes, killed or starved of disk."""

import itertools
import random
import resource
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from coreclue.campaigns.library import Library
from tests.server.serving import TICK, ticks


class Sender:
    """Sends one command after another, and after a crash sends the unanswered one again."""

    def __init__(self, name, table):
        self.table, self.answered = table, {}
        self._ids = (f"{name}-{n}" for n in itertools.count())
        self.next = next(self._ids)

    def send(self, server):
        self.answered[self.next] = ticks(self.table.through(server).do(**TICK, id=self.next))
        self.next = next(self._ids)

    def until_it_dies(self, server, under_way):
        with suppress(httpx.TransportError):
            while True:
                self.send(server)
                under_way.set()


def last_shown(screen):
    with screen, suppress(ConnectionClosed):
        screen.until(lambda view: False)
    return ticks(screen.view)


# The 200 on SQLite come in two halves, so that two cores can share them.
@pytest.mark.parametrize(
    ("store", "seed", "kills"), [("sqlite", 1, 100), ("sqlite", 2, 100), ("postgres", 3, 25)]
)
def test_kills_under_traffic_lose_nothing_acknowledged_and_repeat_nothing(
    request, serve, tmp_path, store, seed, kills
):
    place = request.getfixturevalue("postgres") if store == "postgres" else tmp_path / "data"
    server, pick, shown = serve(place), random.Random(seed), 0
    tables = [server.table(), server.table()]
    senders = [Sender(n, tables[n % 2]) for n in range(4)]
    with ThreadPoolExecutor(5) as pool:
        for _ in range(kills):
            screen, under_way = tables[0].through(server).screen(), threading.Event()
            # Before anything is sent again: no screen was ever ahead of the store.
            assert ticks(screen.view) >= shown
            watching = pool.submit(last_shown, screen)
            sending = [pool.submit(sender.until_it_dies, server, under_way) for sender in senders]
            assert under_way.wait(30), [each.exception(0) for each in sending if each.done()]
            time.sleep(pick.uniform(0, 0.04))
            server.kill()
            shown, *_ = [each.result() for each in (watching, *sending)]
            server = serve(place)
    for sender in senders:
        sender.send(server)
    server.stop()
    with closing(Library(place, hosted=True)) as library:
        for table in tables:
            # Each answer told its sender which place in the log it had.
            told = {id: at for s in senders if s.table is table for id, at in s.answered.items()}
            stored = library.open(table.id).table.log.entries(after=1)
            assert [(entry.command_id, entry.seq - 1) for entry in stored] == sorted(
                told.items(), key=lambda t: t[1]
            )
    assert sum(len(sender.answered) for sender in senders) > kills


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Limiting another process's files needs Linux.")
def test_a_full_disk_is_refused_clearly_and_recovered_from(serve, tmp_path):
    server = serve()
    table, journal = server.table(), tmp_path / "data" / "coreclue.sqlite-wal"
    usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (journal.stat().st_size + 90_000, usual[1]))
    with table.screen() as screen:
        kept = 0
        while (answer := table.ask("/commands", TICK | {"id": str(kept)})).status_code == 200:
            kept += 1
            screen.until(lambda view, kept=kept: ticks(view) == kept)
        assert (answer.status_code, answer.json()["error"]) == (503, "not_stored")
        assert answer.json()["message"].startswith("Nothing was changed. The disk is full")
        assert "disk is full" in server.ask("/api/tables", {"bundled": "the-late-edition"}, server.key).text
        assert (screen.is_quiet(), ticks(table.view())) == (True, kept)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
        assert ticks(table.do(**TICK, id=str(kept))) == kept + 1 > 1
    server.kill()
    assert ticks(table.through(serve()).view()) == kept + 1


def refusal_to_start(serve):
    server = serve(wait=False)
    server.process.join(30)
    assert server.process.exitcode == 2
    return server.errors.read_text()


def test_a_second_server_on_one_folder_is_refused_and_the_first_plays_on(serve):
    table = serve().table()
    assert "Coreclue is running on" in refusal_to_start(serve)
    assert ticks(table.do(**TICK)) == 1


def test_a_damaged_snapshot_is_rebuilt_after_a_crash(serve, tmp_path):
    server = serve()
    table = server.table()
    for _ in range(30):
        table.do(**TICK)
    before = table.view()
    server.kill()
    with closing(sqlite3.connect(tmp_path / "data" / "coreclue.sqlite", isolation_level=None)) as store:
        sound = store.execute("SELECT * FROM snapshots ORDER BY seq").fetchall()
        store.execute("UPDATE snapshots SET body = CAST(replace(CAST(body AS TEXT), 'Vale', 'Dale') AS BLOB)")
        assert table.through(serve()).view() == before
        assert store.execute("SELECT * FROM snapshots ORDER BY seq").fetchall() == sound != []


@pytest.mark.parametrize("crashed", [False, True])
@pytest.mark.parametrize("damage", ["a page", "cut short"])
def test_a_damaged_file_is_named_and_left_untouched(serve, tmp_path, damage, crashed):
    server, store = serve(), tmp_path / "data" / "coreclue.sqlite"
    table = server.table()
    server.stop()
    if crashed:
        server = serve()
        table.through(server).do(**TICK)
        server.kill()
    whole = store.read_bytes()
    middle = len(whole) // 8192 * 4096
    store.write_bytes(whole[:middle] + (b"\xff" * 4096 + whole[middle + 4096 :]) * (damage == "a page"))
    files = [store, store.with_name("coreclue.sqlite-wal")][: 1 + crashed]
    before = [file.read_bytes() for file in files]
    said = refusal_to_start(serve)
    assert (f"{store} cannot be opened, and was left as it is" in said, "is damaged" in said) == (True, True)
    assert [file.read_bytes() for file in files] == before


@pytest.mark.parametrize("loss", ["emptied", "deleted"])
def test_a_lost_store_whose_journal_remains_is_named_and_no_new_game_replaces_it(serve, tmp_path, loss):
    server, store = serve(), tmp_path / "data" / "coreclue.sqlite"
    server.table().do(**TICK)
    server.kill()
    journal = store.with_name("coreclue.sqlite-wal")
    store.write_bytes(b"") if loss == "emptied" else store.unlink()
    before = journal.read_bytes()
    assert "coreclue.sqlite-wal beside it shows that it held games" in refusal_to_start(serve)
    assert journal.read_bytes() == before
    journal.unlink()
    assert ticks(serve().table().do(**TICK)) == 1
