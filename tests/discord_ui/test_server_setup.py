import pytest

from bot.service.servers import GRACE_DAYS, server_settings
from bot.store.servers import ServerSettings

pytestmark = pytest.mark.features("server_setup", "membership")


async def test_settings_are_kept_one_by_one_for_one_server_across_a_restart(sim):
    admin, role = sim.user("admin", admin=True), sim.server.create_role("Watchers")
    await admin.slash("setup", judge_role=role, text_only=True)
    await admin.slash("setup", format="master", clock="3d")
    await sim.restart()
    shown = await admin.slash("setup")
    assert shown.private
    assert all(text in shown.text for text in (role.mention, "Master", "3 days a move", "Text only", "all that I need"))
    assert "Pictures" in (await admin.slash("setup", text_only=False)).text
    assert await server_settings(sim.database, sim.add_server("Paris").id) == ServerSettings()


async def test_missing_permissions_are_named(sim):
    admin, role = sim.user("admin", admin=True), sim.server.create_role("Watchers")
    sim.deny(sim.channel, "attach_files", "create_public_threads", "mention_everyone")
    shown = await admin.slash("setup", judge_role=role)
    assert "Attach Files, Create Public Threads" in shown.text
    assert "cannot ping" in shown.text


async def test_only_a_manager_names_the_judges_and_never_everyone(sim):
    alice, admin = sim.user("alice"), sim.user("admin", admin=True)
    (command,) = await sim.bot.tree.fetch_commands()
    sim.server.set_command_permissions(command, {alice.actor: True})
    assert "Manage Server" in (await alice.slash("setup", judge_role=sim.server.create_role("Mine"))).text
    assert "cannot be everyone" in (await admin.slash("setup", judge_role=sim.server.default_role)).text
    assert await server_settings(sim.database, sim.server.id) == ServerSettings()


async def test_deleting_the_judge_role_hands_judging_back_to_managers(sim):
    await sim.judge()
    sim.env.backend.delete_role(sim.server.id, sim.server.roles["Judge"].id)
    await sim.settle()
    assert (await server_settings(sim.database, sim.server.id)).judge_role_id is None


async def kept(sim):
    return (await server_settings(sim.database, sim.server.id)).format == "master"


@pytest.fixture
async def set_up(sim):
    await sim.user("admin", admin=True).slash("setup", format="master")


@pytest.mark.parametrize("while_down", [False, True])
async def test_a_servers_data_goes_after_the_grace_period(sim, set_up, while_down):
    if while_down:
        del sim.env.backend.guilds[sim.server.id]
        await sim.restart(down_for=90 * 86400)
    else:
        sim.env.backend.remove_guild(sim.server.id)
    await sim.tick()
    await sim.advance(days=GRACE_DAYS - 1)
    assert await kept(sim)
    await sim.advance(days=1)
    assert not await kept(sim)


async def test_an_outage_is_not_a_leave(sim, set_up):
    sim.env.backend.emit("GUILD_DELETE", {"id": str(sim.server.id), "unavailable": True})
    await sim.tick()
    assert sim.bot.get_guild(sim.server.id).unavailable
    await sim.advance(days=2 * GRACE_DAYS)
    assert await kept(sim)


async def test_a_server_that_invites_the_bot_back_while_it_is_down_keeps_its_data(sim, set_up):
    sim.env.backend.emit("GUILD_DELETE", {"id": str(sim.server.id)})
    await sim.tick()
    assert sim.bot.get_guild(sim.server.id) is None
    await sim.restart(down_for=2 * GRACE_DAYS * 86400)
    await sim.tick()
    assert await kept(sim)
