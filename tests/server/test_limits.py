"""Past a limit there is a quick, clear no, and every other seat and table plays on."""

import json
import re
import socket
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
from msgspec import inspect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from coreclue.model.commands import COMMANDS
from coreclue.server.rate_limit import RateLimit
from coreclue.table import limits
from tests.server.serving import IMOGEN, TICK, encoded, eventually, ticks


def raw(server):
    return socket.create_connection(("127.0.0.1", int(server.origin.rpartition(":")[2])), timeout=20)


def wait_to_be_hung_up_on(line):
    """Raises TimeoutError otherwise."""
    with suppress(ConnectionError):
        while line.recv(65536):
            pass


def test_the_manual_states_every_limit():
    manual = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text(encoding="utf-8")
    stated = {
        name: int(figure.replace(",", ""))
        for name, figure in re.findall(r"\| `([A-Z_]+)` \| ([\d,]+)", manual)
    }
    assert stated == {name: value for name, value in vars(limits).items() if name.isupper()}


def unbounded(kind, path):
    match kind:
        # These are only compared with what the game offers, and are never kept.
        case inspect.Metadata(extra_json_schema={"pick": "internal" | "fact"}):
            return
        case inspect.IntType() if kind.le is None or kind.ge is None:
            yield path
        case inspect.StrType() if kind.max_length is None:
            yield path
        case inspect.AnyType() | inspect.FloatType():
            yield path
        case inspect.StructType():
            for field in kind.fields:
                yield from unbounded(field.type, f"{path}.{field.name}")
    for part in ("type", "item_type", "key_type", "value_type"):
        if hasattr(kind, part):
            yield from unbounded(getattr(kind, part), path)
    for each in getattr(kind, "types", getattr(kind, "item_types", ())):
        yield from unbounded(each, path)


def test_every_number_and_text_that_a_command_can_store_has_a_bound():
    assert [path for do, kind in COMMANDS.items() for path in unbounded(inspect.type_info(kind), do)] == []


def test_an_allowance_refills_up_to_its_burst_and_a_debt_is_paid_first():
    now = [0]
    allowance = RateLimit(rate=2, burst=4, clock=lambda: now[0])

    def taken_after(seconds):
        now[0] += seconds
        return sum(allowance.take(1) for _ in range(10))

    assert [taken_after(0), taken_after(1), taken_after(60)] == [4, 2, 4]
    allowance.owe(1000)
    assert [taken_after(2), taken_after(1)] == [0, 2]


def test_a_key_that_floods_is_refused_and_no_other_is(serve):
    server = serve(RATE=0.001, BURST=20, COST_OF_A_SECOND=0)
    table, other = server.table(), server.table()
    key = table.sit(IMOGEN)
    answers = [table.ask("/commands", TICK) for _ in range(30)]
    assert [answer.status_code for answer in answers] == [200] * 20 + [429] * 10
    assert (answers[-1].json()["error"], answers[-1].headers["retry-after"]) == ("too_fast", "1")
    assert (ticks(table.view(key)), ticks(other.do(**TICK))) == (20, 1)
    assert [other.ask("/screen/map").status_code for _ in range(2)] == [200, 429]


def test_a_command_that_keeps_the_server_busy_uses_up_its_keys_allowance(serve):
    table = serve(RATE=0.001, BURST=20).table()
    table.do("add_foe", name="Rat", abilities={"Health": 1}, count=1000)
    assert table.ask("/commands", TICK).status_code == 429


def test_a_table_has_only_a_few_long_jobs_under_way(serve):
    server = serve(SLOW_REQUESTS_AT_ONCE=1)
    table, other = server.table(), server.table()
    with raw(server) as upload:
        head = f"POST {table.path}/screen/case HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {table.gm}\r\n"
        upload.sendall(f"{head}Content-Length: 100\r\n\r\n{{".encode())
        eventually(lambda: table.ask("/screen/map").status_code == 429)
        assert (other.ask("/screen/map").status_code, ticks(table.do(**TICK))) == (200, 1)
    eventually(lambda: table.ask("/screen/map").status_code == 200)


def test_what_is_too_large_or_too_deep_is_named(serve):
    table = serve(UPLOAD=300_000, UPLOAD_FILES=2).table()

    def said(path, **sent):
        answer = table.ask(path, **sent)
        return answer.status_code, answer.json()["message"]

    deep = json.loads("[" * limits.NESTING + "]" * limits.NESTING)
    assert said("/commands", body=TICK | {"dice": deep}) == (400, "A command is nested at most 16 deep.")
    assert "nested" not in said("/commands", body=TICK | {"dice": deep[0]})[1]
    assert "at most 20000 characters" in said("/commands", body={"do": "share", "text": "x" * 20_001})[1]
    assert "up to 1000" in said("/commands", body=TICK | {"by": 1001})[1]
    assert "more than 2 files" in said("/screen/case", body={"files": encoded(dict.fromkeys("abc", "#"))})[1]
    for path in ("/commands", "/screen/import"):
        # In pieces, with no length given.
        status, message = said(path, content=iter([b" " * 1000] * 301))
        assert (status, message.startswith("That is too large")) == (413, True)
    with raw(table.server) as line:
        line.sendall(b"GET /health HTTP/1.1\r\nHost: x\r\nPadding: " + b"x" * limits.HEADERS)
        assert line.recv(100).startswith(b"HTTP/1.1 4")


