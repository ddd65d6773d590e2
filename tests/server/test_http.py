import json
import re
import socket
import sqlite3

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.hosting import Host, coreclue

SPEND = {"do": "spend", "who": "Imogen Vale", "ability": "Pathology", "points": 1}


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    host = Host(tmp_path_factory.mktemp("http") / "data").start()
    host.imogen = host.sit("imogen vale")
    yield host
    host.stop()


def live(host):
    return connect(host.links["api"].replace("http", "ws") + "/live", proxy=None, max_size=None)


def hello(line, key):
    line.send(json.dumps({"key": key}))
    return json.loads(line.recv(10))["view"]


def test_links_carry_their_key_after_the_hash(table):
    assert table.links["gm_url"].endswith("#" + table.links["gm_key"])
    assert table.links["join_url"].endswith("#" + table.links["join_key"])


def test_scripts_and_views_are_compressed(table):
    origin = table.links["api"].partition("/api/")[0]
    script = re.search(r"/static/[^\"]+\.js", table.http.get(f"{origin}/").text)[0]
    answers = [table.http.get(origin + script), table.ask("/view"), table.ask("/screen/invite")]
    assert [answer.headers.get("content-encoding") for answer in answers] == ["gzip"] * 3


def test_a_taken_seat_is_refused_until_the_gm_frees_it(table):
    first = table.sit("Wren Okafor")
    again = table.ask("/seats", {"character": "Wren Okafor"}, table.links["join_key"])
    assert (again.status_code, again.json()["error"]) == (409, "seat_taken")
    with live(table) as line:
        hello(line, first)
        table.ask("/screen/seats/ruling", {"character": "Wren Okafor", "ruling": "free"})
        with pytest.raises(ConnectionClosed):
            line.recv(10)
    assert table.view(table.sit("Wren Okafor"))["sheet"]["name"] == "Wren Okafor"
    assert table.ask("/view", key=first).status_code == 401


def test_nobody_can_sit_as_a_foe_or_learn_its_name_by_trying(table):
    table.do("add_foe", name="Gideon Pell")
    refusal = table.ask("/seats", {"character": "Gideon Pel"}, table.links["join_key"])
    assert (refusal.status_code, refusal.json()["message"]) == (
        409,
        'No investigator is called "Gideon Pel".',
    )


@pytest.mark.parametrize(
    "command",
    [
        SPEND | {"who": "Tomasz Reyl"},
        SPEND | {"force": True},
        {"do": "test", "who": "Imogen Vale", "ability": "Athletics", "difficulty": 2},
        {"do": "test", "who": ["Imogen Vale", "Tomasz Reyl"], "ability": "Athletics"},
        {"do": "contest", "between": ["Noor Haddad", "Tomasz Reyl"], "ability": "Athletics"},
        {"do": "adjust", "who": "Imogen Vale", "ability": "Health", "by": 1},
        {"do": "give_clue", "who": "Imogen Vale", "clue": "brine"},
        {"do": "undo"},
    ],
)
def test_what_is_not_a_players_to_command_is_403(table, command):
    refusal = table.ask("/commands", command, table.imogen)
    assert (refusal.status_code, list(refusal.json()["characters"])) == (403, ["Imogen Vale"])


@pytest.mark.parametrize(
    ("content", "status"),
    [
        (b"{", 400),
        (b"\xff", 400),
        (b"", 400),
        (b"[" * 100_000, 400),
        (b'{"do": "fly"}', 400),
        (b" " * 300_000, 413),
    ],
    ids=["cut short", "not text", "empty", "deep", "unknown", "huge"],
)
def test_a_body_that_is_no_command_gets_one_clear_message(table, content, status):
    refusal = table.ask("/commands", content=content)
    assert (refusal.status_code, refusal.json()["ok"], bool(refusal.json()["message"])) == (
        status,
        False,
        True,
    )


def test_a_gm_only_action_sends_a_phone_nothing(table):
    with live(table) as line:
        assert hello(line, table.imogen) == table.view(table.imogen)
        table.do("enter_scene", scene="The Causeway")
        table.do("add_foe", name="Mine Guard", count=2)
        table.do("refresh", who="Mine Guard 1")
        table.do("undo")
        table.do("signal_scene")
        changes = json.loads(line.recv(10))["changes"]
    ((path, (line,), *_),) = changes
    assert (path, line.startswith("Scene!")) == (["log"], True)


def test_a_renewed_link_shuts_out_the_old_one_and_keeps_the_seated(host):
    seated = host.start().sit("Imogen Vale")
    host.ask("/screen/invite/renew", {})
    assert host.ask("/seats", {"character": "Noor Haddad"}, host.links["join_key"]).status_code == 401
    renewed = host.ask("/screen/invite").json()["links"][0]["url"].partition("#")[2]
    assert host.ask("/seats", {"character": "Noor Haddad"}, renewed).status_code == 200
    assert host.view(seated)["sheet"]["name"] == "Imogen Vale"


