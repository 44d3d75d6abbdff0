import pytest
from hypothesis import HealthCheck, settings

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path, monkeypatch):
    """No test reads the developer's token or writes to their data folder."""
    monkeypatch.setenv("HIGHLANDER_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("DISCORD_TOKEN", "")
    monkeypatch.setenv("HIGHLANDER_MODEL", "off")


def pytest_configure(config):
    config.addinivalue_line("markers", "features(*names): the `sim` fixture sets up only these features")


@pytest.fixture
async def sim(request, tmp_path):
    """The real bot on a simulated Discord, with one server and one channel."""
    from simulator.in_process.harness import simulate

    only = request.node.get_closest_marker("features")
    async with simulate(tmp_path / "data", only.args if only else None) as simulation:
        yield simulation


@pytest.fixture
async def database(tmp_path):
    from bot.store.database import Database

    opened = await Database.open(tmp_path / "data" / "highlander.db")
    yield opened
    await opened.close()
