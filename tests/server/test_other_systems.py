"""Faults of Windows and macOS, as far as they can be shown here. `scripts/try-other-systems` goes further."""

import asyncio
import importlib
import mimetypes
import socket
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest
from litestar.testing import TestClient
from packaging.requirements import Requirement

from coreclue.server.app import create_app
from coreclue.server.routes import pages
from coreclue.server.windows_loop import next_connection
from coreclue.store.sqlite import Sqlite, file_uri

ROOT = Path(__file__).parents[2]


def test_accepting_goes_on_after_a_reset_and_ends_with_the_listener():
    outcomes = [ConnectionResetError(), OSError(22, "The network name is no longer available"), "a phone"]

    async def accept(_):
        if isinstance(outcome := outcomes.pop(0), OSError):
            raise outcome
        return outcome

    with socket.socket() as listener:
        assert asyncio.run(next_connection(accept, listener)) == "a phone"
    outcomes += [ConnectionAbortedError(), "nobody"]
    with pytest.raises(ConnectionAbortedError):
        asyncio.run(next_connection(accept, listener))


def test_scripts_and_styles_have_their_types_whatever_the_system_says():
    for ending in (".js", ".css"):
        mimetypes.add_type("text/plain", ending)
    importlib.reload(pages)
    client = TestClient(create_app(None))
    for ending, kind in ((".js", "text/javascript"), (".css", "text/css")):
        file = next(pages.STATIC.glob(f"phone-*{ending}"))
        assert client.get(f"/static/{file.name}").headers["content-type"].startswith(kind)


def test_a_store_on_a_network_share_opens(tmp_path):
    assert file_uri(PureWindowsPath(r"C:\My games #2\a.sqlite")) == "file:///C:/My%20games%20%232/a.sqlite"
    # To Windows, the first two folders here are a server and its share.
    share = PureWindowsPath(f"/{tmp_path.as_posix()}/50% é?.sqlite")
    assert share.drive.startswith("\\\\")
    with closing(sqlite3.connect(f"{file_uri(share)}?mode=rwc", uri=True)) as connection:
        connection.execute("CREATE TABLE games (id)")
    assert [file.name for file in tmp_path.iterdir()] == ["50% é?.sqlite"]


def test_a_commit_asks_macos_to_empty_the_drives_cache(tmp_path):
    engine = Sqlite(tmp_path / "store").engine
    with engine.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1
    engine.dispose()


@pytest.mark.parametrize(
    ("system", "machine", "has_wheels"),
    [("win32", "ARM64", False), ("win32", "AMD64", True), ("darwin", "arm64", True)],
)
def test_windows_on_arm_is_asked_for_no_wheel_that_it_lacks(system, machine, has_wheels):
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["optional-dependencies"]
    locked = (ROOT / "requirements/play.txt").read_text("utf-8").splitlines()
    computer = {"sys_platform": system, "platform_machine": machine}

    def wanted(lines):
        listed = map(Requirement, lines)
        return {(r.name, *r.extras) for r in listed if not r.marker or r.marker.evaluate(computer)}

    assert [("typst",) in wanted(lines) for lines in (extras["pdf"], locked)] == [has_wheels] * 2
    assert wanted(extras["postgres"]) == {("psycopg", "binary") if has_wheels else ("psycopg",)}
