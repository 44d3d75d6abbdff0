import pytest

from bot.discord_ui.runtime.health import Health
from bot.store.errors import StorageError

pytestmark = pytest.mark.features("server_setup")


@pytest.fixture
async def health(sim):
    health = Health(sim.bot)
    await health._shard_up(0)
    assert await health.status() == "ok"
    return health


async def test_a_read_only_database_is_unhealthy_until_it_takes_writes_again(sim, health):
    await sim.database._writer.execute("PRAGMA query_only = ON")
    assert await health.status() == "database"
    await sim.database._writer.execute("PRAGMA query_only = OFF")
    assert await health.status() == "ok"


async def test_a_full_disk_is_unhealthy_though_small_writes_still_fit(sim, health):
    await sim.database._writer.execute("PRAGMA max_page_count = 1")
    with pytest.raises(StorageError):
        await sim.database.write(lambda c: c.execute("INSERT INTO command_sync VALUES (5, hex(zeroblob(20000)))"))
    assert "Settings saved" in (await sim.user("admin", admin=True).slash("setup", format="master")).text
    assert [await health.status(), await health.status()] == ["database"] * 2
    await sim.database._writer.execute("PRAGMA max_page_count = 100000")
    assert await health.status() == "ok"


async def test_a_database_that_was_deleted_under_the_bot_is_unhealthy(sim, health):
    sim.settings.database.unlink()
    assert await health.status() == "database"
