import re

from discord import app_commands

from bot.discord_ui.features.help import HELP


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
