"""Servers that have the commands without the bot user, and applications with only some kinds of install."""

import pytest

from bot.discord_ui.kit.permissions import invite_link
from bot.service.servers import GRACE_DAYS, server_settings
from simulator.in_process.installs import GUILD, USER, portal, without_bot_user


@pytest.mark.parametrize("install_type", [GUILD, USER])
async def test_a_server_is_kept_while_it_uses_its_own_commands(sim, install_type):
    alice = sim.user("alice")
    await sim.user("admin", admin=True).slash("setup", format="master")
    with without_bot_user(sim, install_type):
        await sim.settle()
        for _ in range(3):
            await alice.slash("help")
            await sim.advance(days=GRACE_DAYS - 1)
        assert ((await server_settings(sim.database, sim.server.id)).format == "master") == (install_type == GUILD)
        await sim.advance(days=1)
        assert (await server_settings(sim.database, sim.server.id)).format == "type2"


async def test_without_the_bot_user_judges_still_judge_and_the_link_is_given(sim):
    judge, alice, admin = await sim.judge(), sim.user("alice"), sim.user("admin", admin=True)
    with without_bot_user(sim):
        await sim.settle()
        assert "A new house ruling" in (await judge.slash("ruling add", title="Proxies", text="Allowed.")).text
        assert "Only a judge" in (await alice.slash("ruling add", title="Mine", text="I win.")).text
        settings = await admin.slash("setup")
        assert sim.server.roles["Judge"].mention in settings.text and "no longer exists" not in settings.text
        for answer in (settings, await alice.slash("match challenge")):
            assert "not my bot user" in answer.text and invite_link(sim.bot.application_id) in answer.text


def install_types(commands):
    return {command["name"]: command["integration_types"] for command in commands}


@pytest.mark.parametrize("shown", [True, False])
async def test_only_the_installs_that_are_on_are_asked_for(sim, caplog, shown):
    with portal(sim, GUILD, shown=shown) as accepted:
        await sim.database.write(lambda connection: connection.execute("DELETE FROM command_sync"))
        await sim.restart()
        await sim.advance(minutes=5)
        (commands,) = map(install_types, accepted)
        assert commands["rule"] == commands["match"] == [GUILD]
        assert "User Install is off" in caplog.text and "Installation Contexts" in caplog.text
    with portal(sim, USER) as accepted:
        await sim.advance(minutes=5)
        assert install_types(accepted[0])["rule"] == [USER] and "match" not in install_types(accepted[0])
    with portal(sim, GUILD, USER) as accepted:
        await sim.advance(minutes=5)
        (again,) = map(install_types, accepted)
        assert (again["rule"], again["match"], again.keys()) == ([GUILD, USER], [GUILD], commands.keys())
