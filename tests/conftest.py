import os

import pytest
from hypothesis import HealthCheck, settings

from tests import postgres as postgresql
from tests.hosting import Host
from tests.server.forking import ForkedHost
from tests.sitting import Sitting
from tests.tunnel.fixtures import forbid_real_tunnels, tunnel  # noqa: F401

forbid_real_tunnels()

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# What `--quick` leaves out: tests in these files, and tests that use these fixtures.
SLOW_FILES = [
    "browser/*",
    "server/*",
    "rehearsal/*",
    "cli/*",
    "tunnel/*",
    "test_install.py",
    "test_fuzz.py",
    "test_brute_force.py",
    "test_properties.py",
    "test_diff.py",
    "test_pdf_*.py",
    "test_paper.py",
    "test_archive.py",
    "test_scenarios.py",
    "odds/test_engine.py",
    "odds/test_random_sheets.py",
]
SLOW_FIXTURES = {"host", "serve", "place", "postgres"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Leave out browsers, servers and random play.")


def pytest_ignore_collect(collection_path, config):
    slow = collection_path.is_file() and any(map(collection_path.match, SLOW_FILES))
    return True if config.option.quick and slow else None


def pytest_collection_modifyitems(config, items):
    if config.option.quick:
        config.hook.pytest_deselected(items=[each for each in items if SLOW_FIXTURES & {*each.fixturenames}])
        items[:] = [each for each in items if not SLOW_FIXTURES & {*each.fixturenames}]


@pytest.fixture
def game():
    return Sitting()


@pytest.fixture
def host(tmp_path):
    """A real `coreclue play` process, not yet started."""
    host = (Host if os.name == "nt" else ForkedHost)(tmp_path / "data")
    yield host
    host.stop()


@pytest.fixture(scope="session")
def postgres_server():
    if not postgresql.programs():
        why = "The PostgreSQL tests need its server programs (on Debian: apt-get install postgresql)."
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(why)
    with postgresql.started() as url:
        yield url


@pytest.fixture
def postgres(postgres_server):
    """The URL of an empty database."""
    return postgresql.empty_database(postgres_server)


@pytest.fixture(params=["sqlite", "postgres"])
def place(request, tmp_path):
    """Each kind of store in turn: a folder, then a URL."""
    return tmp_path / "data" if request.param == "sqlite" else request.getfixturevalue("postgres")


@pytest.fixture
def serve(tmp_path):
    """Starts real `coreclue serve` processes. None may log a traceback, or the host's key."""
    from tests.server.serving import Server

    servers, errors = [], tmp_path / "errors.txt"
    errors.touch()

    def start(place=tmp_path / "data", *arguments, wait=True, **changed):
        servers.append(Server(place, errors, *arguments, **changed))
        return servers[-1].ready() if wait else servers[-1]

    yield start
    for server in servers:
        server.kill()
    logged = errors.read_text()
    assert "Traceback" not in logged, logged
    assert not any(server.key in logged for server in servers if hasattr(server, "key"))
