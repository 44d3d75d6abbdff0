"""What every feature of matches shares in one bot."""

from collections.abc import Callable

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_ui.features.match.outbox_sender import OutboxSender
from bot.discord_ui.kit.client import Client, Interaction
from bot.render.duel.pictures import can_draw
from bot.service.matches import challenges
from bot.service.matches.match_service import MatchService, Requester
from bot.service.matches.transaction import MatchView
from bot.store.matches.rows import Player


class MatchFeature(commands.Cog):
    def __init__(self, bot: Client) -> None:
        self.hall = MatchService(bot.database, bot.clock)
        self.courier = OutboxSender(bot, self.hall)
        self.group = app_commands.Group(name="match", description="Duels, refereed by the bot")
        # Other features add lines of Markdown to a player's panel.
        self.panel_notes: list[Callable[[MatchView], str]] = []


async def install(bot: Client) -> MatchFeature:
    """Each feature of matches calls this in its `setup`, in any order."""
    if not bot.get_cog(MatchFeature.__cog_name__):
        await bot.add_cog(made := MatchFeature(bot))
        bot.tree.add_command(made.group)
        bot.every(2, made.courier.retry)
        bot.every(6 * 3600, lambda: challenges.expire(made.hall))
    return match_feature(bot)


def match_feature(bot: Client) -> MatchFeature:
    found = bot.get_cog(MatchFeature.__cog_name__)
    assert isinstance(found, MatchFeature)
    return found


def hall_of(interaction: Interaction) -> MatchService:
    return match_feature(interaction.client).hall


def asker(interaction: Interaction, match_id: int | str | None = None) -> Requester:
    number = None if match_id is None else int(match_id)
    return Requester(interaction.user.id, interaction.guild_id, interaction.channel_id or 0, number)


def onlooker(interaction: Interaction, match_id: int | str | None = None) -> Requester:
    return asker(interaction, match_id)._replace(looking=True)


def player_of(user: discord.User | discord.Member) -> Player:
    return Player(user.id, user.display_name if can_draw(user.display_name) else user.name)
