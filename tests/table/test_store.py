"""What a store must do. Each test runs on SQLite and on PostgreSQL; two tables on one log stand for two processes."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import delete, event, select, text, update

from coreclue.campaigns import uploads
from coreclue.campaigns.library import Library, host_key
from coreclue.model.errors import BadInput, Refusal
from coreclue.store import codec, schema
from coreclue.store.appending import Addition, append_all
from coreclue.store.database import Database
from coreclue.store.log import Line, StoreFailure, Unsure
from coreclue.store.sql_log import SqlLog
from coreclue.table import limits
from coreclue.table.history import SNAPSHOT_EVERY
from coreclue.table.table import Table
from tests.sitting import Sitting

SPEND = {"do": "spend", "who": "Ada", "ability": "Athletics", "points": 1}


@pytest.fixture
def library(place):
    with closing(Library(place, hosted=True)) as library:
        yield library


@pytest.fixture
def database(library):
    return library.database


@pytest.fixture
def game(database):
    game = Sitting(log=SqlLog(database, "one"))
    game.add("Ada", Athletics=100)
    for _ in range(30):
        game.do(**SPEND)
    return game


@pytest.fixture
def pair(library):
    first = library.create(uploads.bundled("the-salt-ledger"), None)
    return first, library.open(first.id)


def meddle(database, statement):
    """On a new connection, as another program would."""
    database.kind.engine.dispose()
    with database.writing() as connection:
        connection.execute(statement)


def rows(database, table):
    with database.reading() as connection:
        return connection.execute(select(table).order_by(*table.primary_key)).all()


def athletics(table):
    return table.state.party[0].pools["Athletics"]


def test_the_migrations_make_the_tables_that_the_code_expects_and_commits_are_durable(database):
    durable = {"PRAGMA journal_mode": "wal", "PRAGMA synchronous": 2}
    if database.shared:
        durable = {"SHOW synchronous_commit": "on", "SHOW fsync": "on"}
    with database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
        assert {asked: connection.exec_driver_sql(asked).scalar() for asked in durable} == durable


@pytest.mark.parametrize("damage", [update(schema.snapshots).values(body=b"{}"), delete(schema.snapshots)])
def test_a_damaged_snapshot_is_rebuilt_from_the_log(game, database, damage):
    sound = rows(database, schema.snapshots)
    meddle(database, damage)
    assert Table(game.log).state == game.table.state
    assert rows(database, schema.snapshots) == sound != []


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        (delete(schema.entries).filter_by(seq=29), "entry 29 is missing"),
        (update(schema.entries).filter_by(seq=29).values(body=b'{"form'), "entry 29 cannot be read"),
    ],
)
def test_damage_to_the_log_is_named_and_nothing_is_written(game, database, damage, named):
    meddle(database, damage)
    meddle(database, delete(schema.snapshots))
    with pytest.raises(StoreFailure, match=named):
        Table(game.log)
    assert rows(database, schema.snapshots) == []


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ("UPDATE alembic_version SET version_num = '2'", "format 2, from a newer Coreclue"),
        ("DROP TABLE seats", 'damaged .*"seats"'),
        ("DROP TABLE alembic_version", "not a Coreclue store"),
    ],
)
def test_a_store_that_is_not_ours_to_open_is_named_and_left_alone(game, database, change, named):
    meddle(database, text(change))
    before = rows(database, schema.entries)
    with pytest.raises(BadInput, match=named):
        Database(database.kind.engine.url.render_as_string(False) if database.shared else Path(database.name))
    assert rows(database, schema.entries) == before


def test_a_command_that_cannot_be_stored_did_not_happen(game, database):
    before = game.sent()
    meddle(database, text("ALTER TABLE lines RENAME TO elsewhere"))
    with pytest.raises(StoreFailure) as failure:
        game.send(**SPEND)
    assert not isinstance(failure.value, Unsure)
    meddle(database, text("ALTER TABLE elsewhere RENAME TO lines"))
    assert (game.sent(), Table(game.log).state) == (before, game.table.state)
    game.do(**SPEND)
    assert game.pool("Ada", "Athletics") == 69


def test_a_ruleset_is_stored_once_for_all_its_games(game, database):
    Sitting(log=SqlLog(database, "two"))
    stored = rows(database, schema.documents) + rows(database, schema.entries)
    assert sum(b"Forensic Entomology" in row.body for row in stored) == 1


def test_the_loser_of_a_race_decides_again_on_what_the_winner_left(game):
    other = Table(game.log)
    game.do(**SPEND | {"points": 69})
    assert other.do("gm", SPEND | {"points": 2})["message"].startswith("Ada has 1 Athletics left")
    assert other.do("gm", SPEND)["characters"]["Ada"]["pools"]["Athletics"] == 0


def test_a_writer_that_is_behind_does_not_refuse_what_is_now_allowed(game):
    other = Table(game.log)
    game.add("Ben", Law=1)
    assert other.do("gm", SPEND | {"who": "Ben", "ability": "Law"})["ok"]


def test_a_command_resent_to_another_writer_gets_its_first_answer(game):
    other, roll = Table(game.log), {"do": "test", "who": "Ada", "ability": "Athletics", "spend": 2, "id": "a"}
    first = game.do(**roll, difficulty=4)
    assert (other.do("gm", roll | {"difficulty": 4}), athletics(other)) == (first, 68)


def test_a_writer_that_catches_up_shows_each_line_once_and_none_that_was_undone(game):
    other = Table(game.log)
    game.do(**SPEND | {"points": 2})
    other.recent_lines("gm")
    other.catch_up()
    assert other.recent_lines("gm") == game.table.recent_lines("gm")
    game.do("undo")
    other.catch_up()
    assert other.recent_lines("gm") == game.table.recent_lines("gm")


def test_racing_writers_lose_and_repeat_nothing(game):
    def spend_ten(_):
        table = Table(game.log)
        return [table.do("gm", SPEND | {"id": f"{_ % 3}-{n}"})["ok"] for n in range(10)]

    # The fourth sends the same ids as the first.
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(spend_ten, range(4))) == [[True] * 10] * 4
    assert athletics(Table(game.log)) == 40


def test_one_loser_in_a_shared_commit_leaves_no_trace_and_costs_the_others_nothing(game, database):
    others = {name: Sitting(log=SqlLog(database, name)) for name in ("two", "three")}
    others["three"].do("end_session", id="sent")
    drafts = {"one": game.table.draft("gm", SPEND | {"points": 7})}
    drafts |= {
        name: each.table.draft("gm", {"do": "end_session", "id": "sent"}) for name, each in others.items()
    }
    game.do(**SPEND)
    lines = len(rows(database, schema.lines))
    stored = append_all(database, [Addition(name, draft.entry, None, {}) for name, draft in drafts.items()])
    assert stored == [False, True, False]
    assert len(rows(database, schema.lines)) == lines + len(drafts["two"].entry.lines)


@pytest.mark.parametrize("tables", [1, 35, 36, 70])
def test_a_commit_for_many_tables_keeps_every_entry_and_line_as_written(game, database, tables):
    notes = {f"table{n}": f"{n} %s \\ \"' \0 🔍" for n in range(tables)}
    drafts = {
        id: game.table.draft("gm", {"do": "write_note", "who": "Ada", "text": notes[id]}) for id in notes
    }
    entries = {id: draft.entry.but(lines=(Line("gm", notes[id]),) * 3) for id, draft in drafts.items()}
    additions = [Addition(id, entry, None, {}) for id, entry in entries.items()]
    assert append_all(database, additions) == [True] * tables
    for id, entry in entries.items():
        log = SqlLog(database, id)
        assert log.entry(entry.seq) == entry
        assert log.lines(["gm"], 0, 10, entry.seq) == [(entry.seq, line) for line in entry.lines]


def test_a_usual_command_is_one_statement_on_sqlite_and_another_connection_sees_it(tmp_path):
    with closing(Database(tmp_path / "store")) as database:
        game, statements = Sitting(log=SqlLog(database, "one")), []
        game.do("pass_time", minutes=1)
        event.listen(database.kind.engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
        game.do("pass_time", minutes=1)
        assert len(statements) == 1
        with closing(sqlite3.connect(tmp_path / "store")) as other:
            for table in ("entries", "lines"):
                assert other.execute(f"SELECT max(seq) FROM {table}").fetchone() == (3,)
            assert other.execute("SELECT * FROM sqlite_master WHERE sql LIKE '%funnel%'").fetchall() == []


def test_an_undo_marks_only_its_own_lines_and_none_if_it_loses_its_place(database):
    games = {id: Sitting(log=SqlLog(database, id)) for id in ("one", "two", "three")}
    for game in games.values():
        for minutes in (1, 2):
            game.do("pass_time", minutes=minutes)
            game.table.undoable()
    undos = {id: Addition(id, games[id].table.draft("gm", {"do": "undo"}).entry, None, {}) for id in games}
    games["two"].do("pass_time", minutes=3)
    assert [append_all(database, [undos[id]]) for id in ("one", "two")] == [[True], [False]]
    assert {(row.campaign, row.seq) for row in rows(database, schema.lines) if row.undone} == {("one", 3)}


@pytest.mark.parametrize("notes", [None, "# A case\n\n## The Pier\n\nFog.\n"])
def test_every_document_that_a_snapshot_names_is_stored(database, notes):
    game = Sitting(notes=notes, log=SqlLog(database, "one"))
    for _ in range(SNAPSHOT_EVERY):
        game.do("pass_time", minutes=1)
    _, named = codec.encode(game.log.latest_snapshot()[1])
    assert {each.digest for each in named} == {row.digest for row in rows(database, schema.documents)}


def test_tidying_folds_the_journal_into_the_file(tmp_path):
    def entries_in_the_file_alone():
        with closing(sqlite3.connect(f"{(tmp_path / 'store').as_uri()}?immutable=1", uri=True)) as file:
            return file.execute("SELECT count(*) FROM entries").fetchone()[0]

    Database(tmp_path / "store").close()
    with closing(Database(tmp_path / "store")) as database:
        game = Sitting(log=SqlLog(database, "one"))
        for _ in range(30):
            game.do("pass_time", minutes=1)
        assert entries_in_the_file_alone() == 0
        database.tidy()
        assert entries_in_the_file_alone() == 31


def test_a_command_decided_before_a_seat_changed_is_not_stored(pair, database):
    first, second = pair
    draft = second.table.draft("gm", {"do": "end_session"})
    first.seats.free("pc-1")
    assert append_all(database, [Addition(first.id, draft.entry, None, {}, second.revision)]) == [False]
    second.catch_up()
    assert append_all(database, [Addition(first.id, draft.entry, None, {}, second.revision)]) == [True]


def test_only_one_of_two_writers_gets_a_seat(pair):
    def take(campaign):
        try:
            return campaign.take_seat("pc-1")
        except Refusal as refusal:
            return refusal.code

    with ThreadPoolExecutor(2) as pool:
        answers = list(pool.map(take, pair))
    answers.remove("seat_taken")
    for campaign in pair:
        campaign.catch_up()
        assert campaign.seats.holder(answers[0]) == "pc-1"


def test_a_table_has_only_so_many_seats_and_the_departed_give_theirs_up(pair, monkeypatch):
    monkeypatch.setattr(limits, "SEATS", 2)
    campaign = pair[0]
    campaign.take_seat("pc-1")
    campaign.take_seat("pc-2")
    with pytest.raises(Refusal, match="seats 2 at most"):
        campaign.take_seat("pc-3")
    assert campaign.table.do("gm", {"do": "remove_character", "who": "Imogen Vale"})["ok"]
    campaign.take_seat("pc-3")
    assert campaign.seats.taken.keys() == {"pc-2", "pc-3"}


def test_a_key_that_was_just_checked_stops_working_as_soon_as_its_seat_is_freed(pair):
    campaign, _ = pair
    key = campaign.take_seat("pc-1")
    assert [campaign.seats.holder(each) for each in (key, key, "other", key)] == [
        "pc-1",
        "pc-1",
        None,
        "pc-1",
    ]
    campaign.seats.free("pc-1")
    assert campaign.seats.holder(key) is None


def test_every_process_gets_the_same_host_key(database):
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(host_key, [database] * 4))) == 1
