"""Who is a judge."""

from copy import copy
from types import SimpleNamespace
from typing import cast

import discord

from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.permissions import manages_server
from bot.errors import UserError
from bot.service.servers import server_settings


async def is_judge(interaction: Interaction) -> bool:
    """Whether the user has the server's judge role or, while there is none, may manage the server."""
    member = interaction.user
    if not isinstance(member, discord.Member):
        return False
    role_id = (await server_settings(interaction.client.database, interaction.guild_id)).judge_role_id
    if role_id is None:
        return manages_server(interaction)
    return _has_role(member, role_id)


def _has_role(member: discord.Member, role_id: int) -> bool:
    """Goes by the role ids that the interaction carries.

    discord.py looks each one up in the member's server, which has no roles unless the bot user is in it. So a copy of
    the member is asked, whose server has every role.
    """
    member = copy(member)
    member.guild = cast(discord.Guild, SimpleNamespace(get_role=discord.Object))
    return member.get_role(role_id) is not None


async def runs_events(interaction: Interaction) -> bool:
    """An event opens many threads and can end its players' matches, so it takes the server's trust."""
    return manages_server(interaction) or await is_judge(interaction)


async def require_judge(interaction: Interaction) -> None:
    if not await is_judge(interaction):
        raise UserError("Only a judge can do that. `/setup` sets a server's judge role; until then, its managers are.")
