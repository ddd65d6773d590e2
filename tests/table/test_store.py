import sqlite3

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from coreclue.table import schema
from coreclue.table.database import Database
from coreclue.table.log import StoreFailure
from coreclue.table.sql_log import SqlLog
from coreclue.table.table import Table
from tests.sitting import Sitting


@pytest.fixture
def database(tmp_path):
    database = Database(tmp_path / "store.sqlite")
    yield database
    database.close()


@pytest.fixture
def game(database):
    game = Sitting(log=SqlLog(database, "one"))
    game.add("Ada", Athletics=100)
    for _ in range(30):
        game.do("spend", who="Ada", ability="Athletics", points=1)
    return game


def meddle(database, statement):
    connection = sqlite3.connect(database.name, isolation_level=None)
    connection.execute(statement)
    connection.close()


def test_the_migrations_make_the_tables_that_the_code_expects(database):
    with database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
        assert [
            connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("journal_mode", "synchronous")
        ] == ["wal", 2]


def test_a_damaged_snapshot_is_passed_over(game, database):
    meddle(database, "UPDATE snapshots SET body = CAST(replace(CAST(body AS TEXT), 'Ada', 'Eve') AS BLOB)")
    assert Table(game.log).state == game.table.state


def test_a_gap_in_the_log_is_named(game, database):
    meddle(database, "DELETE FROM entries WHERE seq = 29")
    with pytest.raises(StoreFailure, match="entry 29 is missing"):
        Table(game.log)


def test_a_command_that_cannot_be_stored_did_not_happen(game, database):
    before = game.sent()
    meddle(database, "CREATE TRIGGER broken BEFORE INSERT ON lines BEGIN SELECT * FROM nowhere; END")
    with pytest.raises(StoreFailure):
        game.send("spend", who="Ada", ability="Athletics", points=1)
    assert (game.sent(), Table(game.log).state) == (before, game.table.state)
    meddle(database, "DROP TRIGGER broken")
    game.do("spend", who="Ada", ability="Athletics", points=1)
    assert game.pool("Ada", "Athletics") == 69


def test_a_ruleset_is_stored_once_for_all_its_games(game, database):
    Sitting(log=SqlLog(database, "two"))
    with database.reading() as connection:
        bodies = connection.exec_driver_sql(
            "SELECT body FROM documents UNION ALL SELECT body FROM entries"
        ).scalars()
        assert sum(b"Forensic Entomology" in body for body in bodies) == 1
