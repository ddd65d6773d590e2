"""What a store must do. Each test runs on SQLite and on PostgreSQL; two tables on one log stand for two processes."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import delete, select, text, update

from coreclue.campaigns import uploads
from coreclue.campaigns.library import Library, host_key
from coreclue.model.errors import BadInput, Refusal
from coreclue.store import codec, schema
from coreclue.store.database import Database
from coreclue.store.log import Conflict, Line, StoreFailure, Unsure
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


def test_a_writer_whose_place_or_command_id_is_taken_leaves_no_trace(game, database):
    game.do(**SPEND, id="sent")
    last, before = game.table.history.last, rows(database, schema.lines)
    undo = last.but(kind="undo", target=last.seq, command_id=None, lines=(Line("gm", "Undone"),) * 3)
    for loser in (undo, undo.but(seq=last.seq + 1, command_id="sent")):
        with pytest.raises(Conflict):
            game.log.append(loser, None, {})
    assert (game.log.entry(last.seq), rows(database, schema.lines)) == (last, before)


def test_an_entry_and_its_lines_are_kept_as_written(game):
    last = game.table.history.last
    entry = last.but(seq=last.seq + 1, lines=tuple(Line("gm", f"{n} %s \\ \"' \0 🔍") for n in range(70)))
    game.log.append(entry, None, {})
    assert game.log.entry(entry.seq) == entry
    assert game.log.lines(["gm"], 0, 70, entry.seq) == [(entry.seq, line) for line in entry.lines[::-1]]


def test_an_undo_marks_only_its_own_lines(database):
    games = {id: Sitting(log=SqlLog(database, id)) for id in ("one", "two")}
    for game in games.values():
        for minutes in (1, 2):
            game.do("pass_time", minutes=minutes)
    games["one"].do("undo")
    assert {(row.campaign, row.seq) for row in rows(database, schema.lines) if row.undone} == {("one", 3)}


@pytest.mark.parametrize("notes", [None, "# A case\n\n## The Pier\n\nFog.\n"])
def test_every_document_that_a_snapshot_names_is_stored(database, notes):
    game = Sitting(notes=notes, log=SqlLog(database, "one"))
    for _ in range(SNAPSHOT_EVERY):
        game.do("pass_time", minutes=1)
    _, named = codec.encode(game.log.latest_snapshot()[1])
    assert {each.digest for each in named} == {row.digest for row in rows(database, schema.documents)}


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
