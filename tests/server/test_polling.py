"""Following a table over plain HTTP."""

import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.server.serving import IMOGEN, TICK, eventually, ticks


def poll(table, key, seen=""):
    return table.ask(f"/screen/changes?seen={seen}", key=key)


def is_connected(table):
    return next(seat["connected"] for seat in table.view()["room"]["seats"] if seat["name"] == IMOGEN)


def waiting(pool, table, key, seen):
    """A request that the server is holding."""
    asked = pool.submit(poll, table, key, seen)
    with pytest.raises(TimeoutError):
        asked.result(0.3)
    return asked


def test_a_request_waits_for_a_change_and_ends_with_its_key_or_with_the_server(serve):
    server = serve()
    table = server.table()
    key = table.sit(IMOGEN)
    first = poll(table, key).json()
    assert (first["view"], is_connected(table)) == (table.view(key), True)
    with ThreadPoolExecutor() as pool:
        asked = waiting(pool, table, key, first["seen"])
        table.do(**TICK)
        second = asked.result(10).json()
        assert ticks(second["view"]) == 1

        # A change between two requests is not missed, and many requests are one screen.
        table.do(**TICK)
        for _ in range(25):
            third = poll(table, key, second["seen"]).json()
        assert ticks(third["view"]) == 2

        asked = waiting(pool, table, key, third["seen"])
        table.ask("/screen/seats/ruling", {"character": IMOGEN, "ruling": "free"})
        assert asked.result(10).status_code == 401

        wall = table.links["wall_key"]
        asked, began = waiting(pool, table, wall, poll(table, wall).json()["seen"]), time.monotonic()
        assert (server.stop(), time.monotonic() - began < 5) == (0, True)
        assert isinstance(asked.exception(), httpx.TransportError)


def test_a_quiet_table_sends_no_view_and_a_phone_that_stops_asking_is_away(serve):
    table = serve(POLL_WAITS=0.1, POLL_GAP=0.1).table()
    key = table.sit(IMOGEN)
    seen = poll(table, key).json()["seen"]
    assert poll(table, key, seen).json() == {"seen": seen, "view": None}
    eventually(lambda: not is_connected(table))
