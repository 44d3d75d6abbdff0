"""`/setup`: a server's judge role and defaults, and a check of the bot's permissions."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_ui.kit.client import Client, Interaction
from bot.discord_ui.kit.permissions import lacks_bot_user, manages_server, may_ping, missing_permissions, no_bot_user
from bot.discord_ui.kit.replies import reply
from bot.discord_ui.kit.suggesting import CLOCK_CHOICES, FORMAT_CHOICES
from bot.errors import UserError
from bot.service.servers import CLOCKS, change_settings, server_settings
from bot.store.servers import ServerSettings
from bot.vocabulary import FORMATS


class ServerSetup(commands.Cog):
    def __init__(self, bot: Client) -> None:
        self.bot = bot

    @app_commands.command(name="setup")
    @app_commands.guild_only()
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.describe(
        judge_role="Who may settle disputes and save house rulings",
        format="The format used when nobody names one",
        clock="The clock for new matches",
        text_only="Show boards as text instead of pictures",
    )
    @app_commands.choices(format=FORMAT_CHOICES, clock=CLOCK_CHOICES)
    async def configure(
        self,
        interaction: Interaction,
        judge_role: discord.Role | None = None,
        format: str | None = None,
        clock: str | None = None,
        text_only: bool | None = None,
    ) -> None:
        """Show or change this server's settings, and check my permissions here."""
        given = {
            "judge_role_id": judge_role and judge_role.id,
            "format": format,
            "clock": clock,
            "text_only": text_only,
        }
        changes = {name: value for name, value in given.items() if value is not None}
        if not changes:
            settings = await server_settings(self.bot.database, interaction.guild_id)
        # A server can open any command to anyone, and whoever names the judges can see hands.
        elif interaction.guild_id and manages_server(interaction):
            settings = await change_settings(self.bot.database, interaction.guild_id, **changes)
        else:
            raise UserError("Changing the settings needs the Manage Server permission. Ask someone who has it.")
        await reply(interaction, embed=_summary(interaction, settings, saved=bool(changes)), private=True)

    @commands.Cog.listener()
    async def on_guild_role_delete(self, role: discord.Role) -> None:
        if (await server_settings(self.bot.database, role.guild.id)).judge_role_id == role.id:
            await change_settings(self.bot.database, role.guild.id, judge_role_id=None)


def _summary(interaction: Interaction, settings: ServerSettings, *, saved: bool) -> discord.Embed:
    embed = discord.Embed(title="Settings saved" if saved else "Server settings")
    embed.add_field(name="Judges", value=_judges(interaction, settings.judge_role_id), inline=False)
    embed.add_field(name="Format", value=FORMATS[settings.format].title)
    embed.add_field(name="Clock", value=CLOCKS.get(settings.clock, settings.clock))
    embed.add_field(name="Boards", value="Text only" if settings.text_only else "Pictures")
    if lacks_bot_user(interaction):
        return embed.add_field(name="My bot user is missing", value=no_bot_user(interaction), inline=False)
    missing = ", ".join(missing_permissions(interaction))
    advice = f"Missing: **{missing}**. Allow that for my role under Edit Channel, Permissions."
    embed.add_field(name="My permissions here", value=advice if missing else "I have all that I need.", inline=False)
    return embed


def _judges(interaction: Interaction, role_id: int | None) -> str:
    if role_id is None:
        return "Anyone who can manage the server, until you pick a role with `/setup judge_role`."
    if lacks_bot_user(interaction):  # so the server's roles are unknown
        return f"<@&{role_id}>"
    role = interaction.guild.get_role(role_id) if interaction.guild else None
    if role is None:
        return "The judge role no longer exists. Pick another with `/setup judge_role`."
    if may_ping(interaction, role):
        return role.mention
    return f"{role.mention}. I cannot ping it: in the role's settings, allow anyone to mention it."


async def setup(bot: Client) -> None:
    await bot.add_cog(ServerSetup(bot))
