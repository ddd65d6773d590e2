"""`coreclue serve`, on both stores."""

import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from coreclue.campaigns.library import Library
from coreclue.campaigns.resuming import resume
from tests.hosting import COMMAND, coreclue
from tests.server.serving import IMOGEN, TICK, encoded, eventually, ticks

PICTURE = b"\x89PNG\r\n\x1a\npixels"
NOTES = """# Mine

## Attic
Scene Type: Introduction

- **Law** (Core, leads to Celar): A forged lease. {#lease}

![the plan](plan.png)

## Cellar
Scene Type: Conclusion
"""


def test_tables_are_made_listed_and_kept_apart(serve, place):
    server = serve(place)
    one, two = server.table(), server.table(bundled="the-glass-orchard")
    one.do(**TICK)
    assert (ticks(one.view()), two.view()["rules"]["game"]) == (1, "quickshock")
    listed = server.ask("/api/tables", key=server.key).json()["tables"]
    assert [each["gm_url"] for each in listed] == [two.links["gm_url"], one.links["gm_url"]]
    assert server.stop() == 0
    again = serve(place)
    assert (again.key, ticks(one.through(again).view())) == (server.key, 1)


@pytest.mark.parametrize(
    ("wanted", "named"),
    [
        ({}, 'either "bundled"'),
        ({"bundled": "../../nowhere"}, "No bundled mystery"),
        ({"bundled": "the-salt-ledger", "ruleset": "mine.toml"}, "No bundled ruleset"),
        ({"path": "notes.md"}, "unknown field `path`"),
        ({"files": encoded({"../up.md": "# Up"})}, "cannot be used as the name"),
        ({"files": encoded({"blank.md": " "})}, "^blank.md is empty"),
    ],
)
def test_a_table_that_cannot_be_made_is_told_why(serve, wanted, named):
    server = serve()
    refusal = server.ask("/api/tables", wanted, server.key)
    assert refusal.status_code == 400
    assert named.lstrip("^") in refusal.json()["message"][: 20 if named[0] == "^" else None]
    assert server.ask("/api/tables", key=server.key).json()["tables"] == []


def test_a_gm_on_a_host_reaches_no_other_table_and_none_of_its_files(serve, tmp_path):
    (secret := tmp_path / "secret.md").write_text("# Secret\n\n## Vault\n\nGold.\n")
    (tmp_path / "secret.png").write_bytes(PICTURE)
    server = serve()
    table, other = server.table(), server.table()
    archive = {"files": encoded({"game.zip": table.ask("/screen/export/archive").content})}
    assert table.ask("/screen/campaigns").json()["campaigns"] == []
    for path, body in [
        ("/screen/campaigns", {"bundled": "the-salt-ledger"}),
        ("/screen/campaigns/open", {"id": other.id}),
        ("/screen/case", {"path": str(secret)}),
        ("/screen/notes", {"path": str(secret)}),
        ("/screen/import", archive),
        ("/screen/import/preview", archive),
    ]:
        assert table.ask(path, body).status_code == 403, path
    edit = {"label": "", "file": str(secret), "line": 1, "old": "# Secret", "new": "# Mine"}
    assert "not one of this mystery's files" in table.ask("/screen/edits", edit).json()["message"]
    reaching = f"# A\n\nRules: {tmp_path}/x.toml\n\n## B\n\n![x]({tmp_path}/secret.png)\n![x]({'../' * 9}{tmp_path}/secret.png)\n"
    table.ask("/screen/case", {"files": encoded({"a.md": reaching})}).raise_for_status()
    assert [each for each in table.view()["notes"]["handouts"] if each.get("image")] == []
    assert table.ask("/screen/import", {"pasted": "Thug\nHealth 4, Scuffling 6\n"}).status_code == 201
    assert len(server.ask("/api/tables", key=server.key).json()["tables"]) == 2


def test_a_host_does_not_follow_the_files_of_a_game_begun_with_play(serve, tmp_path):
    (notes := tmp_path / "mine.md").write_text(NOTES)
    with closing(Library(tmp_path / "data")) as library:
        campaign = resume(library, notes, None)
    server, path = serve(), f"/api/tables/{campaign.id}"
    edit = {"label": "", "file": "mine.md", "line": 1, "old": "# Mine", "new": "# Yours"}
    assert server.ask(f"{path}/screen/edits", edit, campaign.seats.gm_key).is_success
    assert server.ask(f"{path}/view", key=campaign.seats.gm_key).json()["room"]["notes_path"] is None
    assert notes.read_text() == NOTES


def test_the_host_can_make_a_table_from_an_archive(serve, place):
    server = serve(place)
    table = server.table()
    table.do(**TICK)
    copy = server.table(files=encoded({"game.zip": table.ask("/screen/export/archive").content}))
    assert (ticks(copy.view()), copy.ask("/view", key=table.gm).status_code) == (1, 401)


def test_uploaded_notes_can_be_mended_and_replaced_through_any_process(serve, place):
    first = serve(place)
    table = first.table()
    table.ask("/screen/case", {"files": encoded({"mine.md": NOTES, "plan.png": PICTURE})}).raise_for_status()
    table.do("give_clue", who="Noor Haddad", clue="lease")
    if not isinstance(place, str):
        first.kill()
    table = table.through(serve(place))
    (edit, *_) = [
        edit for each in table.ask("/screen/check").json()["findings"] for edit in each.get("edits", [])
    ]
    table.ask("/screen/edits", edit).raise_for_status()
    mended = table.ask("/screen/source").json()["files"][0]["text"]
    assert "Celar" not in mended
    assert table.ask(f"/handouts/{table.view()['notes']['handouts'][0]['image']}").content == PICTURE
    table.ask(
        "/screen/notes", {"files": encoded({"mine.md": mended.replace("Mine", "Ours")})}
    ).raise_for_status()
    view = table.view()
    assert (view["notes"]["title"], len(view["case"]["found"])) == ("Ours", 1)