@pytest.mark.parametrize(
    ("limit", "most", "command"),
    [
        ("CHARACTERS", 2, {"do": "add_foe", "name": "Rat", "abilities": {"Health": 1}, "count": 2}),
        ("PROMPTS", 0, {"do": "test", "who": "Ada", "ability": "Health"}),
        ("NOTES_AND_SHARED", 1, {"do": "share", "text": "More"}),
        ("LETTERS_WRITTEN", 8, {"do": "write_note", "who": "Ada", "text": "More"}),
    ],
)
def test_a_game_cannot_grow_without_end_and_one_that_is_full_plays_on(
    game, monkeypatch, limit, most, command
):
    game.add("Ada")
    game.do("write_note", who="Ada", text="First")
    monkeypatch.setattr(limits, limit, most)
    assert game.refused(**command, force=True).startswith(f"A game holds at most {most} ")
    monkeypatch.setattr(limits, limit, 0)
    game.do("write_note", who="Ada", note="note-all-1", text="Less")


def test_sockets_are_limited_for_a_key_for_strangers_and_in_all(serve):
    table = serve(SOCKETS_FOR_A_KEY=2, SOCKETS_WITHOUT_A_KEY=2, SOCKETS=5, HELLO_WITHIN=1).table()
    key = table.sit(IMOGEN)
    with ExitStack() as stack:
        screens = [stack.enter_context(table.screen(key)) for _ in range(2)]
        with pytest.raises(ConnectionClosed, match="1013"):
            table.screen(key)
        silent = [stack.enter_context(table.dial()) for _ in range(2)]
        with pytest.raises(InvalidStatus, match="403"):
            table.dial()
        for line in silent:
            with pytest.raises(ConnectionClosed, match="1013"):
                line.recv(20)
        screens += [
            stack.enter_context(table.screen(each)) for each in (None, None, table.sit("Noor Haddad"))
        ]
        with pytest.raises(InvalidStatus, match="403"):
            table.dial()
        table.do(**TICK)
        screens[0].until(lambda view: ticks(view) == 1)


@pytest.mark.parametrize("babble", ["one long message", "messages", "pings"])
def test_a_socket_that_babbles_is_dropped(serve, babble):
    table = serve().table()
    with table.screen() as screen, pytest.raises(ConnectionClosed):
        for _ in range(1 if babble == "one long message" else 1000):
            if babble == "pings":
                screen.socket.ping(str(time.monotonic_ns()).ljust(100))
            else:
                screen.socket.send(" " * (100 if babble == "messages" else limits.SOCKET_MESSAGE + 1))
        screen.until(lambda view: False)
    assert ticks(table.do(**TICK)) == 1


def test_a_connection_that_never_finishes_its_request_is_dropped(serve):
    server = serve(STALLED=0.3)
    table = server.table()
    head = f"POST {table.path}/commands HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {table.gm}\r\n"
    with table.screen() as screen, ExitStack() as stack:
        lines = [stack.enter_context(raw(server)) for _ in range(3)]
        for line, sent in zip(lines, ["", head, f"{head}Content-Length: 9\r\n\r\n{{"], strict=True):
            line.sendall(sent.encode())
        for line in lines:
            wait_to_be_hung_up_on(line)
        assert screen.is_quiet()


@pytest.mark.parametrize("for_good", [False, True])
def test_a_stalled_phone_holds_up_nobody_and_has_little_queued_for_it(serve, for_good):
    table, rounds = serve(STALLED=0.3 if for_good else 600).table(), 60
    for _ in range(10):
        table.do("write_note", who=IMOGEN, text="x" * 20_000)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", int(table.server.origin.rpartition(":")[2])))
    with table.screen(table.sit(IMOGEN), sock=narrow, max_queue=1) as stalled, table.screen() as gm:
        # Each sends the phone all its notes again: far more in all than the system's buffers hold.
        for round in range(1, rounds + 1):
            table.do("write_note", who=IMOGEN, text="Short")
            table.do("erase_note", note=f"note-all-{10 + round}")
            table.do(**TICK)
            gm.until(lambda view, round=round: ticks(view) == round)
        if for_good:
            gm.until(lambda view: not view["room"]["seats"][0]["connected"])
            return
        heard = 0
        while ticks(stalled.view) < rounds:
            heard += bool(stalled.hear())
    assert heard < 2 * rounds
