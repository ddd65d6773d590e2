import pytest
from hypothesis import HealthCheck, settings

from tests.hosting import Host
from tests.sitting import Sitting

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def game():
    return Sitting()


@pytest.fixture
def host(tmp_path):
    """A real `coreclue play` process, not yet started."""
    host = Host(tmp_path / "data")
    yield host
    host.stop()
