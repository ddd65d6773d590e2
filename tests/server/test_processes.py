"""Several real processes on one PostgreSQL, as a load balancer would use them."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from tests.postgres import Wire, ask
from tests.server.serving import IMOGEN, TICK, TOMASZ, eventually, ticks

NEVER = 3600
SPEND = {"do": "spend", "who": IMOGEN, "ability": "Pathology", "points": 1}


@pytest.fixture
def wire(postgres):
    with closing(Wire(postgres)) as wire:
        yield wire


def listeners(postgres):
    here = "datname = current_database() AND query LIKE 'LISTEN%' AND state = 'idle'"
    return ask(postgres, f"SELECT pid FROM pg_stat_activity WHERE {here}")


@pytest.fixture
def behind(serve, postgres, wire):
    """One table through two processes. The second has it open, and is told nothing."""
    here = serve(postgres).table()
    there = here.through(serve(wire.url, CATCH_UP_EVERY=NEVER))
    eventually(lambda: len(listeners(postgres)) == 2)
    wire.deaf = True
    there.view()
    return here, there


def test_processes_that_start_together_on_an_empty_database_agree(serve, postgres):
    servers = [serve(postgres, wait=False) for _ in range(3)]
    assert len({server.ready().key for server in servers}) == 1


def test_racing_processes_keep_each_command_once_and_every_screen_ends_the_same(serve, postgres):
    first = serve(postgres, CATCH_UP_EVERY=NEVER).table()
    second = first.through(serve(postgres, CATCH_UP_EVERY=NEVER))
    key = first.sit(IMOGEN)
    with first.screen(key) as one, second.screen(key) as two, ThreadPoolExecutor(6) as pool:
        # Each id goes to both at once.
        sent = [pool.submit(table.do, **TICK, id=str(n)) for n in range(60) for table in (first, second)]
        assert [each.result() for each in sent[::2]] == [each.result() for each in sent[1::2]]
        for screen in (one, two):
            screen.until(lambda view: ticks(view) == 60)
            assert screen.view == second.view(key)
        spent = [pool.submit(table.ask, "/commands", SPEND, key) for table in (first, second) * 4]
        assert sorted(each.result().status_code for each in spent) == [200] * 4 + [409] * 4


def test_a_notification_holds_only_the_table_and_the_seq(serve, postgres):
    table = serve(postgres).table()
    with psycopg.connect(postgres, autocommit=True) as line:
        line.execute("LISTEN coreclue")
        table.do(**TICK)
        table.sit(IMOGEN)
        heard = [notice.payload for notice in line.notifies(timeout=20, stop_after=2)]
    assert heard == [f"{table.id} 2", f"{table.id} 0"]


def test_a_process_that_is_behind_refuses_no_new_key_or_command_and_shows_nothing_old(behind):
    here, there = behind
    here.do("add_character", name="Ada", abilities={"Law": 2})
    there.do("spend", here.sit("Ada"), who="Ada", ability="Law", points=1)
    here.do("add_foe", name="Thug", abilities={"Health": 4})
    there.do("damage", who="Thug", points=1)
    here.do(**TICK)
    assert ticks(there.view()) == 1
    here.do("add_character", name="Ben", abilities={})
    with here.screen(there.sit("Ben")) as screen:
        assert screen.view["sheet"]["name"] == "Ben"


def test_a_process_that_is_behind_honours_no_withdrawn_key(behind):
    here, there = behind
    key = there.sit(IMOGEN)
    there.do(key=key, **SPEND)
    with there.screen(key) as screen:
        eventually(lambda: here.view()["room"]["seats"][0]["connected"])
        there.view()
        here.ask("/screen/seats/ruling", {"character": IMOGEN, "ruling": "free"})
        assert there.ask("/commands", SPEND, key).status_code == 401
        with pytest.raises(ConnectionClosed, match="4401"):
            screen.hear()
    here.ask("/screen/invite/renew", {})
    assert there.ask("/seats", {"character": IMOGEN}, there.join).status_code == 401


def test_a_seat_asked_for_at_one_process_is_granted_at_another(serve, postgres):
    here = serve(postgres, CATCH_UP_EVERY=NEVER).table()
    there, old = here.through(serve(postgres, CATCH_UP_EVERY=NEVER)), here.sit(IMOGEN)
    with here.screen() as gm:
        new = there.ask("/screen/seats/request", {"character": IMOGEN}, there.join).json()["key"]
        gm.until(lambda view: view["room"]["seats"][0]["requested"])
        here.ask("/screen/seats/ruling", {"character": IMOGEN, "ruling": "grant"}).raise_for_status()
        assert there.ask("/view", key=old).status_code == 401
        with there.screen(new):
            gm.until(lambda view: view["room"]["seats"][0]["connected"])
        gm.until(lambda view: not view["room"]["seats"][0]["connected"])


def test_a_phone_at_another_process_stays_connected_at_no_cost_to_play_until_that_process_dies(
    serve, postgres
):
    quickly = {"RENEW_EVERY": 0, "LASTS": 4}
    here = serve(postgres, **quickly).table()
    there = here.through(serve(postgres, **quickly))

    def seen():
        return ask(postgres, "SELECT seen, revision FROM seats, campaigns WHERE character = 'pc-1'")[0]

    with there.screen(here.sit(IMOGEN)), here.screen() as gm:
        here.sit(TOMASZ)
        gm.until(lambda view: view["room"]["seats"][0]["connected"] and view["room"]["seats"][1]["taken"])
        first, revision = seen()
        eventually(lambda: seen()[0] > first + quickly["LASTS"] + 1)
        # A new revision would send every process back to the store, and make commands in hand start again.
        assert (seen()[1], gm.is_quiet()) == (revision, True)
        assert ask(postgres, "SELECT seen FROM seats WHERE character = 'pc-2'") == [(0,)]
        there.server.kill()
        gm.until(lambda view: not view["room"]["seats"][0]["connected"])


def test_a_lost_notification_is_made_good_by_the_timer(serve, postgres, wire):
    here = serve(postgres).table()
    wire.deaf = True
    with here.through(serve(wire.url, CATCH_UP_EVERY=0.1)).screen() as screen:
        here.do(**TICK)
        screen.until(lambda view: ticks(view) == 1)


def test_a_dropped_database_is_refused_clearly_and_caught_up_with(serve, postgres, wire):
    here = serve(postgres).table()
    there = here.through(serve(wire.url, CATCH_UP_EVERY=NEVER))
    quiet = here.server.table()
    with there.screen() as screen, quiet.through(there.server).screen() as unasked:
        wire.cut()
        refusal = there.ask("/commands", TICK)
        assert (refusal.status_code, refusal.json()["error"]) == (503, "not_stored")
        assert refusal.json()["message"].startswith("Nothing was changed. The database cannot be reached")
        assert there.server.ask("/health").status_code == 503
        quiet.do(**TICK)
        wire.down = False
        # Only the listener's return can bring this one the news.
        unasked.until(lambda view: ticks(view) == 1)
        there.do(**TICK)
        screen.until(lambda view: ticks(view) == 1)
    eventually(lambda: there.server.ask("/health").status_code == 200)


def test_connections_that_the_database_has_ended_cost_no_command(serve, postgres):
    table = serve(postgres).table()
    table.do(**TICK)
    others = "datname = current_database() AND pid <> pg_backend_pid()"
    assert ask(postgres, f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE {others}")
    assert ticks(table.do(**TICK)) == 2


@pytest.mark.parametrize("committed", [True, False])
@pytest.mark.parametrize("undo", [True, False])
def test_a_commit_whose_answer_is_lost_is_found_out_and_kept_once(serve, wire, committed, undo):
    table = serve(wire.url).table()
    table.do(**TICK)
    table.do(**TICK)
    wire.cut_at_commit(committed, stay_down=False)
    table.do(**{"do": "undo"} if undo else TICK)
    assert wire.sprung
    assert (ticks(view := table.view()), len(view["log"])) == (
        1 if undo else 3,
        len(table.ask("/screen/log").json()),
    )


@pytest.mark.parametrize("committed", [True, False])
def test_a_commit_that_cannot_be_found_out_is_never_called_a_failure(serve, wire, committed):
    table = serve(wire.url).table()
    with table.screen() as screen:
        wire.cut_at_commit(committed, stay_down=True)
        for _ in range(2):
            answer = table.ask("/commands", TICK | {"id": "once"})
            assert (answer.status_code, answer.json()["error"]) == (503, "unsure")
        assert screen.is_quiet()
        wire.down = False
        assert ticks(table.view()) == committed
        assert ticks(table.do(**TICK, id="once")) == 1
        screen.until(lambda view: ticks(view) == 1)
