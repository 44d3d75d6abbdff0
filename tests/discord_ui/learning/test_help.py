import asyncio
import re
from dataclasses import replace
from pathlib import Path

from discord import app_commands

from bot.discord_ui.features.help import HELP, privacy_policy
from bot.discord_ui.kit import command_mentions

MENTION = re.compile(r"</([a-z ]+):([0-9]+)>")
COMMANDS = "/applications/*/commands"


async def registered(sim):
    return {command.name: str(command.id) for command in await sim.bot.tree.fetch_commands()}


async def test_help_fits_a_phone_and_names_only_real_commands(sim):
    answer = await sim.user("alice").slash("help")
    assert answer.private
    lines = MENTION.sub(r"/\1", answer.text).replace("*", "").splitlines()
    assert len(lines) <= 20
    assert max(map(len, lines)) <= 38
    real = {c.qualified_name for c in sim.bot.tree.walk_commands() if isinstance(c, app_commands.Command)}
    named = set(re.findall(r"`/([a-z ]+)`", HELP))
    assert len(named) == HELP.count("/")
    assert named <= real


async def test_every_command_is_tappable_after_a_sync_and_after_a_restart_without_one(sim):
    alice, ids = sim.user("alice"), await registered(sim)
    wanted = [(name, ids[name.split()[0]]) for name in re.findall(r"`/([a-z ]+)`", HELP)]
    assert MENTION.findall((await alice.slash("help")).text) == wanted
    sim.fail("PUT", COMMANDS)
    await sim.restart()
    assert MENTION.findall((await alice.dm.slash("help")).text) == wanted


async def test_names_stay_plain_while_discord_will_not_give_the_ids(sim, caplog):
    sim.fail("GET", COMMANDS)
    await sim.restart()
    alice = sim.user("alice")
    for _ in range(2):  # the second does not ask again, or it would succeed
        assert (await alice.slash("help")).content == HELP
    assert "commands' ids" in caplog.text
    await sim.advance(minutes=5)
    assert "`" not in (await alice.slash("help")).content


async def test_a_sync_by_another_process_is_followed(sim):
    alice, tree, before = sim.user("alice"), sim.bot.tree, await registered(sim)
    odds = tree.remove_command("odds")
    await tree.sync()
    tree.add_command(odds)
    await sim.advance(minutes=5)
    assert "`/odds`" in (await alice.slash("help")).text
    await tree.sync()
    await sim.advance(minutes=5)
    now = await registered(sim)
    assert ("odds", now["odds"]) in MENTION.findall((await alice.slash("help")).text)
    assert now["odds"] != before["odds"]


async def test_a_slow_discord_is_not_waited_for_and_is_asked_once(sim, monkeypatch):
    monkeypatch.setattr(command_mentions, "_WAIT_SECONDS", 0)
    commands, answered, tasks = await sim.bot.tree.fetch_commands(), asyncio.Event(), []

    async def fetch():
        await answered.wait()
        return commands

    def spawn(work):
        tasks.append(asyncio.create_task(work))
        return tasks[-1]

    mentions = command_mentions.CommandMentions(fetch, lambda: 0, spawn)
    assert [await mentions.tappable("`/rule`") for _ in range(2)] == ["`/rule`"] * 2
    answered.set()
    (task,) = tasks
    await task
    assert MENTION.fullmatch(await mentions.tappable("`/rule`"))


async def test_help_is_one_message_with_the_longest_ids_and_contact(sim):
    sim.bot.settings = replace(sim.settings, contact="x" * 300)
    answer = await sim.user("alice").slash("help")
    assert len(MENTION.sub(rf"</\1:{2**64 - 1}>", answer.text)) <= 2000


async def test_help_reaches_the_policy_and_the_host_from_any_install(sim):
    alice = sim.user("alice").dm
    answer = await alice.slash("help")
    assert "has given no contact" in (await alice.click(answer, "Report a problem")).text
    policy = await alice.click(answer, "Privacy policy")
    assert all(page.private for page in policy.messages)
    assert all(line in policy.text for line in privacy_policy().splitlines())
    sim.bot.settings = replace(sim.settings, contact="host@example.org", privacy_url="https://example.org/privacy")
    answer = await alice.slash("help")
    assert "https://example.org/privacy" in str(answer.payload["components"])
    assert "host@example.org" in answer.text
    assert "host@example.org" in (await alice.click(answer, "Report a problem")).text
    for name in ("help", "privacy"):
        sent = sim.bot.tree.get_command(name).to_dict(sim.bot.tree)
        assert (sent["integration_types"], sent["contexts"]) == ([0, 1], [0, 1, 2])


def test_the_manual_has_the_policy_that_the_bot_shows():
    assert (Path(__file__).parents[3] / "docs/privacy.md").read_text(encoding="utf-8") == privacy_policy()
