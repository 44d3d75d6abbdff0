import re
from dataclasses import replace
from pathlib import Path

from discord import app_commands

from bot.discord_ui.features.help import HELP, privacy_policy


async def test_help_fits_a_phone_and_names_only_real_commands(sim):
    answer = await sim.user("alice").slash("help")
    assert answer.private
    lines = re.sub(r"[`*]", "", answer.text).splitlines()
    assert len(lines) <= 20
    assert max(map(len, lines)) <= 38
    real = {c.qualified_name for c in sim.bot.tree.walk_commands() if isinstance(c, app_commands.Command)}
    named = set(re.findall(r"`/([a-z ]+)`", HELP))
    assert len(named) == HELP.count("/")
    assert named <= real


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