def test_killing_the_server_loses_nothing_and_the_same_links_work(host):
    links, key = host.start().links, host.sit("Imogen Vale")
    host.do("add_foe", name="Mine Guard")
    host.do("start_fight")
    host.do("next_turn")
    host.do("test", who="Imogen Vale", ability="Athletics")
    first = host.do(key=key, id="once", **SPEND)
    before = host.view(), host.view(key)
    host.kill()
    assert host.start().links == links
    assert host.do(key=key, id="once", **SPEND) == first
    assert (host.view(), host.view(key)) == before


def test_another_mystery_is_another_campaign_and_each_resumes(host, tmp_path):
    first = host.start().links
    host.do(**SPEND)
    host.kill()
    (tmp_path / "mine.md").write_text("# Mine\n\n## Attic\n\nDust.\n")
    second = host.start(tmp_path / "mine.md").links
    assert (host.view()["notes"]["title"], host.view()["characters"]) == ("Mine", {})
    assert host.ask("/view", key=first["gm_key"]).status_code == 401
    host.kill()
    (tmp_path / "mine.md").unlink()
    assert host.start().links == second
    assert host.view()["notes"]["scenes"][0]["title"] == "Attic"
    host.links = first
    assert host.view()["characters"]["Imogen Vale"]["pools"]["Pathology"] == 3


def test_a_picture_is_served_only_to_those_it_was_shared_with(host, tmp_path):
    picture = b"\x89PNG\r\n\x1a\n" + b"pixels"
    (tmp_path / "killer.png").write_bytes(picture)
    (tmp_path / "mine.md").write_text("# Mine\n\n## Attic\n\n![the killer](killer.png)\n")
    host.start(tmp_path / "mine.md")
    for name in ("Ada", "Ben"):
        host.do("add_character", name=name, abilities={})
    ada, ben, (handout,) = host.sit("Ada"), host.sit("Ben"), host.view()["notes"]["handouts"]

    def statuses():
        return [host.ask(f"/handouts/{handout['image']}", key=key).status_code for key in (None, ada, ben)]

    assert statuses() == [200, 404, 404]
    host.do("share", handout=handout["id"], to="Ada")
    assert statuses() == [200, 200, 404]
    assert host.ask(f"/handouts/{handout['image']}", key=ada).content == picture
    assert "killer" not in json.dumps(host.view(ada))
    host.do("undo")
    assert statuses() == [200, 404, 404]
    assert host.ask(f"/handouts/{host.view()['room']['notes_version']}").status_code == 404


@pytest.mark.parametrize("name", ["../escape.md", "/tmp/escape.md", "C:\\escape.md", ""])
def test_an_upload_cannot_name_a_file_outside_its_folder(table, name):
    refusal = table.ask("/screen/campaigns", {"files": {name: "IyBY"}})
    assert (refusal.status_code, len(table.ask("/screen/campaigns").json()["campaigns"])) == (400, 1)


def refusal_to_start(data, *arguments):
    done = coreclue("play", "--data", data, "--host", "127.0.0.1", "--no-browser", "--json", *arguments)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, b"", 1)
    return done.stderr.decode()


def test_a_busy_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert f"Port {port} is in use" in refusal_to_start(tmp_path, "--port", port)


def test_a_second_server_on_one_folder_is_refused(table):
    assert "running" in refusal_to_start(table.data, "--port", 0)


def test_a_missing_mystery_is_named(tmp_path):
    assert "nowhere.md" in refusal_to_start(tmp_path, "--port", 0, tmp_path / "nowhere.md")


@pytest.mark.parametrize("damage", ["garbage", "newer"])
def test_a_store_that_cannot_be_opened_is_named_and_left_alone(tmp_path, damage):
    store = tmp_path / "coreclue.sqlite"
    if damage == "garbage":
        store.write_bytes(b"not a database" * 100)
    else:
        with sqlite3.connect(store) as connection:
            connection.execute("CREATE TABLE alembic_version AS SELECT '99' AS version_num")
        connection.close()
    before = store.read_bytes()
    assert ("newer Coreclue" if damage == "newer" else "not a database") in refusal_to_start(
        tmp_path, "--port", 0
    )
    assert store.read_bytes() == before


def test_the_wall_follows_the_board_and_a_player_fetches_only_their_own_part_of_it(serve):
    table = serve().table()
    imogen = table.sit("Imogen Vale")
    with table.screen(table.links["wall_key"]) as wall:
        table.do("share", text="For Tomasz", to="Tomasz Reyl")
        assert wall.is_quiet()
        table.do("share", text="For all")
        table.do("move_on_board", imogen, card="For all", x=5, y=6)
        wall.until(lambda view: view["corkboard"]["pins"] == {"item-all-1": {"x": 5, "y": 6}})
        assert wall.view == table.view(table.links["wall_key"])
    fetched = table.ask("/screen/boards?case=1", key=imogen).json()
    assert [item["text"] for item in fetched["board"]["items"]] == ["For all"]
    assert table.ask("/screen/boards?case=2", key=imogen).status_code == 404