def test_invites_and_sockets_follow_the_public_url(serve, tmp_path):
    table = serve(tmp_path / "data", "--public-url", "https://Games.example.org:443/").table()
    invite = table.ask("/screen/invite").json()
    assert [link["url"] for link in invite["links"]] == [table.links["join_url"]]
    assert table.links["join_url"] == f"https://games.example.org/join/{table.id}#{table.join}"
    with table.screen(origin="https://games.example.org") as screen:
        assert screen.view["room"]["hosted"]


def test_an_idle_table_is_unloaded_and_a_watched_one_is_not(serve, place):
    server = serve(place, IDLE=0.2)
    idle, watched = server.table(), server.table()
    with watched.screen() as screen:
        idle.do(**TICK)
        eventually(lambda: server.ask("/health").json() == {"ok": True, "open_tables": 1})
        assert idle.ask("/view", key=watched.gm).status_code == 401
        assert server.ask("/health").json()["open_tables"] == 1
        watched.do(**TICK)
        screen.until(lambda view: ticks(view) == 1)
    assert ticks(idle.view()) == 1


def test_stopping_answers_every_command_that_it_stores_and_closes_the_store(serve, place):
    server = serve(place)
    tables = [server.table() for _ in range(3)]

    def keep_playing(table):
        answered = 0
        with suppress(httpx.TransportError):
            while table.do(**TICK):
                answered += 1
        return answered

    with tables[0].screen() as screen, ThreadPoolExecutor(3) as pool:
        playing = pool.map(keep_playing, tables)
        screen.until(lambda view: ticks(view) > 5)
        assert server.stop() == 0
        with pytest.raises(ConnectionClosed, match="1012"):
            screen.until(lambda view: False)
    assert isinstance(place, str) or not (place / "coreclue.sqlite-wal").exists()
    again = serve(place)
    assert list(playing) == [ticks(table.through(again).view()) for table in tables]


def test_a_backup_taken_during_play_opens_with_the_same_keys(serve, tmp_path):
    table = serve().table()
    key = table.sit(IMOGEN)
    table.do(**TICK)
    (tmp_path / "copy").mkdir()
    with closing(sqlite3.connect(tmp_path / "data" / "coreclue.sqlite")) as live:
        live.execute("VACUUM INTO ?", [str(tmp_path / "copy" / "coreclue.sqlite")])
    assert ticks(table.through(serve(tmp_path / "copy")).view(key)) == 1


def test_output_that_goes_to_a_log_holds_no_key(tmp_path):
    command = [*COMMAND, "serve", "--data", str(tmp_path), "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            logged = process.stdout.readline() + process.stdout.readline()
            key = coreclue("serve", "--data", tmp_path, "--show-key").stdout.decode().strip()
            page = logged.partition(" at ")[2].partition("/host")[0]
            listed = httpx.get(
                f"{page}/api/tables", headers={"Authorization": f"Bearer {key}"}, trust_env=False
            )
        finally:
            process.terminate()
        logged += process.stdout.read()
    assert (listed.status_code, key in logged, process.returncode) == (200, False, 0)


@pytest.mark.parametrize(
    ("place", "more", "named"),
    [
        ("mysql://me:hunter2@127.0.0.1/games", [], "postgresql://user:password@host/name"),
        ("postgresql://me:hunter2@127.0.0.1:port/games", [], "postgresql://user:password@host/name"),
        ("postgresql://me:hunter2@127.0.0.1/games", ["--data", "here"], "Give one of them"),
        ("nonsense", ["--public-url", "https://example.org/games"], "no path"),
    ],
)
def test_a_setting_that_cannot_be_used_is_named_without_its_password(serve, place, more, named):
    server = serve(place, *more, wait=False)
    server.process.join(30)
    said = server.errors.read_text()
    assert (server.process.exitcode, named in said, "hunter2" in said) == (2, True, False)


def test_postgresql_without_its_extra_says_how_to_get_it():
    program = "import sys; sys.modules['psycopg'] = None; from coreclue.cli.main import main; main()"
    command = [sys.executable, "-c", program, "serve", "--database", "postgresql://127.0.0.1/games"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, 'pip install ".[postgres]"' in done.stderr) == (2, True)


def test_commands_that_queue_at_one_table_all_reach_the_screens_even_if_the_last_is_refused(serve):
    table = serve().table()
    with table.screen() as screen, ThreadPoolExecutor(8) as pool:
        for round in range(1, 6):
            sent = pool.map(lambda command: table.ask("/commands", command).status_code, [*[TICK] * 7, {}])
            assert list(sent) == [200] * 7 + [400]
            screen.until(lambda view, round=round: ticks(view) == 7 * round)


def test_every_screen_is_told_of_every_command_in_a_rush(serve, place):
    server = serve(place)
    tables = [server.table() for _ in range(3)]
    with ExitStack() as stack, ThreadPoolExecutor(9) as threads:
        seats = [(table, key) for table in tables for key in (table.gm, table.sit(IMOGEN))]
        screens = [stack.enter_context(table.screen(key)) for table, key in seats]
        list(threads.map(lambda table: table.do(**TICK), tables * 30))
        for screen, (table, key) in zip(screens, seats, strict=True):
            screen.until(lambda view: ticks(view) == 30)
            assert screen.view["log"] == table.view(key)["log"]
