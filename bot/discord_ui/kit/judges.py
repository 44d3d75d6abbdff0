"""Who is a judge."""

import discord

from bot.discord_ui.kit.client import Interaction
from bot.errors import UserError
from bot.service.servers import server_settings


async def is_judge(interaction: Interaction) -> bool:
    """Whether the user has the server's judge role or, while there is none, may manage the server."""
    member = interaction.user
    if not isinstance(member, discord.Member):
        return False
    role_id = (await server_settings(interaction.client.database, interaction.guild_id)).judge_role_id
    if role_id is None:
        return interaction.permissions.manage_guild or interaction.permissions.administrator
    return member.get_role(role_id) is not None


async def require_judge(interaction: Interaction) -> None:
    if not await is_judge(interaction):
        raise UserError("Only a judge can do that. `/setup` sets a server's judge role; until then, its managers are.")
